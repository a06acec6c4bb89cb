package vulkan

import (
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

func TestMemoryTypeRanking(t *testing.T) {
	const (
		local  = vk.MemoryPropertyDeviceLocal
		host   = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
		cached = vk.MemoryPropertyHostCached
		vendor = 1 << 6
	)
	for name, c := range map[string]struct {
		flags []vk.MemoryPropertyFlags
		want  [3][]uint32 // by heap
	}{
		"discrete": {
			[]vk.MemoryPropertyFlags{0, local | host, local, host, host | cached, local | vendor},
			[3][]uint32{{2, 1, 0, 3, 4}, {3, 4, 1}, {4, 3, 1}},
		},
		"unified": {
			[]vk.MemoryPropertyFlags{local, local | host, local | vk.MemoryPropertyHostVisible | cached, local | host | cached},
			[3][]uint32{{0, 1, 2, 3}, {1, 3}, {3, 1}},
		},
	} {
		var types []vk.MemoryType
		for _, flags := range c.flags {
			types = append(types, vk.MemoryType{PropertyFlags: flags})
		}
		for heap, want := range c.want {
			if got := rankMemoryTypes(types, gpu.Heap(heap)); !slices.Equal(got, want) {
				t.Errorf("on a %s GPU, heap %d tries types %v, want %v", name, heap, got, want)
			}
		}
	}
}

func TestWhatSharesABlock(t *testing.T) {
	d, s := openShimmed(t, nil), &scene{}
	defer s.destroy()
	blockOf := func(side int) vk.DeviceMemory {
		desc := gpu.TextureDesc{Format: gpu.RGBA8, Width: side, Height: side}
		return add(s, func() (gpu.Texture, error) { return d.NewTexture(desc) }).(*texture).memory.Block.handle
	}
	b := add(s, func() (gpu.Buffer, error) { return d.NewBuffer(gpu.BufferDesc{Size: 64}) }).(*buffer)
	shared := blockOf(4)
	if blockOf(8) != shared || b.memory.Block.handle == shared {
		t.Error("textures should share a block with each other, and not with buffers")
	}

	setHook(t, func(c *driverCall) uintptr {
		result := c.forward()
		if c.name == "vkGetImageMemoryRequirements2" {
			(*vk.MemoryDedicatedRequirements)(argument[vk.MemoryRequirements2](c, 2).Next).PrefersDedicatedAllocation = vk.True
		}
		return result
	})
	if blockOf(4) != shared || blockOf(1024) == shared {
		t.Error("of the textures that prefer a block of their own, only the large one should get it")
	}
}
