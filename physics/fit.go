package physics

import (
	"math"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
)

// The limits of a collider's lengths, in metres.
const (
	minSize = 1e-3
	maxSize = 1e6
)

// fit fills in the geometry and the place of c's shape, and reports whether it can have one.
func (c *collider) fit(def *dynamics.ShapeDef, oldData *gfx.Mesh) bool {
	d, m := &c.described, c.matrix()
	rotation, stretch := splitMatrix(m)
	scale := geom.V3(stretch.X.Len(), stretch.Y.Len(), stretch.Z.Len())
	def.Local = collide.Pose{Position: m.Point(d.center), Rotation: rotation}
	if !inRange(def.Local.Position) || !(d.size.Len()*scale.Len() <= 3*maxSize) {
		c.owner.warn(c.object, "a collider is left out, since its size or its transform is not a number or is too large")
		return false
	}
	if min(d.size.X, d.size.Y, d.size.Z) < 0 {
		c.owner.warn(c.object, "a collider has a negative size; its sign is ignored")
	}
	size, g := d.size.Abs(), &def.Geometry
	switch g.Kind = d.kind; d.kind {
	case collide.Box:
		g.Half = size.Mul(scale).Max(geom.Splat(minSize)).Scale(0.5)
	case collide.Sphere:
		g.Radius = max(size.X*max(scale.X, scale.Y, scale.Z), minSize) / 2
	case collide.Capsule:
		c.fitCapsule(def, size, scale)
	default:
		return c.fitMesh(def, stretch, oldData)
	}
	return true
}

func (c *collider) fitCapsule(def *dynamics.ShapeDef, size, scale geom.Vec3) {
	switch c.described.axis {
	case AxisX:
		scale.X, scale.Y = scale.Y, scale.X
		def.Local.Rotation = def.Local.Rotation.Mul(geom.AxisAngle(geom.Forward(), math.Pi/2))
	case AxisZ:
		scale.Z, scale.Y = scale.Y, scale.Z
		def.Local.Rotation = def.Local.Rotation.Mul(geom.AxisAngle(geom.Right(), math.Pi/2))
	}
	g := &def.Geometry
	g.Radius = max(size.X*max(scale.X, scale.Z), minSize) / 2
	g.Half.Y = max(size.Y*scale.Y/2-g.Radius, 0)
	if c.described.character {
		g.Radius -= min(g.Radius/11, maxSkin)
		def.Local.Rotation = geom.FromTo(geom.Up(), def.Body.Pose().Rotation.Inverse().Rotate(geom.Up()))
	}
}

func (c *collider) fitMesh(def *dynamics.ShapeDef, stretch collide.Basis, oldData *gfx.Mesh) bool {
	d, g := &c.described, &def.Geometry
	if d.data == nil {
		if !d.loading {
			c.owner.warn(c.object, "a MeshCollider is left out, since it has no mesh or its mesh has failed to load")
		}
		return false
	}
	if def.Body.Dynamic() {
		g.Kind = collide.Convex
	}
	// A scale of zero leaves a plate, as it does of a box.
	for _, v := range [...]*float32{&stretch.X.X, &stretch.Y.Y, &stretch.Z.Z} {
		if geom.Abs(*v) < 1e-6 {
			*v = 1e-6
		}
	}
	near := func(a, b geom.Vec3) bool { return a.Dist(b) <= 1e-5*a.Len() }
	if c.shape != nil && c.shape.Geometry.Kind == g.Kind && d.data == oldData &&
		near(stretch.X, c.stretch.X) && near(stretch.Y, c.stretch.Y) && near(stretch.Z, c.stretch.Z) {
		g.Hull, g.Mesh = c.shape.Geometry.Hull, c.shape.Geometry.Mesh
		return true
	}
	c.stretch = stretch
	g.Hull, g.Mesh = c.owner.kitchen.cook(d.data, g.Kind == collide.Convex, d.cooked).stretched(stretch)
	if g.Hull == nil && g.Mesh == nil || !(g.Outer() <= dynamics.MaxDistance) {
		c.owner.warn(c.object, "a MeshCollider is left out, since its mesh has no triangles or is too large")
		return false
	}
	return true
}

// matrix returns the transform from the space of c's object to that of its body, or to the world.
func (c *collider) matrix() geom.Affine {
	if c.body == nil {
		return kodiak.Transform(c.object).Matrix()
	}
	// Going by local transforms keeps the rounding of large positions out of it.
	top := c.body.object
	m := geom.TRS(geom.Vec3{}, geom.Identity(), top.Node("").Scale)
	if top.Parent().Exists() {
		m = kodiak.Transform(top).Matrix()
		m[3], m[7], m[11] = 0, 0, 0
		m = geom.TRS(geom.Vec3{}, worldPose(top).Rotation.Inverse(), geom.Splat(1)).Mul(m)
	}
	below := geom.IdentityAffine()
	for o := c.object; o != top; o = o.Parent() {
		var local geom.Affine
		o.Node("").Matrix(&local)
		below = local.Mul(below)
	}
	return m.Mul(below)
}

// splitMatrix parts m into a rotation and what comes before that: a scale, which may mirror and shear.
func splitMatrix(m geom.Affine) (rotation geom.Quat, stretch collide.Basis) {
	x, y, z := m.Axes()
	if m[1] == 0 && m[2] == 0 && m[4] == 0 && m[6] == 0 && m[8] == 0 && m[9] == 0 {
		return geom.Identity(), collide.Basis{X: x, Y: y, Z: z}
	}
	_, rotation, _ = m.Decompose()
	back := rotation.Inverse()
	return rotation, collide.Basis{X: back.Rotate(x), Y: back.Rotate(y), Z: back.Rotate(z)}
}

// worldPose returns where an object is, and the rotation by which it is seen to turn. Under a parent that mirrors,
// that is not the one that its Transform gives.
func worldPose(o store.Object) collide.Pose {
	n := o.Node("")
	if parent := o.ParentSpace(n); parent != nil {
		return collide.Pose{Position: parent.Point(n.Position), Rotation: turnOf(parent).Mul(n.Rotation).Normalize()}
	}
	return collide.Pose{Position: n.Position, Rotation: n.Rotation}
}

// turnOf returns the rotation in a space's matrix. A mirror is a rotation times -1, and the -1 changes no turn.
func turnOf(space *store.Space) geom.Quat {
	m := space.Matrix
	x, y, _ := m.Axes()
	back := space.Rotation.Inverse()
	if !space.Mirrored && back.Rotate(x).X > 0.9999*x.Len() && back.Rotate(y).Y > 0.9999*y.Len() {
		return space.Rotation
	}
	if space.Mirrored {
		for i := range m {
			m[i] = -m[i]
		}
	}
	_, rotation, _ := m.Decompose()
	return rotation
}

// inRange reports whether a position is one that physics can work with, which NaN is not.
func inRange(p geom.Vec3) bool {
	p = p.Abs()
	return p.X <= dynamics.MaxDistance && p.Y <= dynamics.MaxDistance && p.Z <= dynamics.MaxDistance
}
