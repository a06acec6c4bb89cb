package store

// root is the index of the top of a tree. As it is nobody's child or sibling, it also means "none" in those places.
const root = 0

// family is one member's place in an ordered tree.
type family struct {
	parent, firstChild, next uint32
	previous                 uint32 // of a first child, the last one
}

// tree is implemented by the objects and by their spaces. Nothing that walks one recurses, so depth is no danger.
type tree interface{ family(index uint32) *family }

// attach makes child, which is in no tree, the last child of parent.
func attach[T tree](t T, child, parent uint32) {
	c, p := t.family(child), t.family(parent)
	c.parent, c.next = parent, root
	if p.firstChild == root {
		p.firstChild, c.previous = child, child
		return
	}
	first := t.family(p.firstChild)
	t.family(first.previous).next = child
	c.previous, first.previous = first.previous, child
}

// detach takes child, with all below it, out of the tree.
func detach[T tree](t T, child uint32) {
	c := t.family(child)
	p := t.family(c.parent)
	if c.next != root {
		t.family(c.next).previous = c.previous
	} else {
		t.family(p.firstChild).previous = c.previous
	}
	if p.firstChild == child {
		p.firstChild = c.next
	} else {
		t.family(c.previous).next = c.next
	}
}

// after returns the member that follows at in a parents-first walk of top and all below it, or root at the end.
// It leaves out what is below at unless descend is set.
func after[T tree](t T, at, top uint32, descend bool) uint32 {
	f := t.family(at)
	if descend && f.firstChild != root {
		return f.firstChild
	}
	for ; at != top; at, f = f.parent, t.family(f.parent) {
		if f.next != root {
			return f.next
		}
	}
	return root
}
