package assets

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kodiak3d/kodiak/internal/format/model"
)

// partNames names a model file's things of one kind: by their own name where that is clear, since it survives an
// export that reorders them, and otherwise by number.
type partNames struct {
	names []string       // the first that each was given
	index map[string]int // by any of them
}

func nameParts(f *model.File) map[Kind]*partNames {
	parts := map[Kind]*partNames{}
	for kind, count := range map[Kind]int{Texture: len(f.Images), Material: len(f.Materials), Mesh: len(f.Meshes)} {
		parts[kind] = &partNames{make([]string, count), make(map[string]int, 2*count)}
	}
	for i := range f.Materials {
		parts[Material].add(f.Materials[i].Material.Name, i)
	}
	for i := range f.Meshes {
		parts[Mesh].add(f.Meshes[i].Name, i)
	}
	for node, mesh := range f.NodeMesh {
		if mesh != model.None { // an artist knows a mesh by its object's name
			parts[Mesh].add(f.Model.Nodes[node].Name, mesh)
		}
	}
	for _, p := range parts {
		for i := range p.names {
			number := strconv.Itoa(i)
			for p.add(number, i); p.names[i] == ""; p.add(number, i) { // another may be called "1"
				number = "#" + number
			}
		}
	}
	return parts
}

// add gives part i a name, unless that is taken.
func (p *partNames) add(name string, i int) {
	if _, taken := p.index[name]; taken || name == "" {
		return
	}
	if p.index[name] = i; p.names[i] == "" {
		p.names[i] = name
	}
}

// find returns the index of the part that n names.
func (p *partNames) find(n name) (int, error) {
	if i, ok := p.index[n.part]; ok {
		return i, nil
	}
	const shown = 12
	known := strings.Join(p.names[:min(shown, len(p.names))], ", ")
	if len(p.names) > shown {
		known += ", ..."
	} else if len(p.names) == 0 {
		known = "none"
	}
	if n.part == "" {
		return 0, fmt.Errorf("%s: say which %v, as in %q; it has %s", n.path, n.kind, n.path+"#name", known)
	}
	return 0, fmt.Errorf("%s: there is no %v %q; it has %s", n.path, n.kind, n.part, known)
}
