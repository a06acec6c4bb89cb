package asset_test

import (
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

// second is in frames.
const second = 60

// game is an app under test.
type game struct {
	*kodiak.World
	t      testing.TB
	app    *kodiak.App
	assets *asset.Manager
	log    *logBook
}

func start(t testing.TB, config kodiak.Config) *game {
	t.Helper()
	g := &game{t: t, log: &logBook{}}
	config.Log, config.IgnoreEnv = g.log.logger(), true
	if config.Headless {
		config.Width, config.Height, config.Validate = 96, 96, true
	}
	var err error
	if g.app, err = kodiak.NewApp(config, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := g.app.Close(); err != nil {
			t.Error(err)
		}
	})
	g.World = g.app.World()
	g.assets = g.Assets()
	return g
}

// server draws nothing. Its frames wait for loads.
func server(t testing.TB, files fs.FS) *game {
	t.Helper()
	return start(t, kodiak.Config{NoGraphics: true, Assets: files, NoMeshCache: true})
}

// drawing is like server, but draws.
func drawing(t testing.TB, files fs.FS) *game {
	t.Helper()
	return start(t, kodiak.Config{Headless: true, Assets: files, NoMeshCache: true})
}

func (g *game) step(frames int) {
	g.t.Helper()
	for range frames {
		if err := g.app.Step(); err != nil {
			g.t.Fatal(err)
		}
	}
}

// until steps while something outside the game's own time, such as the file watcher, does its work.
func (g *game) until(what string, done func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if g.step(1); time.Now().After(deadline) {
			g.t.Fatalf("still waiting for %s; the log has:\n%s", what, g.log)
		}
	}
}

func (g *game) show(mesh asset.Handle[gfx.Mesh]) *kodiak.MeshRenderer {
	return kodiak.Add(g.Spawn("shown"), kodiak.MeshRenderer{Mesh: mesh}).Get()
}

// listed returns the sorted paths of all assets but the built-in ones. Unlike a question to a handle, it keeps none.
func listed(m *asset.Manager) []string {
	var paths []string
	for _, info := range m.List() {
		if !strings.HasPrefix(info.Path, "builtin:") {
			paths = append(paths, info.Path)
		}
	}
	slices.Sort(paths)
	return paths
}

func wantListed(t testing.TB, m *asset.Manager, want ...string) {
	t.Helper()
	if got := listed(m); !slices.Equal(got, want) {
		t.Fatalf("the assets are %q, want %q", got, want)
	}
}

func infoOf(t testing.TB, m *asset.Manager, kind, path string) asset.Info {
	t.Helper()
	for _, info := range m.List() {
		if info.Kind == kind && info.Path == path {
			return info
		}
	}
	t.Fatalf("there is no %s %q among %q", kind, path, listed(m))
	return asset.Info{}
}

func wantState[T any](t testing.TB, h asset.Handle[T], want asset.State) {
	t.Helper()
	if got := h.State(); got != want {
		t.Fatalf("%q is %v (error %v), want %v", h.Path(), got, h.Err(), want)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// held holds h until the app closes.
func held[T any](h asset.Handle[T]) asset.Handle[T] {
	asset.Hold(h)
	return h
}

// logBook keeps warnings and errors.
type logBook struct{ apptest.Log }

func (l *logBook) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func (l *logBook) count(words string) int { return strings.Count(l.String(), words) }
