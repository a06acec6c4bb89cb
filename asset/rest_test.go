package asset_test

import (
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// skinnedGLTF has a triangle that is anticlockwise from +Z, with normals along Z and a target that doubles its size.
// Node 0 shows it and node 1 is its joint; each is given some more members.
func skinnedGLTF(normal float32, shows, joint string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{
		0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, normal, 0, 0, normal, 0, 0, normal, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0,
	})
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 132, "uri": %q}],
		"bufferViews": [{"buffer": 0, "byteLength": 132}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [1, 1, 0]},
			{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 3},
			{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "type": "VEC4", "count": 3},
			{"bufferView": 0, "byteOffset": 120, "componentType": 5121, "type": "VEC4", "count": 3}],
		"meshes": [{"primitives": [{
			"attributes": {"POSITION": 0, "NORMAL": 1, "WEIGHTS_0": 2, "JOINTS_0": 3}, "targets": [{"POSITION": 0}]}]}],
		"skins": [{"joints": [1]}], "nodes": [{"mesh": 0, "skin": 0 %s}, {"name": "joint" %s}]}`,
		dataURI(string(data)), shows, joint)
}

func TestASkinnedFileAsOneMeshIsAtRest(t *testing.T) {
	const aside, mirror = `, "translation": [5, 0, 0]`, `, "scale": [-1, 1, 1]`
	for name, c := range map[string]struct {
		normal       float32
		shows, joint string
		left, right  float32
		keepsJoints  bool
	}{
		"as it was bound":       {1, aside, "", 0, 1, true},
		"moved by its joint":    {1, "", aside, 5, 6, false},
		"morphed by its node":   {1, `, "weights": [1]`, "", 0, 2, false},
		"mirrored by its joint": {1, "", mirror, -1, 0, false},
		"clockwise by its node": {-1, mirror, "", 0, 1, true},
		"heedless of its node":  {1, mirror, "", 0, 1, true},
	} {
		g := server(t, filesOf("a.gltf", skinnedGLTF(c.normal, c.shows, c.joint)))
		h := asset.Load[gfx.Mesh](g.assets, "a.gltf")
		if g.step(1); !h.Ready() {
			t.Fatal(name, h.Err())
		}
		m := h.Get()
		if box := m.Bounds(); box.Min.X != c.left || box.Max.X != c.right || len(m.Joints) > 0 != c.keepsJoints {
			t.Errorf("%s, it lies in %v with %d joints", name, box, len(m.Joints))
		}
		p, q, r := m.Positions[m.Indices[0]], m.Positions[m.Indices[1]], m.Positions[m.Indices[2]]
		if want := geom.V3(0, 0, c.normal); q.Sub(p).Cross(r.Sub(p)).Dot(want) <= 0 || m.Normals[0] != want {
			t.Errorf("%s, it does not face %v", name, want)
		}
	}
}
