package character

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
)

// ride remembers how the ground lay when the character last stood on it.
type ride struct {
	serial   uint64
	position vec
	axes     collide.Basis
}

func (r *ride) board(ground *dynamics.Shape) {
	if ground != nil {
		*r = ride{ground.Serial(), ground.Geometry.Position, ground.Geometry.Axes}
	}
}

// Standing reports whether the character has ground, and that is still there.
func (c *Controller) Standing() bool {
	return c.Ground.Shape != nil && c.Ground.Shape.Serial() == c.ride.serial && !c.Ground.Shape.Trigger()
}

// Carry returns how far the ground has taken the character since the last Move or Carry, as far as walls allow, and
// by what angle it has turned it about Y. It must come before each Move, since it also notices if the ground has gone.
func (c *Controller) Carry() (offset geom.Vec3, turn float32) {
	ground, r := c.Ground.Shape, &c.ride
	if !c.Standing() {
		c.Ground = Contact{}
	}
	if c.Ground.Shape == nil || ground.Geometry.Position == r.position && ground.Geometry.Axes == r.axes {
		return vec{}, 0
	}
	now := &ground.Geometry
	offset = now.Position.Sub(r.position)
	if rolls := now.Round() && ground.Body().Dynamic(); !rolls {
		local := r.axes.Project(c.Ground.Point.Sub(r.position))
		offset = offset.Add(now.Axes.Apply(local).Sub(r.axes.Apply(local)))
		x := now.Axes.Apply(r.axes.Project(geom.Right()))
		turn = float32(math.Atan2(float64(-x.Z), float64(x.X)))
	}
	r.board(ground)
	c.Ground.Point = c.Ground.Point.Add(offset)

	start, hits := c.Shape.Geometry.Position, len(c.Hits)
	c.at, c.ignored = start, ground
	c.advance(vec{Y: max(offset.Y, 0)}, 0)
	c.walk(flat(offset))
	c.advance(vec{Y: min(offset.Y, 0)}, c.Skin-sink)
	c.Hits, c.ignored = c.Hits[:hits], nil
	return c.at.Sub(start), turn
}
