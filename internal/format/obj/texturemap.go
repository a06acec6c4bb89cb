package obj

import (
	"errors"
	"path"
	"strings"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/text"
	"github.com/kodiak3d/kodiak/opt"
)

// textureMap is a statement such as map_Kd.
type textureMap struct {
	name          string
	line          int
	scale, offset geom.Vec2 // with V running up
	strength      opt.Value[float32]
	clamp         bool
}

// mapOptions gives the most numbers that each option takes, or 0 if it takes one word.
var mapOptions = map[string]int{
	"-s": 3, "-o": 3, "-t": 3, "-mm": 2, "-bm": 1, "-boost": 1, "-texres": 1,
	"-clamp": 0, "-blendu": 0, "-blendv": 0, "-cc": 0, "-imfchan": 0, "-type": 0, "-colorspace": 0,
}

// setMap reads a file's name, which may hold spaces, with options before or after it.
func setMap(to **textureMap, args []byte, line int) error {
	t := &textureMap{line: line, scale: geom.V2(1, 1)}
	statement := text.Name(args)
	words := fileWords(statement)
	words = t.readOptions(words, 1)
	if len(words) == 0 {
		return errors.New("it names no file")
	}
	end := 1
	for end < len(words) && !isOption(words[end]) {
		end++
	}
	t.name = fileName(statement, words[:end])
	t.readOptions(words[end:], 0)
	*to = t
	return nil
}

func isOption(w word) bool {
	_, ok := mapOptions[strings.ToLower(w.text)]
	return ok
}

// readOptions reads the options at the start of words and returns the rest, of which it leaves at least keep.
func (t *textureMap) readOptions(words []word, keep int) []word {
	for len(words) > keep && isOption(words[0]) {
		option := strings.ToLower(words[0].text)
		words = words[1:]
		if mapOptions[option] == 0 && len(words) > keep {
			if option == "-clamp" {
				t.clamp = strings.EqualFold(words[0].text, "on")
			}
			words = words[1:]
		}
		var numbers []float32
		for len(numbers) < mapOptions[option] && len(words) > keep {
			value, err := parseNumber([]byte(words[0].text))
			if err != nil {
				break
			}
			numbers, words = append(numbers, value), words[1:]
		}
		switch {
		case len(numbers) == 0:
		case option == "-s":
			t.scale = geom.V2(numbers[0], append(numbers, 1)[1])
		case option == "-o":
			t.offset = geom.V2(numbers[0], append(numbers, 0)[1])
		case option == "-bm":
			t.strength = opt.Of(numbers[0])
		}
	}
	return words
}

// layout returns the map for texture coordinates whose V has been flipped.
func (t *textureMap) layout() gfx.Map {
	const most = 1e18 // far beyond any use, and the sum below stays finite
	scale := geom.V2(t.scale.X, geom.Clamp(t.scale.Y, -most, most))
	m := gfx.Map{Offset: geom.V2(t.offset.X, 1-scale.Y-geom.Clamp(t.offset.Y, -most, most))}
	if scale != geom.V2(1, 1) {
		m.Scale = opt.Of(scale)
	}
	if t.clamp {
		m.WrapU, m.WrapV = gfx.Clamp, gfx.Clamp
	}
	return m
}

// word is a piece of a line between spaces, and where it lies.
type word struct {
	text     string
	from, to int
}

// fileWords splits a line that names files. A name may hold a hash, so one starts a comment only if it stands alone or
// comes after a name with an extension.
func fileWords(line string) (words []word) {
	named := false
	for from := 0; from < len(line); from++ {
		if isBlank(line[from]) {
			continue
		}
		to := from
		for to < len(line) && !isBlank(line[to]) {
			to++
		}
		w := line[from:to]
		if w == "#" || named && w[0] == '#' {
			break
		}
		extension := path.Ext(w)
		named = named || len(extension) > 1 && extension[1]-'0' > 9
		words, from = append(words, word{w, from, to}), to
	}
	return words
}

// fileName returns the name that some of a line's words spell, with no quotes and no backslash before a space.
func fileName(line string, words []word) string {
	return strings.ReplaceAll(strings.Trim(line[words[0].from:words[len(words)-1].to], `"`), `\ `, " ")
}
