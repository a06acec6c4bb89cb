package scenequeue

import "github.com/kodiak3d/kodiak/gfx"

// ID names a mesh, a texture or a material on the render side. The game side hands them out, densely from 1 and
// across all three kinds, and may reuse one as soon as it has freed it. ID 0 names nothing.
type ID uint32

// Resources is the render side as the asset manager sees it. Calls and frames take effect in the order in which
// they were made, so a frame is drawn with the resources as they were when it was submitted.
type Resources interface {
	Upload(Upload)
	// Free drops a resource and any unfinished upload to it.
	Free(ID)
}

// Upload sends a resource, or a share of one, to the GPU. Exactly one of Mesh, Texture and Material is set, and its
// data never changes afterwards.
//
// A large resource is sent over several frames as the same pointer with a rising Share. When that reaches 1 it
// takes the place of whatever the ID named until then, in materials too. Another pointer starts over.
type Upload struct {
	ID    ID
	Share float32 // how much of the resource should have been copied after this upload
	// Ticket means nothing to the render side. It tells the game side which upload a Failure is about.
	Ticket uint64

	Mesh     *gfx.Mesh // valid, with Indices, Parts and Normals; the handles in it mean nothing here
	Texture  *Texture
	Material *Material
}

// Texture is a picture with its mipmaps, ready to be copied.
type Texture struct {
	Width, Height int
	HDR           bool     // four half floats a pixel, and not four bytes
	Target        bool     // cameras can draw into it; it has one mip, of bytes
	Mips          [][]byte // tightly packed; each is half the size of the last, rounded down but at least 1
}

// Material is a material whose textures are named by id.
type Material struct {
	gfx.Material
	Textures [5]ID // for each of Maps, or 0
}

// Failure tells the game side that a resource could not be put on the GPU. What names it is not drawn.
type Failure struct {
	Upload Upload
	Err    error
}
