package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
)

func randomPoint(r *rand.Rand, reach float32) geom.Vec3 {
	return geom.V3(r.Float32(), r.Float32(), r.Float32()).Scale(reach)
}

func randomBox(r *rand.Rand) geom.Box {
	low := randomPoint(r, 30)
	return geom.Box{Min: low, Max: low.Add(randomPoint(r, 4))}
}

// search compares an index with a look at every box.
func search(t *testing.T, r *rand.Rand, x *Index, boxes map[int32]geom.Box) {
	t.Helper()
	around, half := Grown(randomBox(r), 3), geom.Splat(float32(r.IntN(2)))
	ray := geom.Ray{Origin: randomPoint(r, 30), Direction: randomPoint(r, 2).Sub(geom.Splat(1)).Mul(geom.V3(1, float32(r.IntN(2)), 1))}
	var overlapped, met []int32
	x.Overlap(&around, func(item int32) bool { overlapped = append(overlapped, item); return true })
	x.Cast(ray, half, 20, func(item int32, reach float32) float32 { met = append(met, item); return reach })
	for item, box := range boxes {
		if slices.Contains(overlapped, item) != box.Overlaps(around) {
			t.Fatalf("%v and %v: the index is wrong", box, around)
		}
		within := func(slack float32) bool {
			d, hit := ray.HitBox(Grown(box, half.X+slack))
			return hit && d <= 20
		}
		if got := slices.Contains(met, item); got && !within(1e-3) || !got && within(0) {
			t.Fatalf("%v meets %v: %v", ray, box, got)
		}
	}
	for _, item := range append(overlapped, met...) {
		if _, there := boxes[item]; !there {
			t.Fatalf("item %d has been removed", item)
		}
	}
}

func TestTreeAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var tree Tree
	boxes, leaves := map[int32]geom.Box{}, map[int32]Leaf{}
	for round := range 400 {
		removals := []int{2, 2, 2, 9}[round/20%4] // of ten changes
		for range []int{1, 5, 60, 600}[r.IntN(4)] {
			switch item := r.Int32N(500); {
			case leaves[item] == 0 && removals < 9:
				boxes[item] = randomBox(r)
				leaves[item] = tree.Insert(boxes[item], item)
			case leaves[item] == 0:
			case r.IntN(10) < removals:
				tree.Remove(leaves[item])
				delete(boxes, item)
				delete(leaves, item)
			default:
				boxes[item] = randomBox(r)
				tree.Move(leaves[item], boxes[item])
			}
		}
		tree.Commit()
		search(t, r, &tree.Index, boxes)
	}
}

func TestBuildAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{0, 1, 2, 9, 1000} {
		items, boxes := make([]Item, n), map[int32]geom.Box{}
		for i := range items {
			if items[i].Box = randomBox(r); i%3 == 2 {
				items[i].Box = items[0].Box
			}
		}
		index := Build(items, 1)
		for i, item := range items {
			boxes[int32(i)] = item.Box
		}
		for range 20 {
			search(t, r, &index, boxes)
		}
	}
}

func TestSortedInsertionsStayShallow(t *testing.T) {
	var tree Tree
	var depth func(at int32) int
	depth = func(at int32) int {
		if n := tree.nodes[at]; !n.leaf() {
			return 1 + max(depth(n.a), depth(n.b))
		}
		return 0
	}
	for i := range int32(4096) {
		tree.Insert(Grown(geom.Box{Min: geom.Vec3{X: float32(i)}, Max: geom.Vec3{X: float32(i)}}, 0.5), i)
		tree.Commit()
	}
	if d := depth(tree.root); d > 24 {
		t.Errorf("4096 items lie %d deep", d)
	}
}

func TestGraftedTreesAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var tree Tree
	boxes, leaves := map[int32]geom.Box{}, map[int32]Leaf{}
	for round, n := range []int32{0, 200, 1, 0, 300, 50} {
		var other Tree
		offset := int32(round * 1000)
		for i := range n {
			boxes[offset+i] = randomBox(r)
			leaves[offset+i] = other.Insert(boxes[offset+i], i)
		}
		renamed := tree.Graft(&other, offset)
		for item := offset; item < offset+n; item++ {
			switch leaf := renamed(leaves[item]); item % 5 {
			case 1:
				tree.Remove(leaf)
				delete(boxes, item)
			case 2:
				boxes[item] = randomBox(r)
				tree.Move(leaf, boxes[item])
			}
		}
		tree.Commit()
		for range 20 {
			search(t, r, &tree.Index, boxes)
		}
	}
}
