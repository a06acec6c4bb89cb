package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/anim"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/input"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/corpus"
)

const fox = "gltf/khronos/Fox/Fox.glb"

func TestRenderDrawsAMomentOfAClip(t *testing.T) {
	file, out := filepath.Join(corpus.Dir(t), fox), filepath.Join(t.TempDir(), "out.png")
	try := func(flags ...string) (code int, stderr string) {
		code, _, stderr = call(t, append([]string{"render", file, "-o", out, "--size", "64x48", "--quality", "low"}, flags...)...)
		return code, stderr
	}
	draw := func(flags ...string) []byte {
		if code, stderr := try(flags...); code != 0 {
			t.Fatal(stderr)
		}
		data, _ := os.ReadFile(out)
		return data
	}
	first := draw("--time", "1")
	if !bytes.Equal(first, draw("--clip", "Survey", "--time", "1")) {
		t.Error("--time alone does not play the first clip")
	}
	if bytes.Equal(first, draw("--time", "2")) || bytes.Equal(first, draw("--clip", "Run", "--time", "1")) {
		t.Error("the time or the clip makes no difference")
	}
	if code, stderr := try("--clip", "Trot"); code != 1 || !strings.Contains(stderr, "Survey, Walk, Run") {
		t.Errorf("an unknown clip ends with %d: %s", code, stderr)
	}
	if code, stderr := try("--time", "NaN"); code != 2 {
		t.Errorf("a time of NaN ends with %d: %s", code, stderr)
	}
}

func TestInspectCountsBonesAmongAFilesObjects(t *testing.T) {
	file := filepath.Join(corpus.Dir(t), "gltf/kaykit-adventurers/Knight.glb")
	if got := callJSON[report](t, "inspect", file, "--json", "--no-cache"); got.Objects != 57 {
		t.Errorf("the Knight's 57 nodes count as %d objects", got.Objects)
	}
}

func TestViewListsPlaysAndScrubs(t *testing.T) {
	app := apptest.New(t, kodiak.Config{NoGraphics: true, NoMeshCache: true, Assets: os.DirFS(corpus.Dir(t))})
	o := app.W.SpawnModel(asset.Load[gfx.Model](app.W.Assets(), fox))
	app.Frames(1)
	var list strings.Builder
	addClipKeys(&subject{world: app.W}, "Fox", false, &list)
	if !strings.Contains(list.String(), "3.42 s  Survey\n") {
		t.Errorf("the list is %q", &list)
	}
	a, keys := kodiak.Get[anim.Animator](o), app.W.Input().Inject()
	hold := func(key input.Control, frames int, clip string, time float32) {
		t.Helper()
		keys.Press(key)
		app.Frames(frames)
		keys.Release(key)
		if a.Clip() != clip || !(max(a.Time()-time, time-a.Time()) < 1e-3) {
			t.Errorf("after %v it is at %v of %q, want %v of %q", key, a.Time(), a.Clip(), time, clip)
		}
	}
	hold(input.KeyA, 30, "Survey", 0.5)
	hold(input.KeyLeftBracket, 30, "Run", 0.5)
	hold(input.KeySpace, 30, "Run", 0.5)
	hold(input.KeyComma, 30, "Run", 0.25)
	hold(input.KeyHome, 5, "Run", 0)
	hold(input.KeyPeriod, 12, "Run", 0.1)
	hold(input.KeyRightBracket, 5, "Survey", 0)
}
