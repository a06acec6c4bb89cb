package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/kodiak3d/kodiak/internal/apptest"
)

func convert(t *testing.T, args ...string) []byte {
	t.Helper()
	if code, _, stderr := call(t, append([]string{"convert"}, args...)...); code != 0 {
		t.Fatalf("convert %q ended with %d: %s", args, code, stderr)
	}
	data, err := os.ReadFile(args[1])
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAConvertedModelLoadsFromWhereItIsWritten(t *testing.T) {
	inFolder(t, map[string]string{
		"game/materials/red.mtl": redMaterial, "game/models/sail.obj": redTriangle,
		"game/levels/notes.txt": "", "far/away/from/it/notes.txt": "",
	})
	near, far := convert(t, "game/models/sail.obj", "game/levels/sail.kscene.json"), "far/away/from/it/sail.kscene"
	if convert(t, "game/models/sail.obj", far); !bytes.Contains(near, []byte(`{"$asset": "../models/sail.obj"}`)) {
		t.Errorf("the scene does not refer to the model:\n%s", near)
	}
	if err := os.Rename("game", "moved"); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"moved/levels/sail.kscene.json", far} {
		if got := callJSON[report](t, "inspect", file, "--json"); got.Triangles != 1 || got.Max != [3]float32{2, 1, 0} ||
			got.Objects != 1 || len(got.Components) != 1 || got.Components["MeshRenderer"] != 1 || len(got.Warnings) > 0 {
			t.Errorf("%s: %+v", file, got)
		}
		callJSON[drawn](t, "render", file, "-o", "out.png", "--size", "120x80", "--stats")
		if red := apptest.Extent(picture(t, "out.png"), "r"); red.Dx() < 80 {
			t.Errorf("%s covers %v", file, red)
		}
	}
}

const village = `{"kscene": 1, "objects": [
	{"name": "eye", "position": [0, 0, 20], "components": [{"$class": "Camera"}]},
	{"name": "sail", "components": [{"$class": "MeshRenderer", "Mesh": {"$asset": "../models/sail.obj"}}]},
	{"name": "ghost", "active": false, "components": [{"$class": "Haunt", "Sheet": {"$asset": "sheet.png"}, "At": {"$ref": "sail"}}]}
]}`

func TestScenesConvertWithoutLoss(t *testing.T) {
	inFolder(t, map[string]string{"levels/a.kscene.json": village, "materials/red.mtl": redMaterial, "models/sail.obj": redTriangle})
	binary := convert(t, "levels/a.kscene.json", "levels/b.kscene")
	text := string(convert(t, "levels/b.kscene", "c.kscene.json"))
	if !strings.Contains(text, `{"$class": "Haunt", "Sheet": {"$asset": "levels/sheet.png"}, "At": {"$ref": "sail"}}`) ||
		!bytes.Equal(convert(t, "c.kscene.json", "levels/d.kscene"), binary) {
		t.Errorf("something was lost:\n%s", text)
	}
	if got := callJSON[report](t, "inspect", "c.kscene.json", "--json"); got.Objects != 3 || got.Triangles != 1 ||
		got.Components["Haunt"] != 1 || len(got.Warnings) != 1 {
		t.Errorf("got %+v", got)
	}
	callJSON[drawn](t, "render", "levels/b.kscene", "-o", "out.png", "--size", "120x80", "--stats")
	if red := apptest.Extent(picture(t, "out.png"), "r"); red.Empty() || red.Dx() > 10 {
		t.Errorf("from the scene's own distant camera, the sail covers %v", red)
	}
}

func TestConvertRefusesAndLeavesTheOldFile(t *testing.T) {
	inFolder(t, map[string]string{
		"in/good.kscene.json": `{"kscene": 1}`, "old.kscene": "old",
		"in/bad.kscene.json": strings.Replace(village, `"Camera"`, `"Camera", "FOV": "wide"`, 1),
	})
	for args, says := range map[string]string{
		"in/bad.kscene.json old.kscene":     `kodiak: in/bad.kscene.json:2:85: Camera on "eye", field FOV`,
		"in/good.kscene.json gone/a.kscene": "gone",
		"in/good.kscene.json a.obj":         "usage",
	} {
		code, _, stderr := call(t, strings.Fields("convert "+args)...)
		if old, _ := os.ReadFile("old.kscene"); code == 0 || !strings.Contains(stderr, says) || string(old) != "old" {
			t.Errorf("%s ended with %d and %q", args, code, stderr)
		}
	}
}
