package physics

import (
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// fastening is all that a joint's fields say.
type fastening struct {
	connected                     kodiak.Ref[Rigidbody]
	breakForce                    float32
	anchor, axis, connectedAnchor geom.Vec3
	length                        *opt.Value[float32] // of a DistanceJoint
	def                           dynamics.JointDef   // without its bodies and frames
}

type jointComponent interface {
	shared() *jointBase
	describe() fastening
}

// joint is the record of an enabled joint.
type joint struct {
	ref       store.Ref
	sim       *dynamics.Joint // nil while one of its bodies is missing
	described fastening
	frames    [2]collide.Pose
}

func (j *joint) loosen() {
	if j.sim != nil {
		j.sim.Remove()
		j.sim = nil
	}
}

func (s *simulation) pollJoints() {
	s.joints = slices.DeleteFunc(s.joints, func(j *joint) bool {
		if running(j.ref) {
			component := j.ref.Interface().(jointComponent)
			if base := component.shared(); base.record == nil || base.record == j || base.record.ref != j.ref {
				base.record = j
				s.readJoint(j, component)
				return false
			}
		}
		j.loosen()
		return true
	})
}

func (s *simulation) readJoint(j *joint, component jointComponent) {
	f, object := component.describe(), j.ref.Object()
	own, other, ok := s.jointBodies(object, &f)
	if !ok {
		j.loosen()
		return
	}
	def, was := f.def, &j.described
	def.A, def.B = s.world.Ground(), own.sim
	if other != nil {
		def.A = other.sim
	}
	if j.sim == nil || !j.sim.Joins(def.A, def.B) ||
		f.anchor != was.anchor || f.axis != was.axis || f.connectedAnchor != was.connectedAnchor {
		j.loosen()
		j.frames = fasten(object, own, other, &f, component.shared().coordinate)
	}
	def.FrameA, def.FrameB = j.frames[0], j.frames[1]
	if f.length != nil && *f.length == (opt.Value[float32]{}) {
		*f.length = opt.Of(def.A.Pose().Point(def.FrameA.Position).Dist(def.B.Pose().Point(def.FrameB.Position)))
		s.readJoint(j, component)
		return
	}
	if j.described = f; j.sim == nil {
		j.sim = dynamics.AddJoint(&def)
	} else {
		j.sim.Redefine(&def)
	}
}

// jointBodies returns the bodies of a joint, of which other is nil for the world, and whether it can hold them now.
func (s *simulation) jointBodies(object store.Object, f *fastening) (own, other *body, ok bool) {
	d := &f.def
	sum := f.anchor.Len() + f.axis.Len() + f.connectedAnchor.Len() + geom.Abs(d.Min) + geom.Abs(d.Max) +
		geom.Abs(d.MotorSpeed) + geom.Abs(d.Rest) + d.Hertz + d.DampingRatio
	if !(sum <= 10*dynamics.MaxDistance && d.MotorForce >= 0) {
		s.warn(object, "a joint is left out, since one of its values is not a number or is too large")
		return nil, nil, false
	}
	d.MotorForce = min(d.MotorForce, 1e18)
	if own = bodyAbove(object); own == nil {
		s.warn(object, "a joint does nothing, since there is no enabled Rigidbody on its object or above it")
		return nil, nil, false
	}
	if f.connected == (kodiak.Ref[Rigidbody]{}) {
		return own, nil, true
	}
	if r := f.connected.Get(); r != nil {
		other = bodyOf(r, refOf(&r.Component))
	}
	if other == own || other != nil && other.owner != s {
		s.warn(object, "a joint does nothing, since it is connected to its own body or to one in another world")
		return nil, nil, false
	}
	return own, other, other != nil
}

// fasten returns the frames of a joint on the other body and on its own, which is turned by angle.
func fasten(object store.Object, own, other *body, f *fastening, angle float32) (frames [2]collide.Pose) {
	m, base, pose := kodiak.Transform(object).Matrix(), collide.Origin(), own.sim.Pose()
	if other != nil {
		base = other.sim.Pose()
	}
	world := collide.Pose{Position: m.Point(f.anchor), Rotation: geom.FromTo(geom.Right(), m.Vector(f.axis))}
	if !inRange(world.Position) {
		world = pose
	}
	frames[1] = collide.Pose{Position: pose.Local(world.Position), Rotation: pose.Rotation.Inverse().Mul(world.Rotation)}
	if f.def.Kind == dynamics.Distance {
		if world.Position = f.connectedAnchor; other != nil {
			world.Position = kodiak.Transform(other.object).ToWorld(f.connectedAnchor)
		}
	}
	if geom.Abs(angle) < 100 {
		world.Rotation = world.Rotation.Mul(geom.AxisAngle(geom.Right(), -angle))
	}
	frames[0] = collide.Pose{Position: base.Local(world.Position), Rotation: base.Rotation.Inverse().Mul(world.Rotation)}
	return frames
}

// checkJoints follows a step: it notes the hinges' angles, and disables the joints that have broken.
func (s *simulation) checkJoints() {
	for i := range s.joints {
		j := s.joints[i]
		if !running(j.ref) {
			continue
		}
		component := j.ref.Interface().(jointComponent)
		f := component.describe()
		broken := f.connected != kodiak.Ref[Rigidbody]{} && !f.connected.Alive()
		if j.sim != nil && !j.sim.Removed() {
			if f.def.Kind == dynamics.Hinge {
				component.shared().coordinate = j.sim.Angle()
			}
			broken = broken || f.breakForce > 0 && j.sim.Force() > f.breakForce
		}
		if broken {
			j.ref.SetEnabled(false)
		}
	}
}
