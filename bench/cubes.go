package main

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/opt"
)

var cubesWorkload = workload{
	name: "cubes", args: "N static|spin|away [FRAMES]", run: runCubes,
	rows: []row{
		{args: "cubes 100000 away", figure: "ms", peer: "Godot"},
		{args: "cubes 10000 spin", figure: "ms", peer: "Godot"},
		{args: "cubes 100000 away", figure: "game_ms", peer: "floor", peerArgs: "floor 100000 away", peerFigure: "ms"},
		{args: "cubes 100000 spin", figure: "game_ms+render_ms", peer: "floor", peerArgs: "floor 100000 spin", peerFigure: "ms"},
	},
}

type spin struct{ kodiak.Component }

func (s *spin) Update(dt float32) { s.Transform().RotateY(dt) }

func runCubes(args []string) (result figures, err error) {
	if len(args) < 2 || len(args) > 3 || !slices.Contains([]string{"static", "spin", "away"}, args[1]) {
		return nil, errUsage
	}
	n, _ := strconv.Atoi(args[0])
	frames := 0
	if len(args) == 3 {
		frames, _ = strconv.Atoi(args[2])
	}
	if n < 1 || len(args) == 3 && frames < 1 {
		return nil, errUsage
	}
	config := smallScreen
	config.Quality = opt.Of(kodiak.Quality{}) // no shadows and no MSAA
	app, err := kodiak.NewApp(config, nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, app.Close()) }()

	empty := liveHeap()
	spawnCubes(app.World(), n, args[1])
	if result, err = measureFrames(app, frames); err == nil {
		result["bytes_per_object"] = math.Round((liveHeap() - empty) / float64(n))
	}
	return result, err
}

// spawnCubes makes the world of peers/godot/cubes.gd.
func spawnCubes(w *kodiak.World, n int, mode string) {
	var materials [8]asset.Handle[gfx.Material]
	for i := range materials {
		materials[i] = asset.New(w.Assets(), gfx.Material{Color: opt.Of(geom.HSV(float32(i)/8, 0.7, 0.9))})
	}
	side, mesh := int(math.Ceil(math.Sqrt(float64(n)))), w.Assets().Cube()
	for i := range n {
		cube := w.Spawn("cube")
		cube.Transform().SetPosition(geom.V3(float32(2*(i%side)-side), 0, float32(2*(i/side)-side)))
		kodiak.Add(cube, kodiak.MeshRenderer{Mesh: mesh, Material: materials[i%8]})
		if mode != "static" {
			kodiak.Add(cube, spin{})
		}
	}

	sun := w.Spawn("sun")
	sun.Transform().SetRotation(geom.Euler(-60*geom.Degree, 30*geom.Degree, 0))
	kodiak.Add(sun, kodiak.Light{})

	camera, pitch := w.Spawn("camera"), float32(-90*geom.Degree)
	if mode == "away" {
		pitch = -pitch
	}
	camera.Transform().SetPosition(geom.V3(0, float32(2*side), 0))
	camera.Transform().RotateX(pitch)
	kodiak.Add(camera, kodiak.Camera{FOV: 60 * geom.Degree, Far: float32(4 * side), Background: opt.Of(geom.Hex(0x4d4d4d))})
}
