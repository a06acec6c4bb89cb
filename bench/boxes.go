package main

import (
	"runtime"
	"strconv"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/physics"
)

var boxesWorkload = workload{
	name: "boxes", args: "[WORKERS]", run: runBoxes,
	rows: []row{
		{args: "boxes", figure: "ms", peer: "Bullet"},
		{args: "boxes 1", figure: "ms", peer: "Bullet", peerArgs: "boxes"},
		{args: "boxes", figure: "standing", peer: "Bullet"},
		{args: "boxes", figure: "rays_ms", peer: "Bullet"},
	},
}

// runBoxes does what peers/bullet/boxes.cpp does. A step is a whole frame, with the writing of the transforms.
func runBoxes(args []string) (figures, error) {
	var workers int
	if len(args) > 0 {
		if workers, _ = strconv.Atoi(args[0]); workers < 1 || len(args) > 1 {
			return nil, errUsage
		}
	}
	app, err := kodiak.NewApp(kodiak.Config{NoGraphics: true, IgnoreEnv: true}, nil)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	w := app.World()
	*physics.SettingsOf(w) = physics.Settings{NoSleep: true, Workers: workers}
	tops := stackBoxes(w)

	const steps, steady = 300, 100
	var before, after runtime.MemStats
	began := time.Now()
	for i := range steps {
		if i == steps-steady {
			runtime.ReadMemStats(&before)
		}
		if err := app.Step(); err != nil {
			return nil, err
		}
	}
	stepped := time.Since(began)
	runtime.ReadMemStats(&after)
	result := figures{"ms": milliseconds(stepped) / steps, "standing": 0}
	result["allocs"] = float64(after.Mallocs-before.Mallocs) / steady
	for _, top := range tops {
		if top.Position().Y > 9.3 {
			result["standing"]++
		}
	}

	hits, way := 0, geom.V3(3, -40, 2)
	began = time.Now()
	for i := range 100_000 {
		from := geom.V3(0.1*float32(i%316)-16, 30, 0.1*float32(i/316)-16)
		if _, hit := physics.Raycast(w, geom.Ray{Origin: from, Direction: way}, way.Len(), physics.Filter{}); hit {
			hits++
		}
	}
	result["rays_ms"], result["hits"] = milliseconds(time.Since(began)), float64(hits)
	return result, nil
}

// stackBoxes makes 400 stacks of 10 on a floor, and returns the top of each.
func stackBoxes(w *kodiak.World) (tops []kodiak.Transform) {
	friction := opt.Of[float32](0.49) // Bullet multiplies its two sides' 0.7
	floor := w.Spawn("floor")
	floor.Transform().SetPosition(geom.V3(0, -1, 0))
	kodiak.Add(floor, physics.BoxCollider{Size: geom.V3(200, 2, 200), Friction: friction})
	for i := range 4000 {
		x, z, y := i/200, i/10%20, i%10
		box := w.Spawn("box")
		box.Transform().SetPosition(geom.V3(1.5*float32(x)-15, 0.55+1.05*float32(y), 1.5*float32(z)-15))
		kodiak.Add(box, physics.BoxCollider{Friction: friction})
		kodiak.Add(box, physics.Rigidbody{AngularDamping: opt.Of[float32](0)})
		if y == 9 {
			tops = append(tops, box.Transform())
		}
	}
	return tops
}
