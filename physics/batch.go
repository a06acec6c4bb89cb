package physics

import (
	"context"
	"slices"
	"unsafe"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/slotmap"
	"github.com/kodiak3d/kodiak/internal/store"
)

// minBatch is the fewest colliders that are worth a batch.
const minBatch = 256

// batch is the shapes, with their tree, that a scene has built for its static colliders of one type while it loaded.
//
// It only saves time. A collider that claims a shape still reads its own fields and transform, and changes the shape if
// they differ, so it does not matter what has happened since, or whether a copy gets there before its original.
type batch struct {
	world   *dynamics.World // nil once a simulation has adopted it
	shapes  []prebuilt
	records slotmap.Arena[collider] // only memory, which is slow to get
	waiting int                     // colliders that are enabled, and have not been read yet
}

// prebuilt is a shape of a batch, and what a mesh collider's record notes of one.
type prebuilt struct {
	shape   *dynamics.Shape // nil once it is claimed
	data    *gfx.Mesh
	stretch collide.Basis
}

// ticket names a shape of a batch. The zero ticket names none.
type ticket struct {
	batch *batch
	index int32
}

// prepareColliders builds the collision data for one type of collider of a scene that is loading.
func prepareColliders(ctx context.Context, pool *store.Pool) error {
	var static []store.Ref
	s := &simulation{world: dynamics.NewWorld(dynamics.Settings{})}
	pool.EachUsed(func(_ unsafe.Pointer, ref store.Ref) {
		if ctx.Err() != nil {
			return
		}
		o := kodiak.Object(ref.Object())
		body := kodiak.GetInParents[Rigidbody](o)
		if c, ok := ref.Interface().(*MeshCollider); ok {
			if data := c.describe().data; data != nil {
				c.cooked = s.kitchen.cook(data, c.Convex || body != nil && !body.Kinematic, nil)
			}
		}
		if ref.Running() && body == nil && kodiak.GetInParents[CharacterController](o) == nil {
			static = append(static, ref)
		}
	})
	if len(static) < minBatch {
		return ctx.Err()
	}
	b := &batch{world: s.world, shapes: make([]prebuilt, 0, len(static))}
	for _, ref := range static {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		c := collider{owner: s, component: ref.Interface().(Collider), object: ref.Object()}
		c.described = c.component.describe()
		if c.reshape(nil); c.shape != nil {
			c.component.shared().ticket = ticket{b, int32(len(b.shapes))}
			b.shapes = append(b.shapes, prebuilt{c.shape, c.described.data, c.stretch})
		}
	}
	s.world.Settle()
	b.records.Reserve(len(b.shapes))
	return nil
}

// takeTicket takes the ticket of a collider that is being enabled, and makes room for all of its batch.
func (s *simulation) takeTicket(from *colliderBase) ticket {
	t := from.ticket
	if b := t.batch; b != nil {
		if from.ticket, b.waiting = (ticket{}), b.waiting+1; b.records.Cap() > 0 {
			s.colliders.Borrow(&b.records, s.expected)
			s.expected += len(b.shapes)
			s.staleColliders = slices.Grow(s.staleColliders, s.expected)
		}
		s.expected = max(s.expected-1, 0)
	}
	return t
}

// claim gives c the shape that its ticket names, if that is to be had, and returns the mesh that it was made of.
func (c *collider) claim() *gfx.Mesh {
	s, t := c.owner, c.ticket
	b := t.batch
	// A query in Awake reads the first few colliders of a level before the rest are enabled. Those do without.
	if b.world != nil && 2*b.waiting > len(b.shapes) {
		s.world.Adopt(b.world)
		b.world, s.adopted = nil, append(s.adopted, b)
	}
	if c.dropTicket(); b.world != nil || b.shapes == nil || b.shapes[t.index].shape == nil || c.body != nil {
		return nil
	}
	p := &b.shapes[t.index]
	c.shape, c.stretch, p.shape = p.shape, p.stretch, nil
	c.shape.User = c.number
	return p.data
}

func (c *collider) dropTicket() {
	if c.ticket.batch != nil {
		c.ticket.batch.waiting--
		c.ticket = ticket{}
	}
}

// dropUnclaimed removes the adopted shapes that no collider has come for.
func (s *simulation) dropUnclaimed() {
	for _, b := range s.adopted {
		for i := range b.shapes {
			if shape := b.shapes[i].shape; shape != nil {
				shape.Remove()
			}
		}
		b.shapes = nil
	}
	s.adopted, s.expected = nil, 0
}
