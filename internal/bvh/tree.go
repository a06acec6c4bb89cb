package bvh

import (
	"slices"

	"github.com/kodiak3d/kodiak/geom"
)

// Tree is an index whose items come, move and go. [Tree.Commit] must come between such changes and a search.
// The zero Tree is empty.
type Tree struct {
	Index
	places  []place // by node
	free    []int32
	changed []int32 // leaves, some of which may have gone since
	leaves  int
	waiting int // leaves that are in no branch yet
	refits  int // since the last rebuild
	removed int // since the last commit
	items   []Item
}

// Leaf names an item's place in a tree. The zero Leaf is none.
type Leaf int32

type place struct {
	parent int32
	state  state
}

type state uint8

const (
	settled state = iota
	moved
	waiting
)

// Insert adds an item.
func (t *Tree) Insert(box geom.Box, item int32) Leaf {
	at := t.take()
	t.nodes[at], t.places[at].state = node{box, -1, item}, waiting
	t.changed = append(t.changed, at)
	t.leaves++
	t.waiting++
	return Leaf(at)
}

// Move gives an item another box.
func (t *Tree) Move(leaf Leaf, box geom.Box) {
	t.nodes[leaf].box = box
	if p := &t.places[leaf]; p.state == settled {
		p.state, t.changed = moved, append(t.changed, int32(leaf))
	}
}

// Remove takes an item out.
func (t *Tree) Remove(leaf Leaf) {
	if t.places[leaf].state == waiting {
		t.waiting--
	} else {
		t.removed++
		t.detach(int32(leaf), t.removed <= few) // when a level closes, one refit at the end is cheaper
	}
	t.leaves--
	t.release(int32(leaf))
}

// few is how many changes are always made one by one.
const few = 32

// Commit makes the changes so far visible to searches. A few are made one by one. When many have moved it only
// stretches the branches, and now and then builds them anew, which is cheaper.
func (t *Tree) Commit() {
	const refitsPerRebuild = 16
	switch {
	case len(t.changed) == 0 && t.removed == 0:
		return
	case t.waiting > few && t.waiting*4 > t.leaves || t.refits >= refitsPerRebuild:
		t.rebuild()
	case len(t.changed)-t.waiting+t.removed > few+t.leaves/16:
		t.refitBelow(t.root)
		t.refits++
		for _, leaf := range t.changed {
			if p := &t.places[leaf]; p.state == moved {
				p.state = settled
			}
		}
	}
	for _, leaf := range t.changed {
		if p := &t.places[leaf]; p.state != settled {
			if p.state == moved {
				t.detach(leaf, true)
			}
			p.state = settled
			t.attach(leaf)
		}
	}
	t.changed, t.waiting, t.removed = t.changed[:0], 0, 0
}

func (t *Tree) take() int32 {
	if n := len(t.free); n > 0 {
		at := t.free[n-1]
		t.free = t.free[:n-1]
		return at
	}
	if len(t.nodes) == 0 {
		t.nodes, t.places = make([]node, 1), make([]place, 1)
	}
	if n := len(t.nodes); n == cap(t.nodes) { // append alone would copy a large tree many times
		t.nodes, t.places = slices.Grow(t.nodes, n), slices.Grow(t.places, n)
	}
	t.nodes, t.places = append(t.nodes, node{}), append(t.places, place{})
	return int32(len(t.nodes) - 1)
}

func (t *Tree) release(at int32) {
	t.nodes[at], t.places[at] = node{}, place{}
	t.free = append(t.free, at)
}

// join makes at the branch over a and b.
func (t *Tree) join(at, a, b int32) {
	n := &t.nodes[at]
	n.box, n.a, n.b = t.nodes[a].box, a, b
	include(&n.box, &t.nodes[b].box)
	t.places[a].parent, t.places[b].parent = at, at
}

// replace puts another node where old hangs under parent.
func (t *Tree) replace(parent, old, other int32) {
	t.places[other].parent = parent
	switch n := &t.nodes[parent]; {
	case parent == none:
		t.root = other
	case n.a == old:
		n.a = other
	default:
		n.b = other
	}
}

func (t *Tree) attach(leaf int32) {
	if t.root == none {
		t.replace(none, none, leaf)
		return
	}
	sibling, branch := t.bestSibling(&t.nodes[leaf].box), t.take()
	t.replace(t.places[sibling].parent, sibling, branch)
	t.join(branch, sibling, leaf)
	t.refitAbove(branch)
}

// detach takes a leaf out of its branch. Without refit the boxes above stay larger than they need be.
func (t *Tree) detach(leaf int32, refit bool) {
	parent := t.places[leaf].parent
	if parent == none {
		t.root = none
		return
	}
	sibling := t.nodes[parent].a + t.nodes[parent].b - leaf
	t.replace(t.places[parent].parent, parent, sibling)
	t.release(parent)
	if refit {
		t.refitAbove(sibling)
	}
}

// bestSibling goes down toward the node beside which box adds the least area to the tree.
func (t *Tree) bestSibling(box *geom.Box) int32 {
	at, own := t.root, area(box)
	for n := &t.nodes[at]; !n.leaf(); n = &t.nodes[at] {
		// Going down makes this branch grow, and a new one somewhere below it.
		here := jointArea(&n.box, box)
		growth := here - area(&n.box)
		cost := func(child *node) float32 {
			if child.leaf() {
				return growth + jointArea(&child.box, box)
			}
			return growth + jointArea(&child.box, box) - area(&child.box) + own
		}
		a, b := cost(&t.nodes[n.a]), cost(&t.nodes[n.b])
		switch {
		case here <= a && here <= b:
			return at
		case a < b:
			at = n.a
		default:
			at = n.b
		}
	}
	return at
}

func (t *Tree) refitAbove(at int32) {
	for at = t.places[at].parent; at != none; at = t.places[at].parent {
		t.rotate(at)
	}
}

// rotate refits a branch, after swapping a child with a grandchild if that saves area. It keeps the tree shallow
// when items come in sorted order.
func (t *Tree) rotate(at int32) {
	var saved float32
	var inner, down, up, stays int32
	a, b := t.nodes[at].a, t.nodes[at].b
	for _, pair := range [2][2]int32{{a, b}, {b, a}} {
		n := &t.nodes[pair[0]]
		if n.leaf() {
			continue
		}
		for _, kept := range [2]int32{n.a, n.b} {
			if s := area(&n.box) - jointArea(&t.nodes[kept].box, &t.nodes[pair[1]].box); s > saved {
				saved, inner, down, up, stays = s, pair[0], pair[1], n.a+n.b-kept, kept
			}
		}
	}
	if saved > 0 {
		t.join(inner, stays, down)
		a, b = inner, up
	}
	t.join(at, a, b)
}

func (t *Tree) refitBelow(at int32) {
	if n := &t.nodes[at]; at != none && !n.leaf() {
		t.refitBelow(n.a)
		t.refitBelow(n.b)
		t.join(at, n.a, n.b)
	}
}

func (t *Tree) rebuild() {
	t.items, t.free, t.root, t.refits = slices.Grow(t.items[:0], t.leaves), t.free[:0], none, 0
	for at := int32(len(t.nodes) - 1); at > none; at-- {
		if n := &t.nodes[at]; n.leaf() {
			t.items, t.places[at] = append(t.items, Item{n.box, at}), place{}
		} else {
			t.release(at)
		}
	}
	if len(t.items) > 0 {
		t.root = t.branchOver(t.items)
	}
}

// branchOver returns a node over the leaves that items name.
func (t *Tree) branchOver(items []Item) int32 {
	if len(items) == 1 {
		return items[0].Number
	}
	at, k := t.take(), split(items)
	t.join(at, t.branchOver(items[:k]), t.branchOver(items[k:]))
	return at
}
