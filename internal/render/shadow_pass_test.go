package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/meshgen"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// shadowRig looks at a wall that fills the picture, with no light but what the test adds.
func shadowRig(t *testing.T) *rig {
	r := newGPURig(t)
	r.frame.Quality = scenequeue.Quality{ShadowSize: 512, Cascades: 4, LampShadows: 8}
	r.frame.Cameras[0].ShadowDistance = 16
	r.add(r.mesh(square(1)), r.material(matt), at(0, 0, 0))
	return r
}

// addUnseen adds a square with a radius of 0.25 that only casts a shadow.
func (r *rig) addUnseen(material scenequeue.ID, world geom.Affine) {
	r.add(r.mesh(square(0.25)), material, world).Cameras = 0
	r.castShadows(1.5)
}

// expectShadow checks that the wall is dark within a box and lit outside it, but for a margin around its edge.
func (s shot) expectShadow(what string, lo, hi geom.Vec2, margin float32) {
	s.t.Helper()
	for i := range s.Rect.Dx() * s.Rect.Dy() {
		column, row := i%s.Rect.Dx(), i/s.Rect.Dx()
		x, y := (2*float32(column)+1)/float32(s.Rect.Dx())-1, 1-(2*float32(row)+1)/float32(s.Rect.Dy())
		outside := max(lo.X-x, x-hi.X, lo.Y-y, y-hi.Y)
		if got := s.NRGBAAt(column, row).R; outside < -margin && got != 0 || outside > margin && got < 30 {
			s.t.Errorf("%s: (%.2f, %.2f) is %d, with a shadow from %v to %v", what, x, y, got, lo, hi)
			return
		}
	}
}

func TestTheSunsShadowLandsWhereGeometrySays(t *testing.T) {
	r := shadowRig(t)
	r.frame.Lights = []scenequeue.Light{{Color: grey(3), Direction: geom.V3(0.2, -0.1, -1).Normalize(), Shadows: true}}
	r.addUnseen(r.material(matt), at(0, 0, 0))
	for _, cascades := range []int{1, 2, 3, 4} {
		for _, height := range []float32{1, 500} { // the second is far outside the view
			r.frame.Quality.Cascades, r.frame.Quality.SoftShadows = cascades, cascades > 2
			r.frame.Instances[1].World = at(0.3-0.2*height, 0.1*height-0.2, height)
			r.frame.Items[1].Center = r.frame.Instances[1].World.Translation()
			r.shoot().expectShadow(fmt.Sprint(cascades, " cascades, from ", height),
				geom.V2(0.05, -0.45), geom.V2(0.55, 0.05), 0.045)
		}
	}
	r.frame.Cameras[0].ShadowDistance = 9
	r.shoot().expectShadow("beyond the shadow distance", geom.V2(9, 9), geom.V2(9, 9), 0)
}

func TestLampsCastShadowsInEveryDirection(t *testing.T) {
	r := shadowRig(t)
	r.addUnseen(r.material(matt), at(0, 0, 0))
	wall := slices.Clone(r.frame.Instances)
	for i, ahead := range []geom.Vec3{{Z: -1}, {Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1, Z: 1}, {X: -1, Y: 1}} {
		// The whole scene is turned, so that another face of a point light's cube sees it.
		turn := geom.TRS(geom.Vec3{}, geom.FromTo(geom.Forward(), ahead.Normalize()), geom.Splat(1))
		camera := &r.frame.Cameras[0]
		camera.View, _ = turn.Mul(at(0, 0, 10)).Inverse()
		camera.Position = turn.Point(geom.V3(0, 0, 10))
		wall[1].World = at(0.1, -0.2, 1)
		for j := range wall {
			r.frame.Instances[j].World = turn.Mul(wall[j].World)
			r.frame.Items[j].Center = r.frame.Instances[j].World.Translation()
		}
		for _, cosOuter := range []float32{-1, 0.1, 0.55} { // a point, a wide spot and a narrow one
			light := scenequeue.Light{
				Kind: gfx.SpotLight, Color: grey(12), Position: turn.Point(geom.V3(0, 0, 2)), Direction: ahead.Normalize(),
				CosInner: 0.7, CosOuter: cosOuter, Shadows: true,
			}
			if cosOuter < 0 {
				light.Kind = gfx.PointLight
			}
			other := light // takes the first tiles
			other.Color = geom.RGB(0, 0, 1)
			r.frame.Lights, r.frame.Quality.SoftShadows = []scenequeue.Light{other, light}, i%2 == 1
			r.shoot().expectShadow(fmt.Sprint(ahead, cosOuter), geom.V2(-0.3, -0.9), geom.V2(0.7, 0.1), 0.05+0.06*float32(i%2))
		}
	}
}

func TestLightPassesThroughAMaterialsHoles(t *testing.T) {
	r := shadowRig(t)
	r.frame.Lights = []scenequeue.Light{{Color: grey(3), Direction: geom.Forward(), Shadows: true}}
	half := r.texture(picture(2, 0xffffff70, 0xffffff90))
	for _, mode := range []gfx.AlphaMode{gfx.AlphaMask, gfx.AlphaBlend} {
		r.frame.Items, r.frame.Instances = r.frame.Items[:1], r.frame.Instances[:1]
		m := gfx.Material{Alpha: mode, ColorMap: gfx.Map{Filter: gfx.Nearest, NoMipmaps: true}}
		r.addUnseen(r.material(m, half), scaledAt(0, 0, 1, geom.V3(-2, 2, 1)))
		r.shoot().expectShadow("a mirrored leaf", geom.V2(-0.5, -0.5), geom.V2(0, 0.5), 0.04)
	}
}

// floorRig looks along a floor, under a low sun.
func floorRig(t *testing.T) *rig {
	r := newGPURig(t)
	r.frame.Width, r.frame.Height, r.frame.Quality = 120, 120, scenequeue.Quality{ShadowSize: 256, Cascades: 4, LampShadows: 1}
	r.frame.Cameras[0] = lookingAt(geom.Vec3{}, geom.V3(0, 3, 6))
	r.frame.Cameras[0].ShadowDistance = 60
	r.frame.Lights = []scenequeue.Light{{Color: grey(6), Direction: geom.V3(1, -0.25, 0.4).Normalize(), Shadows: true}}
	plane := meshgen.Plane()
	r.add(r.mesh(&plane), r.material(matt), scaledAt(0, 0, 0, geom.Splat(20)))
	r.castShadows(150)
	return r
}

func TestASurfaceDoesNotShadeItself(t *testing.T) {
	r := floorRig(t)
	r.frame.Lights = append(r.frame.Lights,
		scenequeue.Light{Kind: gfx.PointLight, Color: grey(9), Position: geom.V3(1, 1, 0), Shadows: true})
	for _, soft := range []bool{false, true} {
		r.frame.Quality.SoftShadows = soft
		r.castShadows(150)
		got := r.shoot()
		r.frame.Casters = nil
		if d := got.difference(r.shoot()); d > 1 {
			t.Errorf("soft %v: the floor darkens itself by %d of 255", soft, d)
		}
	}
}

// The map's texels must lie on the same places of the world wherever the camera is and looks.
func TestCascadesStayOnTheirGrid(t *testing.T) {
	r, _ := newFakeRig(t, Options{})
	r.turnEverythingOn()
	random, point := rand.New(rand.NewPCG(5, 6)), geom.V3(1000, 2, -3000)
	var first [scenequeue.MaxCascades]geom.Vec4
	for round := range 20 {
		from := point.Add(geom.V3(random.Float32(), random.Float32(), random.Float32()).Scale(5))
		r.frame.Cameras[0] = lookingAt(point, from)
		r.frame.Cameras[0].ShadowDistance = 80
		r.draw()
		u, p := &r.views[0].uniform, point.Sub(from)
		for i, fit := range u.cascades {
			texel := geom.V4(u.sunAxes[0].XYZ().Dot(p)*fit.Z+fit.X, u.sunAxes[1].XYZ().Dot(p)*fit.W+fit.Y, fit.Z, 0)
			if round == 0 {
				first[i] = texel
			}
			x, y := math.Remainder(float64(texel.X-first[i].X), 1), math.Remainder(float64(texel.Y-first[i].Y), 1)
			if math.Hypot(x, y) > 0.01 || texel.Z != first[i].Z {
				t.Fatalf("round %d: cascade %d has moved by (%.3f, %.3f) of a texel, or changed its size", round, i, x, y)
			}
		}
	}
}

func TestShadowsOfOneMeshAreOneDrawForEachMap(t *testing.T) {
	r, _ := newFakeRig(t, Options{})
	r.interleave(80, 8, gfx.Material{})
	r.turnEverythingOn()
	r.castShadows(1000)
	const maps = 4 + 6 + 1
	if s := r.draw(); s.Shadows.Draws != maps || s.Shadows.Instances != 80*maps || s.Draws != 8 {
		t.Errorf("got %+v, want %d shadow draws of 80 instances each", s, maps)
	}
}
