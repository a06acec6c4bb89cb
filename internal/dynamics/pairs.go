package dynamics

import (
	"slices"

	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/parallel"
)

func (w *World) treeOf(s *Shape) *bvh.Tree {
	if s.body == &w.ground {
		return &w.fixed
	}
	return &w.moving
}

// moveLeaf tells the tree of s's box.
func (w *World) moveLeaf(s *Shape) {
	if s.outgrown = false; s.leaf == 0 {
		s.leaf = w.treeOf(s).Insert(s.box, s.number)
	} else {
		w.treeOf(s).Move(s.leaf, s.box)
	}
	w.markSeeker(s)
}

func (w *World) markSeeker(s *Shape) {
	if !s.seeking {
		s.seeking, w.seekers = true, append(w.seekers, s)
	}
}

// refilter follows a change in what s may meet.
func (w *World) refilter(s *Shape) {
	for c := range s.eachContact {
		if !wanted(c.a, c.b) {
			w.dropContact(c)
		}
	}
	w.disturb(s)
	w.markSeeker(s)
}

// wanted reports whether two shapes should have a contact while their boxes overlap.
func wanted(a, b *Shape) bool {
	switch {
	case !a.Meets(b) || a.Geometry.Kind == collide.Triangles && b.Geometry.Kind == collide.Triangles:
		return false
	case a.trigger || b.trigger:
		return true
	}
	return (a.body.Dynamic() || b.body.Dynamic()) && !joinedApart(a.body, b.body)
}

// findPairs gives a contact to each two shapes whose boxes have come to overlap.
func (w *World) findPairs(pool *parallel.Pool) {
	w.commit()
	// A shape that has gone is zero, and one that took its place may be listed twice.
	w.seekers = slices.DeleteFunc(w.seekers, func(s *Shape) bool {
		listed := s.seeking
		s.seeking = false
		return !listed
	})
	pool.For(len(w.seekers), 64, w.seek)
	w.pairs = w.pairs[:0]
	for _, each := range w.workers {
		w.pairs = append(w.pairs, each.pairs...)
	}
	for _, each := range w.workers {
		each.pairs = slices.Grow(each.pairs[:0], len(w.pairs)) // any of them may find as many next time
	}
	slices.Sort(w.pairs)
	for _, pair := range slices.Compact(w.pairs) {
		w.addContact(w.shapes.At(int32(pair>>32)), w.shapes.At(int32(pair)))
	}
	w.seekers = slices.DeleteFunc(w.seekers, func(s *Shape) bool {
		s.seeking = s.crowded
		return !s.crowded
	})
}

func (w *World) commit() {
	w.fixed.Commit()
	w.moving.Commit()
}

// crowd is how many bodies in its very place a shape takes notice of at a time. Without a limit, thousands that were
// spawned at one point would make millions of contacts.
const crowd = 12

func (w *World) seekPairs(worker, from, to int) {
	found := w.workers[worker].pairs
	for _, s := range w.seekers[from:to] {
		coincident := 0
		visit := func(number int32) bool {
			other := w.shapes.At(number)
			if !wanted(s, other) {
				return true
			}
			if !inContact(s, other) {
				found = append(found, uint64(min(s.number, number))<<32|uint64(max(s.number, number)))
			}
			if s.coincides(other) {
				coincident++
			}
			return coincident < crowd
		}
		if s.body != &w.ground {
			w.fixed.Overlap(&s.box, visit)
		}
		w.moving.Overlap(&s.box, visit)
		s.crowded = coincident >= crowd
	}
	w.workers[worker].pairs = found
}

// coincides reports whether two solid shapes of dynamic bodies are deep inside each other.
func (s *Shape) coincides(other *Shape) bool {
	d, inner := s.Geometry.Position.Sub(other.Geometry.Position), min(s.inner, other.inner)
	return d.Dot(d) < inner*inner && s.body.Dynamic() && other.body.Dynamic() && !s.trigger && !other.trigger
}

func inContact(a, b *Shape) bool {
	if b.contactCount < a.contactCount {
		a, b = b, a
	}
	for c := a.contacts; c != nil; c = c.link(a).next {
		if c.a == b || c.b == b {
			return true
		}
	}
	return false
}
