package gltf

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

func TestPrimitiveModes(t *testing.T) {
	for mode, want := range []struct {
		topology gfx.Topology
		indices  []uint32
	}{
		{gfx.Points, []uint32{0, 1, 2, 3}},
		{gfx.Lines, []uint32{0, 1, 2, 3}},
		{gfx.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
		{gfx.Lines, []uint32{0, 1, 1, 2, 2, 3}},
		{gfx.Triangles, []uint32{0, 1, 2}},
		{gfx.Triangles, []uint32{0, 1, 2, 1, 3, 2}},
		{gfx.Triangles, []uint32{1, 2, 0, 2, 3, 0}},
	} {
		m := mustRead(t, newBuilder().glb(oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":0,"NORMAL":1},"mode":%d}`,
			mode)))).Meshes[0].Mesh
		wantEqual(t, "indices", m.Indices, want.indices)
		wantEqual(t, "parts", m.Parts, []gfx.Part{{Count: len(want.indices), Topology: want.topology}})
	}
}

func TestAccessorKinds(t *testing.T) {
	b := newBuilder()
	sparse := func(values int) string {
		return fmt.Sprintf(`"sparse":{"count":1,"indices":{"bufferView":%d,"byteOffset":1,"componentType":5121},
			"values":{"bufferView":%d}}`,
			addView[uint8](b, "", 9, 1), values)
	}
	const normalized = `,"normalized":true`
	for accessor, want := range map[int][]geom.Vec3{
		add[int8](b, "VEC3", normalized, -128, -127, 127):   {{X: -1, Y: -1, Z: 1}},
		add[uint8](b, "VEC3", normalized, 0, 51, 255):       {{Y: 0.2, Z: 1}},
		add[int16](b, "VEC3", normalized, -32768, 0, 32767): {{X: -1, Z: 1}},
		add[uint16](b, "VEC3", normalized, 0, 13107, 65535): {{Y: 0.2, Z: 1}},
		add[int16](b, "VEC3", "", -300, 2, 1):               {{X: -300, Y: 2, Z: 1}},
		b.accessor(`"bufferView":%d,"byteOffset":1,"componentType":5121,"type":"VEC3","count":2.0`,
			addView[uint8](b, `,"byteStride":4`, 9, 1, 2, 3, 9, 4, 5, 6)): {{X: 1, Y: 2, Z: 3}, {X: 4, Y: 5, Z: 6}},
		b.accessor(`"componentType":5126,"type":"VEC3","count":2`): {{}, {}},
		b.accessor(`"componentType":5126,"type":"VEC3","count":3,%s`, sparse(addView[float32](b, "", 7, 8, 9))): {{},
			{X: 7, Y: 8, Z: 9}, {}},
		add[uint8](b, "VEC3", ","+sparse(addView[uint8](b, "", 7, 0, 0)), 1, 0, 0, 2, 0,
			0): {{X: 1}, {X: 7}},
	} {
		f := mustRead(t, b.gltf(oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":0}`, accessor))))
		wantEqual(t, b.accessors[accessor], f.Meshes[0].Mesh.Positions, want)
	}
}

func TestMatrixColumnsArePadded(t *testing.T) {
	b := newBuilder()
	view := addView[uint8](b, "", 1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 0)
	root, err := parse(b.json("", `"nodes":[]`))
	if err != nil {
		t.Fatal(err)
	}
	r := &reader{ctx: t.Context(), root: root, binary: b.bin}
	r.buffers, r.views = newTable(r, root.field("buffers"), r.readBuffer),
		newTable(r, root.field("bufferViews"), r.readView)
	for members, want := range map[string][]float32{
		`"type":"MAT2","count":2`: {1, 2, 4, 5, 7, 8, 10, 11},
		`"type":"MAT3","count":1`: {1, 2, 3, 4, 5, 6, 7, 8, 9},
	} {
		v, _ := parse(fmt.Appendf(nil, `{"bufferView":%d,"componentType":5121,%s}`, view, members))
		a := r.readAccessor(v)
		wantEqual(t, members, a.floats(a.all(), a.rows*a.columns), want)
	}
}

func TestPrimitivesShareVertices(t *testing.T) {
	b := newBuilder()
	const primitive = `{"attributes":{"POSITION":0,"NORMAL":1},"indices":%d%s}`
	f := mustRead(t, b.glb(`"materials":[{"name":"red"}],`+oneMesh(
		fmt.Sprintf(primitive, add[uint8](b, "SCALAR", "", 0, 1, 2), `,"material":0`),
		fmt.Sprintf(`{"attributes":{"POSITION":0,"COLOR_0":%d},"mode":0,"indices":%d}`,
			add(b, "VEC3", "", slices.Repeat([]uint8{255, 0, 51}, 4)...), add[uint16](b, "SCALAR", "", 3)),
		fmt.Sprintf(primitive, add[uint32](b, "SCALAR", "", 1, 3, 2), ""))))
	m, w := f.Meshes[0], geom.White()
	wantEqual(t, "indices", m.Mesh.Indices, []uint32{0, 1, 2, 1, 3, 2, 4})
	wantEqual(t, "parts", m.Mesh.Parts, []gfx.Part{{Count: 3}, {First: 6, Count: 1, Topology: gfx.Points},
		{First: 3, Count: 3}})
	wantEqual(t, "colours", m.Mesh.Colors, []geom.Color{w, w, w, w, geom.RGB(1, 0, 0.2)})
	var materials []string
	for _, i := range m.PartMaterial {
		material := f.Materials[i].Material
		materials = append(materials, fmt.Sprint(material.Name, " ", material.Unlit, material.Metallic,
			material.Roughness.Or(0)))
	}
	wantEqual(t, "materials", materials, []string{"red false 1 1", "default true 1 1", "default false 1 1"})
}

func TestRenumber(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		before, span := make([]uint32, 1+rng.IntN(20)), uint32(1)<<rng.IntN(12)
		for i := range before {
			before[i] = 100 + rng.Uint32N(span)
		}
		after := slices.Clone(before)
		used := renumber(after)
		wantEqual(t, "count", used.count, len(slices.Compact(slices.Sorted(slices.Values(before)))))
		for i, index := range after {
			if found, ok := used.find(before[i]); used.element(int(index)) != int(before[i]) || !ok || found != int(index) {
				t.Fatalf("%v became %v of %+v", before, after, used)
			}
		}
	}
}

func TestMissingNormalsAreFlat(t *testing.T) {
	b := newBuilder()
	roof := add[float32](b, "VEC3", "", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1)
	m := mustRead(t, b.glb(oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":5}`, roof)))).Meshes[0].Mesh
	for corner, i := range m.Indices {
		if want := []geom.Vec3{{Z: 1}, geom.V3(-1, -1, 1).Normalize()}[corner/3]; m.Normals[i].Dist(want) > 1e-6 {
			t.Errorf("corner %d faces %v, want %v", corner, m.Normals[i], want)
		}
	}
}

func TestBadNormalsAreRepaired(t *testing.T) {
	b := newBuilder()
	normals := add(b, "VEC3", "", 0, 0, 0, 0, 0, 5, float32(math.NaN()), 0, 0, 0, 0, 1e-30)
	f := mustRead(t, b.glb(oneMesh(fmt.Sprintf(`{"attributes":{"POSITION":0,"NORMAL":%d},"mode":5}`, normals))))
	wantEqual(t, "normals", f.Meshes[0].Mesh.Normals, slices.Repeat([]geom.Vec3{{Z: 1}}, 4))
	wantWarnings(t, f, "NORMAL: 1 numbers are NaN", "NORMAL: 2 normals have no length")
}

func TestTangentsAreMadeForANormalMap(t *testing.T) {
	b := newBuilder()
	upright, turned := add[float32](b, "VEC2", "", 0, 1, 1, 1, 0, 0, 1, 0),
		add[float32](b, "VEC2", "", 0, 0, 0, 1, 1, 0, 1, 1)
	zeros := fmt.Sprintf(`,"TANGENT":%d`, b.accessor(`"componentType":5126,"type":"VEC4","count":4`))
	own := fmt.Sprintf(`,"TANGENT":%d`, add(b, "VEC4", "", slices.Repeat([]float32{0, -1, 0, -1}, 4)...))
	for _, c := range []struct {
		material, tangent string
		want              []geom.Vec4
	}{
		{`{}`, "", nil},
		{`{"normalTexture":{"index":0}}`, "", []geom.Vec4{{X: 1, W: 1}}},
		{`{"normalTexture":{"index":0,"texCoord":1}}`, "", []geom.Vec4{{Y: 1, W: 1}}},
		{`{"normalTexture":{"index":0}}`, zeros, []geom.Vec4{{X: 1, W: 1}}},
		{`{"normalTexture":{"index":0}}`, own, []geom.Vec4{{Y: -1, W: -1}}},
	} {
		f := mustRead(t, b.glb(`"images":[{"bufferView":0}],"textures":[{"source":0}],
			"materials":[`+c.material+`],`+oneMesh(
			fmt.Sprintf(`{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":%d,"TEXCOORD_1":%d%s},"mode":5,"material":0}`,
				upright, turned, c.tangent))))
		wantEqual(t, c.material+c.tangent, slices.Compact(f.Meshes[0].Mesh.Tangents), c.want)
	}
}

func TestMorphTargets(t *testing.T) {
	f := mustRead(t, newBuilder().glb(`"nodes":[{"mesh":0,"weights":[1]}],"meshes":[{"weights":[0.5,0.25],
		"extras":{"targetNames":["smile","blink"]},"primitives":[`+square+`,
		{"attributes":{"POSITION":0,"NORMAL":1},"mode":0,"targets":[{"POSITION":1},{"NORMAL":1}]}]}]`))
	offsets := append(make([]geom.Vec3, 4), slices.Repeat([]geom.Vec3{{Z: 1}}, 4)...)
	wantEqual(t, "targets", f.Meshes[0].Mesh.Morphs,
		[]gfx.Morph{{Name: "smile", Weight: 0.5, Positions: offsets}, {Name: "blink", Weight: 0.25, Normals: offsets}})
	wantEqual(t, "the node's weights", f.Model.Nodes[0].MorphWeights, []float32{1, 0})
	wantWarnings(t, f, "nodes[0].weights: there are 1 weights for 2")
}

func TestBrokenMeshes(t *testing.T) {
	b := newBuilder()
	position := func(accessor int) string { return fmt.Sprintf(`{"attributes":{"POSITION":%d},"mode":0}`, accessor) }
	indices := func(accessor int) string { return fmt.Sprintf(`{"attributes":{"POSITION":0},"indices":%d}`, accessor) }
	const vec3 = `"componentType":5126,"type":"VEC3",`
	for want, primitive := range map[string]string{
		"meshes[0].primitives[1].attributes.POSITION: refers to accessors[99]": position(99),
		"POSITION: expected a whole number":                                    position(-1),
		"expected an accessor of type VEC3, but accessors[":                    position(add[float32](b, "VEC2", "", 0, 0)),
		"element 1 of accessors[3] holds +Inf": position(add(b, "VEC3", "", 0, 0, 0, 0,
			float32(math.Inf(1)), 0)),
		"elements end at byte 60 of a buffer view that has 48": position(b.accessor(vec3 + `"bufferView":0,"count":5`)),
		"].count: this is required":                            position(b.accessor(vec3 + `"bufferView":0`)),
		"].componentType: expected 5120": position(b.accessor(`"componentType":5124,"type":"VEC3",
			"count":1`)),
		"byteStride of its buffer view is 4": position(b.accessor(vec3+`"count":1,"bufferView":%d`,
			addView[float32](b, `,"byteStride":4`, 0, 0, 0))),
		"sparse.indices: entry 0 is 9": position(b.accessor(vec3+`"count":2,"sparse":{"count":1,"values":{"bufferView":0},
			"indices":{"componentType":5121,"bufferView":%d}}`, addView[uint8](b, "", 9))),
		"is 4, but POSITION has 4":   indices(add[uint8](b, "SCALAR", "", 0, 1, 4)),
		"expected unsigned integers": indices(add[float32](b, "SCALAR", "", 0, 1, 2)),
		"has 1 elements, but POSITION has 4": fmt.Sprintf(`{"attributes":{"POSITION":0,"NORMAL":%d}}`,
			add[float32](b, "VEC3", "", 0, 0, 1)),
		"WEIGHTS_0: this is required": fmt.Sprintf(`{"attributes":{"POSITION":0,"JOINTS_0":%d}}`,
			add(b, "VEC4", "", make([]uint8, 16)...)),
		"mode: expected a mode from 0 to 6, found 7": `{"attributes":{"POSITION":0},"mode":7}`,
		"material: refers to materials[0]":           `{"attributes":{"POSITION":0},"mode":0,"material":0}`,
	} {
		wantError(t, want, b.glb(oneMesh(square, primitive)))
	}
}
