package vulkan

import (
	"slices"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

// state is what a whole texture is being used for.
type state uint8

const (
	undefined state = iota
	sampled
	copySource
	copyTarget
	colorTarget
	depthTarget
	acquired    // a swapchain image at the start of its list
	presentable // and at the end
)

const (
	shaderStages = vk.PipelineStage2VertexShader | vk.PipelineStage2FragmentShader
	// drawStages are those in which a draw reads buffers, and drawReads are the ways in which it does.
	drawStages = vk.PipelineStage2IndexInput | vk.PipelineStage2VertexAttributeInput | shaderStages
	drawReads  = vk.Access2IndexRead | vk.Access2VertexAttributeRead | vk.Access2UniformRead | vk.Access2ShaderStorageRead
)

var states = [...]struct {
	layout        vk.ImageLayout
	stages        vk.PipelineStageFlags2
	reads, writes vk.AccessFlags2
}{
	undefined:  {vk.ImageLayoutUndefined, 0, 0, 0},
	sampled:    {vk.ImageLayoutShaderReadOnlyOptimal, shaderStages, vk.Access2ShaderSampledRead, 0},
	copySource: {vk.ImageLayoutTransferSrcOptimal, vk.PipelineStage2Copy, vk.Access2TransferRead, 0},
	copyTarget: {vk.ImageLayoutTransferDstOptimal, vk.PipelineStage2Copy, 0, vk.Access2TransferWrite},
	colorTarget: {
		vk.ImageLayoutColorAttachmentOptimal, vk.PipelineStage2ColorAttachmentOutput,
		vk.Access2ColorAttachmentRead, vk.Access2ColorAttachmentWrite,
	},
	depthTarget: {
		vk.ImageLayoutDepthStencilAttachmentOptimal, vk.PipelineStage2EarlyFragmentTests | vk.PipelineStage2LateFragmentTests,
		vk.Access2DepthStencilAttachmentRead, vk.Access2DepthStencilAttachmentWrite,
	},
	// These two stages chain with the semaphores of the submission.
	acquired:    {vk.ImageLayoutUndefined, vk.PipelineStage2ColorAttachmentOutput, 0, 0},
	presentable: {vk.ImageLayoutPresentSrcKHR, vk.PipelineStage2AllCommands, 0, 0},
}

// tracking is what barriers keeps in each texture.
type tracking struct {
	rest      state  // where it is between lists: sampled, unless it cannot be
	born      bool   // a submitted list has brought it from undefined to rest
	recording uint64 // the last recording that met it, to which the fields below belong
	state     state
	discarded bool // none of its content is needed
}

func (t *tracking) inSwapchain() bool { return t.rest == acquired }

// barriers places one list's barriers, gathering all that are due at one point into one command.
//
// Every list finds textures at rest and leaves them so, with all its writes visible. Lists therefore know nothing of
// each other, and one that is never submitted leaves no trace. Textures that can be sampled are also put to rest before
// each pass that does not draw into them, as the groups that it will bind are not known by then.
//
// Buffers need no state of their own: one barrier opens each run of copies and another closes it.
type barriers struct {
	vk        *vk.DeviceTable
	recording uint64
	moved     []*texture // away from rest
	unborn    []*texture // used for the first time
	copying   bool       // the run of copies has been opened
	wrote     vk.MemoryBarrier2

	images []vk.ImageMemoryBarrier2 // due
	memory vk.MemoryBarrier2        // due if it has stages
	info   vk.DependencyInfo
}

func (b *barriers) reset(recording uint64) {
	clear(b.moved)
	clear(b.unborn)
	*b = barriers{vk: b.vk, recording: recording, moved: b.moved[:0], unborn: b.unborn[:0], images: b.images[:0]}
}

// meet notes that the list uses a texture.
func (b *barriers) meet(t *texture) {
	if t.recording == b.recording {
		return
	}
	t.recording, t.state, t.discarded = b.recording, t.rest, false
	if !t.born {
		b.unborn = append(b.unborn, t)
	}
}

// use readies a texture for a copy or a pass. Overwrite says that none of its content is needed.
func (b *barriers) use(t *texture, to state, overwrite bool) {
	b.meet(t)
	if t.state == to && (to == copySource || to == copyTarget) {
		return // copies in one run do not overlap
	}
	if t.state == t.rest && to != t.rest {
		b.moved = append(b.moved, t)
	}
	// An attachment that stays one keeps its layout, which spares the driver setting up its compression again.
	b.transition(t, t.state, to, (overwrite || t.discarded) && t.state != to)
	t.state, t.discarded = to, false
}

func (b *barriers) transition(t *texture, from, to state, dropContent bool) {
	src, dst := &states[from], &states[to]
	barrier := vk.ImageMemoryBarrier2{
		SType:        vk.StructureTypeImageMemoryBarrier2,
		SrcStageMask: src.stages, SrcAccessMask: src.writes, OldLayout: src.layout,
		DstStageMask: dst.stages, DstAccessMask: dst.reads | dst.writes, NewLayout: dst.layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: t.handle, SubresourceRange: t.whole(),
	}
	if dropContent {
		barrier.OldLayout = vk.ImageLayoutUndefined
	}
	b.images = append(b.images, barrier)
}

// write readies a buffer for a copy into it.
func (b *barriers) write(dst *buffer) {
	b.wrote.SrcStageMask, b.wrote.SrcAccessMask = vk.PipelineStage2Copy, vk.Access2TransferWrite
	b.wrote.DstStageMask |= vk.PipelineStage2Copy
	b.wrote.DstAccessMask |= vk.Access2TransferRead | vk.Access2TransferWrite
	if dst.desc.Heap == gpu.Readback {
		b.wrote.DstStageMask |= vk.PipelineStage2Host
		b.wrote.DstAccessMask |= vk.Access2HostRead
		return
	}
	b.wrote.DstStageMask |= drawStages
	b.wrote.DstAccessMask |= drawReads
	if !b.copying { // draws and copies in this list and earlier ones may still be reading
		b.copying = true
		b.memory = vk.MemoryBarrier2{SrcStageMask: drawStages | vk.PipelineStage2Copy, DstStageMask: vk.PipelineStage2Copy}
	}
}

// settle closes the run of copies and puts textures to rest, except for the coming pass's attachments and a
// swapchain image.
func (b *barriers) settle(attachments ...*texture) {
	b.memory, b.wrote, b.copying = b.wrote, vk.MemoryBarrier2{}, false
	b.moved = slices.DeleteFunc(b.moved, func(t *texture) bool {
		if t.inSwapchain() || slices.Contains(attachments, t) {
			return false
		}
		b.transition(t, t.state, t.rest, t.discarded)
		t.state = t.rest
		return true
	})
}

// flush records what is due.
func (b *barriers) flush(cmd vk.CommandBuffer) {
	hasMemory := b.memory.SrcStageMask != 0
	if !hasMemory && len(b.images) == 0 {
		return
	}
	b.memory.SType = vk.StructureTypeMemoryBarrier2
	b.info = vk.DependencyInfo{
		SType: vk.StructureTypeDependencyInfo, MemoryBarrierCount: uint32(vk.Bool(hasMemory)), MemoryBarriers: &b.memory,
	}
	b.info.ImageMemoryBarrierCount, b.info.ImageMemoryBarriers = array(b.images)
	b.vk.CmdPipelineBarrier2(cmd, &b.info)
	b.memory, b.images = vk.MemoryBarrier2{}, b.images[:0]
}
