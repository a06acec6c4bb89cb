package scenecodec

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/store"
)

// contents returns the shape whose fields a record in s has, through any lists and optional values.
func contents(s *shape) *shape {
	for s.elem != nil {
		s = s.elem
	}
	return s
}

func typeNamed(name string) reflect.Type {
	for _, form := range assets.Forms {
		if form.Kind.String() == name {
			return form.Data
		}
	}
	if class := store.ClassNamed(name); class != nil {
		return class.Type
	}
	return nil
}

// Each line of the file has a class or a kind of asset, and paths of its fields. Lines are only ever added.
func TestStoredNamesStillHaveFields(t *testing.T) {
	data, err := os.ReadFile("testdata/names.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		typ := typeNamed(words[0])
		if typ == nil {
			t.Fatalf("files may hold a %s, and nothing has that name", words[0])
		}
		for _, path := range words[1:] {
			s := layoutOf(typ).top
			for name := range strings.SplitSeq(path, ".") {
				place, _ := s.find(name)
				if place < 0 {
					t.Errorf(`files may hold %s.%s; give the field that takes its place kodiak:"was=%s"`, words[0], path, name)
					break
				}
				s = contents(s.fields[place].shape)
			}
		}
	}
}

func inOrder[T ~uint8 | ~int](t *testing.T, values ...T) {
	t.Helper()
	for number, value := range values {
		if int(value) != number {
			t.Errorf("files hold %d for the %T that is now %d; add new ones at the end", number, value, int(value))
		}
	}
}

func TestStoredNumbersKeepTheirMeaning(t *testing.T) {
	inOrder(t, gfx.AnimatePosition, gfx.AnimateRotation, gfx.AnimateScale, gfx.AnimateMorphs)
	inOrder(t, gfx.InterpolateLinear, gfx.InterpolateStep, gfx.InterpolateCubic)
	inOrder(t, gfx.AlphaOpaque, gfx.AlphaMask, gfx.AlphaBlend)
	inOrder(t, gfx.Repeat, gfx.Clamp, gfx.Mirror)
	inOrder(t, gfx.Smooth, gfx.Nearest)
	inOrder(t, gfx.Triangles, gfx.Lines, gfx.Points)
	inOrder(t, gfx.DirectionalLight, gfx.PointLight, gfx.SpotLight)
	inOrder(t, kodiak.NeutralToneMapping, kodiak.ACESToneMapping, kodiak.NoToneMapping)
}
