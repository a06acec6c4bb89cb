package asset_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
)

func unlit(texture asset.Handle[gfx.Texture]) gfx.Material {
	return gfx.Material{Unlit: true, ColorMap: gfx.Map{Texture: texture}}
}

func (g *game) picture() *image.NRGBA {
	g.t.Helper()
	picture, err := g.Screenshot()
	if err != nil {
		g.t.Fatal(err)
	}
	return picture
}

// like allows for lighting and tone mapping.
func like(got, want color.NRGBA) bool {
	channel := func(got, want uint8) bool { return want == 255 && got > 100 || want == 0 && got < 70 }
	return channel(got.R, want.R) && channel(got.G, want.G) && channel(got.B, want.B)
}

func (g *game) wantCenter(want color.NRGBA) {
	g.t.Helper()
	picture := g.picture()
	if got := picture.NRGBAAt(picture.Rect.Dx()/2, picture.Rect.Dy()/2); !like(got, want) {
		g.t.Fatalf("the middle of the picture is %v, want %v", got, want)
	}
}

func (g *game) wantPlaceholder() {
	g.t.Helper()
	picture, loud := g.picture(), 0
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if like(picture.NRGBAAt(x, y), magenta) {
				loud++
			}
		}
	}
	if loud < 100 {
		g.t.Errorf("only %d pixels are magenta", loud)
	}
}

func TestModelIsDrawnWithItsTexture(t *testing.T) {
	g := drawing(t, sampleFiles())
	g.SpawnModel(asset.Load[gfx.Model](g.assets, "crate.obj"))
	g.step(1)
	g.wantCenter(red)
}

func TestFailedAssetsAreLoud(t *testing.T) {
	files := sampleFiles()
	files["wood.png"].Data = files["wood.png"].Data[:40]
	g := drawing(t, files)
	lostMesh := asset.Load[gfx.Mesh](g.assets, "lost.obj")
	for name, fill := range map[string]func(o kodiak.Object){
		"mesh": func(o kodiak.Object) { kodiak.Add(o, kodiak.MeshRenderer{Mesh: lostMesh}) },
		"mesh with a good material": func(o kodiak.Object) {
			kodiak.Add(o, kodiak.MeshRenderer{Mesh: lostMesh, Material: asset.New(g.assets, gfx.Material{})})
		},
		"material": func(o kodiak.Object) {
			kodiak.Add(o, kodiak.MeshRenderer{Mesh: g.assets.Cube(), Material: asset.Load[gfx.Material](g.assets, "a.obj#x")})
		},
		"texture": func(o kodiak.Object) {
			material := asset.New(g.assets, unlit(asset.Load[gfx.Texture](g.assets, "wood.png")))
			kodiak.Add(o, kodiak.MeshRenderer{Mesh: g.assets.Cube(), Material: material})
		},
		"model": func(o kodiak.Object) {
			kodiak.Add(o, kodiak.ModelInstance{Model: asset.Load[gfx.Model](g.assets, "lost.glb")})
		},
	} {
		t.Run(name, func(inner *testing.T) {
			g.t = inner
			o := g.Spawn(name)
			defer o.Destroy()
			fill(o)
			g.step(1)
			g.wantPlaceholder()
		})
	}
}

func TestFreedMadeAssetIsAPlaceholderUntilReplaced(t *testing.T) {
	g := drawing(t, nil)
	mesh := asset.New(g.assets, triangles(1))
	asset.Hold(mesh).Release()
	g.step(1)
	wantState(t, mesh, asset.Freed)
	g.show(mesh).Material = asset.New(g.assets, unlit(asset.New(g.assets, flatTexture(1, green))))
	g.step(4)
	g.wantPlaceholder()
	if wantState(t, mesh, asset.Freed); g.log.count("asset.Hold") != 1 || mesh.Get() != nil || g.assets.Err() != nil {
		t.Errorf("want one warning that names Hold, and no error; the log has %q", g.log)
	}
	mustReplace(t, mesh, triangles(1))
	g.step(1)
	g.wantCenter(green)
}

func TestMeshFreedWhileAQueuedFrameNamesIt(t *testing.T) {
	g := drawing(t, nil)
	for i := range 6 {
		want := []color.NRGBA{red, green}[i%2]
		texture := asset.New(g.assets, flatTexture(1, want))
		r := g.show(asset.New(g.assets, triangles(1)))
		r.Material = asset.New(g.assets, unlit(texture))
		asset.Hold(texture).Release()
		asset.Hold(r.Material).Release()
		asset.Hold(r.Mesh).Release()
		doomed := g.Spawn("doomed") // its OnDestroy runs once the frame has been handed over
		kodiak.Add(doomed, lastAct{do: r.Object().Destroy})
		doomed.Destroy()
		g.step(1)
		wantListed(t, g.assets)
		g.wantCenter(want)
	}
}

type lastAct struct {
	kodiak.Component
	do func()
}

func (a *lastAct) OnDestroy() { a.do() }

func TestReplacementsShowInTheirOwnFrame(t *testing.T) {
	g := drawing(t, nil)
	texture, mesh := asset.New(g.assets, flatTexture(1, red)), asset.New(g.assets, gfx.Mesh{})
	g.show(mesh).Material = asset.New(g.assets, unlit(texture))
	for i, count := range []int{3, 1, 0, 2} {
		want := []color.NRGBA{red, green}[i%2]
		mustReplace(t, mesh, triangles(count))
		mustReplace(t, texture, flatTexture(i+1, want))
		if g.step(1); count > 0 {
			g.wantCenter(want)
		}
		if g.picture(); g.Stats().Triangles != count {
			t.Errorf("drew %d triangles, want %d", g.Stats().Triangles, count)
		}
	}
	if g.step(2); g.log.String() != "" {
		t.Error(g.log)
	}
}

func TestOldDataIsDrawnUntilTheNewIsWhole(t *testing.T) {
	g := start(t, kodiak.Config{Headless: true, RealTime: true, MaxFPS: 1000, UploadBudget: 10 * triangleBytes})
	mesh := asset.New(g.assets, triangles(1))
	g.show(mesh)
	g.step(1)
	mustReplace(t, mesh, triangles(25))
	for _, want := range []int{1, 1, 25} {
		g.step(1)
		if g.picture(); g.Stats().Triangles != want {
			t.Fatalf("drew %d triangles, want %d", g.Stats().Triangles, want)
		}
	}
}
