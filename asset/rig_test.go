package asset_test

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/meshcache"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
	"github.com/kodiak3d/kodiak/internal/store"
)

// rig is a manager with one worker and a fake GPU, whose frames don't wait for loads. It runs in a synctest bubble,
// so each frame finds the worker idle or at a gate.
type rig struct {
	*asset.Manager
	inner *assets.Manager
	files *gatedFS
	log   *logBook

	uploads []scenequeue.Upload // of the last frame
	onGPU   map[scenequeue.ID]scenequeue.Upload
	t       *testing.T
}

// withRig runs a test. A budget of 0 is ample.
func withRig(t *testing.T, files fs.FS, budget int64, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, files: gated(files), log: &logBook{}, onGPU: map[scenequeue.ID]scenequeue.Upload{}}
		r.inner = assets.New(assets.Options{
			Files: r.files, GPU: r, World: store.NewWorld(r), UploadBudget: cmp.Or(budget, 1<<30), Workers: 1,
			Cache: meshcache.Options{Off: true}, Log: r.log.logger(),
		})
		r.Manager = (*asset.Manager)(r.inner)
		defer func() {
			r.files.openAll()
			if r.inner.Close(); len(r.onGPU) > 0 {
				t.Errorf("%d resources are left on the GPU", len(r.onGPU))
			}
		}()
		test(t, r)
	})
}

func (r *rig) Frame() uint64 { return 0 }

func (r *rig) Upload(u scenequeue.Upload) {
	if u.Material != nil {
		for _, id := range u.Material.Textures {
			if id != 0 && r.onGPU[id].Texture == nil {
				r.t.Errorf("a material names %d, which is no texture", id)
			}
		}
	}
	r.uploads, r.onGPU[u.ID] = append(r.uploads, u), u
}

func (r *rig) Free(id scenequeue.ID) {
	if r.onGPU[id].ID == 0 {
		r.t.Errorf("%d is freed, but is not on the GPU", id)
	}
	delete(r.onGPU, id)
}

func (r *rig) step(frames int) {
	for range frames {
		synctest.Wait()
		r.uploads = nil
		r.inner.Land()
		r.inner.EndFrame(1.0 / second)
	}
	synctest.Wait()
}

// framesUntil steps until done, and returns how many frames that took.
func (r *rig) framesUntil(done func() bool) (frames int) {
	r.t.Helper()
	for ; !done(); frames++ {
		if r.step(1); frames > 1000 {
			r.t.Fatal("it never happened")
		}
	}
	return frames
}

// gatedFS notes what is opened, and holds up the opening of chosen files.
type gatedFS struct {
	files fs.FS

	mu     sync.Mutex
	gates  map[string]chan struct{}
	opened []string
}

func gated(files fs.FS) *gatedFS { return &gatedFS{files: files, gates: map[string]chan struct{}{}} }

func (g *gatedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(g.files, name) }

func (g *gatedFS) Open(name string) (fs.File, error) {
	g.mu.Lock()
	g.opened = append(g.opened, name)
	gate := g.gates[name]
	g.mu.Unlock()
	if gate != nil {
		<-gate
	}
	return g.files.Open(name)
}

func (g *gatedFS) shut(name string) (open func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	gate := make(chan struct{})
	g.gates[name] = gate
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.gates, name)
		close(gate)
	}
}

func (g *gatedFS) openAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, gate := range g.gates {
		close(gate)
	}
	clear(g.gates)
}

func (g *gatedFS) history() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.opened)
}

func (g *gatedFS) wantOpened(t testing.TB, want ...string) {
	t.Helper()
	if got := g.history(); !slices.Equal(got, want) {
		t.Fatalf("opened %q, want %q", got, want)
	}
}
