package render

import (
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// rig is a renderer under test, and a frame for it.
type rig struct {
	*Renderer
	t        testing.TB
	frame    scenequeue.Frame
	lastID   scenequeue.ID
	failures []scenequeue.Failure
}

// newRig starts with a frame of 64x64 pixels whose camera sees X and Y from -1 to 1, looking down -Z from Z = 10.
func newRig(t testing.TB, device gpu.Device, o Options) *rig {
	t.Helper()
	r := &rig{t: t, frame: scenequeue.Frame{Width: 64, Height: 64, Cameras: []scenequeue.Camera{flatCamera()}}}
	o.Failed = func(f scenequeue.Failure) { r.failures = append(r.failures, f) }
	var err error
	if r.Renderer, err = New(device, o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func newFakeRig(t testing.TB, o Options) (*rig, *fakeDevice) {
	d := newFakeDevice(t)
	t.Cleanup(d.Close)
	return newRig(t, d, o), d
}

func flatCamera() scenequeue.Camera {
	return scenequeue.Camera{
		View: at(0, 0, -10), Position: geom.V3(0, 0, 10), Projection: geom.Orthographic(2, 2, 100, 0.1),
		Viewport: geom.Rect{W: 1, H: 1},
	}
}

func at(x, y, z float32) geom.Affine { return scaledAt(x, y, z, geom.Splat(1)) }

func scaledAt(x, y, z float32, scale geom.Vec3) geom.Affine {
	return geom.TRS(geom.V3(x, y, z), geom.Identity(), scale)
}

// square returns a square that faces +Z and reaches from -r to r.
func square(r float32) *gfx.Mesh {
	z := geom.V3(0, 0, 1)
	return &gfx.Mesh{
		Positions: []geom.Vec3{{X: -r, Y: -r}, {X: r, Y: -r}, {X: r, Y: r}, {X: -r, Y: r}},
		Normals:   []geom.Vec3{z, z, z, z},
		UVs:       []geom.Vec2{{Y: 1}, {X: 1, Y: 1}, {X: 1}, {}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Parts:     []gfx.Part{{Count: 6}},
	}
}

// picture returns a texture with one mip, from pixels written as 0xRRGGBBAA.
func picture(width int, pixels ...uint32) *scenequeue.Texture {
	var pix []byte
	for _, p := range pixels {
		pix = append(pix, byte(p>>24), byte(p>>16), byte(p>>8), byte(p))
	}
	return &scenequeue.Texture{Width: width, Height: len(pixels) / width, Mips: [][]byte{pix}}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// put uploads a whole resource, under a new id unless it has one.
func (r *rig) put(u scenequeue.Upload) scenequeue.ID {
	r.t.Helper()
	if u.ID == 0 {
		r.lastID++
		u.ID = r.lastID
	}
	u.Share = 1
	before := len(r.failures)
	r.must(r.Upload(u))
	if len(r.failures) > before {
		r.t.Fatal(r.failures[before].Err)
	}
	return u.ID
}

func (r *rig) mesh(m *gfx.Mesh) scenequeue.ID { return r.put(scenequeue.Upload{Mesh: m}) }

func (r *rig) texture(t *scenequeue.Texture) scenequeue.ID {
	return r.put(scenequeue.Upload{Texture: t})
}

// material takes the textures of the first few maps.
func (r *rig) material(m gfx.Material, textures ...scenequeue.ID) scenequeue.ID {
	withIDs := &scenequeue.Material{Material: m}
	copy(withIDs.Textures[:], textures)
	return r.put(scenequeue.Upload{Material: withIDs})
}

func (r *rig) add(mesh, material scenequeue.ID, world geom.Affine) *scenequeue.Item {
	return r.addTinted(mesh, material, world, geom.White())
}

// addTinted adds an item that every camera sees, with the flags that the game side would set.
func (r *rig) addTinted(mesh, material scenequeue.ID, world geom.Affine, tint geom.Color) *scenequeue.Item {
	item := scenequeue.Item{Cameras: ^uint32(0), Center: world.Translation()}
	item.Mesh, item.Material = mesh, material
	if world.Det() < 0 {
		item.Flags |= scenequeue.Mirrored
	}
	if tint.A < 1 {
		item.Flags |= scenequeue.Faded
	}
	r.frame.Items = append(r.frame.Items, item)
	r.frame.Instances = append(r.frame.Instances, scenequeue.Instance{World: world, Tint: tint})
	return &r.frame.Items[len(r.frame.Items)-1]
}

func (r *rig) removeItems() {
	r.frame.Items, r.frame.Instances = r.frame.Items[:0], r.frame.Instances[:0]
}

func (r *rig) draw() Stats {
	stats, err := r.Draw(&r.frame)
	if err != nil {
		r.t.Fatal(err)
	}
	r.frame.Number++
	return stats
}

func even(c geom.Color) scenequeue.Gradient {
	return scenequeue.Gradient{Top: c, Horizon: c, Bottom: c}
}

var best = scenequeue.Quality{MSAA: true, HDR: true, ShadowSize: 512, Cascades: 4, LampShadows: 8, SoftShadows: true}

// castShadows makes casters of all items, whose meshes lie within radius of their origins.
func (r *rig) castShadows(radius float32) {
	r.frame.Casters = r.frame.Casters[:0]
	for i := range r.frame.Items {
		r.frame.Casters = append(r.frame.Casters, scenequeue.Caster{Item: uint32(i), Radius: radius, Cameras: ^uint32(0)})
	}
}

// turnEverythingOn asks for every feature that needs no resource.
func (r *rig) turnEverythingOn() {
	f, down := &r.frame, geom.V3(0.6, -0.8, 0)
	f.Quality = best
	f.Environment = scenequeue.Environment{
		Sky: even(blue), Clouds: 0.5, Ambient: even(grey(0.2)), Fog: scenequeue.Fog{Density: 0.01},
		ToneMapping: scenequeue.Neutral, Bloom: 0.3, Brightness: 1,
	}
	f.Lights = []scenequeue.Light{
		{Color: white, Direction: down, Shadows: true},
		{Kind: gfx.PointLight, Color: red, Position: geom.V3(0, 1, 1), Shadows: true},
		{Kind: gfx.SpotLight, Color: grey(9), Position: geom.V3(0, 2, 0), Direction: down, CosOuter: 0.6,
			CosInner: 1, Shadows: true},
	}
	for i := range f.Cameras {
		f.Cameras[i].Sky, f.Cameras[i].ShadowDistance = true, 20
	}
	f.Lines = []scenequeue.Line{{{Color: red}, {Position: geom.Up(), Color: red}}}
	f.LinesOnTop = f.Lines
	r.castShadows(8)
}
