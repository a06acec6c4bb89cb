package dynamics

import (
	"math"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/parallel"
)

// No input is known to get NaN into the solver, so the test plants one there.
func TestAnIslandRecoversFromNaN(t *testing.T) {
	w, pool := NewWorld(Settings{Gravity: vec{Y: -10}, Step: 1.0 / 60, Substeps: 4, NoSleep: true}), parallel.New(1)
	cube := ShapeDef{Body: w.Ground(), Geometry: collide.Shape{Kind: collide.Box, Half: geom.Splat(0.5)}, Local: collide.Origin()}
	w.AddShape(&cube)
	var stack [2]*Body
	for i := range stack {
		stack[i] = w.AddBody(BodyDef{Kind: Dynamic, Mass: 1}, collide.Pose{Position: vec{Y: float32(i + 1)}, Rotation: geom.Identity()})
		cube.Body = stack[i]
		w.AddShape(&cube)
	}
	above := collide.Pose{Position: vec{Y: 1}, Rotation: geom.Identity()}
	AddJoint(&JointDef{A: stack[0], B: stack[1], FrameA: above, FrameB: collide.Origin()})
	for step := range 30 {
		if step == 10 {
			stack[1].force.X = float32(math.NaN())
		}
		w.Step(pool)
	}
	stack[1].Push(vec{Y: 2}, vec{})
	w.Step(pool)
	for i, b := range stack {
		if !(b.pose.Position.Dist(vec{Y: float32(i + 1)}) < 0.02 && b.velocity.Y > 0.7) {
			t.Errorf("body %d is at %v with %v", i, b.pose.Position, b.velocity)
		}
	}
}
