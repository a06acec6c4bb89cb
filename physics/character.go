package physics

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/character"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/opt"
)

// CharacterController is an upright capsule that goes where it is told, as far as the world lets it: it slides along
// walls, climbs steps and ramps, keeps to the ground on the way down, rides on what moves under it and pushes dynamic
// bodies. It needs no other collider and no Rigidbody, and sets off triggers.
//
//	func (p *Player) Update(dt float32) {
//		c := kodiak.Get[physics.CharacterController](p.Object())
//		if jump && c.Grounded() {
//			c.VerticalSpeed = 5
//		}
//		c.Walk(direction.Scale(4))
//	}
//
// It can be moved from Update or from FixedUpdate. Setting its transform's position teleports it, and it may be turned
// freely. Up is +Y. To other bodies and to queries it is thinner by a skin of 1 cm.
type CharacterController struct {
	colliderBase

	Center geom.Vec3
	Radius float32 // 0 means 0.5
	Height float32 // from tip to tip; 0 means 2

	MaxSlope     opt.Value[float32] // the steepest ground, in radians, that it can stand on; 45 degrees if unset
	StepHeight   opt.Value[float32] // of the highest step that it walks up, in metres; 0.3 if unset
	SnapDistance opt.Value[float32] // how far down it follows the ground before it is in the air; 0.3 if unset
	PushForce    opt.Value[float32] // the most newtons with which it pushes dynamic bodies; 500 if unset
	// Interpolate is as for a Rigidbody, for a character that is moved in FixedUpdate.
	Interpolate bool

	// VerticalSpeed is how fast Walk takes it upward, in metres per second. Assign to it to jump.
	VerticalSpeed float32

	body *body `kodiak:"-"`
}

// maxSkin is the gap that a character keeps between its collider and all else.
const maxSkin = 0.01

// walker is what a character's record keeps between moves.
type walker struct {
	character.Controller
	hits     []Hit
	velocity geom.Vec3
}

func (c *CharacterController) link() **body { return &c.body }

func (c *CharacterController) describe() description {
	return description{kind: collide.Capsule, character: true, center: c.Center, size: capsuleSize(c.Radius, c.Height)}
}

// OnEnable adds the character to the world.
func (c *CharacterController) OnEnable() {
	s := simulationOf(c.World())
	c.colliderBase.OnEnable()
	c.body = s.addBody(refOf(&c.Component), nil, c)
	c.body.walker = &walker{}
	if !slices.Contains(s.characters, c.body) {
		s.characters = append(s.characters, c.body)
	}
}

// OnDisable takes it out again.
func (c *CharacterController) OnDisable() {
	c.colliderBase.OnDisable()
	if b := findBody(c, &c.Component); b != nil {
		b.remove()
	}
}

// Move moves the character by an offset in the world, with no gravity. Unless the offset goes up, a character that is
// on the ground stays on it. It does nothing while the controller is disabled.
func (c *CharacterController) Move(offset geom.Vec3) {
	if c.current() == nil {
		return
	}
	b := findBody(c, &c.Component)
	if b == nil || !b.ready() {
		return
	}
	if !(offset.Len() <= maxSize) {
		b.owner.warn(b.object, "a character's move is ignored, since it is not a number or is too long")
		return
	}
	b.carry()
	w, dt := b.walker, b.owner.delta()
	moved := w.Move(offset, dt)
	if dt > 0 {
		w.velocity = moved.Scale(1 / dt)
	}
	w.hits = w.hits[:0]
	for _, each := range w.Hits {
		w.hits = append(w.hits, b.owner.hit(each.Shape, each.Hit))
	}
	b.shift(moved, 0)
}

// Walk moves the character at a velocity over the ground for the dt of the hook that calls it, and lets it fall.
// The velocity's Y is ignored: see VerticalSpeed.
func (c *CharacterController) Walk(velocity geom.Vec3) {
	s := simulationOf(c.World())
	dt := s.delta()
	if c.current() == nil || dt == 0 || s.waiting() {
		return
	}
	const problem = "a character's VerticalSpeed must be a number within 1000 m/s"
	before := s.within(c.VerticalSpeed, -dynamics.MaxSpeed, dynamics.MaxSpeed, 0, refOf(&c.Component).Object(), problem)
	c.VerticalSpeed = geom.Clamp(before+s.gravity().Y*dt, -dynamics.MaxSpeed, dynamics.MaxSpeed)
	velocity.Y = (before + c.VerticalSpeed) / 2 // which makes a jump as high at any frame rate
	c.Move(velocity.Scale(dt))
	if c.Grounded() || c.HitCeiling() && c.VerticalSpeed > 0 {
		c.VerticalSpeed = 0
	}
}

// state returns what the last move left, which is nothing while the controller is disabled.
func (c *CharacterController) state() *walker {
	if b := bodyOf(c, refOf(&c.Component)); b != nil {
		return b.walker
	}
	return &idle
}

var idle walker

// Grounded reports whether the last move ended on ground that the character can stand on.
func (c *CharacterController) Grounded() bool { return c.state().Ground.Shape != nil }

// Ground returns what the character stands on, if it is grounded and that is still there.
func (c *CharacterController) Ground() (Hit, bool) {
	if w := c.state(); w.Standing() {
		return c.body.owner.hit(w.Ground.Shape, collide.Hit{Point: w.Ground.Point, Normal: w.Ground.Normal}), true
	}
	return Hit{}, false
}

// HitWall reports whether something too steep or too high to climb was in the way of the last move.
func (c *CharacterController) HitWall() bool { return c.state().Blocked }

// HitCeiling reports whether something above stopped the last move.
func (c *CharacterController) HitCeiling() bool { return c.state().Bumped }

// Hits returns all that the last move ran into. The list is good until the next move or the end of the frame.
func (c *CharacterController) Hits() []Hit { return c.state().hits }

// Velocity returns how fast the last move really went, without what the ground added.
func (c *CharacterController) Velocity() geom.Vec3 { return c.state().velocity }

// delta returns the dt of the hooks that are running.
func (s *simulation) delta() float32 {
	if s.fixed {
		return s.game.Time().FixedStep()
	}
	return s.game.Time().Delta()
}

// ready hands the component's fields to the controller, and reports whether it can move.
func (b *body) ready() bool {
	s, c, w := b.owner, b.character, b.walker
	own := c.own(b.ref)
	if own == nil || own.shape == nil || s.waiting() {
		return false
	}
	const problem = "a character's MaxSlope, StepHeight, SnapDistance or PushForce is negative or not a number"
	setting := func(v opt.Value[float32], fallback float32) float32 {
		return s.within(v.Or(fallback), 0, math.MaxFloat32, fallback, b.object, problem)
	}
	_, cos := geom.Sincos(min(setting(c.MaxSlope, 45*geom.Degree), math.Pi/2))
	w.World, w.Shape, w.Skin = s.world, own.shape, min(own.shape.Geometry.Radius/10, maxSkin)
	w.MinUp = max(cos-1e-4, 0) // so that a ramp of exactly that slope counts
	w.StepHeight, w.Snap = min(setting(c.StepHeight, 0.3), maxSize), min(setting(c.SnapDistance, 0.3), maxSize)
	w.PushForce = setting(c.PushForce, 500)
	if b.parent && w.Holds == nil {
		w.Holds = b.holds
	}
	return true
}

// holds reports whether another body is a kinematic one below b.
func (b *body) holds(other *dynamics.Body) bool {
	return other.Def().Kind == dynamics.Kinematic && b.owner.bodies.At(other.User).object.Within(b.object)
}

func (s *simulation) carryCharacters() {
	s.sync()
	s.characters = slices.DeleteFunc(s.characters, func(b *body) bool { return b.walker == nil })
	for _, b := range s.characters {
		if b.ready() {
			b.carry()
		}
	}
}

func (b *body) carry() { b.shift(b.walker.Carry()) }

// shift moves a character, and turns it about Y.
func (b *body) shift(offset geom.Vec3, turn float32) {
	pose := b.sim.Pose()
	if offset == (geom.Vec3{}) && turn == 0 || !inRange(pose.Position.Add(offset)) {
		return
	}
	apply := func(p *collide.Pose) {
		if p.Position = p.Position.Add(offset); turn != 0 {
			p.Rotation = geom.AxisAngle(geom.Up(), turn).Mul(p.Rotation).Normalize()
		}
	}
	if apply(&pose); !b.owner.fixed {
		apply(&b.from)
		apply(&b.to)
	}
	b.sim.Teleport(pose)
	b.show()
	if b.parent {
		b.owner.settleNested()
	}
}
