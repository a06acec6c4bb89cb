package asset_test

import (
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
)

func greyPNG(v uint8) string { return flatPNG(color.NRGBA{v, v, v, 255}) }

func TestMapsAreMadeFromSeveralPictures(t *testing.T) {
	// Twice as wide as the others, with its right half white.
	halves := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range halves.Pix {
		halves.Pix[i] = uint8(i % 32 / 16 * 255)
	}
	var mask strings.Builder
	if err := png.Encode(&mask, halves); err != nil {
		t.Fatal(err)
	}
	type pixel = [4]uint8
	for lines, want := range map[string]struct {
		path        string
		first, last pixel
	}{
		"map_Kd wood.png\nmap_d mask.png":   {"wood.png#alpha=mask.png", pixel{255, 0, 0, 0}, pixel{255, 0, 0, 255}},
		"map_Kd wood.png\nmap_d veil.png":   {"wood.png#alpha=veil.png", pixel{255, 0, 0, 70}, pixel{255, 0, 0, 70}},
		"map_Kd wood.png\nmap_d broken.png": {"wood.png#alpha=broken.png", pixel{255, 0, 0, 255}, pixel{255, 0, 0, 255}},
		"map_d mask.png":                    {"mask.png#alpha", pixel{255, 255, 255, 0}, pixel{255, 255, 255, 255}},
		"map_Pr mask.png\nmap_Pm 50.png":    {"mask.png#metal=50.png", pixel{0, 0, 50, 255}, pixel{255, 255, 50, 255}},
		"map_Pr 50.png\nPm 1":               {"50.png#rough", pixel{255, 50, 255, 255}, pixel{255, 50, 255, 255}},
		"map_Pm 50.png":                     {"50.png#metal", pixel{255, 255, 50, 255}, pixel{255, 255, 50, 255}},
		"map_Pr 50.png\nmap_Pm 50.png":      {"50.png#linear", pixel{50, 50, 50, 255}, pixel{50, 50, 50, 255}},
	} {
		t.Run(lines, func(t *testing.T) {
			g := server(t, filesOf("crate.obj", crateOBJ, "crate.mtl", "newmtl wood\n"+lines, "wood.png", flatPNG(red),
				"mask.png", mask.String(), "veil.png", flatPNG(color.NRGBA{A: 70}), "50.png", greyPNG(50), "broken.png", "?"))
			mesh := asset.Load[gfx.Mesh](g.assets, "crate.obj")
			g.step(1)
			wood, numbers := mesh.Get().Parts[0].Material.Get(), strings.HasPrefix(lines, "map_P")
			texture := wood.ColorMap.Texture
			if numbers {
				texture = wood.MetalRoughMap.Texture
			}
			if texture.Path() != want.path || texture != asset.Load[gfx.Texture](g.assets, want.path) {
				t.Fatalf("the texture is %q, want the one called %q", texture.Path(), want.path)
			}
			got := texture.Get()
			first, last := pixel(got.Pix), pixel(got.Pix[len(got.Pix)-4:])
			if first != want.first || last != want.last || got.Linear != numbers {
				t.Errorf("got %v to %v, with Linear %v", first, last, got.Linear)
			}
			if (g.log.count("used without it") > 0) != strings.Contains(lines, "broken") {
				t.Errorf("the log has %q", g.log)
			}
		})
	}
}

func TestReloadOfAMask(t *testing.T) {
	g, dir := watching(t)
	dir.write("mask.png", greyPNG(10))
	texture := held(asset.Load[gfx.Texture](g.assets, "wood.png#alpha=mask.png"))
	g.step(1)
	dir.write("mask.png", greyPNG(20))
	g.until("the new mask", func() bool { return texture.Get().Pix[3] == 20 })
	dir.write("mask.png", greyPNG(30)[:40])
	g.until("the warning", func() bool { return g.log.count("keeping the old version: mask.png") > 0 })
}
