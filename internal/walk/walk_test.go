package walk

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/race"
)

type coin int

func coins(t reflect.Type) Kind {
	if t == reflect.TypeFor[coin]() {
		return 1
	}
	return 0
}

type branch struct {
	coin     coin
	branches []branch
	named    map[string]branch
}

type purse struct {
	plain   int
	one     coin
	array   [2]struct{ c coin }
	slices  [][]coin
	keys    map[coin]string
	values  map[string][]coin
	tree    branch
	numbers []int
	pointer *coin
}

func newPurse() purse {
	return purse{
		plain: 99, one: 1, array: [2]struct{ c coin }{{2}, {3}}, slices: [][]coin{{4}, nil, {5, 6}},
		keys: map[coin]string{7: "seven"}, values: map[string][]coin{"a": {8}},
		tree:    branch{9, []branch{{coin: 10}}, map[string]branch{"b": {11, nil, map[string]branch{"c": {coin: 12}}}}},
		numbers: []int{1, 2}, pointer: new(coin),
	}
}

func found[T any](v *T) (list []coin) {
	Finder(coins).Plan(reflect.TypeFor[T]()).Visit(unsafe.Pointer(v), func(_ Kind, p unsafe.Pointer) {
		list = append(list, *(*coin)(p))
	})
	slices.Sort(list)
	return list
}

func TestVisitFindsEveryValueOnce(t *testing.T) {
	p := newPurse()
	if got, want := found(&p), []coin{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}; !slices.Equal(got, want) {
		t.Errorf("found %v, want %v", got, want)
	}
}

func TestUnshareLeavesTheOriginalAlone(t *testing.T) {
	original := newPurse()
	clone := original
	Copier(coins).Plan(reflect.TypeFor[purse]()).Unshare(unsafe.Pointer(&clone), func(_ Kind, p unsafe.Pointer) {
		*(*coin)(p) += 100
	})
	clone.numbers[0] = 50
	if !reflect.DeepEqual(original, newPurse()) {
		t.Errorf("the original changed: %+v", original)
	}
	if got := found(&clone); len(got) != 12 || got[0] != 101 || got[11] != 112 || clone.keys[107] != "seven" {
		t.Errorf("the clone holds %v", got)
	}
	if clone.slices[1] != nil || clone.pointer != original.pointer {
		t.Error("a nil slice or a pointer changed")
	}
}

func TestDataThatHoldsItselfEnds(t *testing.T) {
	loop := branch{coin: 1, branches: make([]branch, 1)}
	loop.branches[0] = branch{coin: 2, branches: loop.branches}
	if got := found(&loop); !slices.Equal(got, []coin{1, 2}) {
		t.Errorf("found %v", got)
	}
	clone := loop
	Copier(coins).Plan(reflect.TypeFor[branch]()).Unshare(unsafe.Pointer(&clone), func(Kind, unsafe.Pointer) {})
	if &clone.branches[0] == &loop.branches[0] || &clone.branches[0].branches[0] != &clone.branches[0] {
		t.Error("the clone is not a loop of its own")
	}
}

func TestVisitAllocatesNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	p, plan := newPurse(), Finder(coins).Plan(reflect.TypeFor[purse]())
	if n := testing.AllocsPerRun(10, func() { plan.Visit(unsafe.Pointer(&p), func(Kind, unsafe.Pointer) {}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
