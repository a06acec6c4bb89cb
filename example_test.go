package kodiak_test

import (
	"fmt"
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
)

// Chaser moves toward a target, and destroys it on arrival.
type Chaser struct {
	kodiak.Component
	Target kodiak.Object
	Speed  float32
}

func (c *Chaser) Update(dt float32) {
	if !c.Target.Alive() {
		return
	}
	t, goal := c.Transform(), c.Target.Transform().Position()
	t.SetPosition(t.Position().MoveToward(goal, c.Speed*dt))
	if t.Position() == goal {
		c.Target.Destroy()
		kodiak.Service[Score](c.World()).Points++
	}
}

// Score belongs to no object, so it is a service.
type Score struct{ Points int }

// A game's logic runs with no window and no GPU, a frame at a time.
func ExampleApp_Step() {
	var sheep kodiak.Object
	app, err := kodiak.NewApp(kodiak.Config{NoGraphics: true}, func(w *kodiak.World) error {
		sheep = w.Spawn("sheep")
		sheep.Transform().SetPosition(geom.V3(2.99, 0, 0))
		kodiak.Add(w.Spawn("wolf"), Chaser{Target: sheep, Speed: 3})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()

	for sheep.Alive() && app.Step() == nil {
	}
	w := app.World()
	fmt.Println(sheep, "in frame", w.Time().Frame(), "for", kodiak.Service[Score](w).Points, "point")
	// Output: sheep (destroyed) in frame 60 for 1 point
}
