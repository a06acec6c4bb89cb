package scene

import (
	"context"
	"errors"
	"io/fs"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"
	"weak"

	"go.uber.org/goleak"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/scenecodec"
	"github.com/kodiak3d/kodiak/internal/store"
)

// Solid stands for a collider, whose data is built while its scene loads.
type Solid struct {
	kodiak.Component
	Fail   bool
	height float32 `kodiak:"-"`
}

// whilePreparing holds, by the name of an object, what to call while its Solid is prepared.
var whilePreparing sync.Map

func init() {
	kodiak.Register[Solid]("Solid")
	store.SetPreparer(reflect.TypeFor[Solid](), func(ctx context.Context, pool *store.Pool) (err error) {
		pool.EachUsed(func(component unsafe.Pointer, _ store.Ref) {
			s := (*Solid)(component)
			if hold, ok := whilePreparing.Load(s.Object().Name()); ok {
				hold.(func(context.Context))(ctx)
			}
			if ctx.Err() != nil {
				return
			}
			mesh := kodiak.Get[kodiak.MeshRenderer](s.Object()).Mesh.Get()
			if mesh == nil {
				return
			}
			if s.height = s.Transform().ToWorld(mesh.Bounds().Max).Y; s.Fail {
				err = errors.New("it is too thin")
			}
		})
		return err
	})
}

func quarry(name string) string {
	return `{"kscene": 1, "objects": [
		{"name": "hill", "position": [0, 5, 0], "components": [{"$class": "Witness"}]},
		{"name": "` + name + `", "parent": "hill", "components": [{"$class": "Solid"},
			{"$class": "MeshRenderer", "Mesh": {"$asset": "models/rock.obj"}, "Material": {"$embedded": "moss"}}]}],
		"assets": [{"$id": "moss", "$kind": "material"}]}`
}

func TestFeaturesPrepareBeforeReady(t *testing.T) {
	a := appWith(t)
	opened(t, loaded(t, a.W, quarry("rock")))
	if got := kodiak.First[Solid](a.W).height; got != 6 {
		t.Errorf("the rock's top is at %v", got)
	}
	failing := strings.Replace(quarry("rock"), `"Solid"`, `"Solid", "Fail": true`, 1)
	mustSay(t, LoadBytes(t.Context(), a.W, "thin", []byte(failing)).Wait(), "thin: it is too thin")
}

// gate holds a load at one point.
type gate struct {
	reached chan struct{}
	once    sync.Once
	open    context.Context
}

func (g *gate) hold(ctx context.Context) {
	g.once.Do(func() { close(g.reached) })
	select {
	case <-ctx.Done():
	case <-g.open.Done():
	}
}

// gatedFiles holds whoever opens one of its files.
type gatedFiles struct {
	fs.FS
	file string
	gate *gate
}

func (f gatedFiles) Open(name string) (fs.File, error) {
	if name == f.file {
		f.gate.hold(context.Background())
	}
	return f.FS.Open(name)
}

var stops = []string{"file", "read", "initialize", "communicate", "assets", "prepare", "ready"}

// heldAt returns a running game with a scene that has come as far as one of the stops, and a way to let it go on.
func heldAt(ctx context.Context, t *testing.T, stop string) (*apptest.App, *Scene, func()) {
	open, release := context.WithCancel(t.Context())
	g := &gate{reached: make(chan struct{}), open: open}
	file := map[string]string{"file": "level.kscene.json", "assets": "models/rock.obj"}[stop]
	a := apptest.New(t, kodiak.Config{
		NoGraphics: true, RealTime: true, MaxFPS: 2000, NoHotReload: true, NoMeshCache: true,
		Assets: gatedFiles{filesOf("level.kscene.json", quarry(t.Name())), file, g},
	})
	loadsOf(a.W).observe = func(ctx context.Context, step scenecodec.Step) {
		if stops[1+step] == stop {
			g.hold(ctx)
		}
	}
	if stop == "prepare" {
		whilePreparing.Store(t.Name(), g.hold)
		t.Cleanup(func() { whilePreparing.Delete(t.Name()) })
	}
	s := Load(ctx, a.W, "level.kscene.json")
	until(t, a, func() bool {
		select {
		case <-g.reached:
			return true
		default:
			return s.Done()
		}
	})
	if s.Ready() != (stop == "ready") || s.Err() != nil {
		t.Fatalf("ready is %v, with %v", s.Ready(), s.Err())
	}
	return a, s, release
}

func until(t *testing.T, a *apptest.App, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); a.Frames(1) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func fileAssets(a *apptest.App) (list []asset.Info) {
	for _, info := range a.W.Assets().List() {
		if !strings.HasPrefix(info.Path, "builtin:") {
			list = append(list, info)
		}
	}
	return list
}

func TestGivingUpAtAnyStageLeavesNothing(t *testing.T) {
	for how, want := range map[string]error{"discard": ErrDiscarded, "cancel": context.Canceled, "close": kodiak.ErrClosed} {
		for _, stop := range stops {
			if how == "cancel" && stop == "ready" {
				continue
			}
			t.Run(how+" "+stop, func(t *testing.T) {
				before := goleak.IgnoreCurrent()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				a, s, release := heldAt(ctx, t, stop)
				defer release()
				notes := diaryOf(a.W)
				var stage weak.Pointer[store.Stage]
				if s.built != nil {
					stage = weak.Make(s.built.Stage)
				}
				switch how {
				case "discard":
					s.Discard()
					s.Discard()
				case "cancel":
					cancel()
				default:
					release() // a file system can't be interrupted
					_ = a.Close()
				}
				if how != "close" {
					a.Frames(1)
					if n, left := count(a.W.Objects()), fileAssets(a); n > 0 || len(left) > 0 {
						t.Errorf("%d objects are left, and %v", n, left)
					}
				}
				if _, err := s.Open(); !errors.Is(err, want) || !errors.Is(s.Err(), want) || !s.Done() || notes.take() != "" {
					t.Errorf("the error is %v", err)
				}
				if stop == "file" || stop == "assets" {
					release()
				}
				// The app's own loader waits for mail for as long as the app is open.
				goleak.VerifyNone(t, before, goleak.IgnoreAnyFunction("github.com/kodiak3d/kodiak/internal/assets.(*loader).serve"))
				if how != "close" {
					a.Frames(1)
				}
				runtime.GC()
				if stage.Value() != nil {
					t.Error("its memory is still held")
				}
				runtime.KeepAlive(s)
			})
		}
	}
}

func TestTheGameRunsOnAndProgressRises(t *testing.T) {
	for _, stop := range stops[:len(stops)-1] {
		t.Run(stop, func(t *testing.T) {
			a, s, release := heldAt(t.Context(), t, stop)
			a.Frames(3)
			if _, err := s.Open(); !errors.Is(err, ErrNotReady) || count(a.W.Objects()) > 0 || s.Progress() >= 1 {
				t.Fatalf("at %v, Open gives %v", s.Progress(), err)
			}
			apptest.Panics(t, func() { Instantiate(s, kodiak.Object{}) }, "level.kscene.json", "not Ready")
			last := s.Progress()
			release()
			time.Sleep(5 * time.Millisecond)
			if s.Done() || s.Progress() != last {
				t.Error("it moved on between frames")
			}
			until(t, a, func() bool {
				if s.Progress() < last {
					t.Errorf("progress fell from %v to %v", last, s.Progress())
				}
				last = s.Progress()
				return s.Done()
			})
			opened(t, s)
			if _, err := s.Open(); last != 1 || !kodiak.First[kodiak.MeshRenderer](a.W).Mesh.Ready() || !errors.Is(err, ErrOpened) {
				t.Errorf("it ended at %v, and a second Open gives %v", last, err)
			}
		})
	}
}

func TestOneFrameLoadsASceneWithoutRealTime(t *testing.T) {
	a := appWith(t, "level.kscene.json", quarry("rock"))
	ctx, cancel := context.WithCancel(t.Context())
	s := Load(ctx, a.W, "level.kscene.json")
	a.Frames(1)
	cancel() // too late to matter
	a.Frames(120)
	if !s.Ready() || len(fileAssets(a)) != 2 {
		t.Errorf("ready is %v, with %v and %v", s.Ready(), s.Err(), fileAssets(a))
	}
}

func TestMissingFilesAreNamed(t *testing.T) {
	a := appWith(t, "level.kscene.json", strings.NewReplacer("rock.obj", "gone.obj", "Solid", "Guard").Replace(quarry("rock")))
	for path, says := range map[string]string{"gone.kscene": "gone.kscene: file does not exist", "../up.kscene": "LoadFile", "gone.glb": "gone.glb"} {
		_, err := Open(t.Context(), a.W, path)
		mustSay(t, err, says)
	}
	if err := LoadFile(t.Context(), a.W, t.TempDir()+"/slot1.kscene").Wait(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a saved game that is not there gives %v", err)
	}
	if _, err := Open(t.Context(), a.W, "level.kscene.json"); err != nil || !strings.Contains(a.Log.String(), "models/gone.obj") {
		t.Errorf("a missing asset gives %v and logs %s", err, a.Log)
	}
}
