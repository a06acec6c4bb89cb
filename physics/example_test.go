package physics_test

import (
	"fmt"
	"log"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/physics"
)

// Thud reports what its object lands on.
type Thud struct{ kodiak.Component }

func (t *Thud) OnCollisionEnter(c physics.Collision) {
	fmt.Printf("hit the %v at %.0f m/s\n", c.Other, c.Velocity.Len())
}

func Example() {
	app, err := kodiak.NewApp(kodiak.Config{NoGraphics: true}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	kodiak.Add(w.Spawn("floor"), physics.BoxCollider{Center: geom.V3(0, -0.5, 0), Size: geom.V3(20, 1, 20)})
	crate := w.Spawn("crate")
	crate.Transform().SetPosition(geom.V3(0, 5.6, 0))
	kodiak.Add(crate, physics.BoxCollider{})
	kodiak.Add(crate, Thud{})
	body := kodiak.Add(crate, physics.Rigidbody{Mass: 20}).Get()

	for !body.Sleeping() && app.Step() == nil {
	}
	down := geom.Ray{Origin: geom.V3(0, 10, 0), Direction: geom.V3(0, -1, 0)}
	if hit, ok := physics.Raycast(w, down, 100, physics.Filter{}); ok {
		fmt.Printf("the top of the %v is at %.2f m\n", hit.Object, hit.Point.Y)
	}
	// Output:
	// hit the floor at 10 m/s
	// the top of the crate is at 1.00 m
}
