package vulkan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

var layoutNames = map[vk.ImageLayout]string{
	vk.ImageLayoutUndefined: "any", vk.ImageLayoutShaderReadOnlyOptimal: "read",
	vk.ImageLayoutTransferSrcOptimal: "source", vk.ImageLayoutTransferDstOptimal: "copy",
	vk.ImageLayoutColorAttachmentOptimal: "color", vk.ImageLayoutDepthStencilAttachmentOptimal: "depth",
}

// describeBarrier puts a barrier command into words.
func describeBarrier(info *vk.DependencyInfo, names map[vk.Image]string) string {
	var parts []string
	for _, m := range unsafe.Slice(info.MemoryBarriers, info.MemoryBarrierCount) {
		if m.SrcStageMask&drawStages == drawStages && m.DstStageMask == vk.PipelineStage2Copy {
			parts = append(parts, "draws before copies")
		}
		if m.SrcAccessMask == vk.Access2TransferWrite && m.DstAccessMask&drawReads == drawReads {
			parts = append(parts, "copies before draws")
		}
		if m.SrcAccessMask == vk.Access2TransferWrite && m.DstAccessMask&vk.Access2HostRead != 0 {
			parts = append(parts, "copies before host")
		}
	}
	for _, b := range unsafe.Slice(info.ImageMemoryBarriers, info.ImageMemoryBarrierCount) {
		parts = append(parts, fmt.Sprintf("%s %s>%s", names[b.Image], layoutNames[b.OldLayout], layoutNames[b.NewLayout]))
	}
	return strings.Join(parts, ", ")
}

// Validation finds no needless barrier and no missing one for the host, so this spells out those of a typical frame.
func TestBarriersOfAFrame(t *testing.T) {
	d, s, names := openShimmed(t, nil), &scene{}, map[vk.Image]string{}
	defer s.destroy()
	image := func(name string, desc gpu.TextureDesc) gpu.Texture {
		desc.Width, desc.Height, desc.Target = 2, 2, true
		made := add(s, func() (gpu.Texture, error) { return d.NewTexture(desc) })
		names[made.(*texture).handle] = name
		return made
	}
	in := func(heap gpu.Heap) gpu.Buffer {
		return add(s, func() (gpu.Buffer, error) { return d.NewBuffer(gpu.BufferDesc{Size: 64, Heap: heap}) })
	}
	albedo := image("albedo", gpu.TextureDesc{Format: gpu.RGBA8, Mips: 2})
	out := image("out", gpu.TextureDesc{Format: gpu.RGBA8})
	shadow := image("shadow", gpu.TextureDesc{Format: gpu.Depth32, Kind: gpu.TextureArray, Layers: 2})
	msaa := image("msaa", gpu.TextureDesc{Format: gpu.RGBA8, Samples: 4})
	staged, local, readback, list := in(gpu.Upload), in(gpu.DeviceLocal), in(gpu.Readback), add(s, d.NewCommands)

	var got []string
	setHook(t, func(c *driverCall) uintptr {
		if c.name == "vkCmdPipelineBarrier2" {
			got = append(got, describeBarrier(argument[vk.DependencyInfo](c, 1), names))
		}
		return finishing(c)
	})
	want := []string{
		"draws before copies",
		"albedo read>copy",
		"copies before draws, albedo copy>read, shadow read>depth",
		"shadow depth>depth",
		"shadow depth>read, msaa color>color, out any>color",
		"out color>source",
		"copies before host, out source>read",
		"albedo any>read, shadow any>read, msaa any>color, out any>read", // runs first, and in the first frame only
	}
	for range 2 {
		got = nil
		noError(t, list.Begin())
		pixel := gpu.Rect{Width: 1, Height: 1}
		for i := range 2 {
			list.CopyBuffer(local, 4*i, staged, 0, 4)
			list.CopyToTexture(gpu.TextureCopy{Texture: albedo, Mip: i, Area: pixel, Buffer: staged, RowPitch: 256})
		}
		for _, pass := range []gpu.Pass{
			{Depth: gpu.Attachment{Texture: shadow}},
			{Depth: gpu.Attachment{Texture: shadow, Layer: 1}},
			{Color: gpu.Attachment{Texture: msaa, Discard: true}, Resolve: out},
		} {
			list.BeginPass(pass)
			list.EndPass()
		}
		list.CopyFromTexture(gpu.TextureCopy{Texture: out, Area: pixel, Buffer: readback, RowPitch: 256})
		_, err := d.Submit(list, nil)
		noError(t, err)
		if !slices.Equal(got, want) {
			t.Errorf("the barriers are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		want = want[:len(want)-1]
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
