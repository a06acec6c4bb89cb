package gltf

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// outline returns each node as name<parent.
func outline(f *model.File) string {
	var nodes []string
	for _, n := range f.Model.Nodes {
		if n.Parent != model.None {
			n.Name += "<" + f.Model.Nodes[n.Parent].Name
		}
		nodes = append(nodes, n.Name)
	}
	return strings.Join(nodes, " ")
}

func TestChoiceOfScene(t *testing.T) {
	const nodes = `"nodes":[{"name":"a"},{"name":"b","children":[3,0]},{"name":"c"},{}]`
	for members, want := range map[string]string{
		``: "b node3<b a<b c",
		`"scenes":[{"nodes":[2]},{"nodes":[1]}],`:             "c",
		`"scene":1,"scenes":[{"nodes":[2]},{"nodes":[2,1]}],`: "c b node3<b a<b",
		`"scenes":[{"nodes":[0,1,1]}],`:                       "b node3<b a<b",
		`"scenes":[{"nodes":[0]}],`:                           "b a<b",
		`"scenes":[{}],`:                                      "",
	} {
		wantEqual(t, members, outline(mustRead(t, newBuilder().glb(members+nodes))), want)
	}
	f := mustRead(t, newBuilder().glb(`"meshes":[{"name":"loose","primitives":[`+square+`]}]`))
	wantEqual(t, "a file with no nodes", outline(f), "loose")
}

func TestBrokenHierarchies(t *testing.T) {
	for nodes, want := range map[string]string{
		`{"children":[0]}`:                                   "nodes[0]: the node is its own ancestor",
		`{},{"children":[2,0]},{"children":[1]}`:             "nodes[1]: the node is its own ancestor",
		`{"children":[2]},{"children":[2]},{}`:               "nodes[1].children[0]: nodes[2] is a child of nodes[0]",
		`{"children":[1]}`:                                   "nodes[0].children[0]: refers to nodes[1], but",
		`{"scale":[1,1]}`:                                    "nodes[0].scale: expected 3 numbers, found [1,1]",
		`{"translation":[0,"1",0]}`:                          `nodes[0].translation[1]: expected a number`,
		`{"translation":[0,1e39,0]}`:                         `nodes[0].translation[1]: expected a number that fits`,
		`{"translation":[0,null,0]}`:                         `nodes[0].translation[1]: this is required`,
		`{"extensions":{"KHR_lights_punctual":{"light":0}}}`: "light: refers to ",
	} {
		wantError(t, want, newBuilder().glb(`"nodes":[`+nodes+`]`))
	}
}

func TestADeepChain(t *testing.T) {
	const depth = 100_000
	nodes := []byte(`"nodes":[{}`)
	for i := range depth - 1 {
		nodes = fmt.Appendf(nodes, `,{"children":[%d]}`, i)
	}
	f := mustRead(t, newBuilder().glb(string(nodes)+"]"))
	wantEqual(t, "the last node's parent", f.Model.Nodes[depth-1].Parent, depth-2)
}

func TestMatrixNodes(t *testing.T) {
	f := mustRead(t, newBuilder().glb(`"nodes":[{"matrix":[0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]},
		{"matrix":[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]},{"rotation":[0,0,0,0]},{"rotation":[0,3,0,0]}]`))
	if got := f.Model.Nodes[0].Matrix().Point(geom.V3(1, 10, 100)); got.Dist(geom.V3(35, 8, 407)) > 1e-3 {
		t.Errorf("a mirroring matrix moves the point to %v", got)
	}
	wantEqual(t, "rotations", []geom.Quat{f.Model.Nodes[2].Rotation, f.Model.Nodes[3].Rotation},
		[]geom.Quat{{W: 1}, {Y: 1}})
	wantWarnings(t, f, "nodes[1].matrix: the matrix shears")
}

const attachments = `"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.5}},
		{"type":"orthographic","orthographic":{"xmag":9,"ymag":2,"znear":0,"zfar":7}},
		{"type":"perspective","perspective":{"yfov":45,"znear":0.5}}],
	"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","spot":{},"intensity":0},{"type":"point",
		"color":[1,0,0],"range":3}]}},
	"nodes":[{"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}},"extras":{ "Spin": {"Speed": 2, "Name": "a b"} }},
		{"camera":1,"extensions":{"KHR_lights_punctual":{"light":1}}},{"camera":2}]`

func TestCamerasLightsAndExtras(t *testing.T) {
	f := mustRead(t, newBuilder().glb(attachments))
	n := f.Model.Nodes
	wantEqual(t, "perspective", *n[0].Camera, gfx.Camera{FOV: 1, Near: 0.5})
	wantEqual(t, "orthographic", *n[1].Camera, gfx.Camera{Orthographic: true, Height: 4, Far: 7})
	wantEqual(t, "unusable", n[2].Camera, nil)
	wantEqual(t, "spot", *n[0].Light, gfx.Light{Kind: gfx.SpotLight, Color: geom.White(), OuterAngle: math.Pi / 4})
	wantEqual(t, "point", *n[1].Light, gfx.Light{Kind: gfx.PointLight, Color: geom.RGB(1, 0, 0), Intensity: 1, Range: 3})
	wantEqual(t, "extras", n[0].Extras+n[1].Extras, `{"Spin":{"Speed":2,"Name":"a b"}}`)
	wantWarnings(t, f, "cameras[2].perspective: its field of view")
}

func instanced(attributes string) string {
	return `"meshes":[{"primitives":[` + square + `]}],
		"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{` + attributes + `}}}}]`
}

func TestInstancing(t *testing.T) {
	b := newBuilder()
	attributes := fmt.Sprintf(`"TRANSLATION":%d,"ROTATION":%d`, add[float32](b, "VEC3", "", 0, 0, 1, 5, 0, 0),
		add[int8](b, "VEC4", `,"normalized":true`, 0, 0, 0, 127, 0, 0, 127, 0))
	triangles, bounds := measure(mustRead(t, b.glb(instanced(attributes))))
	wantEqual(t, "triangles", triangles, 4)
	wantEqual(t, "bounds", bounds, geom.Box{Min: geom.V3(0, -1, 0), Max: geom.V3(5, 1, 1)})
	wantError(t, "SCALE: accessors[0] has 4 elements, but", b.glb(instanced(attributes+`,"SCALE":0`)))
}
