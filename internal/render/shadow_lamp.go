package render

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
)

const (
	// lampNear is the distance from a lamp within which nothing casts a shadow.
	lampNear = 0.02
	// narrowSpot is the cosine of the widest spot that one tile serves. A wider one takes six, as a point light does.
	narrowSpot = 0.42
)

// cubeFaces are the right and up axes of a point light's tiles. They match lampShadow in shadows.glsl.
var cubeFaces = [6][2]geom.Vec3{
	{{Z: 1}, {Y: 1}}, {{Z: -1}, {Y: 1}}, {{X: 1}, {Z: 1}}, {{X: -1}, {Z: 1}}, {{Y: 1}, {X: 1}}, {{Y: -1}, {X: 1}},
}

func (p *shadowPass) planLamps(c *catalog, side int, views []view, l *lights, q *queue) error {
	shadowed, count := l.shadows[:min(len(l.shadows), max(c.quality.LampShadows, 0))], 0
	for _, s := range shadowed {
		if count++; s.cosOuter < narrowSpot {
			count += len(cubeFaces) - 1
		}
	}
	if count == 0 || len(views) == 0 {
		return nil
	}
	columns := max(powerOfTwo(int(math.Ceil(math.Sqrt(float64(count))))), 4)
	if err := p.lamps.fit(c, "lamps' shadow atlas", count, columns, 2*side/columns); err != nil {
		return err
	}
	for _, s := range shadowed {
		p.addLamp(&l.lamps[s.index], l.reaches[s.index], s, q)
	}
	for i := range views {
		views[i].switches |= shaders.LampShadows
		views[i].uniform.lampAtlas = geom.V4(p.lamps.size.X, p.lamps.size.Y, float32(p.lamps.side), float32(columns))
	}
	return nil
}

func (p *shadowPass) addLamp(lamp *lampUniform, bounds geom.Sphere, s shadowedLamp, q *queue) {
	p.nearby = p.nearby[:0]
	for i := range p.casters {
		c := &p.casters[i]
		if d, r := c.Center.Sub(bounds.Center), c.Radius+bounds.Radius; d.Dot(d) < r*r {
			p.nearby = append(p.nearby, *c)
		}
	}
	lamp.tile = float32(len(p.maps) - p.sunMaps)
	if s.cosOuter < narrowSpot {
		for _, face := range cubeFaces {
			p.addFace(lamp.position, face[0], face[1], 1, s.reach, q)
		}
		return
	}
	right, zoom := lamp.toward.Perpendicular(), s.cosOuter/geom.Sqrt(max(1-s.cosOuter*s.cosOuter, 1e-6))
	lamp.right = right.Scale(zoom)
	p.addFace(lamp.position, right, lamp.toward.Cross(right), zoom, s.reach, q)
}

// addFace adds a map with a perspective whose depth is lampNear over the distance ahead. zoom is 1 over the tangent of
// half its angle.
func (p *shadowPass) addFace(position, right, up geom.Vec3, zoom, reach float32, q *queue) {
	area, forward := p.lamps.tile(len(p.maps)-p.sunMaps), up.Cross(right)
	zoom *= 1 - 2*shadowBorder/float32(area.Width)
	right, up = right.Scale(zoom), up.Scale(zoom)
	sees := volume{origin: position, planes: [5]geom.Plane{
		{Normal: forward.Add(right).Normalize()}, {Normal: forward.Sub(right).Normalize()},
		{Normal: forward.Add(up).Normalize()}, {Normal: forward.Sub(up).Normalize()}, {Normal: forward.Neg(), Offset: reach},
	}}
	toClip := rows(vec4(right, 0), vec4(up, 0), geom.Vec4{W: lampNear}, vec4(forward, 0))
	p.maps = append(p.maps, shadowMap{
		eye: eye{toClip: toClip, position: position}, area: area, runs: q.addCasters(p.nearby, &sees),
	})
}
