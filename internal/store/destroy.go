package store

// Destroy ends o and all below it. OnDisable runs at once; OnDestroy and the freeing wait for Sweep.
// It does nothing to an object that is not alive.
func (o Object) Destroy() {
	if !o.Alive() {
		return
	}
	w := o.page.world
	first := len(w.doomedComponents)
	w.doom(o.index)
	w.notifyDoomed(first)
}

func (w *World) doom(top uint32) {
	frame := uint32(w.host.Frame())
	for at := top; at != root; {
		n, d := w.node(at), w.details(at)
		alive := n.flags&destroyed == 0
		if alive {
			n.flags, d.destroyedIn = n.flags&^active|destroyed, frame
			w.doomedObjects = append(w.doomedObjects, at)
			for r := w.follow(d.firstComponent); r.page != nil; r = w.follow(r.slot().next) {
				r.doom()
			}
		}
		at = after(w, at, top, alive)
	}
}

func (r Ref) doom() {
	if s, w := r.slot(), r.page.pool.world; s.flags&removed == 0 {
		s.flags |= removed
		r.page.enabled.set(r.index, false)
		w.doomedComponents = append(w.doomedComponents, r)
	}
}

func (w *World) notifyDoomed(first int) {
	for _, r := range w.doomedComponents[first:] {
		r.notify()
	}
}

// Remove ends one component as Destroy ends an object.
func (r Ref) Remove() {
	if r.Alive() {
		r.slot().flags |= removedAlone
		r.doom()
		r.notify()
	}
}

// Sweep calls OnDestroy on all that was destroyed since the last sweep, or is by those calls, and then frees it.
// Nothing is freed before the last call, so every hook finds whole what died with it.
func (w *World) Sweep() {
	for i := 0; i < len(w.doomedComponents); i++ { //nolint:intrange // the calls may lengthen the list
		if r := w.doomedComponents[i]; r.slot().flags&awoken != 0 {
			r.call(onDestroy)
		}
	}
	for _, r := range w.doomedComponents {
		if s := r.slot(); w.node(s.owner).flags&destroyed == 0 {
			to := &w.details(s.owner).firstComponent
			for *to != r.link() {
				to = &w.follow(*to).slot().next
			}
			*to = s.next
		}
		r.page.pool.free(r)
	}
	for _, index := range w.doomedObjects {
		n := w.node(index)
		if w.node(w.family(index).parent).flags&destroyed == 0 {
			w.unlink(n)
		}
		if n.space != 0 {
			w.spaces.free(n)
		}
		n.generation++
		n.flags |= freed
		w.objects.Free(index)
	}
	many := len(w.doomedObjects) >= trimAfter || w.trimWanted
	clear(w.doomedComponents)
	w.doomedComponents, w.doomedObjects = w.doomedComponents[:0], w.doomedObjects[:0]
	if many {
		w.Trim()
	}
}

// trimAfter is how many objects must go in one frame for their pages to be given back. Fewer are likely to be
// replaced soon, and keeping their pages is what lets a game spawn and destroy without allocating.
const trimAfter = 16 * pageSize

// Trim gives empty pages back to the collector. A stale reference keeps its page, where it finds nothing.
// It must directly follow a Sweep.
func (w *World) Trim() {
	w.trimWanted = false
	w.doomedComponents, w.doomedObjects, w.refLists, w.objectLists = nil, nil, nil, nil
	for n := range w.pages {
		var taken uint64
		for word := range pageSize / 64 {
			taken |= w.objects.Word(n*pageSize/64 + word)
		}
		if taken == 0 {
			w.pages[n] = nil
		}
	}
	for _, pool := range w.Pools() {
		for n, page := range pool.pages {
			if page != nil && page.used == (Mask{}) {
				pool.pages[n] = nil
			}
		}
	}
}

// Clear destroys every object and sweeps. What OnDestroy spawns is destroyed in turn, for a few rounds only, since
// a component may well make its own successor.
func (w *World) Clear() {
	for round := 0; round < 8 && w.Len() > 0; round++ {
		first := len(w.doomedComponents)
		for at := w.family(root).firstChild; at != root; at = w.family(at).next {
			w.doom(at)
		}
		w.notifyDoomed(first)
		w.Sweep()
	}
}
