package pose

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// Root takes the travel of one bone out of clips, so that it can be given to the character instead.
type Root struct {
	slot           int
	vertical, turn bool
	rest           Local
	// The bone's parent, at rest.
	toModel, fromModel geom.Affine
	parent             geom.Quat
}

// Root returns what takes a slot's level travel out of clips, and if asked also its rise and its turn about +Y.
func (r *Rig) Root(slot int, vertical, turn bool) *Root {
	root := &Root{slot: slot, vertical: vertical, turn: turn, rest: r.rest[slot], toModel: geom.IdentityAffine()}
	for above := r.parents[slot]; above != None; above = r.parents[above] {
		l := &r.rest[above]
		root.toModel = geom.TRS(l.Position, l.Rotation, l.Scale).Mul(root.toModel)
	}
	root.fromModel, _ = root.toModel.Inverse()
	_, root.parent, _ = root.toModel.Decompose()
	return root
}

// Move is a turn about the model's +Y, in radians, and then an offset.
type Move struct {
	Offset geom.Vec3
	Yaw    float32
}

func yawed(radians float32) geom.Quat { return geom.AxisAngle(geom.Up(), radians) }

// Then returns the move of making m, and then next from where that leads.
func (m Move) Then(next Move) Move {
	return Move{m.Offset.Add(yawed(m.Yaw).Rotate(next.Offset)), m.Yaw + next.Yaw}
}

// Travel returns the move that a clip makes from one time to another.
func (r *Root) Travel(c *Clip, from, to float32) Move {
	start := r.at(c, 0)
	a, b := r.since(start, r.at(c, from)), r.since(start, r.at(c, to))
	yaw := float32(math.Remainder(float64(b.Yaw-a.Yaw), 2*math.Pi))
	return Move{yawed(-a.Yaw).Rotate(b.Offset.Sub(a.Offset)), yaw}
}

func (r *Root) at(c *Clip, time float32) Local {
	l := r.rest
	for _, t := range c.tracksOf(r.slot) {
		if t.Property == gfx.AnimatePosition || t.Property == gfx.AnimateRotation && r.turn {
			t.sample(l.field(t.Property), time)
		}
	}
	return l
}

// since returns the move of the whole model that brings the pinned bone from start to now.
func (r *Root) since(start, now Local) (m Move) {
	if r.turn {
		q := r.parent.Mul(now.Rotation).Mul(start.Rotation.Inverse()).Mul(r.parent.Inverse())
		m.Yaw = 2 * float32(math.Atan2(float64(q.Y), float64(q.W)))
	}
	m.Offset = r.toModel.Point(now.Position).Sub(yawed(m.Yaw).Rotate(r.toModel.Point(start.Position)))
	if !r.vertical {
		m.Offset.Y = 0
	}
	return m
}

// pin takes the travel out of the bone, which has been sampled.
func (r *Root) pin(l *Local, s Sample) {
	now := r.at(s.Clip, s.Time)
	m := r.since(r.at(s.Clip, 0), now)
	back := yawed(-m.Yaw)
	pinned := r.fromModel.Point(back.Rotate(r.toModel.Point(now.Position).Sub(m.Offset)))
	l.Position = l.Position.Add(pinned.Sub(now.Position))
	l.Rotation = r.parent.Inverse().Mul(back).Mul(r.parent).Mul(l.Rotation)
}
