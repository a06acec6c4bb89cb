package physics

import (
	"cmp"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// Collider is a [*BoxCollider], [*SphereCollider], [*CapsuleCollider], [*MeshCollider] or [*CharacterController].
// It is on its object's layer, and its lengths are in its object's space, so they scale with that.
//
// The first four share these fields:
//
//	Trigger   it stops nothing, and only reports what enters it
//	Friction  from 0, for ice, up; 0.6 if unset. Two surfaces have the square root of the product of theirs.
//	Bounce    the share of its speed, from 0 to 1, that an impact gives back. Of two surfaces the higher counts.
//
// Each step looks at 512 colliders for fields that have been assigned. In a world with more, a change may take a few
// steps to count, unless Refresh is called.
type Collider interface {
	Object() kodiak.Object
	Transform() kodiak.Transform
	SetEnabled(on bool)
	// Rigidbody returns the body that the collider is a part of, or nil.
	Rigidbody() *Rigidbody
	// Bounds returns a box around the collider in the world. It is empty while the collider is disabled or loading.
	Bounds() geom.Box
	// Refresh makes assignments to the collider's fields count at once.
	Refresh()

	shared() *colliderBase
	describe() description
}

// BoxCollider is a box. With no fields set it fits the built-in cube.
type BoxCollider struct {
	colliderBase

	Center geom.Vec3
	Size   geom.Vec3 // the zero Size means 1 m each way; a single side of 0 makes a plate 1 mm thick

	Trigger  bool
	Friction opt.Value[float32]
	Bounce   float32
}

func (c *BoxCollider) describe() description {
	return description{
		kind: collide.Box, center: c.Center, size: cmp.Or(c.Size, geom.Splat(1)),
		surface: surface{c.Trigger, c.Friction, c.Bounce},
	}
}

// SphereCollider is a ball. With no fields set it fits the built-in sphere. It stays round under an uneven scale,
// of which the largest part counts.
type SphereCollider struct {
	colliderBase

	Center geom.Vec3
	Radius float32 // 0 means 0.5

	Trigger  bool
	Friction opt.Value[float32]
	Bounce   float32
}

func (c *SphereCollider) describe() description {
	return description{
		kind: collide.Sphere, center: c.Center, size: geom.Splat(2 * cmp.Or(c.Radius, 0.5)),
		surface: surface{c.Trigger, c.Friction, c.Bounce},
	}
}

// Axis is one of the axes of an object's own space.
type Axis uint8

// The axes. Y is the zero Axis.
const (
	AxisY Axis = iota
	AxisX
	AxisZ
)

// CapsuleCollider is a tube with round ends. With no fields set it fits the built-in capsule. Under an uneven scale
// its radius goes by the larger of the two parts across it.
type CapsuleCollider struct {
	colliderBase

	Center geom.Vec3
	Radius float32 // 0 means 0.5
	Height float32 // from tip to tip; 0 means 2, and below twice the radius it is a ball
	Axis   Axis    // that it lies along

	Trigger  bool
	Friction opt.Value[float32]
	Bounce   float32
}

func (c *CapsuleCollider) describe() description {
	return description{
		kind: collide.Capsule, center: c.Center, size: capsuleSize(c.Radius, c.Height), axis: c.Axis,
		surface: surface{c.Trigger, c.Friction, c.Bounce},
	}
}

func capsuleSize(radius, height float32) geom.Vec3 {
	width := 2 * cmp.Or(radius, 0.5)
	return geom.V3(width, cmp.Or(height, 2), width)
}

// MeshCollider is the triangles of a mesh, or the convex hull around them. Triangles are solid only from the side
// that is drawn, and have no inside.
//
// A scene builds the collision data while it loads. Otherwise it is built on the game thread when the mesh is first
// needed, once for all colliders that share it. The collider does nothing while its mesh is loading; the world's
// first step waits for that.
type MeshCollider struct {
	colliderBase

	Mesh asset.Handle[gfx.Mesh] // if it is zero, that of the object's MeshRenderer
	// Convex takes the hull, with at most the 128 vertices that matter most. A part of a dynamic body is always convex.
	Convex bool

	Trigger  bool
	Friction opt.Value[float32]
	Bounce   float32

	cooked *cooked `kodiak:"-"` // by the scene that it came from
}

func (c *MeshCollider) describe() description {
	d := description{kind: collide.Triangles, size: geom.Splat(1), surface: surface{c.Trigger, c.Friction, c.Bounce}}
	if c.Convex {
		d.kind = collide.Convex
	}
	if d.mesh = c.Mesh; d.mesh.IsZero() {
		if r := kodiak.Get[kodiak.MeshRenderer](c.Object()); r != nil {
			d.mesh = r.Mesh
		}
	}
	d.data, d.cooked = d.mesh.Get(), c.cooked
	d.loading = d.data == nil && !d.mesh.Done()
	return d
}

// colliderBase is what all colliders have in common.
type colliderBase struct {
	kodiak.Component
	record *collider `kodiak:"-"` // a copy of the component points at the original's until it is enabled
	ticket ticket    `kodiak:"-"` // from the scene that it came from, until it is enabled
}

func (c *colliderBase) shared() *colliderBase { return c }

// OnEnable adds the collider to the world.
func (c *colliderBase) OnEnable() {
	c.record = simulationOf(c.World()).addCollider(refOf(&c.Component))
}

// OnDisable takes it out again, which ends all its touches.
func (c *colliderBase) OnDisable() {
	if record := c.find(); record != nil {
		record.remove()
	}
}

// own returns the record of the component, whose reference is given, or nil if it is disabled.
func (c *colliderBase) own(ref store.Ref) *collider {
	if c.record != nil && c.record.ref == ref {
		return c.record
	}
	return nil
}

// find is own for a component that is or was just now enabled. Assigning to a whole component wipes its link, which
// is mended here.
func (c *colliderBase) find() *collider {
	ref := refOf(&c.Component)
	if c.own(ref) == nil {
		for record := range simulationOf(c.World()).colliders.All {
			if record.ref == ref {
				c.record = record
			}
		}
	}
	return c.own(ref)
}

// current returns the collider's record with all changes read, or nil if it is disabled.
func (c *colliderBase) current() *collider {
	if !enabledNow(&c.Component) {
		return nil
	}
	record := c.find()
	if record != nil {
		record.poll()
		record.owner.sync()
	}
	return record
}

// Refresh makes assignments to the collider's fields count at once.
func (c *colliderBase) Refresh() { c.current() }

// Rigidbody returns the body that the collider is a part of, or nil.
func (c *colliderBase) Rigidbody() *Rigidbody {
	if b := bodyAbove(store.Object(c.Object())); b != nil {
		return b.rigid
	}
	return nil
}

// Bounds returns a box around the collider in the world. It is empty while the collider is disabled or loading.
func (c *colliderBase) Bounds() geom.Box {
	if record := c.current(); record != nil && record.shape != nil {
		return record.shape.Geometry.Bounds()
	}
	return geom.EmptyBox()
}
