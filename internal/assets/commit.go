package assets

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/handle"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

const noBudget = math.MaxInt64

// offer makes c the next content of a live entry, and asks for what it needs.
func (m *Manager) offer(e *Entry, c *content) {
	for _, needed := range c.needs {
		m.revive(needed, e.age)
	}
	if e.name.kind == Mesh {
		m.revive(m.defaultMaterial, e.age)
	}
	e.next = c
	if !e.queued {
		e.queued, m.waiting = true, append(m.waiting, e)
	}
}

// fail gives e a placeholder, and the error that it will show once that is committed.
func (m *Manager) fail(e *Entry, err error) {
	if errors.Is(err, errFreed) {
		m.options.Log.Warn(fmt.Sprintf("%s is drawn as a placeholder: %v", e.name.label(), err))
	} else {
		m.options.Log.Error(err.Error())
	}
	c := m.placeholder(e.name.kind)
	c.err, c.made = err, true
	m.offer(e, c)
}

// sound reports whether e has content that is no placeholder.
func (e *Entry) sound() bool { return e.newest() != nil && e.newest().err == nil }

// reject is fail, except that an asset that has been good keeps what it has.
func (m *Manager) reject(e *Entry, err error) {
	if e.sound() {
		m.options.Log.Warn("keeping the old version: " + err.Error())
	} else {
		m.fail(e, err)
	}
}

// GPUFailed takes note, from any goroutine, of an upload that the renderer could not carry out.
func (m *Manager) GPUFailed(f scenequeue.Failure) {
	id, ticket := f.Upload.ID, f.Upload.Ticket
	m.loader.deliver(func() {
		if e := m.byID[id]; e != nil && e.ticket == ticket && e.sound() && e.next == nil {
			e.staged = nil
			m.fail(e, fmt.Errorf("%s: %w", e.name.label(), f.Err))
		}
	})
}

// upload moves the waiting entries on. What the game made goes first, so that it shows in the frame that made it,
// but leaves a share of the budget to files. Kinds go in order, so a whole model can land in one frame.
func (m *Manager) upload(budget int64) {
	if len(m.waiting) == 0 {
		return
	}
	var reserve int64
	if slices.ContainsFunc(m.waiting, func(e *Entry) bool { return e.pending() != nil && !e.pending().made }) {
		reserve = budget / 4
	}
	budget = m.uploadAll(budget-reserve, true) + reserve
	m.uploadAll(budget, false)
	m.waiting = slices.DeleteFunc(m.waiting, func(e *Entry) bool {
		e.queued = e.pending() != nil
		return !e.queued
	})
}

func (m *Manager) uploadAll(budget int64, onlyMade bool) (left int64) {
	for kind := range Model + 1 {
		for _, e := range m.waiting {
			for e.name.kind == kind && e.pending() != nil && (e.pending().made || !onlyMade) && m.advance(e, &budget) {
			}
		}
	}
	return budget
}

// pending returns the content that is next to be committed, or nil.
func (e *Entry) pending() *content {
	if e.staged != nil {
		return e.staged
	}
	return e.next
}

// advance uploads as much of e's pending content as it may, and reports whether that could be committed.
// An upload that has begun is finished before a newer one starts, so an asset that is replaced in every frame still
// gets through.
func (m *Manager) advance(e *Entry, budget *int64) bool {
	c := e.pending()
	if slices.ContainsFunc(c.needs, func(needed *Entry) bool { return needed.current == nil }) {
		return false
	}
	if m.options.GPU == nil || e.name.kind == Model {
		c.gpuBytes = 0
	}
	if *budget <= 0 && c.gpuBytes > 0 {
		return false
	}
	if e.staged == nil {
		m.tickets++
		e.staged, e.next, e.sent, e.ticket = c, nil, 0, m.tickets
	}
	step := min(c.gpuBytes-e.sent, *budget)
	e.sent, *budget = e.sent+step, *budget-step
	if m.options.GPU != nil && e.name.kind != Model {
		m.options.GPU.Upload(m.message(e))
	}
	if e.sent == c.gpuBytes {
		m.commit(e)
	}
	return e.staged == nil
}

func (m *Manager) message(e *Entry) scenequeue.Upload {
	if e.gpuID == 0 {
		e.gpuID = scenequeue.ID(m.ids.Take())
		if int(e.gpuID) == len(m.byID) {
			m.byID = append(m.byID, nil)
		}
		m.byID[e.gpuID] = e
	}
	c := e.staged
	u := scenequeue.Upload{ID: e.gpuID, Ticket: e.ticket, Share: 1, Texture: c.mips}
	if e.sent < c.gpuBytes {
		u.Share = min(float32(e.sent)/float32(c.gpuBytes), math.Nextafter32(1, 0))
	}
	switch e.name.kind {
	case Mesh:
		u.Mesh = (*gfx.Mesh)(c.data)
	case Material:
		u.Material = &scenequeue.Material{Material: *(*gfx.Material)(c.data)}
		for i, each := range u.Material.Maps() {
			if texture := EntryOf(each.Texture); texture != nil {
				u.Material.Textures[i], each.Texture = texture.gpuID, handle.Handle[gfx.Texture]{}
			}
		}
	}
	return u
}

func (m *Manager) commit(e *Entry) {
	c := e.staged
	e.current, e.staged, c.mips = c, nil, nil
	e.Drawable = c.shape
	e.ID = e.gpuID
	for i := range e.Parts {
		e.Parts[i].Material = cmp.Or(e.Parts[i].Material, m.defaultMaterial)
	}
	e.Version++
	switch {
	case c.err == nil:
		m.setState(e, handle.Ready, nil)
	case errors.Is(c.err, errFreed):
		m.setState(e, handle.Freed, nil)
	default:
		m.setState(e, handle.Failed, c.err)
	}
}

// free drops all that e holds. The caller takes it out of the manager's lists.
func (m *Manager) free(e *Entry) {
	m.stop(&e.job)
	if e.gpuID != 0 {
		m.options.GPU.Free(e.gpuID)
		m.ids.Free(uint32(e.gpuID))
		m.byID[e.gpuID], e.gpuID = nil, 0
	}
	e.current, e.staged, e.next, e.Drawable = nil, nil, nil, Drawable{}
	e.queued, e.unclaimed = false, false
	m.setState(e, handle.Freed, nil)
	e.dormant.Store(true)
}
