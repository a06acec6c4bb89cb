// Package shaders holds the renderer's GLSL and, embedded, the SPIR-V that go generate makes from it.
//
// The same source has to translate to HLSL for shader model 5.1. So textures and samplers are separate, both stages
// declare the same varyings, instances are numbered from 0, and nothing calls isnan, isinf or a buffer's length.
package shaders

import (
	"embed"
	"strings"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

//go:generate go run ./compile

//go:embed spirv
var compiled embed.FS

// Features is a set of the macros that a program's source tests for.
type Features uint8

const (
	// Textured reads the material's maps.
	Textured Features = 1 << iota
	// Unlit leaves the lights out, and can draw points.
	Unlit
	// Alpha drops pixels below the material's cutoff and writes opacity.
	Alpha
	// Lamps adds the lights other than the sun, and does not go with Unlit. It is a feature because on lavapipe
	// even a loop over no lights makes a pixel half as dear again.
	Lamps
)

var macros = [...]string{"TEXTURED", "UNLIT", "ALPHA", "LAMPS"}

// Program is a vertex and a fragment shader, compiled with some features.
type Program struct {
	Name     string // the sources are Name.vert and Name.frag
	Features Features
}

// Forward returns the program that shades a mesh.
func Forward(f Features) Program { return Program{"forward", f} }

// Present returns the program that stretches a texture over its target.
func Present() Program { return Program{Name: "present"} }

// All returns every program.
func All() []Program {
	all := []Program{Present()}
	for f := range Features(1 << len(macros)) {
		if f&(Unlit|Lamps) != Unlit|Lamps {
			all = append(all, Forward(f))
		}
	}
	return all
}

// Macros returns the names that are defined when p is compiled.
func (p Program) Macros() []string {
	var names []string
	for i, name := range macros {
		if p.Features&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// String returns a name such as "forward-textured-alpha", which also starts the names of p's compiled files.
func (p Program) String() string {
	return strings.ToLower(strings.Join(append([]string{p.Name}, p.Macros()...), "-"))
}

// Load returns p's compiled stages.
func (p Program) Load() (vertex, fragment gpu.Shader, err error) {
	if vertex.SPIRV, err = compiled.ReadFile("spirv/" + p.String() + ".vert.spv"); err == nil {
		fragment.SPIRV, err = compiled.ReadFile("spirv/" + p.String() + ".frag.spv")
	}
	return vertex, fragment, err
}
