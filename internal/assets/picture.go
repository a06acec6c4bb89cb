package assets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kodiak3d/kodiak/internal/format/picture"
)

// maxPictureFile is the size of the largest picture that the decoders accept, stored with no compression.
const maxPictureFile int64 = 16384*16384*8 + 1<<20

func (m *Manager) readPicture(e *Entry) {
	m.decode(e, e.name.path, func(ctx context.Context) ([]byte, error) {
		m.watcher.watch(e.name.path)
		return m.readFile(ctx, e.name.path, maxPictureFile)
	})
}

// readFile reads in pieces, so that it can be cancelled.
func (m *Manager) readFile(ctx context.Context, path string, limit int64) ([]byte, error) {
	file, err := m.files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	size := int64(0)
	if info, err := file.Stat(); err == nil {
		size = max(info.Size(), 0)
	}
	for size <= limit {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		data.Grow(int(size) - data.Len() + bytes.MinRead)
		if _, err := io.CopyN(&data, file, 256<<10); errors.Is(err, io.EOF) {
			return data.Bytes(), nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		size = max(size, int64(data.Len()))
	}
	return nil, fmt.Errorf("%s: the file has more than the %d bytes that it may have", path, limit)
}

// decode starts a job that makes a texture from what fetch returns.
func (m *Manager) decode(e *Entry, label string, fetch func(context.Context) ([]byte, error)) {
	m.startContent(e, label, func(ctx context.Context) (*content, error) {
		data, err := fetch(ctx)
		if err != nil {
			return nil, err
		}
		texture, err := picture.Decode(label, data)
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if texture.Linear = e.name.use != ""; e.name.use == normalSuffix {
			picture.HeightsToNormals(&texture)
		}
		return m.textureContent(&texture)
	}, m.offer)
}
