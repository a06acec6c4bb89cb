package bvh

import "github.com/kodiak3d/kodiak/geom"

// Item is a numbered box.
type Item struct {
	Box    geom.Box
	Number int32
}

// Build returns an index with up to perLeaf items in a leaf. It puts items in a new order, and searches give places
// in that.
func Build(items []Item, perLeaf int) Index {
	x := Index{nodes: make([]node, 1, 2+3*len(items)/perLeaf)}
	if len(items) > 0 {
		x.root = x.build(items, 0, perLeaf)
	}
	return x
}

func (x *Index) build(items []Item, first, perLeaf int) int32 {
	at := int32(len(x.nodes))
	x.nodes = append(x.nodes, node{})
	n := node{box: items[0].Box, a: -int32(len(items)), b: int32(first)}
	if len(items) <= perLeaf {
		for i := range items {
			include(&n.box, &items[i].Box)
		}
	} else {
		k := split(items)
		n.a = x.build(items[:k], first, perLeaf)
		n.b = x.build(items[k:], first+k, perLeaf)
		include(&n.box, &x.nodes[n.a].box)
		include(&n.box, &x.nodes[n.b].box)
	}
	x.nodes[at] = n
	return at
}

// samples is how many items decide where a longer list is cut. More would buy little but time.
const samples = 96

// split parts two or more items into two groups that are not empty, and returns where the second starts.
func split(items []Item) int {
	if len(items) == 2 {
		return 1
	}
	stride := len(items)/samples | 1
	centers := geom.EmptyBox()
	for i := 0; i < len(items); i += stride {
		c := items[i].Box.Min.Add(items[i].Box.Max)
		include(&centers, &geom.Box{Min: c, Max: c})
	}
	size, axis := centers.Max.Sub(centers.Min), geom.Right()
	if size.Y > size.X && size.Y > size.Z {
		axis = geom.Up()
	} else if size.Z > size.X {
		axis = geom.V3(0, 0, 1)
	}
	low, length := centers.Min.Dot(axis), size.Dot(axis)
	cut := low + length/2
	if len(items) > 8 && length > 1e-20 {
		cut = cheapestCut(items, stride, axis, low, length)
	}
	k := 0
	for i := range items {
		if along(&items[i], axis) < cut {
			items[i], items[k] = items[k], items[i]
			k++
		}
	}
	if k == 0 || k == len(items) {
		return len(items) / 2
	}
	return k
}

// along returns twice the place of an item's centre on an axis.
func along(item *Item, axis geom.Vec3) float32 { return item.Box.Min.Add(item.Box.Max).Dot(axis) }

// cheapestCut sorts the items into bins, and picks the border for which each side's area times its count is least.
func cheapestCut(items []Item, stride int, axis geom.Vec3, low, length float32) float32 {
	const count = 8
	type bin struct {
		box   geom.Box
		items float32
	}
	var bins [count]bin
	for i := range bins {
		bins[i].box = geom.EmptyBox()
	}
	for i, scale := 0, count/length; i < len(items); i += stride {
		b := &bins[min(max(int((along(&items[i], axis)-low)*scale), 0), count-1)]
		include(&b.box, &items[i].Box)
		b.items++
	}
	var cost [count]float32
	below, above := bins[0], bins[count-1]
	for i := 1; i < count; i++ {
		cost[i] += area(&below.box) * below.items
		cost[count-i] += area(&above.box) * above.items
		include(&below.box, &bins[i].box)
		include(&above.box, &bins[count-1-i].box)
		below.items, above.items = below.items+bins[i].items, above.items+bins[count-1-i].items
	}
	best := count / 2
	for i := 1; i < count; i++ {
		if cost[i] < cost[best] {
			best = i
		}
	}
	return low + length*float32(best)/count
}
