package render

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// MaxLights is the most lights that shine in a frame besides the sun, which is its first directional one. Every lit
// pixel pays for each of them.
const MaxLights = 256

// lightsUniform is Lights in scene.glsl.
type lightsUniform struct {
	ambient                geom.Vec3
	count                  int32
	sunDirection, sunColor geom.Vec4
	list                   [MaxLights]lightUniform
}

type lightUniform struct {
	position   geom.Vec3
	falloff    float32
	toward     geom.Vec3
	coneScale  float32
	color      geom.Vec3
	coneOffset float32
}

// write fills u, which it never reads, with a frame's lights. It returns how many shine besides the sun, those that
// did not fit included.
func (u *lightsUniform) write(f *scenequeue.Frame) int {
	var sun lightUniform
	count, hasSun := 0, false
	for i := range f.Lights {
		switch l := newLightUniform(&f.Lights[i]); {
		case !l.shines():
		case !hasSun && f.Lights[i].Kind == gfx.DirectionalLight:
			sun, hasSun = l, true
		default:
			if count < MaxLights {
				u.list[count] = l
			}
			count++
		}
	}
	u.ambient = geom.V3(f.Ambient.R, f.Ambient.G, f.Ambient.B)
	u.count = int32(min(count, MaxLights))
	u.sunDirection = geom.V4(sun.toward.X, sun.toward.Y, sun.toward.Z, 0)
	u.sunColor = geom.V4(sun.color.X, sun.color.Y, sun.color.Z, 0)
	return count
}

func newLightUniform(l *scenequeue.Light) lightUniform {
	u := lightUniform{color: geom.V3(l.Color.R, l.Color.G, l.Color.B), coneOffset: 1}
	if l.Kind == gfx.DirectionalLight {
		u.toward, u.falloff = l.Direction.Neg(), -1
		return u
	}
	u.position = l.Position
	if l.Range > 0 {
		u.falloff = 1 / (l.Range * l.Range)
	}
	if l.Kind == gfx.SpotLight {
		u.toward = l.Direction.Neg()
		u.coneScale = 1 / max(l.CosInner-l.CosOuter, 1e-4)
		u.coneOffset = -l.CosOuter * u.coneScale
	}
	return u
}

// shines is false for a light that is off, and for one with a bad number, which would spoil every lit pixel.
func (l *lightUniform) shines() bool {
	return l.color != geom.Vec3{} && l.color.Finite() && l.position.Finite() && l.toward.Finite() &&
		geom.V3(l.falloff, l.coneScale, l.coneOffset).Finite()
}
