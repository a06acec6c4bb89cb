package asset_test

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
)

// BenchmarkCensus is a frame in which a release has the uses of 100,000 renderers counted.
func BenchmarkCensus(b *testing.B) {
	for _, kinds := range []int{1, 1000} {
		b.Run(fmt.Sprintf("meshes=%d", kinds), func(b *testing.B) {
			g := server(b, nil)
			meshes := make([]meshHandle, kinds)
			for i := range meshes {
				meshes[i] = asset.New(g.assets, triangles(1))
			}
			for i := range 100_000 {
				g.show(meshes[i%kinds])
			}
			for b.Loop() {
				asset.Hold(meshes[0]).Release()
				g.step(1)
			}
		})
	}
}

// BenchmarkManyAssets reports the game thread's longest frame and its total work while many assets load.
// Neither should grow faster than the count.
func BenchmarkManyAssets(b *testing.B) {
	for _, count := range []int{2500, 10_000} {
		files := filesOf("city.gltf", cityGLTF(count/2))
		picture := &fstest.MapFile{Data: []byte(flatPNG(red))}
		for i := range count {
			files[fmt.Sprint(i, ".png")] = picture
		}
		textures := func(g *game, format string) {
			for i := range count {
				asset.Load[gfx.Texture](g.assets, fmt.Sprintf(format, i))
			}
		}
		b.Run(fmt.Sprint("pictures=", count), func(b *testing.B) {
			measureLoading(b, files, func(g *game) { textures(g, "%d.png") })
		})
		b.Run(fmt.Sprint("failures=", count), func(b *testing.B) {
			measureLoading(b, files, func(g *game) { textures(g, "../%d.png") })
		})
		b.Run(fmt.Sprint("meshes=", count/2), func(b *testing.B) {
			measureLoading(b, files, func(g *game) { asset.Load[gfx.Model](g.assets, "city.gltf") })
		})
		b.Run(fmt.Sprint("wait=", count/2), func(b *testing.B) {
			measureLoading(b, files, func(g *game) {
				asset.Load[gfx.Model](g.assets, "city.gltf")
				if err := g.assets.Wait(b.Context()); err != nil {
					b.Fatal(err)
				}
			})
		})
	}
}

func measureLoading(b *testing.B, files fs.FS, load func(*game)) {
	var longest []time.Duration
	var total time.Duration
	for b.Loop() {
		g := start(b, kodiak.Config{NoGraphics: true, RealTime: true, Assets: files})
		var stall time.Duration
		for load(g); !g.assets.AllLoaded(); {
			g.step(1)
			stall, total = max(stall, g.Stats().Game), total+g.Stats().Game
		}
		longest = append(longest, stall)
		_ = g.assets.Err()
		g.app.Close()
	}
	slices.Sort(longest)
	b.ReportMetric(longest[len(longest)/2].Seconds()*1000, "ms-longest-frame")
	b.ReportMetric(total.Seconds()*1000/float64(len(longest)), "ms-game-thread")
}
