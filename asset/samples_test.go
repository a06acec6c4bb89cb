package asset_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

var (
	red     = color.NRGBA{255, 0, 0, 255}
	green   = color.NRGBA{0, 255, 0, 255}
	magenta = color.NRGBA{255, 0, 255, 255}
)

// filesOf takes names and contents in turn.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// sampleFiles has crate.obj, which needs crate.mtl and wood.png, and the plain a.obj to d.obj.
func sampleFiles() fstest.MapFS {
	return filesOf("crate.obj", crateOBJ, "crate.mtl", "newmtl wood\nKd 1 1 1\nmap_Kd wood.png\n", "wood.png", flatPNG(red),
		"a.obj", trianglesOBJ(1), "b.obj", trianglesOBJ(2), "c.obj", trianglesOBJ(3), "d.obj", trianglesOBJ(4))
}

const crateOBJ = "mtllib crate.mtl\nusemtl wood\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"

func trianglesOBJ(count int) string {
	var text strings.Builder
	for z := range count {
		fmt.Fprintf(&text, "v 0 0 %d\nv 1 0 %[1]d\nv 0 1 %[1]d\n", z)
	}
	for i := range count {
		fmt.Fprintf(&text, "f %d %d %d\n", 3*i+1, 3*i+2, 3*i+3)
	}
	return text.String()
}

func flatTexture(side int, c color.NRGBA) gfx.Texture {
	return gfx.Texture{Width: side, Height: side, Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, side*side)}
}

func flatPNG(c color.NRGBA) string {
	const side = 16
	var file strings.Builder
	picture := &image.NRGBA{Pix: flatTexture(side, c).Pix, Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.String()
}

// triangleBytes is the size of each of triangles' triangles, with its normals and indices.
const triangleBytes = 3 * (12 + 12 + 4)

// triangles returns a mesh of copies of one triangle, which covers the origin and faces +Z.
func triangles(count int) gfx.Mesh {
	return gfx.Mesh{Positions: slices.Repeat([]geom.Vec3{{X: -1, Y: -1}, {X: 1, Y: -1}, {Y: 1}}, count)}
}

// gltfOf returns a file with the given top-level members. Accessor 0 is the triangle (0,0,0) (1,0,0) (0,1,0), and
// accessor 1 its texture coordinates.
func gltfOf(members string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1})
	return `{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 60, "uri": "` + dataURI(string(data)) + `"}],
		"bufferViews": [{"buffer": 0, "byteLength": 60}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [1, 1, 0]},
			{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC2", "count": 3}],
		` + members + `}`
}

func dataURI(data string) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(data))
}

// gltfMesh has one triangle for each material.
func gltfMesh(name string, materials ...int) string {
	return fmt.Sprintf(`{"name": %q, "primitives": %s}`, name, jsonList(len(materials), func(i int) string {
		return fmt.Sprintf(`{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": %d}`, materials[i])
	}))
}

func jsonList(count int, element func(i int) string) string {
	elements := make([]string, count)
	for i := range elements {
		elements[i] = element(i)
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

// houseGLTF has a mirrored door at x = 5 with a painted material, and a wall of two triangles.
func houseGLTF(paint color.NRGBA) string {
	return gltfOf(`"nodes": [
			{"name": "Door", "mesh": 0, "translation": [5, 0, 0], "scale": [-1, 1, 1]}, {"name": "Wall", "mesh": 1}],
		"meshes": [` + gltfMesh("DoorMesh", 0) + `, ` + gltfMesh("WallMesh", 0, 1) + `],
		"materials": [{"name": "Paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}, {"name": "Brick"}],
		"textures": [{"source": 0}], "images": [{"uri": "` + dataURI(flatPNG(paint)) + `"}]`)
}

// cityGLTF has count nodes, each with a mesh, a material and a picture of its own.
func cityGLTF(count int) string {
	each := func(format string) string {
		return jsonList(count, func(i int) string { return fmt.Sprintf(format, i) })
	}
	image := `{"uri": "` + dataURI(flatPNG(red)) + `"}`
	return gltfOf(`"nodes": ` + each(`{"mesh": %d}`) +
		`, "meshes": ` + jsonList(count, func(i int) string { return gltfMesh("", i) }) +
		`, "materials": ` + each(`{"pbrMetallicRoughness": {"baseColorTexture": {"index": %d}}}`) +
		`, "textures": ` + each(`{"source": %d}`) + `, "images": ` + jsonList(count, func(int) string { return image }))
}
