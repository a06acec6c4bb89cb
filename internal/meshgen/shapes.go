// Package meshgen makes the built-in meshes, and checks and completes the meshes that games and files bring.
// Its functions keep no state, so any goroutine may call them.
package meshgen

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

const (
	radius   = 0.5
	segments = 32 // around the Y axis
	rings    = 16 // from pole to pole
)

// Cube returns a cube with edges of 1 m. Each face shows the whole texture, upright on the four sides.
func Cube() gfx.Mesh {
	var m gfx.Mesh
	x, y, z := geom.V3(1, 0, 0), geom.V3(0, 1, 0), geom.V3(0, 0, 1)
	for _, face := range [][2]geom.Vec3{{x, y}, {z.Neg(), y}, {x.Neg(), y}, {z, y}, {x, z.Neg()}, {x, z}} {
		right, up := face[0], face[1]
		addGrid(&m, right.Cross(up).Scale(0.5), right, up, 1)
	}
	return onePart(m)
}

// Quad returns a square of 1 m that faces +Z.
func Quad() gfx.Mesh {
	var m gfx.Mesh
	addGrid(&m, geom.Vec3{}, geom.Right(), geom.Up(), 1)
	return onePart(m)
}

// Plane returns a square of 10 m, in cells of 1 m, that faces +Y. The top of the texture lies toward -Z.
func Plane() gfx.Mesh {
	var m gfx.Mesh
	addGrid(&m, geom.Vec3{}, geom.Right(), geom.Forward(), 10)
	return onePart(m)
}

// Sphere returns a ball that is 1 m across. The texture is wrapped around it like a map of the world, with its
// middle toward +Z.
func Sphere() gfx.Mesh {
	var m gfx.Mesh
	addLathe(&m, arc(0, rings, 0, math.Pi*radius, 0))
	return onePart(m)
}

// Capsule returns a capsule along Y that is 2 m high and 1 m wide.
func Capsule() gfx.Mesh {
	const length = math.Pi*radius + 1
	var m gfx.Mesh
	addLathe(&m, append(arc(0, rings/2, 0.5, length, 0), arc(rings/2, rings, -0.5, length, 1)...))
	return onePart(m)
}

// Cylinder returns a closed cylinder along Y that is 2 m high and 1 m wide.
func Cylinder() gfx.Mesh {
	var m gfx.Mesh
	addLathe(&m, []ring{{normal: geom.V2(1, 0), y: 1, v: 0}, {normal: geom.V2(1, 0), y: -1, v: 1}})
	addDisc(&m, geom.Forward())
	addDisc(&m, geom.Forward().Neg())
	return onePart(m)
}

func onePart(m gfx.Mesh) gfx.Mesh {
	m.Parts = []gfx.Part{{Count: len(m.Indices)}}
	return m
}

func addVertex(m *gfx.Mesh, position, normal, tangent geom.Vec3, uv geom.Vec2) {
	m.Positions = append(m.Positions, position)
	m.Normals = append(m.Normals, normal)
	m.Tangents = append(m.Tangents, geom.V4(tangent.X, tangent.Y, tangent.Z, 1))
	m.UVs = append(m.UVs, uv)
}

// addGrid adds a square of cells by cells metres whose texture runs along the unit vectors right and up.
func addGrid(m *gfx.Mesh, center, right, up geom.Vec3, cells uint32) {
	first, size := uint32(len(m.Positions)), float32(cells)
	for row := range cells + 1 {
		for column := range cells + 1 {
			x, y := float32(column), float32(row)
			position := center.Add(right.Scale(x - size/2)).Add(up.Scale(size/2 - y))
			addVertex(m, position, right.Cross(up), right, geom.V2(x/size, y/size))
			if row < cells && column < cells {
				top := first + row*(cells+1) + column
				bottom := top + cells + 1
				m.Indices = append(m.Indices, top, bottom, top+1, top+1, bottom, bottom+1)
			}
		}
	}
}

// ring is a circle of vertices that lie one radius from the point y on the Y axis.
type ring struct {
	normal geom.Vec2 // away from the axis, and up
	y, v   float32
}

// arc returns some rings of a sphere around y. The texture spans an outline of the given length, of which skipped
// metres are not on the sphere and lie above these rings.
func arc(from, to int, y, length, skipped float32) []ring {
	var outline []ring
	for i := from; i <= to; i++ {
		sin, cos := turn(float64(i) / (2 * rings))
		v := (math.Pi*radius*float32(i)/rings + skipped) / length
		outline = append(outline, ring{geom.V2(sin, cos), y, min(v, 1)})
	}
	return outline
}

// turn returns the sine and cosine of a share of a full turn. They are exact at each quarter, so seams close.
func turn(share float64) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * share)
	return float32(math.Round(s*1e9) / 1e9), float32(math.Round(c*1e9) / 1e9)
}

// addLathe joins rings, given from the top down, into a surface.
func addLathe(m *gfx.Mesh, outline []ring) {
	for i, r := range outline {
		first := uint32(len(m.Positions))
		// A pole has a vertex for each triangle that meets there, in the middle of that triangle's strip of texture.
		count, shift := uint32(segments+1), 0.0
		if r.normal.X == 0 {
			count, shift = segments, 0.5
		}
		for s := range count {
			u := (float64(s) + shift) / segments
			sin, cos := turn(u - 0.5)
			normal := geom.V3(sin*r.normal.X, r.normal.Y, cos*r.normal.X)
			addVertex(m, normal.Scale(radius).Add(geom.V3(0, r.y, 0)), normal, geom.V3(cos, 0, -sin),
				geom.V2(float32(u), r.v))
		}
		if i == len(outline)-1 {
			break
		}
		for s := range uint32(segments) {
			top, bottom := first+s, first+count+s
			if outline[i+1].normal.X != 0 {
				m.Indices = append(m.Indices, top, bottom, bottom+1)
				bottom++
			}
			if r.normal.X != 0 {
				m.Indices = append(m.Indices, top, bottom, top+1)
			}
		}
	}
}

// addDisc adds an end of the cylinder, whose texture runs along +X and up.
func addDisc(m *gfx.Mesh, up geom.Vec3) {
	center, normal := uint32(len(m.Positions)), geom.Right().Cross(up)
	addVertex(m, normal, normal, geom.Right(), geom.V2(0.5, 0.5))
	for s := range uint32(segments) {
		sin, cos := turn(float64(s) / segments)
		rim := geom.Right().Scale(cos).Add(up.Scale(sin)).Scale(radius)
		addVertex(m, normal.Add(rim), normal, geom.Right(), geom.V2(0.5+cos/2, 0.5-sin/2))
		m.Indices = append(m.Indices, center, center+1+s, center+1+(s+1)%segments)
	}
}
