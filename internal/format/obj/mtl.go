package obj

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/format/text"
	"github.com/kodiak3d/kodiak/opt"
)

// definition is a material as its library has it.
type definition struct {
	name, library string
	line          int

	diffuse, specular, emissive                           opt.Value[geom.Color]
	dissolve, transparency, exponent, roughness, metallic opt.Value[float32]

	diffuseMap, emissiveMap, normalMap, bumpMap, dissolveMap, roughnessMap, metallicMap *textureMap
}

// parseLibrary reads an MTL file. A line that makes no sense is skipped with a warning.
func parseLibrary(ctx context.Context, library string, data []byte, w *warnings) ([]*definition, error) {
	var (
		definitions []*definition
		lines       parser
	)
	data = bytes.TrimSuffix(bytes.TrimSuffix(data, []byte{0x1a}), []byte{0})
	for count := 1; len(data) > 0; count++ {
		if count%1024 == 0 && pause(ctx) != nil {
			return nil, ctx.Err()
		}
		number := lines.lines + 1
		line, rest, _, err := lines.joinLines(data)
		if err != nil {
			return definitions, fmt.Errorf("from line %d on: %w", number, err)
		}
		data = rest
		switch keyword, args := cutKeyword(line); {
		case keyword == "newmtl":
			if len(definitions) == maxMaterials {
				return definitions, fmt.Errorf("the file defines more than the limit of %d materials", maxMaterials)
			}
			definitions = append(definitions, &definition{name: text.Name(args), library: library, line: number})
		case len(definitions) > 0:
			if err := definitions[len(definitions)-1].set(keyword, args, number); err != nil {
				w.add(library, number, "skipped %s: %v", quote(keyword), err)
			}
		}
	}
	return definitions, nil
}

// set carries out one statement. The format has grown many dialects, so one that we have no use for is no fault.
func (d *definition) set(keyword string, args []byte, line int) error {
	switch keyword {
	case "kd":
		return setColor(&d.diffuse, args)
	case "ks":
		return setColor(&d.specular, args)
	case "ke":
		return setColor(&d.emissive, args)
	case "d":
		return setScalar(&d.dissolve, bytes.TrimPrefix(args, []byte("-halo")))
	case "tr":
		return setScalar(&d.transparency, args)
	case "ns":
		return setScalar(&d.exponent, args)
	case "pr":
		return setScalar(&d.roughness, args)
	case "pm":
		return setScalar(&d.metallic, args)
	case "map_kd":
		return setMap(&d.diffuseMap, args, line)
	case "map_ke":
		return setMap(&d.emissiveMap, args, line)
	case "norm", "map_norm", "map_normal", "map_kn":
		return setMap(&d.normalMap, args, line)
	case "bump", "map_bump":
		return setMap(&d.bumpMap, args, line)
	case "map_d":
		return setMap(&d.dissolveMap, args, line)
	case "map_pr":
		return setMap(&d.roughnessMap, args, line)
	case "map_pm":
		return setMap(&d.metallicMap, args, line)
	}
	if len(keyword) > 2 && strings.HasPrefix(keyword, "k") && strings.ContainsAny(keyword, "0123456789") {
		return errors.New("it needs a space after the keyword")
	}
	return nil
}

func setScalar(to *opt.Value[float32], args []byte) error {
	field, _ := cutField(args)
	value, err := parseNumber(field)
	if err != nil {
		return fmt.Errorf("%s %w", quote(field), err)
	}
	*to = opt.Of(value)
	return nil
}

// setColor reads three numbers, or one for a grey.
func setColor(to *opt.Value[geom.Color], args []byte) error {
	var v [3]float32
	n := 0
	for field, rest := cutField(args); len(field) > 0 && n < len(v); field, rest = cutField(rest) {
		value, err := parseNumber(field)
		if err != nil {
			return fmt.Errorf("%s %w", quote(field), err)
		}
		v[n] = max(value, 0)
		n++
	}
	switch n {
	case 1:
		*to = opt.Of(geom.RGB(v[0], v[0], v[0]))
	case 3:
		*to = opt.Of(geom.RGB(v[0], v[1], v[2]))
	default:
		return fmt.Errorf("a colour needs 1 or 3 numbers, but has %d", n)
	}
	return nil
}
