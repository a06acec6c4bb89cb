// Package scene loads levels and prefabs behind a running game, and saves any set of objects.
//
//	load := scene.Load(ctx, w, "level.kscene") // returns at once; the world is untouched
//	...
//	if load.Done() {
//		level, err := load.Open() // every reference resolves, and then Awake runs
//	}
//
// A component is saved with no code of its own once it has a name from kodiak.Register. All that Clone copies is
// saved, unexported fields too:
//
//	type Guard struct {
//		kodiak.Component
//		Route  []geom.Vec3
//		Target kodiak.Object                        // a reference, as are Transform, Ref and pointers to components
//		Health float32 `kodiak:"was=HP,HitPoints"` // its former names
//		brain  *planner `kodiak:"-"`                // not saved
//	}
//
//	func (g *Guard) Defaults() { g.Health = 100 } // for the fields that a file lacks
//
// Defaults is optional. It is called once in a process, on a value that is on no object and on a loader's goroutine,
// so it must do nothing but set fields.
//
// Only the game thread may call anything in this package.
package scene
