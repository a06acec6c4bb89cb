package vulkan

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/atomicfile"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

// maxCacheSize bounds the file, which would otherwise grow with every version of every shader.
const maxCacheSize = 128 << 20

// pipelineCache is the driver's store of compiled pipelines, and the file that keeps it between runs. The file is the
// driver's data and then its CRC, since drivers are known to crash on data that is damaged.
type pipelineCache struct {
	handle vk.PipelineCache
	path   string // "" if there is no file
	loaded int    // bytes of the driver's data
}

func (c *pipelineCache) open(d *device, dir string) error {
	info := vk.PipelineCacheCreateInfo{SType: vk.StructureTypePipelineCacheCreateInfo}
	if dir != "" {
		c.path = filepath.Join(dir, fmt.Sprintf("vulkan-%x.bin", d.adapter.cacheUUID))
		data := readCache(c.path)
		c.loaded = len(data)
		info.InitialDataSize, info.InitialData = uintptr(len(data)), unsafe.Pointer(unsafe.SliceData(data))
	}
	return create("vkCreatePipelineCache", d.vk.CreatePipelineCache, &info, &c.handle)
}

// readCache returns nothing unless the file is whole.
func readCache(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxCacheSize {
		return nil
	}
	file, err := os.ReadFile(path)
	size := len(file) - crc32.Size
	if err != nil || size < 1 || binary.LittleEndian.Uint32(file[size:]) != crc32.ChecksumIEEE(file[:size]) {
		return nil
	}
	return file[:size]
}

func (c *pipelineCache) close(d *device) {
	if c.path != "" && c.handle != 0 {
		if err := c.save(d); err != nil {
			d.log.Debug("the pipeline cache was not saved", "path", c.path, "cause", err)
		}
	}
	d.vk.DestroyPipelineCache(c.handle)
}

// save writes the file if the cache has changed its size.
func (c *pipelineCache) save(d *device) error {
	var size uintptr
	err := check("vkGetPipelineCacheData", d.vk.GetPipelineCacheData(c.handle, &size, nil))
	if err != nil || size == 0 || int(size) == c.loaded {
		return err
	}
	if size+crc32.Size > maxCacheSize {
		return os.Remove(c.path) // the next run starts afresh
	}
	data := make([]byte, size, size+crc32.Size)
	if err := check("vkGetPipelineCacheData", d.vk.GetPipelineCacheData(c.handle, &size, unsafe.Pointer(&data[0]))); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(c.path, func(w io.Writer) error {
		_, err := w.Write(binary.LittleEndian.AppendUint32(data[:size], crc32.ChecksumIEEE(data[:size])))
		return err
	})
}
