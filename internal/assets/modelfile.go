package assets

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/format/model"
	"github.com/kodiak3d/kodiak/internal/meshcache"
	"github.com/kodiak3d/kodiak/internal/meshgen"
)

// modelFile is a model that a worker has read, with names for its parts.
type modelFile struct {
	*model.File
	path   string
	cache  meshcache.Status
	shapes []Drawable // for each mesh
	parts  [Model]partNames
	whole  int // the mesh that is the whole file, or model.None

	offered map[*Entry]bool // the entries that have been given their part of it
}

// partNames names the things of one kind: by their own name where that is clear, since it survives an export that
// reorders them, and otherwise by number.
type partNames struct {
	names []string
	index map[string]int
}

func newPartNames(count int, own func(i int) string) partNames {
	p := partNames{make([]string, count), make(map[string]int, 2*count)}
	for i := range count {
		p.names[i] = strconv.Itoa(i)
		p.index[p.names[i]] = i
	}
	for i := range count {
		if _, taken := p.index[own(i)]; !taken && own(i) != "" {
			p.names[i], p.index[own(i)] = own(i), i
		}
	}
	return p
}

func newModelFile(path string, file *model.File, cache meshcache.Status) *modelFile {
	f := &modelFile{File: file, path: path, cache: cache, whole: model.None, offered: map[*Entry]bool{}}
	f.parts[Texture] = newPartNames(len(f.Images), func(int) string { return "" })
	f.parts[Material] = newPartNames(len(f.Materials), func(i int) string { return f.Materials[i].Material.Name })
	f.parts[Mesh] = newPartNames(len(f.Meshes), func(i int) string { return f.Meshes[i].Name })
	for i, mesh := range f.NodeMesh {
		// An artist knows a mesh by its object's name.
		if _, taken := f.parts[Mesh].index[f.Model.Nodes[i].Name]; !taken && mesh != model.None {
			f.parts[Mesh].index[f.Model.Nodes[i].Name] = mesh
		}
	}
	for i := range f.Meshes {
		f.addTangents(&f.Meshes[i])
		f.shapes = append(f.shapes, shapeOf(&f.Meshes[i].Mesh))
	}
	if placed := f.placements(2); len(placed) == 1 && placed[0].matrix == geom.IdentityAffine() {
		f.whole = placed[0].mesh
	}
	return f
}

func (f *modelFile) addTangents(m *model.Mesh) {
	bumpy := func(material int) bool {
		return material != model.None && f.Materials[material].MapImage[normalMap] != model.None
	}
	if len(m.Mesh.Tangents) == 0 && slices.ContainsFunc(m.PartMaterial, bumpy) {
		meshgen.Tangents(&m.Mesh, false)
	}
}

// The places in gfx.Material.Maps that need special care.
const (
	colorMap    = 0
	normalMap   = 2
	emissiveMap = 4
)

// find returns the index of the part that n names.
func (f *modelFile) find(n name) (int, error) {
	parts := f.parts[n.kind]
	if i, ok := parts.index[n.part]; ok && n.part != "" {
		return i, nil
	}
	const shown = 12
	known := strings.Join(parts.names[:min(shown, len(parts.names))], ", ")
	if len(parts.names) > shown {
		known += ", ..."
	} else if len(parts.names) == 0 {
		known = "none"
	}
	if n.part == "" {
		return 0, fmt.Errorf("%s: say which %v, as in %q; it has %s", f.path, n.kind, f.path+"#name", known)
	}
	return 0, fmt.Errorf("%s: there is no %v %q; it has %s", f.path, n.kind, n.part, known)
}

// placement is one appearance of a mesh.
type placement struct {
	mesh   int
	matrix geom.Affine
}

// placements returns where the file's meshes are drawn at rest, up to a limit.
func (f *modelFile) placements(limit int) (placed []placement) {
	for node, matrix := range f.Model.Placements() {
		if mesh := f.NodeMesh[node]; mesh != model.None {
			if placed = append(placed, placement{mesh, matrix}); len(placed) == limit {
				break
			}
		}
	}
	return placed
}
