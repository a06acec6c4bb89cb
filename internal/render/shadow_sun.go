package render

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

const (
	// cascadeBlend is the share of a cascade's depth, at its far end, over which it fades into the next.
	cascadeBlend = 0.15
	// shadowFade is the share of the shadow distance over which shadows fade away.
	shadowFade = 0.2
)

// cascadeEnds are the shares of the shadow distance at which cascades end in a perspective view, by their number.
var cascadeEnds = [scenequeue.MaxCascades][]float32{{1}, {0.2, 1}, {0.1, 0.32, 1}, {0.06, 0.16, 0.4, 1}}

// sunAxes are the axes of the sun's space in the world.
type sunAxes struct{ right, up, back geom.Vec3 }

func (p *shadowPass) planSun(c *catalog, side int, views []view, l *lights, q *queue) error {
	cascades, count := min(c.quality.Cascades, scenequeue.MaxCascades), 0
	for i := range views {
		if l.sunShadows && views[i].camera.ShadowDistance > 0 {
			count += cascades
		}
	}
	if count <= 0 {
		return nil
	}
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	if err := p.sun.fit(c, "sun's shadow atlas", count, columns, min(side, 2*side/columns)); err != nil {
		return err
	}
	right := l.sun.toward.Perpendicular()
	axes := sunAxes{right, l.sun.toward.Cross(right), l.sun.toward}
	for i := range views {
		if views[i].camera.ShadowDistance > 0 {
			p.addCascades(&views[i], cascades, axes, q)
		}
	}
	return nil
}

// addCascades covers each stretch of a view's depth with a sphere. That keeps its size however the camera turns, and
// it moves by whole texels, so the edges of shadows stand still.
func (p *shadowPass) addCascades(v *view, count int, axes sunAxes, q *queue) {
	u, distance := &v.uniform, v.camera.ShadowDistance
	var spheres [scenequeue.MaxCascades]geom.Sphere
	start := float32(0)
	for i, share := range cascadeEnds[count-1] {
		if v.lens.parallel {
			share = float32(i+1) / float32(count)
		}
		u.cascadeEnds[i] = share * distance
		spheres[i] = v.enclose(v.lens.near+start, v.lens.near+u.cascadeEnds[i])
		start = u.cascadeEnds[i] * (1 - cascadeBlend)
	}
	for i := count - 1; i < len(u.cascadeEnds); i++ {
		u.cascadeEnds[i] = 1e30
	}
	depth := p.depthRow(v, spheres[:count], axes.back)
	v.switches |= shaders.SunShadows
	u.sunAxes = [3]geom.Vec4{vec4(axes.right, 0), vec4(axes.up, 0), depth}
	u.sunAtlas = geom.V4(p.sun.size.X, p.sun.size.Y, distance, 1/(shadowFade*distance))

	for i, s := range spheres[:count] {
		area := p.sun.tile(len(p.maps))
		half := float32(area.Width) / 2
		texel := s.Radius / (half - shadowBorder - 1)
		x, y := snap(axes.right, u.position, s.Center, texel), snap(axes.up, u.position, s.Center, texel)
		u.cascadeTexels[i] = texel
		u.cascades[i] = geom.V4(float32(area.X)+half-x/texel, float32(area.Y)+half+y/texel, 1/texel, -1/texel)

		r := half * texel
		toClip := rows(vec4(axes.right.Scale(1/r), -x/r), vec4(axes.up.Scale(1/r), -y/r), depth, geom.Vec4{W: 1})
		sees := volume{origin: u.position, cameras: v.bit, planes: [5]geom.Plane{
			{Normal: axes.right, Offset: r - x}, {Normal: axes.right.Neg(), Offset: r + x},
			{Normal: axes.up, Offset: r - y}, {Normal: axes.up.Neg(), Offset: r + y},
			{Normal: axes.back, Offset: r - axes.back.Dot(s.Center)},
		}}
		p.maps = append(p.maps, shadowMap{
			eye: eye{toClip: toClip, position: u.position}, area: area, runs: q.addCasters(p.casters, &sees),
		})
	}
}

// enclose returns the smallest sphere on the view's axis around what it shows between two depths, as seen from the
// camera's position.
func (v *view) enclose(near, far float32) geom.Sphere {
	l, forward := &v.lens, v.uniform.forward.XYZ()
	corner := geom.V2((1+geom.Abs(l.shift.X))/l.scale.X, (1+geom.Abs(l.shift.Y))/l.scale.Y).Len()
	middle, width := (near+far)/2, corner
	if !l.parallel {
		middle, width = min(middle*(1+corner*corner), far), corner*far
	}
	return geom.Sphere{Center: forward.Scale(middle), Radius: geom.V2(far-middle, width).Len()}
}

// depthRow returns what takes a point to its depth in the shadow map: 0 behind all spheres, and 1 before all casters.
func (p *shadowPass) depthRow(v *view, spheres []geom.Sphere, toSun geom.Vec3) geom.Vec4 {
	lo, hi := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, s := range spheres {
		z := toSun.Dot(s.Center)
		lo, hi = min(lo, z-1.1*s.Radius), max(hi, z+1.1*s.Radius)
	}
	for i := range p.casters {
		c := &p.casters[i]
		if z := toSun.Dot(c.Center.Sub(v.uniform.position)) + c.Radius; z > hi && z < 1e18 && c.cameras&v.bit != 0 {
			hi = z
		}
	}
	return vec4(toSun.Scale(1/(hi-lo)), -lo/(hi-lo))
}

// snap returns how far along an axis a point lies from the camera, once it has been moved onto the world's grid of
// texels. Single precision would miss that grid far from the origin.
func snap(axis, camera, offset geom.Vec3, texel float32) float32 {
	origin := float64(axis.X)*float64(camera.X) + float64(axis.Y)*float64(camera.Y) + float64(axis.Z)*float64(camera.Z)
	return float32(math.Round((origin+float64(axis.Dot(offset)))/float64(texel))*float64(texel) - origin)
}
