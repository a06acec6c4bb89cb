// Loading shows a level behind a loading screen. Escape cancels the load, and Space starts it again.
package main

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/opt"
	"github.com/kodiak3d/kodiak/scene"
)

//go:embed mill.kscene.json
var files embed.FS

// Spin is the game's own component, which the scene file gives to the sails.
type Spin struct {
	kodiak.Component
	Speed float32 // radians per second
}

func (s *Spin) Update(dt float32) { s.Transform().RotateZ(s.Speed * dt) }

// Loader loads the level, and shows how far that has come.
type Loader struct {
	kodiak.Component
	Bar *kodiak.MeshRenderer

	load  *scene.Scene
	level *scene.Level
}

func (l *Loader) Start() { l.restart() }

func (l *Loader) restart() {
	if l.level != nil {
		l.level.Close()
	}
	l.load, l.level = scene.Load(context.Background(), l.World(), "mill.kscene.json"), nil
}

func (l *Loader) Update(float32) {
	switch in := l.World().Input(); {
	case in.Pressed(input.KeyEscape):
		l.load.Discard()
	case in.Pressed(input.KeySpace):
		l.load.Discard()
		l.restart()
	case l.load.Ready():
		l.level, _ = l.load.Open() // a scene that is ready opens
	}

	color := geom.Hex(0xf2c14e)
	if err := l.load.Err(); errors.Is(err, scene.ErrDiscarded) {
		color = geom.Hex(0xd1495b)
	} else if err != nil {
		log.Fatal(err)
	}
	width := barWidth * l.load.Progress()
	l.Bar.Tint = opt.Of(color)
	l.Bar.Transform().SetLocalPosition(geom.V3((width-barWidth)/2, barY, -1))
	l.Bar.Transform().SetLocalScale(geom.V3(width, 0.2, 1))
}

const barWidth, barY = 8, -4.3

// setup makes the loading screen: quads before a camera of their own, far from the level, that draws over it.
func setup(w *kodiak.World) error {
	kodiak.Add(w.Spawn("backdrop"), kodiak.Camera{Order: -1, Background: opt.Of(geom.Hex(0x14181f)), Hide: ^kodiak.Layers()})
	screen := w.Spawn("loading screen")
	screen.Transform().SetLocalPosition(geom.V3(0, -1000, 0))
	kodiak.Add(screen, kodiak.Camera{Order: 1, Overlay: true, Orthographic: true, Far: 10})

	flat := kodiak.MeshRenderer{Mesh: w.Assets().Quad(), Material: asset.New(w.Assets(), gfx.Material{Unlit: true})}
	bar, track := kodiak.Add(screen.Spawn("bar"), flat), kodiak.Add(screen.Spawn("track"), flat).Get()
	track.Tint = opt.Of(geom.Hex(0x2b3340))
	track.Transform().SetLocalPosition(geom.V3(0, barY, -2))
	track.Transform().SetLocalScale(geom.V3(barWidth+0.14, 0.34, 1))
	kodiak.Add(screen, Loader{Bar: bar.Get()})
	return nil
}

func main() {
	kodiak.Register[Spin]("Spin")
	if err := kodiak.Run(kodiak.Config{Title: "Loading", Assets: slowDisk{files}}, setup); err != nil {
		log.Fatal(err)
	}
}

// slowDisk reads 2 kB a second. Without it, the loading screen would be gone before it could be seen.
type slowDisk struct{ fs.FS }

type slowFile struct{ fs.File }

func (d slowDisk) Open(name string) (fs.File, error) {
	file, err := d.FS.Open(name)
	if err != nil {
		return nil, err
	}
	return slowFile{file}, nil
}

func (f slowFile) Read(p []byte) (int, error) {
	time.Sleep(10 * time.Millisecond)
	return f.File.Read(p[:min(len(p), 20)])
}
