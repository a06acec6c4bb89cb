package render

import (
	"errors"
	"fmt"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// resources is the Resource Manager: it knows what each id names on the GPU.
type resources struct {
	device   gpu.Device
	timeline *timeline
	staging  *staging
	catalog  *catalog
	failed   func(scenequeue.Failure)

	entries  []entry // by id
	arriving map[scenequeue.ID]*arrival
	// stale is set when a texture or the anisotropy has changed, so that some materials may have to be bound again.
	stale bool

	white         gpu.Texture // stands in for a texture that is not there
	defaultVertex gpu.Buffer
}

// entry is what an id names. At most one field is set.
type entry struct {
	mesh     *mesh
	texture  gpu.Texture
	material *material
}

// arrival is a resource that has been copied in part.
type arrival struct {
	source scenequeue.Upload // as it will be at a share of 1
	entry  entry
	filler filler
	failed bool // it has been reported, and the rest of its shares are ignored
}

// init makes the stand-ins.
func (r *resources) init() error {
	r.arriving = map[scenequeue.ID]*arrival{}
	pixel := &scenequeue.Texture{Width: 1, Height: 1, Mips: [][]byte{{255, 255, 255, 255}}}
	white, filler, err := newTexture(r.device, "white", pixel)
	if err != nil {
		return err
	}
	r.white = white
	if err := filler.fill(r.staging, 1); err != nil {
		return err
	}
	data := asBytes(defaultVertex[:])
	buffer, err := r.device.NewBuffer(gpu.BufferDesc{Name: "default vertex", Size: len(data)})
	if err != nil {
		return err
	}
	r.defaultVertex = buffer
	return r.staging.toBuffer(buffer, 0, data)
}

func (r *resources) get(id scenequeue.ID) entry {
	if uint(id) < uint(len(r.entries)) {
		return r.entries[id]
	}
	return entry{}
}

// set makes id name e, and retires what it named before.
func (r *resources) set(id scenequeue.ID, e entry) {
	old := r.get(id)
	if old == e {
		return
	}
	r.retire(old)
	if missing := int(id) + 1 - len(r.entries); missing > 0 {
		r.entries = append(r.entries, make([]entry, missing)...)
	}
	r.entries[id] = e
	r.stale = r.stale || old.texture != nil || e.texture != nil
}

func (r *resources) retire(e entry) {
	switch {
	case e.mesh != nil:
		r.timeline.retire(e.mesh.morphs, e.mesh.buffer)
	case e.material != nil:
		r.timeline.retire(e.material.group, e.material.uniform)
	default:
		r.timeline.retire(e.texture)
	}
}

func (r *resources) free(id scenequeue.ID) {
	r.abandon(id)
	r.set(id, entry{})
}

func (r *resources) abandon(id scenequeue.ID) {
	if a := r.arriving[id]; a != nil {
		r.retire(a.entry)
		delete(r.arriving, id)
	}
}

// upload returns only fatal errors.
func (r *resources) upload(u scenequeue.Upload) error {
	if !(u.Share < 1) {
		u.Share = 1
	}
	source := u
	source.Share = 1
	a := r.arriving[u.ID]
	if a == nil || a.source != source {
		r.abandon(u.ID)
		a = &arrival{source: source}
		r.arriving[u.ID] = a
	}
	var err error
	if !a.failed {
		err = r.advance(a, u.Share)
	}
	if err != nil {
		r.retire(a.entry)
		*a = arrival{source: source, failed: true}
		err = r.report(u, err)
	}
	if u.Share == 1 {
		delete(r.arriving, u.ID)
	}
	return err
}

// advance copies a's data up to the share, and puts it in its place once it is whole.
func (r *resources) advance(a *arrival, share float32) error {
	if a.filler == nil {
		if err := r.allocate(a); err != nil {
			return err
		}
	}
	if err := a.filler.fill(r.staging, share); err != nil || share < 1 {
		return err
	}
	if m := a.entry.mesh; m != nil {
		if err := r.catalog.expectMesh(m); err != nil {
			return err
		}
	}
	if m := a.entry.material; m != nil {
		if err := r.catalog.expectMaterial(m.key); err != nil {
			return err
		}
		if err := r.bind(m); err != nil {
			return err
		}
	}
	r.set(a.source.ID, a.entry)
	return nil
}

// allocate makes room for a. When memory is short it waits for what has been retired, as when one level is freed
// and the next loaded at once.
func (r *resources) allocate(a *arrival) error {
	err := r.create(a)
	if !errors.Is(err, gpu.ErrOutOfMemory) || len(r.timeline.retired) == 0 {
		return err
	}
	if err := r.staging.submit(); err != nil {
		return err
	}
	if err := r.timeline.wait(r.timeline.submitted); err != nil {
		return err
	}
	return r.create(a)
}

func (r *resources) create(a *arrival) (err error) {
	switch u, name := a.source, describe(a.source); {
	case u.ID == 0:
		err = errors.New("the id 0 names nothing")
	case u.Mesh != nil:
		a.entry.mesh, a.filler, err = newMesh(r.catalog, name, u.Mesh, r.defaultVertex)
	case u.Texture != nil:
		a.entry.texture, a.filler, err = newTexture(r.device, name, u.Texture)
	case u.Material != nil:
		a.entry.material, a.filler, err = newMaterial(r.device, name, u)
	default:
		err = errors.New("it has no data")
	}
	return err
}

func describe(u scenequeue.Upload) string {
	kind := "resource"
	switch {
	case u.Mesh != nil:
		kind = "mesh"
	case u.Texture != nil:
		kind = "texture"
	case u.Material != nil:
		kind = "material"
	}
	return fmt.Sprintf("%s %d", kind, u.ID)
}

// report empties the id of a failed upload and tells the game side. If the failure is fatal it returns that instead.
func (r *resources) report(u scenequeue.Upload, err error) error {
	if r.timeline.err != nil || errors.Is(err, gpu.ErrDeviceLost) {
		return r.timeline.fail("uploading "+describe(u), err)
	}
	r.set(u.ID, entry{})
	r.failed(scenequeue.Failure{Upload: u, Err: fmt.Errorf("putting %s on the GPU: %w", describe(u), err)})
	return nil
}

// bind gives m a group with the textures that its ids name now, unless it has one.
func (r *resources) bind(m *material) error {
	var textures [mapCount]gpu.Texture
	for i, id := range m.source.Material.Textures {
		if textures[i] = r.get(id).texture; textures[i] == nil {
			textures[i] = r.white
		}
	}
	if textures == m.textures && m.anisotropy == r.catalog.quality.Anisotropy {
		return nil
	}
	group, err := m.newGroup(r.catalog, textures)
	if err != nil {
		return err
	}
	r.timeline.retire(m.group)
	m.group, m.textures, m.anisotropy = group, textures, r.catalog.quality.Anisotropy
	return nil
}

// settle brings the materials up to date and submits the pending copies, after which all can be drawn.
func (r *resources) settle() error {
	for id := 0; r.stale && id < len(r.entries); id++ {
		m := r.entries[id].material
		if m == nil || m.key.features&shaders.Textured == 0 {
			continue
		}
		if err := r.bind(m); err != nil {
			if err := r.report(m.source, err); err != nil {
				return err
			}
		}
	}
	r.stale = false
	return r.staging.submit()
}

// layer says where in the order a batch is drawn, if at all.
func (r *resources) layer(b scenequeue.Batch) layer {
	mesh, material := r.get(b.Mesh).mesh, r.get(b.Material).material
	switch {
	case mesh == nil || material == nil || uint(b.Part) >= uint(len(mesh.parts)) || mesh.parts[b.Part].count == 0:
		return hidden
	case b.Flags&scenequeue.Posed != 0 && mesh.morphs == nil:
		return hidden
	case material.key.with(mesh.parts[b.Part].topology, b.Flags).blended:
		return blended
	}
	return opaque
}

func (r *resources) release() {
	for id := range r.arriving {
		r.abandon(id)
	}
	for _, e := range r.entries {
		r.retire(e)
	}
	r.entries = nil
	r.timeline.retire(r.white, r.defaultVertex)
}
