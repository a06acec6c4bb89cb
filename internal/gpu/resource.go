package gpu

// Resource is anything that a device makes.
type Resource interface {
	// Destroy frees it at once.
	Destroy()
}

// Buffer is linear memory, sub-allocated from large blocks.
type Buffer interface {
	Resource
	Size() int
	// Bytes is the mapped, coherent memory of an Upload or Readback buffer, and nil for a DeviceLocal one.
	Bytes() []byte
}

// BufferDesc describes a buffer.
type BufferDesc struct {
	Name string // for debuggers and messages
	Size int
	Heap Heap
}

// Heap says where a buffer lives, and so what it is good for.
type Heap uint8

const (
	// DeviceLocal memory is filled by Commands.CopyBuffer, and holds vertices, indices, uniforms or storage.
	DeviceLocal Heap = iota
	// Upload memory is written by the CPU, which should never read it. It serves all the same uses, and as the
	// source of copies.
	Upload
	// Readback memory is the destination of copies, and is read by the CPU.
	Readback
)

// Alignments that the strictest back end asks for, and that all are held to.
const (
	BindingAlignment = 256 // of a buffer's offset in a Binding
	RowAlignment     = 256 // of TextureCopy.RowPitch
	CopyAlignment    = 512 // of TextureCopy.Offset
)

// Texture is an image in device-local memory.
type Texture interface {
	Resource
	// Desc returns the description with its defaults filled in.
	Desc() TextureDesc
}

// TextureDesc describes a texture. Every texture can be sampled and copied, unless it has several samples.
type TextureDesc struct {
	Name          string
	Kind          TextureKind
	Format        Format
	Width, Height int
	Layers        int  // 0 means 1, or 6 for a cube
	Mips          int  // 0 means 1
	Samples       int  // 0 means 1
	Target        bool // passes can draw into it
}

// TextureKind is how shaders see a texture.
type TextureKind uint8

// The kinds of texture. A cube's layers are +X, -X, +Y, -Y, +Z and -Z.
const (
	Texture2D TextureKind = iota
	TextureArray
	TextureCube
)

// Format is the layout of a pixel.
type Format uint8

// The formats. NoFormat stands for an attachment that a pipeline does not have.
const (
	NoFormat Format = iota
	R8
	RGBA8
	RGBA8SRGB
	BGRA8SRGB
	RGBA16F
	Depth32
)

// PixelSize returns the bytes in one pixel.
func (f Format) PixelSize() int {
	return [...]int{R8: 1, RGBA8: 4, RGBA8SRGB: 4, BGRA8SRGB: 4, RGBA16F: 8, Depth32: 4}[f]
}

// Sampler is a way of reading textures.
type Sampler interface{ Resource }

// SamplerDesc describes a sampler. The zero value is trilinear and repeats.
type SamplerDesc struct {
	WrapU, WrapV Wrap
	Nearest      bool    // when magnifying
	NoMips       bool    // read only the largest mip; with Nearest, minifying is not smoothed either
	Anisotropy   int     // up to 16, and lowered to what the device has; 0 means none
	Compare      Compare // other than Always makes it a comparison sampler
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Layout is the shape of a Group.
type Layout interface{ Resource }

// Group is a set of resources that is bound as one: a descriptor set or table.
type Group interface{ Resource }

// BindingKind is what a shader declares at one binding. Textures and samplers are separate, as in HLSL.
type BindingKind uint8

// The kinds of binding. Storage buffers are read-only.
const (
	UniformBuffer BindingKind = iota
	StorageBuffer
	SampledTexture
	TextureSampler
)

// Binding is one resource in a Group. Only the fields of its kind are set.
type Binding struct {
	Buffer       Buffer
	Offset, Size int // a Size of 0 reaches to the end

	Texture Texture
	Raw     bool // reads an RGBA8SRGB texture as RGBA8

	Sampler Sampler
}
