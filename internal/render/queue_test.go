package render

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// layerByMesh takes a batch's layer from its mesh id.
type layerByMesh struct{}

func (layerByMesh) layer(b scenequeue.Batch) layer { return layer(b.Mesh % 3) }

// drawn is a run as the indices of its items.
type drawn struct {
	batch scenequeue.Batch
	items []int
}

// simpleOrder is what queue.add does, with a map and comparison sorts.
func simpleOrder(items []scenequeue.Item, mask uint32, view geom.Affine) []drawn {
	depth := func(i int) float32 { return -view.Point(items[i].Center).Z }
	var runs, late []drawn
	index, nearest := map[scenequeue.Batch]int{}, map[scenequeue.Batch]float32{}
	for i, item := range items {
		switch l := (layerByMesh{}).layer(item.Batch); {
		case item.Cameras&mask == 0:
		case l == blended:
			late = append(late, drawn{item.Batch, []int{i}})
		case l == opaque:
			if _, ok := index[item.Batch]; !ok {
				index[item.Batch], nearest[item.Batch] = len(runs), depth(i)
				runs = append(runs, drawn{batch: item.Batch})
			}
			runs[index[item.Batch]].items = append(runs[index[item.Batch]].items, i)
			nearest[item.Batch] = min(nearest[item.Batch], depth(i))
		}
	}
	slices.SortStableFunc(runs, func(a, b drawn) int { return cmp.Compare(nearest[a.batch], nearest[b.batch]) })
	slices.SortStableFunc(late, func(a, b drawn) int { return cmp.Compare(depth(b.items[0]), depth(a.items[0])) })
	for _, d := range late {
		if n := len(runs) - 1; n >= 0 && runs[n].batch == d.batch {
			runs[n].items = append(runs[n].items, d.items[0])
		} else {
			runs = append(runs, d)
		}
	}
	return runs
}

// queued runs the queue for a camera at each view, and returns what all of them draw.
func queued(q *queue, items []scenequeue.Item, views ...geom.Affine) []drawn {
	q.reset()
	for i, view := range views {
		q.add(items, 1<<i, view, layerByMesh{})
	}
	src, dst := make([]scenequeue.Instance, len(items)), make([]scenequeue.Instance, q.instances())
	for i := range src {
		src[i].Tint.R = float32(i)
	}
	q.write(dst, src)
	runs := make([]drawn, len(q.runs))
	for i, r := range q.runs {
		runs[i].batch = r.Batch
		for _, instance := range dst[r.first:][:r.count] {
			runs[i].items = append(runs[i].items, int(instance.Tint.R))
		}
	}
	return runs
}

func sameDrawn(a, b drawn) bool { return a.batch == b.batch && slices.Equal(a.items, b.items) }

func TestTheQueueMatchesItsSimpleVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	views := []geom.Affine{at(0, 0, -3), {2: -1, 5: 1, 8: 1}, at(0, 0, 1000)}
	var q queue // reused, as it is from frame to frame
	for round := range 200 {
		items, kinds := make([]scenequeue.Item, random.IntN(1<<random.IntN(13))), uint32(1+random.IntN(12))
		spread := 1 << random.IntN(16) // depths are exact in float32, and tie when this is small
		place := func() float32 { return float32(random.IntN(2*spread)-spread) / 8 }
		for i := range items {
			items[i] = scenequeue.Item{Cameras: random.Uint32(), Center: geom.V3(place(), place(), place())}
			items[i].Batch = scenequeue.Batch{
				Mesh: scenequeue.ID(random.Uint32N(3 * kinds)), Material: scenequeue.ID(random.Uint32N(kinds)),
				Part: random.Uint32N(kinds/4 + 1), Flags: scenequeue.Flags(random.Uint32N(kinds/4 + 1)),
			}
		}
		var want []drawn
		for i, view := range views {
			want = append(want, simpleOrder(items, 1<<i, view)...)
		}
		if !slices.EqualFunc(queued(&q, items, views...), want, sameDrawn) {
			t.Fatalf("round %d: the order of %d items differs", round, len(items))
		}
	}
}

func TestNearBatchesComeFirstAndBlendedItemsLastFromAfar(t *testing.T) {
	wall, floor := scenequeue.Batch{Mesh: 1}, scenequeue.Batch{Mesh: 4}
	glass, smoke := scenequeue.Batch{Mesh: 2}, scenequeue.Batch{Mesh: 5}
	item := func(b scenequeue.Batch, depth float32) scenequeue.Item {
		return scenequeue.Item{Batch: b, Cameras: 1, Center: geom.V3(0, 0, -depth)}
	}
	got := queued(&queue{}, []scenequeue.Item{
		item(glass, 1), item(wall, 5), item(floor, 9), item(smoke, 4), item(glass, 7), item(floor, 2),
		item(glass, 8), item(wall, float32(math.NaN())),
	}, at(0, 0, 0))
	want := []drawn{{floor, []int{2, 5}}, {wall, []int{1, 7}}, {glass, []int{6, 4}}, {smoke, []int{3}}, {glass, []int{0}}}
	if !slices.EqualFunc(got, want, sameDrawn) {
		t.Errorf("got %v, want %v", got, want)
	}
}
