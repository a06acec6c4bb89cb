package scene

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/apptest"
	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

// refusal loads a file that must fail, and must leave no trace.
func refusal(t *testing.T, a *apptest.App, data []byte) error {
	t.Helper()
	s := LoadBytes(t.Context(), a.W, "bad", data)
	err := s.Wait()
	if level, openErr := s.Open(); err == nil || level != nil || openErr == nil || s.Ready() || !s.Done() {
		t.Fatalf("this was accepted:\n%q", data)
	}
	if n, assets := count(a.W.Objects()), a.W.Assets().List(); n > 0 || len(assets) > 0 {
		t.Fatalf("%v: it left %d objects and %v", err, n, assets)
	}
	return err
}

func TestBadJSONIsRefusedWithItsPlace(t *testing.T) {
	with := func(class, fields string) string {
		return objects(`{"name": "ok", "components": [{"$class": "MeshRenderer", "Mesh": {"$asset": "models/rock.obj"}}]}`,
			`{"name": "it", "components": [{"$class": "`+class+"\",\n"+fields+"}]}")
	}
	embedded := func(asset string) string {
		return strings.TrimSuffix(with("Links", `"Mesh": {"$embedded": "x"}`), "}") + `, "assets": [` + "\n" + asset + "]}"
	}
	a := appWith(t)
	for _, c := range [][2]string{
		{"", "bad: it is no scene in either form: the file is empty"},
		{"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
		{"\x89PNG\r\n\x1a\n", "a PNG picture"},
		{`{"asset": {}}`, `bad:1:1: the file is not a Kodiak scene`},
		{`{"future": [], "kscene": 2}`, "bad:1:26: the file has format version 2"},
		{`{"kscene": 1} {`, "bad:1:15: the end of the file should be here"},
		{objects(`{"name": "a",}`), "bad:2:13: JSON allows no comma"},
		{objects(`// note`), "bad:2:1: JSON has no comments"},
		{objects(`<<<<<<< HEAD`), "bad:2:1: this is the mark of a merge conflict"},
		{objects(`{"name": "a\b\c"}`), "bad:2:10: this string has a backslash"},
		{objects(`{"name": "a", "name": "b"}`), `bad:2:15: the key "name" is there twice`},
		{objects(`{"place": []}`), `bad:2:2: an object has no "place"`},
		{objects(`{"position": [1,5, 2, 3]}`), "bad:2:14: a position has 3 numbers, and not 4"},
		{objects(`{"layer": 32}`), "bad:2:11: the layer is 32"},
		{objects(`{"id": "x"}`, `{"id": "x"}`), `bad:3:1: the object on line 2 has the id "x" too`},
		{objects(`{"parent": "x"}`), `bad:2:12: there is no object with the id "x"`},
		{objects(`{}`, `{"parent": ""}`), `bad:3:12: there is no object with the id ""`},
		{objects(`{"name": "x"}`, `{"name": "x"}`, `{"parent": "x"}`), `bad:4:12: several objects have the name "x"`},
		{objects(`{"parent": "a"}`, `{"name": "a", "parent": "b"}`, `{"name": "b", "parent": "a"}`), `bad:3:25: "a" is its own ancestor`},
		{objects(`{"components": [{}]}`), `bad:2:17: a component needs a "$class"`},
		{with("Alien", `"X": {"$ref": "gone"}`), `bad:4:15: there is no object with the id "gone"`},
		{with("Links", `"Ref": {"$ref": "ok", "$class": "Values"}`), `bad:4:17: it refers to the Values on "ok", which has none`},
		{with("Links", `"Ref": {"$ref": "ok", "$class": "MeshRenderer"}`), "bad:4:8: Links on \"it\", field Ref: the type is"},
		{with("Links", `"Pointer": {"$ref": "ok"}`), "has no component that fits a *scene.Links"},
		{with("Links", `"Target": "ok"`), `bad:4:11: Links on "it", field Target: the type is kodiak.Object, which takes a reference`},
		{with("Links", `"Mesh": "rock.obj"`), `it takes a mesh, written as {"$asset": "path"}, and not a string`},
		{with("Links", `"Mesh": {"$embedded": "x"}`), `bad:4:23: it refers to the embedded asset "x"`},
		{embedded(`{"$id": "x", "$kind": "material"}`), `bad:4:9: Links on "it", field Mesh: it takes a mesh, and "x" is a material`},
		{embedded(`{"$id": "x", "$kind": "mesh", "Positions": [[0, 0, 0]], "Indices": [0, 0, 9]}`), `bad:6:1: the mesh "x": `},
		{with("Values", `"Path": [[1, 2], [3, "4"]]`), `bad:4:22: Values on "it", field Path[1][1]: the type is float32, which takes a number, and not a string`},
		{with("Values", `"Tree": {"Branches": [{}, {"Label": 5}]}`), "bad:4:37: Values on \"it\", field Tree.Branches[1].Label"},
		{with("Values", `"Small": 128`), "bad:4:10: Values on \"it\", field Small: the type is int8, which can't hold 128"},
		{with("Values", `"Count": -1`), "can't hold -1"},
		{with("Values", `"Big": 1.5`), "can't hold 1.5"},
		{with("Values", `"Single": 1e39`), "can't hold 1e+39"},
		{with("Values", `"Single": null`), "and not null"},
		{with("Values", `"On": 2`), "takes true or false"},
		{with("Values", `"Where": [1, 2]`), "takes a list of 3, and not of 2"},
		{with("Values", `"Grid": [[], [], []]`), "can't hold 3 items"},
		{with("Values", `"Wait": 5`), `a string such as "1.5s"`},
		{with("Values", `"Moods": {"calm": "sad"}`), `bad:4:19: Values on "it", field Moods.calm: "sad" is no mood`},
		{with("Alien", `"X": `+strings.Repeat("[", 100_000)), "values may be nested 500 deep"},
		{with("Vast", `"Slabs": [`+strings.Repeat("[], ", 9000)+"[]]"), "more than 8 GiB"},
	} {
		mustSay(t, refusal(t, a, []byte(c[0])), c[1])
	}
}

type Vast struct {
	kodiak.Component
	Slabs [][1 << 20]byte
}

func init() { kodiak.Register[Vast]("Vast") }

func TestEveryCutAndEveryChangedByteIsRefused(t *testing.T) {
	a := appWith(t)
	for _, file := range keptFiles {
		data := bytes.TrimSuffix(read(t, file), []byte("\n"))
		for n := 1; n < len(data); n++ {
			if err := refusal(t, a, data[:n]); kscene.IsBinary(data) {
				mustSay(t, err, "bad: byte ", "cut short")
			}
		}
	}
	data := read(t, keptFiles[0])
	for i := range data {
		data[i] ^= 4
		_ = refusal(t, a, data)
		data[i] ^= 4
	}
	mustSay(t, refusal(t, a, append(data, 0)), "1 bytes follow its end")
	mustSay(t, refusal(t, a, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))), "treated as text")
	data[8] = 2
	mustSay(t, refusal(t, a, data), "bad: byte 8: the file has format version 2")
}

// resealed gives a file the right checksums, as far as it can be read. It follows docs/scene-format.md.
func resealed(data []byte) []byte {
	const header = 20
	data, castagnoli := slices.Clone(data), crc32.MakeTable(crc32.Castagnoli)
	if len(data) < header || int(binary.LittleEndian.Uint32(data[12:])) > len(data)-header {
		return data
	}
	end := header + int(binary.LittleEndian.Uint32(data[12:]))
	at, lists := header, data[end:]
	number := func() int {
		v, n := binary.Uvarint(data[min(at, end):end])
		at += max(n, 1)
		return int(min(v, 1<<30))
	}
	for at < end {
		at++
		name := number()
		at += name
		number()
		if size := number(); size <= len(lists) && at+4 <= end {
			binary.LittleEndian.PutUint32(data[at:], crc32.Checksum(lists[:size], castagnoli))
			lists = lists[size:]
		}
		at += 4
	}
	binary.LittleEndian.PutUint32(data[16:], crc32.Update(crc32.Checksum(data[:16], castagnoli), castagnoli, data[header:end]))
	return data
}

func TestBadBinaryWithRightChecksumsIsRefused(t *testing.T) {
	build := func(class, field string, value func(*kscene.Writer)) []byte {
		var d kscene.Document
		var w kscene.Writer
		w.Begin(&d.Class(class).Tables)
		w.Field(field)
		value(&w)
		d.Objects = []kscene.Object{{Name: "it", Parent: -1, Components: []kscene.Component{{Class: d.Class(class), Fields: w.Finish()}}}}
		data, err := d.Binary()
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	a := appWith(t)
	dangling := func(w *kscene.Writer) { w.Object(1) }
	mustSay(t, refusal(t, a, build("Links", "Target", dangling)), "bad: byte ", `Links on "it", field Target: it refers to object number 1`)
	mustSay(t, refusal(t, a, build("Alien", "X", dangling)), "object number 1")
	mustSay(t, refusal(t, a, build("Links", "Ref", func(w *kscene.Writer) { w.Component(0, "Values", 0) })), "which has none")
	mustSay(t, refusal(t, a, build("Values", "On", func(w *kscene.Writer) { w.String("yes") })), "bad: byte ", "true or false")

	data := build("Alien", "X", (*kscene.Writer).Null)
	data[bytes.Index(data, []byte("\x02it\x00"))+5] = 1 // the first object's parent is the one before it
	mustSay(t, refusal(t, a, resealed(data)), "bad: byte ", "cycle")
}

func TestJSONReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := read(t, keptFiles[1])
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(string(clean))) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for name, data := range map[string][]byte{
		"a mark": append([]byte("\xef\xbb\xbf"), clean...), "UTF-16": wide,
		"CRLF": bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")), "tabs": bytes.ReplaceAll(clean, []byte("  "), []byte("\t")),
	} {
		mustMatch(t, name, string(converted(t, data, false)), string(converted(t, clean, false)))
	}
	if o := opened(t, loaded(t, appWith(t).W, objects("{\"name\": \"caf\xe9\"}"))).Find("café"); !o.Alive() {
		t.Error("a name in Latin-1 was misread")
	}
}

// checkAnyInput holds for every file: it is refused, or else it opens, runs and converts.
func checkAnyInput(t *testing.T, data []byte) {
	a := appWith(t)
	s := LoadBytes(t.Context(), a.W, "fuzz", data)
	if err := s.Wait(); err != nil && strings.Contains(err.Error(), "the loader failed") {
		t.Fatal(err)
	}
	document, err := kscene.Decode(t.Context(), "fuzz", data)
	if s.Ready() {
		if err != nil {
			t.Fatalf("it loads, but does not convert: %v", err)
		}
		Instantiate(s, kodiak.Object{})
		level := opened(t, s)
		a.Frames(1)
		level.Close()
		a.Frames(1)
	}
	if err != nil {
		return
	}
	text, err := document.JSON()
	if kscene.IsBinary(data) {
		return // it may repeat keys and ids, which JSON can't
	}
	if err != nil {
		t.Fatal(err)
	}
	mustMatch(t, "the binary form", string(converted(t, text, false)), string(converted(t, data, false)))
	mustMatch(t, "the JSON form", string(converted(t, converted(t, text, false), true)), string(text))
}

func FuzzJSON(f *testing.F) {
	f.Add(read(f, keptFiles[1]))
	f.Add([]byte(objects(`{"name": "a", "id": "b", "components": [{"$class": "Links", "Pointer": {"$ref": "b"}}]}`,
		`{"name": "b", "parent": "b", "scale": [1, {"$float": "NaN"}, -0]}`)))
	f.Fuzz(checkAnyInput)
}

func FuzzBinary(f *testing.F) {
	f.Add(read(f, keptFiles[0]))
	f.Add(converted(f, []byte(objects(`{"id": "a", "components": [{"$class": "Links", "Target": {"$ref": "a"}}]}`)), false))
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyInput(t, resealed(data)) })
}
