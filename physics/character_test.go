package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/physics"
)

// walker returns a character whose origin is at its feet.
func (l lab) walker(feet vec) *physics.CharacterController {
	return kodiak.Add(l.spawn("walker", feet), physics.CharacterController{Center: v3(0, 1, 0)}).Get()
}

// walk runs frames in which a character walks, and returns in how many it was in the air.
func (l lab) walk(c *physics.CharacterController, velocity vec, seconds float32) (airborne int) {
	for range int(seconds*60 + 0.5) {
		l.Frames(1)
		if c.Walk(velocity); !c.Grounded() {
			airborne++
		}
	}
	return airborne
}

// solids are the ways to make a box of a level.
var solids = map[string]func(l lab, at, size vec) kodiak.Object{
	"boxes": lab.block,
	"meshes": func(l lab, at, size vec) kodiak.Object {
		o := with(l.spawn("block", at), physics.MeshCollider{Mesh: l.W.Assets().Cube()})
		o.Transform().SetLocalScale(size)
		return o
	},
}

func eachSolid(t *testing.T, test func(l lab, solid func(at, size vec) kodiak.Object)) {
	for name, solid := range solids {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			test(l, func(at, size vec) kodiak.Object { return solid(l, at, size) })
		})
	}
}

func TestACharacterDoesNotCatchOnSeams(t *testing.T) {
	for name, floor := range floors {
		for _, velocity := range []vec{v3(0.2, 0, 0), v3(5, 0, 0), v3(5, 0, 0.7), v3(-1, 0, 0.8)} {
			t.Run(fmt.Sprint(name, velocity), func(t *testing.T) {
				l := newLab(t)
				floor(l)
				c := l.walker(v3(0.3, 0.2, -0.5))
				l.walk(c, vec{}, 0.5)
				for range 180 {
					airborne := l.walk(c, velocity, dt)
					l.check(airborne == 0 && !c.HitWall(), "at %v it is in the air or at a wall", at(c))
					l.nearVec("the velocity", c.Velocity(), velocity, 0.002)
					l.near("the height", at(c).Y, 0, 0.002)
				}
			})
		}
	}
}

func TestACharacterSlidesAlongATiledWall(t *testing.T) {
	eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
		for i := range 16 * 8 {
			solid(v3(float32(i%16), 0.5+float32(i/16), 1.5), geom.Splat(1))
		}
		c := l.walker(vec{})
		l.walk(c, v3(3, 0, 3), 2)
		l.nearVec("its place", at(c), v3(6, 0, 0.5), 0.01)
		l.check(c.HitWall() && len(c.Hits()) > 0 && c.Hits()[0].Object.Name() == "block", "it hit %v", c.Hits())
		c.Transform().SetPosition(v3(3, 5, 0.5))
		l.walk(c, v3(1, 0, 3), 1.05)
		l.nearVec("its place after a fall down the wall", at(c), v3(4.05, 0, 0.5), 0.01)
	})
}

func TestACharacterRestsInCorners(t *testing.T) {
	for _, angle := range []float32{20, 45, 70} {
		eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
			for _, side := range []float32{-1, 1} {
				turn := geom.AxisAngle(geom.Up(), side*angle*geom.Degree)
				solid(v3(5, 2, 0).Add(turn.Rotate(v3(0, 0, side*0.5))), v3(20, 4, 1)).Transform().SetRotation(turn)
			}
			c := l.walker(v3(0, 0, 0.2))
			l.walk(c, v3(4, 0, 0.1), 2)
			rest := at(c)
			sin, _ := geom.Sincos(angle * geom.Degree)
			l.nearVec("its place", rest, v3(5-0.5/sin, 0, 0), 0.02)
			for range 20 {
				l.walk(c, v3(4, 0, 0.1), dt)
				l.nearVec("its place later", at(c), rest, 5e-4)
			}
		})
	}
}

func TestStairs(t *testing.T) {
	for _, c := range []struct{ rise, tread, radius, speed float32 }{
		{0.18, 0.28, 0.5, 3}, {0.3, 0.3, 0.5, 3}, {0.3, 0.5, 0.2, 0.3}, {0.2, 0.3, 0.3, 12}, {0.25, 1, 0.35, 1},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
				for i := range 6 {
					solid(v3(11+c.tread*float32(i), c.rise*(float32(i)+0.5), 0), v3(20, c.rise, 8))
				}
				w := l.walker(vec{})
				w.Radius = c.radius
				seconds := float32(int((2+6*c.tread)/c.speed*60)) / 60
				l.check(l.walk(w, v3(c.speed, 0, 0), seconds) == 0, "it left the ground on the way up")
				l.nearVec("the top", at(w), v3(seconds*c.speed, 6*c.rise, 0), 0.1)
				airborne := l.walk(w, v3(-c.speed, 0, 0), seconds)
				l.check(airborne == 0, "it was in the air for %d frames on the way down", airborne)
				l.nearVec("the bottom", at(w), vec{}, 0.15)
			})
		})
	}
}

func TestLedgesAndLowRoofs(t *testing.T) {
	for _, height := range []float32{0.32, 0.45, 1} {
		eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
			solid(v3(3, height/2, 0), v3(2, height, 8))
			c := l.walker(vec{})
			l.walk(c, v3(3, 0, 0), 2)
			l.check(at(c).X < 1.6 && at(c).Y < 0.01 && c.HitWall(), "at a ledge of %v it is at %v", height, at(c))
			c.Transform().SetPosition(v3(3, height, 0))
			l.walk(c, v3(2, 0, 0), 2)
			l.near("its height after walking off", at(c).Y, 0, 0.002)
		})
	}
	eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
		solid(v3(4, 0.1, 0), v3(4, 0.2, 8))
		solid(v3(0, 2.75, 0), v3(20, 1, 8))
		solid(v3(5, 2.5, 0), v3(2, 1, 8))
		c := l.walker(vec{})
		l.walk(c, v3(3, 0, 0), 3)
		l.nearVec("its place on a step under a roof, before a beam", at(c), v3(3.6, 0.2, 0), 0.02)
	})
}

func TestRamps(t *testing.T) {
	for _, degrees := range []float32{10, 30, 45, 50, 70} {
		t.Run(fmt.Sprint(degrees), func(t *testing.T) {
			eachSolid(t, func(l lab, solid func(at, size vec) kodiak.Object) {
				tilt, rise := geom.AxisAngle(zAxis, degrees*geom.Degree), float32(math.Tan(float64(degrees*geom.Degree)))
				solid(v3(2, 0, 0).Add(tilt.Rotate(v3(10, -0.5, 0))), v3(24, 1, 8)).Transform().SetRotation(tilt)
				c := l.walker(vec{})
				l.check(l.walk(c, v3(4, 0, 0), 2) == 0, "it left the ground")
				if degrees > 45 {
					l.check(at(c).X < 2 && at(c).Y < 0.01, "it climbed to %v", at(c))
					c.Transform().SetPosition(v3(4, 2*rise+1.5, 0))
					l.walk(c, v3(1, 0, 0), 3)
					l.check(at(c).Y < 0.01 && c.Grounded(), "it did not slide down, and is at %v", at(c))
					return
				}
				top := at(c)
				l.near("how far it came", top.X, 8, 0.01)
				l.near("its height", top.Y, 6*rise+0.5*(geom.Sqrt(1+rise*rise)-1), 0.01)
				l.walk(c, vec{}, 1)
				l.nearVec("its place after standing", at(c), top, 1e-3)
				ground, _ := c.Ground()
				l.nearVec("the ground's normal", ground.Normal, tilt.Rotate(geom.Up()), 1e-3)
				l.check(l.walk(c, v3(-8, 0, 0), 1) == 0, "it left the ground on the way down")
				l.nearVec("the bottom", at(c), vec{}, 0.01)
			})
		})
	}
}

func TestACharacterRoamsHills(t *testing.T) {
	l, random := newLab(t), seeded(4)
	l.mesh(grid(40, 0.5, hills))
	c := l.walker(v3(0, 1, 0))
	l.walk(c, vec{}, 1)
	for range 30 {
		from, goal := at(c), random.vec(4)
		way := v3(goal.X-from.X, 0, goal.Z-from.Z)
		l.check(l.walk(c, way, 1) == 0, "it left the ground between %v and %v", from, goal)
		l.nearVec("its place", at(c), v3(goal.X, hills(goal.X, goal.Z), goal.Z), 0.12)
	}
}

func TestJumps(t *testing.T) {
	l := newLab(t)
	l.floor()
	c := l.walker(vec{})
	peak := func() (height float32) {
		c.VerticalSpeed = 5
		for range 70 {
			l.walk(c, vec{}, dt)
			height = max(height, at(c).Y)
		}
		l.check(c.Grounded() && c.VerticalSpeed == 0, "it has not landed")
		return height
	}
	l.near("the height of a jump", peak(), 25/(2*gravity), 0.005)
	l.block(v3(0, 3, 0), v3(4, 1, 4))
	l.near("the height under a roof", peak(), 0.5, 0.005)
}

func TestACharacterRides(t *testing.T) {
	for _, how := range []string{"kinematic", "static", "kinematic in Update"} {
		t.Run(how, func(t *testing.T) {
			l := newLab(t)
			lift := l.block(v3(0, -0.25, 0), v3(6, 0.5, 6))
			if how != "static" {
				kodiak.Add(lift, physics.Rigidbody{Kinematic: true})
			}
			c := l.walker(v3(2, 0, 0))
			l.walk(c, vec{}, 0.1)
			var time float32
			move := func(dt float32) {
				time += dt
				sin, _ := geom.Sincos(3 * time)
				lift.Transform().Translate(v3(2, 8*sin, 0).Scale(dt))
				lift.Transform().RotateY(dt)
			}
			l.run(Script{Fixed: func(float32) { c.Walk(vec{}) }})
			if how == "kinematic in Update" {
				l.run(Script{Each: move})
			} else {
				l.run(Script{Fixed: move})
			}
			for range 150 {
				l.Frames(1)
				l.check(c.Grounded(), "it is in the air")
				l.nearVec("its place on the lift", lift.Transform().ToLocal(at(c)), v3(2, 0.25, 0), 0.01)
			}
			l.near("how far it is turned from the lift", c.Transform().Rotation().Angle(lift.Transform().Rotation()), 0, 0.01)
			lift.SetActive(false)
			_, standing := c.Ground()
			l.Frames(2)
			l.check(!standing && !c.Grounded(), "it stands on a lift that is gone")
		})
	}
}

func TestAMovingWallShovesACharacter(t *testing.T) {
	l := newLab(t)
	l.floor()
	wall := with(l.block(v3(-2, 1, 0), v3(1, 2, 4)), physics.Rigidbody{Kinematic: true})
	l.run(Script{Fixed: func(dt float32) { wall.Transform().Translate(v3(3*dt, 0, 0)) }})
	c := l.walker(vec{})
	l.walk(c, vec{}, 1)
	l.nearVec("its place", at(c), v3(2, 0, 0), 0.01)
	c.Transform().SetPosition(v3(10, -0.9, 0))
	l.walk(c, vec{}, dt)
	l.nearVec("its place after a teleport into the floor", at(c), v3(10, 0, 0), 0.01)
}

func TestACharacterPushesWhatItsForceCanMove(t *testing.T) {
	for mass, want := range map[float32]float32{1: 6, 20: 5.8, 500: 1} {
		l := newLab(t)
		l.floor()
		crate := l.box(v3(2, 0.5, 0))
		crate.Mass = mass
		l.settle(2)
		c := l.walker(vec{})
		l.walk(c, v3(2, 0, 0), 3)
		l.nearVec(fmt.Sprint("its place behind ", mass, " kg"), at(c), v3(want, 0, 0), 0.25)
		l.nearVec("the crate", at(crate), at(c).Add(v3(1, 0.5, 0)), 0.05)
	}
}

func TestACharacterStandsOnACrateAndSetsOffTriggers(t *testing.T) {
	l := newLab(t)
	l.floor()
	crate := l.box(v3(0, 0.5, 0))
	zone := listen(with(l.spawn("zone", v3(3, 1, 0)), physics.BoxCollider{Trigger: true}))
	c := l.walker(v3(0, 1.5, 0))
	l.walk(c, vec{}, 2)
	l.nearVec("its place", at(c), v3(0, 1, 0), 0.005)
	l.check(crate.Sleeping(), "the crate under it can't sleep")
	l.walk(c, v3(3, 0, 0), 2)
	l.heard(zone, "trigger enter walker", "trigger stay walker", "trigger exit walker")
	other := l.walker(at(c).Add(v3(3, 0, 0)))
	l.walk(c, v3(3, 0, 0), 1)
	l.near("the distance between two characters", at(c).Dist(at(other)), 0.99, 0.01)
}

func TestARigidbodyYieldsToACharacterOnItsObject(t *testing.T) {
	l := newLab(t)
	l.floor()
	c := l.walker(vec{})
	with(c.Object(), physics.SphereCollider{Center: v3(0, 1, 0)})
	dynamic(c.Object()).Interpolate = true
	l.walk(c, v3(1, 0, 0), 1)
	l.seconds(1)
	l.nearVec("the character", at(c), v3(1, 0, 0), 0.02)
	c.SetEnabled(false)
	l.seconds(1)
	l.nearVec("the ball that is left", at(c), v3(1, -0.5, 0), 0.02)
	c.SetEnabled(true)
	l.walk(c, vec{}, 0.2)
	l.seconds(1)
	l.nearVec("the character again", at(c), v3(1, 0, 0), 0.02)
}

func TestACharacterIsNotStoppedByWhatItHolds(t *testing.T) {
	l := newLab(t)
	l.floor()
	c, held := l.walker(vec{}), l.box(v3(0.7, 1, 0))
	held.Kinematic = true
	held.Transform().SetParent(c.Transform(), kodiak.KeepWorld)
	l.walk(c, v3(1, 0, 0), 1)
	l.nearVec("the character", at(c), v3(1, 0, 0), 0.02)
	l.nearVec("the crate", at(held), v3(1.7, 1, 0), 0.02)
}
