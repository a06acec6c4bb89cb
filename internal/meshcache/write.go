package meshcache

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/format/model"
)

// The header is the magic, then three 32-bit numbers: the version, and the size and CRC of the description. They are
// in the machine's byte order, as the lists are, so a file from a machine of the other order has an unknown version.
const (
	magic      = "KODIAKMC"
	headerSize = len(magic) + 12
)

// entry is a cache file that is ready to be written. Of the model's memory it shares only the vertex and index lists.
type entry struct {
	manifest
	outline []byte
	blocks  []block
}

// newEntry returns false if the layout has no place for something in file.
func newEntry(m manifest, file *model.File, path string) (*entry, bool) {
	if !isPlain(file) {
		return nil, false
	}
	o := outline{file: *file}
	o.file.Images = slices.Clone(file.Images)
	for i := range o.file.Images {
		o.file.Images[i].Path = relative(path, o.file.Images[i].Path)
	}
	for _, text := range file.Model.Warnings {
		o.warnings = append(o.warnings, m.splitWarning(text, path))
	}
	lists := listsOf(file)
	for _, l := range lists {
		o.lengths = append(o.lengths, l.length)
	}
	var c codec
	codeOutline(&c, &o)
	return &entry{m, c.buf, blocksOf(lists)}, !c.bad
}

func isPlain(file *model.File) bool {
	return len(file.Model.Skeletons)+len(file.Model.Clips) == 0 &&
		!slices.ContainsFunc(file.Images, func(i model.Image) bool { return i.Data != nil }) &&
		!slices.ContainsFunc(file.Model.Nodes, func(n gfx.Node) bool {
			return n.Camera != nil || n.Light != nil || len(n.Instances)+len(n.MorphWeights) > 0
		}) &&
		!slices.ContainsFunc(file.Meshes, func(m model.Mesh) bool {
			return len(m.Mesh.Joints)+len(m.Mesh.Weights)+len(m.Mesh.Morphs) > 0
		})
}

func (m *manifest) splitWarning(text, model string) warning {
	for _, in := range m.inputs {
		if rest, ok := strings.CutPrefix(text, absolute(model, in.path)); ok && strings.HasPrefix(rest, ":") {
			return warning{in.path, rest}
		}
	}
	return warning{rest: text}
}

func (e *entry) write(ctx context.Context, w io.Writer) error {
	sums := make([]uint32, len(e.blocks))
	for i, b := range e.blocks {
		if err := pause(ctx); err != nil {
			return err
		}
		sums[i] = crc32.Checksum(b.data, castagnoli)
	}
	var c codec
	codeManifest(&c, &e.manifest)
	list(&c, &sums, integer)
	c.raw(e.outline)

	head := []byte(magic)
	for _, n := range []uint32{version, uint32(len(c.buf)), crc32.Checksum(c.buf, castagnoli)} {
		head = binary.NativeEndian.AppendUint32(head, n)
	}
	if _, err := w.Write(append(head, c.buf...)); err != nil {
		return err
	}
	for _, b := range e.blocks {
		if err := pause(ctx); err != nil {
			return err
		}
		if _, err := w.Write(b.data); err != nil {
			return err
		}
	}
	return nil
}
