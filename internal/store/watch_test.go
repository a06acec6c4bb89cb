package store

import (
	"slices"
	"testing"
)

type watchHost struct{}

func (watchHost) Frame() uint64 { return 0 }

func TestWatch(t *testing.T) {
	w := NewWorld(watchHost{})
	level, other := w.Root().Spawn("level"), w.Root().Spawn("other")
	room := level.Spawn("room")
	wall, door, lamp := room.Spawn("wall"), room.Spawn("door"), room.Spawn("lamp")
	wall.Watch()
	door.Watch()
	move := func(o Object) { o.Moved(o.slot()) }
	want := func(when string, names ...string) {
		t.Helper()
		var got []string
		w.TakeMoved(func(o Object) { got = append(got, o.Name()) })
		if !slices.Equal(got, names) {
			t.Errorf("%s: %v moved, want %v", when, got, names)
		}
	}

	move(lamp)
	move(other)
	door.MovedByWatcher(door.slot())
	want("unwatched and quiet moves")
	move(door)
	move(door)
	want("one object twice", "door")
	move(level)
	move(door)
	want("an ancestor", "wall", "door")
	room.SetParent(other)
	want("a new parent", "wall", "door")
	move(other)
	want("the new ancestor", "wall", "door")
	move(wall)
	wall.Destroy()
	w.Sweep()
	move(room.Spawn("in the wall's slot"))
	want("a freed object")
}
