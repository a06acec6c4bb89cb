package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
)

type dice struct{ *rand.Rand }

func (d dice) vec(reach float32) vec {
	return geom.V3(d.Float32(), d.Float32(), d.Float32()).Scale(2 * reach).Sub(geom.Splat(reach))
}

func (d dice) shape(kind Kind) *Shape {
	s := &Shape{Kind: kind}
	switch kind {
	case Box:
		s.Half = d.vec(0.6).Add(geom.Splat(0.7))
	case Convex:
		points := make([]vec, 4+d.IntN(12))
		for i := range points {
			points[i] = d.vec(1)
		}
		s.Hull = NewHull(points).Stretch(Diagonal(geom.V3(-1, 1.5, 1)))
	case Capsule:
		s.Radius, s.Half.Y = 0.2, d.Float32()
	default:
		s.Radius = 0.4
	}
	s.Place(Pose{d.vec(1), geom.AxisAngle(d.vec(1), 6*d.Float32())})
	return s
}

// widestGap tries every face and every pair of edges, with no shortcut.
func widestGap(a, b *Shape) float32 {
	var p, q polytope
	p.set(a, vec{})
	q.set(b, vec{})
	axes := append(append([]vec{}, p.normals...), q.normals...)
	for _, e := range p.edges {
		for _, f := range q.edges {
			axes = append(axes, p.vertices[e.to].Sub(p.vertices[e.from]).Cross(q.vertices[f.to].Sub(q.vertices[f.from])).Normalize())
		}
	}
	widest := float32(-math.MaxFloat32)
	for _, n := range axes {
		widest = max(widest, -q.top(n.Neg())-p.top(n), -q.top(n)-p.top(n.Neg()))
	}
	return widest
}

func TestGapsAgreeWithTheSimpleSearch(t *testing.T) {
	d, x, overlaps := dice{rand.New(rand.NewPCG(1, 1))}, new(Scratch), 0
	for i := range 3000 {
		a, b := d.shape(Box+Kind(i%2)), d.shape(Kind(i/2%4))
		g, want := x.between(a, b, 100), widestGap(a, b)
		along := b.Position.Add(b.support(g.normal.Neg())).Sub(a.Position.Add(a.support(g.normal))).Dot(g.normal)
		if geom.Abs(along-g.distance) > 1e-3 || g.distance < want-2e-3 || want < 0 && g.distance > want+1e-4 {
			t.Fatalf("case %d: %+v, with %v along its normal; the simple search gives %v", i, g, along, want)
		}
		radius := a.Radius + b.Radius
		manifolds := x.Contacts(a, b, Approach{}, nil)
		if g.distance-radius < -2*Slop {
			if overlaps++; len(manifolds) != 1 || !x.Overlap(a, b) {
				t.Fatalf("case %d: shapes that are %v deep have no contact", i, radius-g.distance)
			}
			point := Shape{Position: manifolds[0].Points[0].Position, Radius: 2e-3}
			if !x.Overlap(b, &point) {
				t.Fatalf("case %d: %+v is not on the second shape", i, manifolds[0])
			}
		} else if g.distance-radius > 1e-3 && (len(manifolds) > 0 || x.Overlap(a, b)) {
			t.Fatalf("case %d: shapes that are %v apart touch", i, g.distance-radius)
		}
	}
	if overlaps < 1000 {
		t.Errorf("only %d cases overlapped", overlaps)
	}
}

func TestTheHullOfALatticeIsABox(t *testing.T) {
	for _, turn := range []geom.Quat{geom.Identity(), geom.Euler(0.3, 0.5, 0.7)} {
		var points []vec
		for i := range 5 * 5 * 5 {
			points = append(points, turn.Rotate(geom.V3(float32(i%5), float32(i/5%5)*0.5, float32(i/25)*0.25)))
		}
		h := NewHull(append(points, geom.Splat(float32(math.NaN()))))
		box := Shape{Kind: Box, Half: geom.V3(2, 1, 0.5)}
		got, want := h.mass, box.Mass()
		long := turn.Rotate(geom.Right())
		if len(h.faces) != 6 || geom.Abs(got.Volume-want.Volume) > 1e-2 || got.Center.Dist(turn.Rotate(box.Half)) > 1e-3 ||
			got.Spread.Apply(long).Dist(long.Scale(want.Spread.X.X)) > 1e-3 || geom.Abs(h.inner-0.5) > 1e-3 {
			t.Errorf("%d faces, an inner radius of %v and %+v; want %+v", len(h.faces), h.inner, got, want)
		}
	}
}

func TestTheHullOfManyPointsKeepsItsForm(t *testing.T) {
	d, capsule := dice{rand.New(rand.NewPCG(2, 2))}, Shape{Kind: Capsule, Radius: 1, Half: vec{Y: 1}}
	points := make([]vec, 20000)
	for i := range points {
		n := d.vec(1).Normalize()
		points[i] = n.Add(vec{Y: withSign(1, n.Y)})
	}
	h, want := NewHull(points), capsule.Mass()
	got := h.mass
	for name, ratio := range map[string]float32{
		"volume": got.Volume / want.Volume, "spread along": got.Spread.Y.Y / want.Spread.Y.Y, "across": got.Spread.X.X / want.Spread.X.X,
	} {
		if ratio < 0.93 || ratio > 1 || len(h.vertices) > maxHullVertices {
			t.Errorf("with %d vertices the %s is %v of a capsule's", len(h.vertices), name, ratio)
		}
	}
}

func TestFlatPointsGetAThickness(t *testing.T) {
	for _, points := range [][]vec{{{X: 5}}, {{}, {X: 1, Y: 1, Z: 1}}, {{}, {X: 1, Y: 1}, {Y: 1, Z: 1}}} {
		if h := NewHull(points); h == nil || !(h.mass.Volume > 0 && h.mass.Volume < 0.01) || !h.bounds.Contains(points[0]) {
			t.Errorf("the hull of %v is %+v", points, h)
		}
	}
	if NewHull(nil) != nil {
		t.Error("no points have a hull")
	}
}
