package gltf

import (
	"path"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assetfs"
	"github.com/kodiak3d/kodiak/internal/corpus"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/internal/meshgen"
)

func readCorpus(t testing.TB, name string) *model.File {
	t.Helper()
	f, err := Read(t.Context(), assetfs.New(assetfs.Dir(corpus.Dir(t))).Source(nil), name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func measure(f *model.File) (triangles int, bounds geom.Box) {
	bounds = geom.EmptyBox()
	world := make([]geom.Affine, len(f.Model.Nodes))
	for i, n := range f.Model.Nodes {
		if world[i] = n.Matrix(); n.Parent != model.None {
			world[i] = world[n.Parent].Mul(world[i])
		}
		if len(n.Instances) == 0 {
			n.Instances = []gfx.Pose{restPose}
		}
		for _, instance := range n.Instances {
			if f.NodeMesh[i] == model.None {
				break
			}
			mesh, matrix := &f.Meshes[f.NodeMesh[i]].Mesh, world[i].Mul(instance.Matrix())
			triangles += mesh.TriangleCount()
			for _, p := range mesh.Positions {
				bounds = bounds.Include(matrix.Point(p))
			}
		}
	}
	return triangles, bounds
}

func TestCorpus(t *testing.T) {
	for _, want := range corpus.Models(t, "gltf/") {
		t.Run(path.Base(want.Path), func(t *testing.T) {
			f := readCorpus(t, want.Path)
			checkContract(t, f)
			wantWarnings(t, f)
			triangles, bounds := measure(f)
			wantEqual(t, "triangles, animations and skins", []int{triangles, len(f.Model.Clips), len(f.Model.Skeletons)},
				[]int{want.Triangles, want.Animations, want.Skins})
			if want.Min == nil {
				return
			}
			vector := func(v *[3]float64) geom.Vec3 { return geom.V3(float32(v[0]), float32(v[1]), float32(v[2])) }
			if limit := 1e-5 * bounds.Size().Len(); bounds.Min.Dist(vector(want.Min)) > limit ||
				bounds.Max.Dist(vector(want.Max)) > limit {
				t.Errorf("bounds %v, want %v to %v", bounds, *want.Min, *want.Max)
			}
		})
	}
}

// Blender made this file's tangents, with MikkTSpace.
func TestGeneratedTangentsMatchStoredOnes(t *testing.T) {
	stored := readCorpus(t, "gltf/khronos/NormalTangentMirrorTest/NormalTangentMirrorTest.glb").Meshes[0].Mesh
	made, mirrored := stored, 0
	meshgen.Tangents(&made, false)
	for corner, i := range stored.Indices {
		want, got := stored.Tangents[i], made.Tangents[made.Indices[corner]]
		if got.W != want.W || got.XYZ().Angle(want.XYZ()) > 0.01*geom.Degree {
			t.Fatalf("corner %d has the tangent %v, want %v", corner, got, want)
		}
		if got.W < 0 {
			mirrored++
		}
	}
	if mirrored == 0 || mirrored == len(stored.Indices) {
		t.Errorf("%d corners are mirrored, so one side went untested", mirrored)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"gltf/kaykit-adventurers/Knight.glb", "gltf/khronos/FlightHelmet/FlightHelmet.gltf"} {
		b.Run(path.Base(name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				readCorpus(b, name)
			}
		})
	}
}
