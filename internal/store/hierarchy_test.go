package store

import (
	"math/rand/v2"
	"testing"
)

func TestWithinAgreesWithAWalkUp(t *testing.T) {
	w, random := NewWorld(nil), rand.New(rand.NewPCG(1, 2))
	objects := []Object{w.Root().Spawn(""), w.Root().Spawn("")}
	for range 60 {
		objects = append(objects, objects[max(len(objects)-1-random.IntN(4), 0)].Spawn(""))
	}
	for _, o := range objects {
		above := map[Object]bool{}
		for at := o; at.Exists(); at = at.Parent() {
			above[at] = true
		}
		for _, top := range objects {
			if o.Within(top) != above[top] {
				t.Errorf("%d within %d: want %v", o.index, top.index, above[top])
			}
		}
	}
}

// The chain is cut off above its last links, so a walk to its top would crash.
func TestWithinASmallTreeDoesNotClimbALongChain(t *testing.T) {
	w := NewWorld(nil)
	link, top := w.Root().Spawn("link"), w.Root().Spawn("top")
	link.Spawn("mesh")
	end := top
	for range 10 {
		end = end.Spawn("")
	}
	top.details().parent = 1 << 30
	if end.Within(link) {
		t.Error("the chain is not below the new link")
	}
}
