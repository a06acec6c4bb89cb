package gltf

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// skinned returns a file of three points whose skin has the given number of joints, and lies outside the scene.
func skinned(joints int) []byte {
	b := newBuilder()
	primitive := fmt.Sprintf(`{"mode":0,"attributes":{"POSITION":%d,"JOINTS_0":%d,"WEIGHTS_0":%d,"JOINTS_1":%d,
		"WEIGHTS_1":%d}}`,
		add(b, "VEC3", "", make([]float32, 9)...),
		add[uint8](b, "VEC4", "", 0, 1, 2, 3, 1, 255, 255, 255, 9, 9, 9, 9),
		add[float32](b, "VEC4", "", 0.125, 2, 0.25, 0.5, 0.3, 0, 0, 0, 0, 0, 0, 0),
		add[uint16](b, "VEC4", "", 4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
		add[uint8](b, "VEC4", `,"normalized":true`, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
	matrices := add(b, "MAT4", "", slices.Repeat([]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1}, 5)...)
	return b.glb(fmt.Sprintf(`"scenes":[{"nodes":[0]}],"meshes":[{"primitives":[%s]}],
		"nodes":[{"name":"body","mesh":0,"skin":0},{"name":"hip"},{"name":"rig","mesh":0,"children":[1,3]},{"name":"prop"}],
		"skins":[{"inverseBindMatrices":%d,"joints":[%s]}]`, primitive, matrices, "1,1,1,1,1,1"[:2*joints-1]))
}

func TestSkin(t *testing.T) {
	f := mustRead(t, skinned(5))
	m := f.Meshes[0].Mesh
	wantEqual(t, "joints", m.Joints, [][4]uint16{{1, 4, 3, 2}, {1}, {}})
	wantEqual(t, "weights", m.Weights, []geom.Vec4{{X: 2 / 3.75, Y: 1 / 3.75, Z: 0.5 / 3.75, W: 0.25 / 3.75}, {X: 1},
		{X: 1}})
	wantEqual(t, "nodes", outline(f), "body rig hip<rig")
	wantEqual(t, "meshes", f.NodeMesh, []int{0, model.None, model.None})
	skeleton := f.Model.Skeletons[f.Model.Nodes[0].Skeleton]
	wantEqual(t, "joint", skeleton.Joints[4], 2)
	wantEqual(t, "inverse bind", skeleton.InverseBind[4].Translation(), geom.V3(5, 6, 7))

	wantError(t, "nodes[0].skin: the joint index 4 in meshes[0] is out of range: skins[0] has 4 joints", skinned(4))
	wantError(t, "has 5 matrices for 6 joints", skinned(6))
}

// animated returns a file with one clip of the given sampler. Its node 1 has two morph targets, and node 0 is
// outside the scene.
func animated(b *builder, path string, input, output int, interpolation string) []byte {
	return b.glb(fmt.Sprintf(`"scenes":[{"nodes":[1]}],"nodes":[{},{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5,"targets":[{"POSITION":0},{"POSITION":1}]}]}],
		"animations":[{"samplers":[{"input":%d,"output":%d,"interpolation":%q}],"channels":[
			{"sampler":0,"target":{"node":0,"path":%[4]q}},{"sampler":0,"target":{"node":1,"path":%[4]q}},
			{"sampler":0,"target":{"path":"pointer"}}]}]`, input, output, interpolation, path))
}

func TestTracks(t *testing.T) {
	b := newBuilder()
	times := add[float32](b, "SCALAR", "", 0.5, 2)
	cubic := []float32{0, 0, 0, 0, 0, 0, 0, 1, 0, 9, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}
	for _, c := range []struct {
		path, interpolation string
		output              int
		want                gfx.Track
	}{
		{"translation", "LINEAR", add[float32](b, "VEC3", "", 1, 2, 3, 4, 5, 6),
			gfx.Track{Values: []float32{1, 2, 3, 4, 5, 6}}},
		{"rotation", "STEP", add[int16](b, "VEC4", `,"normalized":true`, 0, 0, 0, 32000, -32767, 0, 0, 0),
			gfx.Track{Property: gfx.AnimateRotation, Interpolation: gfx.InterpolateStep,
				Values: []float32{0, 0, 0, 1, -1, 0, 0, 0}}},
		{"rotation", "CUBICSPLINE", add(b, "VEC4", "", cubic...),
			gfx.Track{Property: gfx.AnimateRotation, Interpolation: gfx.InterpolateCubic, Values: cubic}},
		{"weights", "LINEAR", add[uint8](b, "SCALAR", `,"normalized":true`, 0, 255, 51, 0),
			gfx.Track{Property: gfx.AnimateMorphs, Values: []float32{0, 1, 0.2, 0}}},
	} {
		f := mustRead(t, animated(b, c.path, times, c.output, c.interpolation))
		c.want.Times = []float32{0.5, 2}
		wantEqual(t, c.path, f.Model.Clips, []gfx.Clip{{Name: "clip0", Duration: 2, Tracks: []gfx.Track{c.want}}})
		wantWarnings(t, f, "animations[0]: 2 channels are left out")
	}
}

func TestBrokenTracks(t *testing.T) {
	b := newBuilder()
	rising, falling := add[float32](b, "SCALAR", "", 0, 1, 1, 2), add[float32](b, "SCALAR", "", 0, 2, 1, 3)
	wantError(t, "animations[0].samplers[0].input: the times in accessors[3] fall from 2 to 1",
		animated(b, "scale", falling, 0, "STEP"))
	wantError(t, "output: accessors[0] has 4 elements, but 4 keys need 12", animated(b, "scale", rising, 0, "CUBICSPLINE"))
	wantError(t, "4 keys need 8", animated(b, "weights", rising, rising, "STEP"))
	wantError(t, "expected an accessor of type VEC4", animated(b, "rotation", rising, 0, "STEP"))
	wantError(t, "interpolation: expected LINEAR", animated(b, "scale", rising, 0, "SMOOTH"))
}
