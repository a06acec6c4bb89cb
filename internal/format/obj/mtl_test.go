package obj

import (
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/opt"
)

const usesLibrary = "mtllib lib/m.mtl\n" + three + "usemtl m\nf 1 2 3\n"

func TestMaterials(t *testing.T) {
	type (
		m    = gfx.Material
		maps = [8]string
	)
	const opacity, roughness, metal = 5, 6, 7
	const wood, old = "lib/wood.png", "lib/Maps/Old  Oak #2.PNG"
	color := func(r, g, b, a float32) opt.Value[geom.Color] { return opt.Of(geom.Color{R: r, G: g, B: b, A: a}) }
	of := opt.Of[float32]
	for _, c := range []struct {
		lines   string
		want    m
		maps    maps
		warning string
	}{
		{lines: "Kd 0.25 0.5 1 # blue\nKe 4 2 0", want: m{Color: color(0.25, 0.5, 1, 1), Emissive: geom.RGB(4, 2, 0)}},
		{lines: "Kd 0.5", want: m{Color: color(0.5, 0.5, 0.5, 1)}},
		{lines: "Kd 255 0 0", want: m{Color: color(1, 0, 0, 1)}},
		{lines: "Kd 0 0 0", want: m{Color: color(0, 0, 0, 1)}},
		{lines: "Kd 1 0", warning: `lib/m.mtl:2: skipped "kd": a colour needs`},
		{lines: "Kd spectral a.rfl", warning: `"spectral" is not a number`},
		{lines: "Ns nan", warning: "not a finite number"},

		{lines: "Ns 250", want: m{Roughness: of(0.5)}},
		{lines: "Ns 250\nKs 0 0 0", want: m{Roughness: of(1)}},
		{lines: "Pr 0\nPm 1\nNs 250", want: m{Roughness: of(0), Metallic: 1}},
		{lines: "Pr 0.5\nmap_Pr wood.png", want: m{Roughness: of(1)}, maps: maps{roughness: wood}},
		{lines: "map_Pr wood.png\nmap_Pm wood.png", want: m{Roughness: of(1), Metallic: 1},
			maps: maps{roughness: wood, metal: wood}},
		{lines: "Pm 0.5\nmap_Pm gone.png", want: m{Metallic: 0.5}, warning: "does not exist"},

		{lines: "d 0.25\nTr 0.5", want: m{Color: color(1, 1, 1, 0.25), Alpha: gfx.AlphaBlend}},
		{lines: "Tr 0.25", want: m{Color: color(1, 1, 1, 0.75), Alpha: gfx.AlphaBlend}},
		{lines: "d -halo 0", want: m{Color: color(1, 1, 1, 0), Alpha: gfx.AlphaBlend}},
		{lines: "d 1\nTr 1"},
		{lines: "Tr 0  illum 2"},
		{lines: "Tr 1", warning: "read as opaque"},
		{lines: "d 0\nmap_Kd wood.png\nmap_d wood.png", want: m{Alpha: gfx.AlphaMask}, maps: maps{wood}},
		{lines: "map_Kd wood.png\nmap_d ./WOOD.png", want: m{Alpha: gfx.AlphaMask}, maps: maps{wood}},
		{lines: "map_d wood.png -clamp on", maps: maps{opacity: wood},
			want: m{Alpha: gfx.AlphaMask, ColorMap: gfx.Map{WrapU: gfx.Clamp, WrapV: gfx.Clamp}}},

		{lines: "Kd 0 0 0\nmap_Kd wood.png", maps: maps{wood}},
		{lines: "Kd 0.5880 0.5880 0.5880\nmap_Kd wood.png # oak", maps: maps{wood}},
		{lines: "Kd 1 0 0\nmap_Kd wood.png", want: m{Color: color(1, 0, 0, 1)}, maps: maps{wood}},
		{lines: "Kd 0 0 0\nmap_Kd gone.png", warning: `lib/m.mtl:3: texture "gone.png": file does not exist`},
		{lines: "map_Kd ../../x.png", warning: "outside the asset root"},
		{lines: "map_Kd", warning: "names no file"},
		{lines: `map_Kd maps\old  oak #2.png`, maps: maps{old}},
		{lines: `map_Kd -blendu off "C:\\Users\\a\\Maps\\Old  Oak #2.PNG" -mm 0 1`, maps: maps{old}},
		{lines: "Ke 0 0 0\nmap_Ke wood.png", want: m{Emissive: geom.White()}, maps: maps{4: wood}},

		{lines: "map_Bump -bm 0.5 wood.png", want: m{NormalScale: of(0.5)}, maps: maps{2: wood}},
		{lines: "bump wood.png -bm 2", want: m{NormalScale: of(2)}, maps: maps{2: wood}},
		{lines: "norm wood.png\nbump gone.png -bm 2", maps: maps{2: wood}},
		{lines: "map_Kd -s 2 4 1 -o 0.5 0.25 wood.png -clamp on", maps: maps{wood}, want: m{ColorMap: gfx.Map{
			// V is 0 at the bottom in the file, where it becomes 0.25; flipped, 1 must become 0.75.
			Scale: opt.Of(geom.V2(2, 4)), Offset: geom.V2(0.5, -3.25), WrapU: gfx.Clamp, WrapV: gfx.Clamp,
		}}},
	} {
		t.Run(c.lines, func(t *testing.T) {
			file := mustRead(t, usesLibrary, "lib/m.mtl", "newmtl m\n"+c.lines, wood, "x", old, "x")
			var paths maps
			got, none := file.Materials[0], model.None
			for i, image := range append(got.MapImage[:],
				got.OpacityImage.Or(none), got.RoughnessImage.Or(none), got.MetalImage.Or(none)) {
				if image != model.None {
					paths[i] = file.Images[image].Path
				}
			}
			if c.want.Name = "m"; file.Materials[0].Material != c.want || paths != c.maps {
				t.Errorf("got %+v with %q\nwant %+v with %q", file.Materials[0].Material, paths, c.want, c.maps)
			}
			wantWarnings(t, file, slices.DeleteFunc([]string{c.warning}, func(s string) bool { return s == "" })...)
		})
	}
}

func TestFindingMaterials(t *testing.T) {
	others := []string{
		"a.mtl", "newmtl Material #24\nPm 0.1\nnewmtl Material #25\nPm 0.2\nnewmtl both\nPm 0.3\nmap_Kd gone.png",
		"b c.mtl", "newmtl Old Oak # a note\nPm 0.4\nnewmtl Material #24\nPm 0.9",
		"m.mtl", "newmtl own\nPm 0.5",
		"bare", "newmtl bare\nPm 0.6",
		"lfs.mtl", "version https://git-lfs.github.com/spec/v1\n",
	}
	for _, c := range []struct {
		libraries, material string
		metallic            float32
		warnings            []string
	}{
		{"a.mtl b c.mtl", "Material #24", 0.1, nil},
		{"A.MTL # note", "Material #25 # note", 0.2, nil},
		{"a.mtl", "Material #26", 0, []string{`m.obj:5: no library defines the material "Material #26"`}},
		{`a.mtl "b c.mtl"`, "old_oak", 0.4, nil},
		{`.\b\ c.mtl`, "Old Oak", 0.4, nil},
		{"bare a.mtl", "bare", 0.6, nil},
		{"renamed.mtl", "own", 0.5, []string{`m.obj:1: material library "renamed.mtl": file does not exist`}},
		{"gone.mtl", "x", 0, []string{`m.obj:1: material library "gone.mtl"`}},
		{"lfs.mtl", "x", 0, []string{"lfs.mtl: the file is a Git LFS pointer"}},
	} {
		t.Run(c.libraries, func(t *testing.T) {
			file := mustRead(t, "mtllib "+c.libraries+"\n"+three+"usemtl "+c.material+"\nf 1 2 3\n", others...)
			if len(file.Materials) != 1 || file.Materials[0].Material.Metallic != c.metallic {
				t.Errorf("got %+v, want one with Metallic %v", file.Materials, c.metallic)
			}
			wantWarnings(t, file, c.warnings...)
		})
	}
}

func TestImagesAreShared(t *testing.T) {
	file := mustRead(t, usesLibrary+"usemtl n\nf 3 2 1\n",
		"lib/m.mtl", "newmtl m\nmap_Kd a.png\nnewmtl n\nmap_Kd ./A.png\n", "lib/a.png", "x")
	if len(file.Images) != 1 || file.Materials[1].MapImage[0] != 0 {
		t.Errorf("got %+v and %+v", file.Images, file.Materials)
	}
}
