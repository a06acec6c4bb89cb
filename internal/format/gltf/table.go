package gltf

import (
	"cmp"
	"slices"
)

// table is one of a file's lists of things that are referred to by index. Each is read once, when first needed,
// so a fault in something unused does no harm.
type table[T any] struct {
	list   value
	items  []value
	read   func(value) T
	cached map[int]T
}

func newTable[T any](r *reader, list value, read func(value) T) table[T] {
	r.spend(list, list.length(), entryBytes)
	return table[T]{list, list.items(), read, map[int]T{}}
}

// index returns the index that ref holds.
func (t *table[T]) index(ref value) int { return ref.index(t.list, len(t.items)) }

// get returns the thing that ref refers to.
func (t *table[T]) get(ref value) T { return t.at(t.index(ref)) }

// position returns the index of one of t's items.
func (t *table[T]) position(item value) int {
	i, _ := slices.BinarySearchFunc(t.items, item, func(a, b value) int { return cmp.Compare(a.at, b.at) })
	return i
}

func (t *table[T]) at(i int) T {
	item, ok := t.cached[i]
	if !ok {
		item = t.read(t.items[i].required())
		t.cached[i] = item
	}
	return item
}
