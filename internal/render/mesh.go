package render

import (
	"fmt"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/gpu"
)

// The vertex streams, in the order of their locations in the shaders. A pipeline reads the first few.
const (
	positionStream = iota
	normalStream
	colorStream
	uvStream
	uv2Stream
	tangentStream
	streamCount
)

var streamFormats = [streamCount]gpu.VertexFormat{gpu.Float3, gpu.Float3, gpu.Float4, gpu.Float2, gpu.Float2, gpu.Float4}

// defaultVertex is what missing streams read: zeros, or white at defaultColorOffset.
var defaultVertex = [2]geom.Color{1: geom.White()}

const defaultColorOffset = 16

// mesh is a gfx.Mesh in one device-local buffer: its morph targets, each vertex list, and then the indices.
type mesh struct {
	buffer  gpu.Buffer // nil if there is nothing to draw
	streams [streamCount]stream
	indices int // their offset
	parts   []part
	bending
}

// stream is where a vertex attribute is read from.
type stream struct {
	buffer         gpu.Buffer
	offset, stride int
}

type part struct {
	first, count int
	topology     gpu.Topology
}

var topologies = [...]gpu.Topology{gfx.Triangles: gpu.Triangles, gfx.Lines: gpu.Lines, gfx.Points: gpu.Points}

// newMesh makes room for src. Streams that src lacks are read from defaults, which holds defaultVertex.
func newMesh(c *catalog, name string, src *gfx.Mesh, defaults gpu.Buffer) (*mesh, filler, error) {
	m, f := &mesh{}, &bufferFiller{}
	if len(src.Positions) == 0 || len(src.Indices) == 0 {
		return m, f, nil
	}
	for i, p := range src.Parts {
		if p.First < 0 || p.Count < 0 || p.Count > len(src.Indices)-p.First || int(p.Topology) >= len(topologies) {
			return nil, nil, fmt.Errorf("part %d does not describe shapes within the %d indices", i, len(src.Indices))
		}
		m.parts = append(m.parts, part{p.First, p.Count, topologies[p.Topology]})
	}
	for _, n := range []int{len(src.Normals), len(src.Colors), len(src.UVs), len(src.UVs2), len(src.Tangents)} {
		if n != 0 && n != len(src.Positions) {
			return nil, nil, fmt.Errorf("a vertex list has %d entries for %d positions", n, len(src.Positions))
		}
	}

	lists := [streamCount][]byte{
		asBytes(src.Positions), asBytes(src.Normals), asBytes(src.Colors), asBytes(src.UVs), asBytes(src.UVs2),
		asBytes(src.Tangents),
	}
	morphSize, err := addMorphs(f, src)
	if err != nil {
		return nil, nil, err
	}
	m.addSkin(f, src)
	var offsets [streamCount]int
	for i, list := range lists {
		offsets[i] = f.add(list)
	}
	m.indices = f.add(asBytes(src.Indices))
	buffer, err := c.device.NewBuffer(gpu.BufferDesc{Name: name, Size: f.total})
	if err != nil {
		return nil, nil, err
	}
	if err := m.bind(c, buffer, defaults, morphSize); err != nil {
		buffer.Destroy()
		return nil, nil, err
	}
	m.buffer, f.dst = buffer, buffer

	for i, list := range lists {
		switch {
		case len(list) > 0:
			m.streams[i] = stream{buffer, offsets[i], len(list) / len(src.Positions)}
		case i == colorStream:
			m.streams[i] = stream{buffer: defaults, offset: defaultColorOffset}
		default:
			m.streams[i] = stream{buffer: defaults}
		}
	}
	return m, f, nil
}
