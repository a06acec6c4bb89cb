package kodiak_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestDebugShapesHaveTheirSizesAndHideBehindThingsUnlessOnTop(t *testing.T) {
	a := apptest.Headless(t)
	addCamera(a.W, flat)
	draw := a.W.Debug()
	draw.Box(geom.V3(-5.05, 0.05, 0), geom.V3(4, 2, 1), geom.AxisAngle(geom.V3(0, 0, 1), math.Pi/2), red)
	draw.Sphere(geom.V3(0.05, 0.05, 0), 2, green)
	draw.Capsule(geom.V3(5.05, -0.95, 0), geom.V3(5.05, 2.05, 0), 1, blue)
	draw.Line(geom.Vec3{}, geom.Splat(float32(math.NaN())), red)
	picture := a.Picture()
	for hue, want := range map[string]image.Rectangle{
		"r": image.Rect(19, 24, 40, 65), "g": image.Rect(60, 24, 101, 65), "b": image.Rect(120, 14, 141, 65),
	} {
		wantExtent(t, picture, hue, want)
	}

	cubeAt(a.W, geom.V3(0.5, 0, 1), blue).Transform().SetLocalScale(geom.V3(5, 5, 1))
	draw.Line(geom.V3(0, 0.05, 0), geom.V3(5, 0.05, 0), red)
	draw.OnTop().Line(geom.V3(0, 1.05, 0), geom.V3(5, 1.05, 0), green)
	draw.Line(geom.V3(0, -1.05, 1.5), geom.V3(2, -1.05, 1.5), red.WithAlpha(0.5)) // on the cube's face
	picture = a.Picture()
	wantLight(t, "behind the cube", picture, 90, 44, blue.Scale(0.6))
	wantLight(t, "beside it", picture, 120, 44, red)
	wantLight(t, "on top", picture, 90, 34, green)
	wantLight(t, "on it", picture, 90, 55, blue.Scale(0.6).Lerp(red, 0.5))
	apptest.Logic(t).W.Debug().OnTop().Sphere(geom.Vec3{}, 1, red) // is harmless
}

// tracer draws a line in each fixed step, further right each time.
type tracer struct {
	kodiak.Component
	steps float32
}

func (r *tracer) FixedUpdate(float32) {
	r.steps++
	r.World().Debug().Line(geom.V3(r.steps+0.05, 0, 0), geom.V3(r.steps+0.05, 1, 0), blue)
}

func TestDebugLinesLastAFrameAFixedStepOrTheirTime(t *testing.T) {
	a := apptest.New(t, kodiak.Config{Headless: true, FixedStep: 2.0 / 60})
	kodiak.Add(addCamera(a.W, flat).Object(), tracer{})
	a.W.Debug().Line(geom.V3(-2, 0.05, 0), geom.V3(-1, 0.05, 0), red)
	a.W.Debug().For(2.5/60).Line(geom.V3(-2, 1.05, 0), geom.V3(-1, 1.05, 0), green)
	var got []string
	for range 5 {
		p := a.Picture()
		got = append(got, fmt.Sprint(apptest.Extent(p, "r").Dy(), apptest.Extent(p, "g").Dy(), apptest.Extent(p, "b").Min.X))
	}
	if want := []string{"1 1 0", "0 1 90", "0 1 90", "0 0 100", "0 0 100"}; !slices.Equal(got, want) {
		t.Errorf("the frames show %q, want %q", got, want)
	}
}
