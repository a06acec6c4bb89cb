package dynamics

import (
	"math"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/collide"
)

// weigh shares b's mass out among its solid shapes by their volume, if either has changed.
func (b *Body) weigh() {
	if !b.unweighed {
		return
	}
	b.unweighed = false
	var volume float32
	var center vec
	for s := range b.Shapes {
		if s.weighs() {
			m := s.Geometry.Mass()
			volume += m.Volume
			center = center.Lerp(s.local.Point(m.Center), m.Volume/volume)
		}
	}
	b.localCenter = b.def.Center.Or(center)
	b.center = b.pose.Point(b.localCenter)

	spread := collide.Diagonal(geom.Splat(0.05)) // with no shapes it turns like a ball that is 1 m across
	if volume > 0 {
		spread = collide.Basis{}
	}
	b.inner, b.outer = math.MaxFloat32, 0
	for s := range b.Shapes {
		if s.weighs() {
			s.addSpread(&spread, center, volume)
			b.inner = min(b.inner, s.inner)
		}
		b.outer = max(b.outer, s.local.Position.Dist(b.localCenter)+s.outer)
	}
	// A needle gets a little more inertia about its length than it has, or it would spin wildly at a touch.
	size := trace(&spread) * 1.001
	unit := collide.Diagonal(geom.Splat(1))
	addScaled(&unit, &spread, -1/size)
	inverse := unit.Inverse()
	b.inertia, b.inverseInertia = collide.Basis{}, collide.Basis{}
	addScaled(&b.inertia, &unit, size*b.def.Mass)
	addScaled(&b.inverseInertia, &inverse, 1/(size*b.def.Mass))
}

func (s *Shape) weighs() bool { return !s.trigger && s.Geometry.Kind != collide.Triangles }

// addSpread adds s's part of the spread of its body's matter about a point.
func (s *Shape) addSpread(sum *collide.Basis, about vec, totalVolume float32) {
	m := s.Geometry.Mass()
	r := s.local.Point(m.Center).Sub(about)
	var turned collide.Basis
	rotateTensor(&turned, &m.Spread, s.local.Rotation)
	addScaled(sum, &turned, m.Volume/totalVolume)
	addScaled(sum, &collide.Basis{X: r.Scale(r.X), Y: r.Scale(r.Y), Z: r.Scale(r.Z)}, m.Volume/totalVolume)
}

func trace(m *collide.Basis) float32 { return m.X.X + m.Y.Y + m.Z.Z }

func addScaled(sum, m *collide.Basis, scale float32) {
	sum.X, sum.Y, sum.Z = sum.X.Add(m.X.Scale(scale)), sum.Y.Add(m.Y.Scale(scale)), sum.Z.Add(m.Z.Scale(scale))
}

// rotateTensor sets out to the symmetric m as it is after a rotation.
func rotateTensor(out, m *collide.Basis, rotation geom.Quat) {
	var r collide.Basis
	r.SetRotation(rotation)
	out.X = r.Apply(m.Apply(geom.V3(r.X.X, r.Y.X, r.Z.X)))
	out.Y = r.Apply(m.Apply(geom.V3(r.X.Y, r.Y.Y, r.Z.Y)))
	out.Z = r.Apply(m.Apply(geom.V3(r.X.Z, r.Y.Z, r.Z.Z)))
}

// worldInverseInertia sets out to the map from an angular impulse to the spin that it gives b.
func (b *Body) worldInverseInertia(out *collide.Basis) {
	if b.def.Locks>>3 == 0 {
		rotateTensor(out, &b.inverseInertia, b.pose.Rotation)
		return
	}
	// Only the part of the inertia that concerns the free axes is inverted.
	free := unlocked(b.def.Locks >> 3)
	mask := func(m *collide.Basis, scale float32) {
		by := free.Scale(scale)
		m.X, m.Y, m.Z = m.X.Mul(by).Scale(free.X), m.Y.Mul(by).Scale(free.Y), m.Z.Mul(by).Scale(free.Z)
	}
	rotateTensor(out, &b.inertia, b.pose.Rotation)
	scale := 1 / trace(out)
	mask(out, scale)
	locked := collide.Diagonal(geom.Splat(1).Sub(free))
	addScaled(out, &locked, 1)
	*out = out.Inverse()
	mask(out, scale)
}
