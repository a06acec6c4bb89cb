package main

import (
	"testing"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestLevelsOfDetailAreMeasuredByTheirFinest(t *testing.T) {
	w := apptest.Logic(t).W
	o := w.Spawn("sign")
	o.Transform().SetPosition(geom.V3(10, 0, 0))
	kodiak.Add(o, kodiak.LODRenderer{Levels: []kodiak.LOD{{Mesh: w.Assets().Quad(), MinSize: 0.1}, {Mesh: w.Assets().Cube()}}})
	kodiak.Add(w.Spawn("empty"), kodiak.LODRenderer{})
	want := geom.Box{Min: geom.V3(9.5, -0.5, 0), Max: geom.V3(10.5, 0.5, 0)}
	if triangles, box := measure(w); triangles != 2 || box != want {
		t.Errorf("measured %d triangles in %v, want 2 in %v", triangles, box, want)
	}
	if front := facing(w); front != geom.V3(0, 0, 1) {
		t.Errorf("it faces %v, want +Z", front)
	}
}
