package kodiak

import (
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/window"
)

func TestScreenPointsAreTheMousesUnitsOnHiDPI(t *testing.T) {
	app, err := NewApp(Config{Headless: true, Validate: true, IgnoreEnv: true}, nil)
	if err != nil {
		t.Fatal(err)
	}
	camera := Add(app.World().Spawn("camera"), Camera{Orthographic: true, Height: 5}).Get()
	app.window.nextSize = window.Size{Width: 100, Height: 50, PixelWidth: 200, PixelHeight: 100}
	if err := app.Step(); err != nil {
		t.Fatal(err)
	}
	if picture, err := app.World().Screenshot(); err != nil || picture.Rect.Dx() != 200 {
		t.Errorf("the picture is not in pixels: %v", err)
	}
	if point, _ := camera.WorldToScreen(geom.V3(2.5, 0, -1)); point != geom.V2(75, 25) {
		t.Errorf("a point halfway to the edge is at %v", point)
	}
	if ray := camera.ScreenToRay(geom.V2(100, 0)); ray.Origin != geom.V3(5, 2.5, 0) {
		t.Errorf("the corner's ray starts at %v", ray.Origin)
	}
	if err := app.Close(); err != nil {
		t.Error(err)
	}
}
