package scene

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/format/kscene"
	"github.com/kodiak3d/kodiak/internal/race"
	"github.com/kodiak3d/kodiak/opt"
)

func appIn(t *testing.T, root string) *apptest.App {
	return apptest.New(t, kodiak.Config{NoGraphics: true, NoMeshCache: true, NoHotReload: true, Assets: os.DirFS(root)})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAssetsAreFoundFromWhereverTheSceneIs(t *testing.T) {
	dir := t.TempDir()
	root, slot := filepath.Join(dir, "game"), filepath.Join(dir, "slot1.kscene")
	must(t, os.CopyFS(root, filesOf("levels/notes.txt", "")))
	inside := filepath.Join(root, "levels", "one.kscene.json")
	a := appIn(t, root)
	kodiak.Add(a.W.Spawn("rock"), kodiak.MeshRenderer{Mesh: asset.Load[gfx.Mesh](a.W.Assets(), "models/rock.obj")})
	must(t, Save(inside, a.W.Roots()))
	must(t, Save(slot, a.W.Roots()))
	if text := read(t, inside); !bytes.Contains(text, []byte(`"../models/rock.obj"`)) {
		t.Errorf("the path is not relative:\n%s", text)
	}
	must(t, os.WriteFile(filepath.Join(dir, "taken.json"), read(t, inside), 0o644))
	must(t, os.WriteFile(filepath.Join(root, "levels", "rooted.kscene"), read(t, slot), 0o644))

	wider, ctx := appIn(t, dir), t.Context()
	for i, c := range []struct {
		scene *Scene
		want  string
	}{
		{Load(ctx, a.W, `levels\one.kscene.json`), "models/rock.obj"},
		{LoadFile(ctx, a.W, inside), "models/rock.obj"},
		{LoadFile(ctx, a.W, slot), "models/rock.obj"},
		{LoadFile(ctx, a.W, filepath.Join(dir, "taken.json")), "models/rock.obj"},
		{LoadBytes(ctx, a.W, "levels/one", read(t, inside)), "models/rock.obj"},
		{LoadBytes(ctx, a.W, "", read(t, slot)), "models/rock.obj"},
		{Load(ctx, wider.W, "game/levels/one.kscene.json"), "game/models/rock.obj"},
		{Load(ctx, wider.W, "game/levels/rooted.kscene"), "game/models/rock.obj"},
	} {
		if mesh := kodiak.Get[kodiak.MeshRenderer](opened(t, c.scene).Find("rock")).Mesh; mesh.Path() != c.want || !mesh.Ready() {
			t.Errorf("load %d finds %s, which is %v", i, mesh.Path(), mesh.State())
		}
	}
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	a, dir := appWith(t), t.TempDir()
	file := filepath.Join(dir, "slot1.kscene")
	sample(a.W)
	must(t, Save(file, a.W.Roots()))
	old := read(t, file)
	kodiak.Add(a.W.Spawn("last"), Unregistered{})
	mustSay(t, Save(file, a.W.Roots()), "slot1.kscene", "not registered")
	if entries, _ := os.ReadDir(dir); !bytes.Equal(read(t, file), old) || len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestAHugeBadFileIsRefusedBeforeItTakesMemory(t *testing.T) {
	if race.Enabled {
		t.Skip("it reads 50 MB of JSON")
	}
	a, zeros := appWith(t), filepath.Join(t.TempDir(), "zeros.kscene")
	must(t, os.WriteFile(zeros, nil, 0o644))
	must(t, os.Truncate(zeros, 256<<20))
	crowd := []byte(objects(strings.Repeat("{},", kscene.MaxRecords) + "\n{}"))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustSay(t, LoadFile(t.Context(), a.W, zeros).Wait(), "zeros.kscene: it is no scene in either form")
	mustSay(t, LoadBytes(t.Context(), a.W, "crowd", crowd).Wait(), "crowd:3:1: a scene may have 16777216 objects")
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20 {
		t.Errorf("refusing them took %d bytes", taken)
	}
}

func TestReplacedAndEmbeddedFilesNeedNoFile(t *testing.T) {
	for _, replace := range []bool{false, true} {
		a, b := appWith(t), appIn(t, t.TempDir())
		mesh := asset.Load[gfx.Mesh](a.W.Assets(), "models/rock.obj")
		kodiak.Add(a.W.Spawn("rock"), kodiak.MeshRenderer{Mesh: mesh})
		mustSay(t, Write(&bytes.Buffer{}, a.W.Roots(), EmbedFiles), "has not been loaded")
		a.Frames(1)
		options := []Option{EmbedFiles}
		if replace {
			must(t, asset.Replace(mesh, gfx.Mesh{Positions: []geom.Vec3{{}, {X: 9}, {Y: 9}}}))
			options = nil
		}
		opened(t, loaded(t, b.W, saved(t, a.W.Roots(), options...)))
		if got := kodiak.First[kodiak.MeshRenderer](b.W).Mesh.Get(); got == nil || !slices.Equal(got.Positions, mesh.Get().Positions) {
			t.Errorf("the mesh is %v", got)
		}
	}
}

func TestALoadedWorldDrawsTheSamePicture(t *testing.T) {
	a, b := apptest.Headless(t), apptest.Headless(t)
	red := asset.New(a.W.Assets(), gfx.Material{Color: opt.Of(geom.RGB(1, 0, 0))})
	arm := a.W.Spawn("arm")
	arm.Transform().RotateZ(0.5)
	cube := arm.Spawn("cube")
	cube.Transform().SetLocalPosition(geom.V3(1, 0, 0))
	kodiak.Add(cube, kodiak.MeshRenderer{Mesh: a.W.Assets().Cube(), Material: red})
	opened(t, loaded(t, b.W, saved(t, a.W.Roots())))
	for range 2 {
		if got := b.Picture(); !bytes.Equal(got.Pix, a.Picture().Pix) || apptest.Extent(got, "r").Empty() {
			t.Error("the pictures differ, or show no cube")
		}
		arm.Transform().RotateZ(2)
		b.W.Find("arm").Transform().RotateZ(2)
	}
}

const cart = `{"asset": {"version": "2.0"}, "nodes": [{"name": "body"}, {"name": "wheel"}]}`

func names(o kodiak.Object) string {
	var list []string
	for below := range o.Descendants() {
		list = append(list, below.Name())
	}
	return strings.Join(list, " ")
}

func TestASavedModelInstanceResumes(t *testing.T) {
	a := appWith(t, "models/cart.gltf", cart)
	level, err := Open(t.Context(), a.W, "models/cart.gltf")
	must(t, err)
	level.Find("cart/wheel").Transform().SetLocalPosition(geom.V3(0, 3, 0))
	level.Find("cart/wheel").Spawn("mud")
	data := saved(t, a.W.Roots())

	b := appWith(t, "models/cart.gltf", cart)
	s := loaded(t, b.W, data)
	tops := []kodiak.Object{Instantiate(s, kodiak.Object{}), opened(t, s).Find("cart")}
	b.Frames(2)
	for _, top := range tops {
		if !bytes.Equal(saved(t, only(top)), data) || !kodiak.Get[kodiak.ModelInstance](top).Built() {
			t.Errorf("it has become %s", saved(t, only(top), JSON))
		}
	}
	model := kodiak.First[kodiak.ModelInstance](b.W).Model
	changed := *model.Get()
	changed.Nodes = slices.Clone(changed.Nodes)
	changed.Nodes[0].Name = "hull"
	must(t, asset.Replace(model, changed))
	b.Frames(1)
	for _, top := range tops {
		if got := names(top); got != "wheel mud hull" {
			t.Errorf("after a reload it has %s", got)
		}
	}

	c := appWith(t, "models/cart.gltf", strings.Replace(cart, "]", `, {"name": "roof"}]`, 1))
	if got := names(opened(t, loaded(t, c.W, data)).Find("cart")); got != "body wheel mud roof" {
		t.Errorf("with a model that has changed since, it has %s", got)
	}
}
