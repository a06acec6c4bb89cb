package asset_test

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/race"
)

type meshHandle = asset.Handle[gfx.Mesh]

// pockets has a handle in every kind of place that counts as a use.
type pockets struct {
	kodiak.Component
	field  meshHandle
	array  [3]meshHandle
	slice  []struct{ inner [2]meshHandle }
	values map[string][]meshHandle
	keys   map[meshHandle]int
}

var hidingPlaces = map[string]func(meshHandle) pockets{
	"field": func(h meshHandle) pockets { return pockets{field: h} },
	"array": func(h meshHandle) pockets { return pockets{array: [3]meshHandle{2: h}} },
	"slice": func(h meshHandle) pockets {
		return pockets{slice: []struct{ inner [2]meshHandle }{1: {[2]meshHandle{1: h}}}}
	},
	"map value": func(h meshHandle) pockets { return pockets{values: map[string][]meshHandle{"": {h}}} },
	"map key":   func(h meshHandle) pockets { return pockets{keys: map[meshHandle]int{h: 1}} },
}

func TestUseKeepsAnAssetAndWhatItNeeds(t *testing.T) {
	for name, hide := range hidingPlaces {
		t.Run(name, func(t *testing.T) {
			g := server(t, sampleFiles())
			o := g.Spawn("user")
			o.SetActive(false)
			kodiak.Add(o, hide(asset.Load[gfx.Mesh](g.assets, "crate.obj")))
			g.step(3 * second)
			wantListed(t, g.assets, "crate.obj", "crate.obj#wood", "wood.png")
			o.Destroy()
			g.step(second)
			wantListed(t, g.assets)
		})
	}
}

func TestUnusedAssetGoesWithinASecondWheneverItWasAskedFor(t *testing.T) {
	g := server(t, sampleFiles())
	for delay := range second {
		asset.Load[gfx.Mesh](g.assets, "a.obj")
		g.step(delay % 7)
		asset.Load[gfx.Mesh](g.assets, "b.obj")
		g.step(second * 9 / 10)
		infoOf(t, g.assets, "mesh", "b.obj")
		g.step(second / 10)
		wantListed(t, g.assets)
	}
}

func TestPausedGameStillFrees(t *testing.T) {
	g := server(t, sampleFiles())
	g.Time().SetScale(0)
	asset.Load[gfx.Mesh](g.assets, "a.obj")
	g.step(second)
	wantListed(t, g.assets)
}

func TestHolds(t *testing.T) {
	g := server(t, sampleFiles())
	model := asset.Load[gfx.Model](g.assets, "crate.obj")
	first, other := asset.Hold(model), asset.Hold(model)
	twin := first
	first.Release()
	first.Release()
	twin.Release()
	asset.Held{}.Release()
	asset.Hold(meshHandle{}).Release()
	g.step(3 * second)
	if info := infoOf(t, g.assets, "model", "crate.obj"); info.Holds != 1 {
		t.Fatalf("%d holds are left, want the other one", info.Holds)
	}
	wantState(t, model, asset.Ready)
	other.Release()
	g.step(1)
	wantListed(t, g.assets)
}

func TestReleaseLeavesWhatIsUsed(t *testing.T) {
	g := server(t, sampleFiles())
	model := asset.Load[gfx.Model](g.assets, "crate.obj")
	hold := asset.Hold(model)
	g.step(1)
	g.show(g.assets.Cube()).Material = model.Get().Nodes[0].Mesh.Get().Parts[0].Material
	g.step(second)
	hold.Release()
	g.step(1)
	wantListed(t, g.assets, "crate.obj#wood", "wood.png")
}

func TestAskingKeeps(t *testing.T) {
	for name, ask := range map[string]func(meshHandle){
		"State": func(h meshHandle) { h.State() }, "Ready": func(h meshHandle) { h.Ready() },
		"Done": func(h meshHandle) { h.Done() }, "Err": func(h meshHandle) { _ = h.Err() },
		"Get": func(h meshHandle) { h.Get() },
	} {
		g := server(t, nil)
		mesh := asset.New(g.assets, triangles(1))
		for range 4 {
			g.step(second * 9 / 10)
			ask(mesh)
		}
		if !mesh.Ready() {
			t.Errorf("%s did not keep the mesh", name)
		}
	}
}

func TestAskedForAgainJustAfterTheLastRelease(t *testing.T) {
	files := gated(sampleFiles())
	g := server(t, files)
	mesh := asset.Load[gfx.Mesh](g.assets, "a.obj")
	hold := asset.Hold(mesh)
	g.step(second)
	hold.Release()
	again := asset.Load[gfx.Mesh](g.assets, "a.obj")
	g.step(1)
	wantListed(t, g.assets, "a.obj")
	if again != mesh || !again.Ready() {
		t.Error("the mesh is not the live one")
	}
	files.wantOpened(t, "a.obj")
}

func TestFreedFileLoadsAgain(t *testing.T) {
	for name, touch := range map[string]func(*game, meshHandle){
		"asked": func(_ *game, h meshHandle) { h.State() },
		"held":  func(_ *game, h meshHandle) { asset.Hold(h) },
		"used":  func(g *game, h meshHandle) { g.show(h) },
	} {
		t.Run(name, func(t *testing.T) {
			g := server(t, sampleFiles())
			mesh := asset.Load[gfx.Mesh](g.assets, "crate.obj")
			g.step(second)
			wantListed(t, g.assets)
			runtime.GC()
			touch(g, mesh)
			g.step(second * 2 / 3)
			state := infoOf(t, g.assets, "mesh", "crate.obj").State
			if state != asset.Ready || asset.Load[gfx.Mesh](g.assets, "crate.obj") != mesh {
				t.Error("the old handle did not come back")
			}
		})
	}
}

func TestZeroHandle(t *testing.T) {
	var h meshHandle
	if !h.IsZero() || h.State() != asset.None || h.Ready() || !h.Done() ||
		h.Err() != nil || h.Get() != nil || h.Path() != "" {
		t.Error("the zero handle refers to something")
	}
	wantError(t, asset.Replace(h, triangles(1)), "asset.New")
}

func TestList(t *testing.T) {
	g := drawing(t, sampleFiles())
	mesh := held(asset.Load[gfx.Mesh](g.assets, "crate.obj"))
	g.show(mesh)
	g.show(mesh)
	kodiak.Add(g.Spawn("bag"), hidingPlaces["map key"](mesh))
	g.step(1)
	const meshBytes, mipPixels = 4*(12+12+8) + 6*4, 16*16 + 8*8 + 4*4 + 2*2 + 1
	for _, want := range []asset.Info{
		{
			Path: "crate.obj", Kind: "mesh", State: asset.Ready, CPUBytes: meshBytes, GPUBytes: meshBytes, Cache: "off",
			Uses: 3, Holds: 1, Users: []string{`kodiak.MeshRenderer on "shown"`, `asset_test.pockets on "bag"`},
		},
		{
			Path: "wood.png", Kind: "texture", State: asset.Ready, CPUBytes: 4 * 16 * 16, GPUBytes: 4 * mipPixels,
			Cache: "off", Uses: 1, Users: []string{"material crate.obj#wood"},
		},
	} {
		if got := infoOf(t, g.assets, want.Kind, want.Path); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	g := server(t, sampleFiles())
	g.SpawnModel(asset.Load[gfx.Model](g.assets, "crate.obj"))
	for _, hide := range hidingPlaces {
		kodiak.Add(g.Spawn("user"), hide(asset.Load[gfx.Mesh](g.assets, "a.obj")))
	}
	allocations := testing.AllocsPerRun(3, func() {
		for range 2 * second {
			g.step(1)
			asset.Load[gfx.Mesh](g.assets, "b.obj").Get()
			g.assets.Cube()
			g.assets.Progress()
		}
	})
	if allocations != 0 {
		t.Errorf("two seconds of frames allocate %v times", allocations)
	}
}
