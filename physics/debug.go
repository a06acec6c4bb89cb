package physics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/dynamics"
)

var (
	staticColor    = geom.Hex(0x30d050)
	kinematicColor = geom.Hex(0x30c8ff)
	awakeColor     = geom.Hex(0xffe030)
	asleepColor    = geom.Hex(0x4060ff)
	triggerColor   = geom.Hex(0xff50ff)
	contactColor   = geom.Hex(0xff2020)
	jointColor     = geom.White()
)

// draw shows the world as the simulation has it, on top of all else since colliders often lie just inside their meshes.
func (s *simulation) draw() {
	pen := s.game.Debug().OnTop()
	for c := range s.colliders.All {
		if c.shape != nil {
			color := colorOf(c.shape)
			c.shape.Geometry.Outline(func(from, to geom.Vec3) { pen.Line(from, to, color) })
		}
	}
	for point, normal := range s.world.ContactPoints {
		side := normal.Perpendicular().Scale(0.04)
		pen.Line(point, point.Add(normal.Scale(0.2)), contactColor)
		pen.Line(point.Sub(side), point.Add(side), contactColor)
	}
	for _, j := range s.joints {
		if j.sim != nil && !j.sim.Removed() {
			a, b := j.sim.Frames()
			pen.Line(a.Position, b.Position, jointColor)
			pen.Sphere(b.Position, 0.05, jointColor)
			if j.described.def.Kind == dynamics.Hinge {
				pen.Line(a.Point(geom.V3(-0.3, 0, 0)), a.Point(geom.V3(0.3, 0, 0)), jointColor)
			}
		}
	}
}

func colorOf(shape *dynamics.Shape) geom.Color {
	switch b := shape.Body(); {
	case shape.Trigger():
		return triggerColor
	case b.Def().Kind == dynamics.Static:
		return staticColor
	case !b.Dynamic():
		return kinematicColor
	case b.Asleep():
		return asleepColor
	}
	return awakeColor
}
