package bvh

import "slices"

// Graft moves all items of other, which is left empty, into t, and keeps the branches that they have. Their numbers
// rise by offset. The result gives the leaf in t for each that they had in other.
func (t *Tree) Graft(other *Tree, offset int32) (renamed func(Leaf) Leaf) {
	t.Commit()
	other.Commit()
	from := *other
	*other = Tree{}
	for i := range from.nodes {
		if n := &from.nodes[i]; n.leaf() {
			n.b += offset
		}
	}
	if t.leaves == 0 {
		*t = from
		return func(leaf Leaf) Leaf { return leaf }
	}
	names := make([]int32, len(from.nodes))
	if from.root != none {
		more := max(len(from.nodes)-len(t.free), 0)
		t.nodes, t.places = slices.Grow(t.nodes, more), slices.Grow(t.places, more)
		t.attach(t.copyBelow(&from, from.root, names))
		t.leaves += from.leaves
	}
	return func(leaf Leaf) Leaf { return Leaf(names[leaf]) }
}

// copyBelow returns a copy of a node of another tree, with all below it, and notes the name of each copy.
func (t *Tree) copyBelow(from *Tree, at int32, names []int32) int32 {
	own, n := t.take(), from.nodes[at]
	if !n.leaf() {
		n.a, n.b = t.copyBelow(from, n.a, names), t.copyBelow(from, n.b, names)
		t.places[n.a].parent, t.places[n.b].parent = own, own
	}
	t.nodes[own], names[at] = n, own
	return own
}
