package physics

import (
	"iter"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// description is all that a collider's fields say, as a value that can be compared with what they said before.
type description struct {
	kind         collide.Kind
	axis         Axis
	character    bool
	loading      bool
	center, size geom.Vec3
	surface

	mesh   asset.Handle[gfx.Mesh]
	data   *gfx.Mesh
	cooked *cooked
}

type surface struct {
	trigger  bool
	friction opt.Value[float32]
	bounce   float32
}

// collider is the record of an enabled Collider.
type collider struct {
	owner     *simulation
	component Collider
	ref       store.Ref
	object    store.Object
	shape     *dynamics.Shape // nil while there is nothing to collide with
	number    int32
	stale     bool
	loading   bool // it is in simulation.loading

	ticket    ticket // until it is first read
	described description
	stretch   collide.Basis // that the shape's mesh or hull was given
	body      *body         // nil if it is static
}

func (s *simulation) addCollider(ref store.Ref) *collider {
	component := ref.Interface().(Collider)
	t := s.takeTicket(component.shared())
	c, number := s.colliders.Take()
	c.owner, c.component, c.ref, c.object, c.number, c.ticket = s, component, ref, ref.Object(), number, t
	c.object.Watch()
	c.markStale()
	return c
}

// colliderOf returns the record of a component if that is an enabled collider.
func colliderOf(component any, ref store.Ref) *collider {
	if c, ok := component.(Collider); ok {
		return c.shared().own(ref)
	}
	return nil
}

func collidersOn(o store.Object) iter.Seq[*collider] {
	return func(yield func(*collider) bool) {
		for r := o.First(); r.Exists(); r = r.Next() {
			if c := colliderOf(r.Interface(), r); c != nil && !yield(c) {
				return
			}
		}
	}
}

func (s *simulation) colliderFor(shape *dynamics.Shape) *collider { return s.colliders.At(shape.User) }

func (c *collider) markStale() {
	if !c.stale {
		c.stale, c.owner.staleColliders = true, append(c.owner.staleColliders, c)
	}
}

func (c *collider) remove() {
	c.dropTicket()
	c.removeShape()
	c.owner.colliders.Free(c.number)
}

func (c *collider) removeShape() {
	if c.shape != nil {
		c.shape.Remove()
		c.shape = nil
	}
}

// relink undoes what assigning to the whole component has done to its links to the object and to c.
func (c *collider) relink() {
	c.ref.Pointer()
	c.component.shared().record = c
}

// poll notices assignments to the component's fields.
func (c *collider) poll() {
	if c.relink(); c.component.describe() != c.described {
		c.markStale()
	}
}

// read makes the shape what the component and its transform say.
func (c *collider) read() {
	if c.stale = false; !c.ref.Running() { // it is about to hear so
		c.removeShape()
		return
	}
	c.relink()
	s, oldData := c.owner, c.described.data
	c.described, c.body = c.component.describe(), bodyAbove(c.object)
	d := &c.described
	if d.loading && !c.loading {
		s.loading = append(s.loading, c)
	}
	if c.loading = d.loading; c.ticket.batch != nil {
		oldData = c.claim()
	}
	c.reshape(oldData)
}

// reshape makes the shape what c's description and its transform say. The shape that it has is of oldData, if of a mesh.
func (c *collider) reshape(oldData *gfx.Mesh) {
	s, d := c.owner, &c.described
	def := dynamics.ShapeDef{
		Body: s.world.Ground(), Layer: c.object.Node("").Layer, Trigger: d.trigger,
		Friction: s.within(d.friction.Or(0.6), 0, 1000, 0.6, c.object, "a collider's Friction must be from 0 to 1000"),
		Bounce:   s.within(d.bounce, 0, 1, 0, c.object, "a collider's Bounce must be from 0 to 1"),
	}
	if c.body != nil {
		def.Body = c.body.sim
	}
	switch {
	case !c.fit(&def, oldData):
		c.removeShape()
	case c.shape == nil:
		c.shape = s.world.AddShape(&def)
		c.shape.User = c.number
	case !alike(&def, c.shape):
		c.shape.Redefine(&def)
	}
}

// alike reports whether a shape is as def says, but for rounding. A part of a body that has been moved by hand is read
// again, and should not be changed by that.
func alike(def *dynamics.ShapeDef, shape *dynamics.Shape) bool {
	old, g := shape.Def(), &def.Geometry
	const tolerance = 1e-5
	near := func(a, b geom.Vec3) bool { return a.Dist(b) <= tolerance*(1+a.Len()) }
	turn := func(v geom.Vec3) bool { return near(def.Local.Rotation.Rotate(v), old.Local.Rotation.Rotate(v)) }
	if def.Body.Def().Kind != dynamics.Static && near(def.Local.Position, old.Local.Position) && turn(geom.Right()) &&
		turn(geom.Up()) && near(g.Half, old.Geometry.Half) && geom.Abs(g.Radius-old.Geometry.Radius) <= tolerance*g.Radius {
		old.Local, old.Geometry.Half, old.Geometry.Radius = def.Local, g.Half, g.Radius
	}
	return old == *def
}
