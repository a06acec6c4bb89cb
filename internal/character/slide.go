package character

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
)

const (
	maxSlides = 5
	// leastUp is the least Y of the normal at which an edge can bear the capsule.
	leastUp = 0.05
)

// walk moves by a level offset: up ramps at the same speed over the ground, and along all that is steeper as if that
// were upright. It reports whether it met any such wall.
func (c *Controller) walk(wish vec) (blocked bool) {
	var room [maxSlides]vec
	walls, ramp, move := room[:0], geom.Up(), wish
	for range maxSlides {
		move.Y = max(-flat(move).Dot(ramp)/ramp.Y, 0)
		hit, left := c.advance(move, 0)
		if hit.Shape == nil {
			break
		}
		c.Hits = append(c.Hits, hit)
		wish, move = wish.Scale(left), move.Scale(left)
		if hit.Normal.Y >= max(c.MinUp, leastUp) {
			ramp = hit.Normal
			continue
		}
		wall := flat(hit.Normal).Normalize()
		if move, blocked = along(wish, wall), true; wall == (vec{}) {
			break
		}
		for _, other := range walls {
			if move.Dot(other) < -1e-3*move.Len() {
				return true // a corner
			}
		}
		walls = append(walls, wall)
	}
	return blocked
}

// along returns move without its part that goes into a surface.
func along(move, normal vec) vec { return move.Sub(normal.Scale(min(move.Dot(normal), 0))) }

// rise moves up, and slips past what only brushes the head.
func (c *Controller) rise(height float32) {
	move := vec{Y: height}
	for range 2 {
		hit, left := c.advance(move, 0)
		if hit.Shape == nil {
			return
		}
		if c.Hits = append(c.Hits, hit); hit.Normal.Y < -0.7 {
			c.Bumped = true
			return
		}
		move = along(move.Scale(left), hit.Normal)
	}
}

// fall moves down, and slides off what is too steep to stand on.
func (c *Controller) fall(depth float32) {
	wish, move := vec{Y: -depth}, vec{Y: -depth}
	var last Contact
	for range maxSlides {
		hit, left := c.advance(move, c.Skin-sink)
		if hit.Shape == nil {
			break
		}
		c.Hits = append(c.Hits, hit)
		if c.findGround(c.feet()) {
			return
		}
		wish = wish.Scale(left)
		if move = along(wish, hit.Normal); move.Dot(last.Normal) < -1e-3*move.Len() {
			crease := hit.Normal.Cross(last.Normal).Normalize()
			if geom.Abs(crease.Y) < 0.7 { // wedged between steep sides, from where it must be able to jump
				c.Ground, c.Ground.Normal = hit, geom.Up()
				return
			}
			move = crease.Scale(wish.Dot(crease))
		}
		last = hit
	}
	c.findGround(c.feet())
}

// step tries a blocked move again from StepHeight higher, and keeps the result if that gets farther and ends on ground.
func (c *Controller) step(start, wish vec, firstHit int) bool {
	if c.StepHeight == 0 {
		return false
	}
	plain, plainHits := c.at, len(c.Hits)
	c.at = start
	c.advance(vec{Y: c.floor - c.feet() + c.StepHeight + c.Skin}, 0)
	blocked := c.walk(wish)
	farther := c.at.Sub(plain).Dot(wish) > 0.01*wish.Dot(wish)
	if farther && c.stepDown(c.at.Y-start.Y+c.Skin, true) && c.Ground.Point.Y <= c.floor+c.StepHeight+2*sink {
		c.Hits, c.Blocked = append(c.Hits[:firstHit], c.Hits[plainHits:]...), c.Blocked || blocked
		return true
	}
	c.at, c.Hits, c.Ground = plain, c.Hits[:plainHits], Contact{}
	return false
}

// stepDown goes down to the ground if there is any within depth, and else stays.
func (c *Controller) stepDown(depth float32, climbing bool) bool {
	from := c.at
	hit, _ := c.advance(vec{Y: -depth}, c.Skin-sink)
	floor := c.feet()
	if climbing {
		floor = c.floor
	}
	if hit.Shape != nil && c.findGround(floor) {
		return true
	}
	c.at = from
	return false
}

// findGround sets Ground to the most level thing that bears the character, and reports whether there is one.
// Edges count up to StepHeight above floor.
func (c *Controller) findGround(floor float32) bool {
	c.Ground = Contact{}
	capsule := c.capsule(c.Skin)
	c.World.Nearby(&capsule, 3*sink, c.solid, func(s *dynamics.Shape, hit collide.Hit) {
		if hit.Normal.Y < leastUp {
			return
		}
		if hit.Normal.Y < c.MinUp {
			hit.Normal = c.tread(&s.Geometry, hit, floor+c.StepHeight+2*sink)
		}
		if hit.Normal.Y > c.Ground.Normal.Y {
			c.Ground = Contact{s, hit}
		}
	})
	return c.Ground.Shape != nil
}

// tread returns the normal of the ground just behind a steep contact, if there is any that can be walked on and that
// is no higher than top. That tells the edge of a step, even a rounded one, from a steep slope.
func (c *Controller) tread(s *collide.Shape, at collide.Hit, top float32) vec {
	inward := flat(at.Normal).Normalize().Neg()
	for _, distance := range [...]float32{0.01, 0.08, 0.16} {
		ray := geom.Ray{Origin: at.Point.Add(inward.Scale(distance)), Direction: vec{Y: -1}}
		ray.Origin.Y = top
		if hit, found := s.Raycast(ray, top-at.Point.Y+0.02); found && at.Point.Y <= top && hit.Normal.Y >= c.MinUp {
			return hit.Normal
		}
	}
	return vec{}
}
