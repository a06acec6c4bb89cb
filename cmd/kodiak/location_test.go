package main

import (
	"os"
	"testing"
)

func TestALinkIntoAStoreIsReadWhereItLies(t *testing.T) {
	inFolder(t, map[string]string{"store/ab/12ef": redTriangle, "materials/red.mtl": redMaterial, "models/keep": ""})
	if err := os.Symlink("../store/ab/12ef", "models/red.obj"); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if got := callJSON[report](t, "inspect", "models/red.obj", "--json"); got.Triangles != 1 || len(got.Warnings) != 0 {
		t.Errorf("got %+v", got)
	}
}
