package store

// SetActive switches o on or off. It does nothing to an object that is not alive.
func (o Object) SetActive(on bool) {
	if !o.Alive() {
		return
	}
	n := o.slot()
	if n.flags |= switchedOff; on {
		n.flags &^= switchedOff
	}
	o.page.world.updateActive(o.index)
}

// updateActive carries a change at top down the hierarchy, as far as it makes a difference, and then tells the
// components.
func (w *World) updateActive(top uint32) {
	changed := w.refLists.borrow()
	for at := top; at != root; {
		n, d := w.node(at), w.details(at)
		on := n.flags&(switchedOff|destroyed) == 0 && w.node(d.parent).flags&active != 0
		differs := on != (n.flags&active != 0)
		if differs {
			n.flags ^= active
			for r := w.follow(d.firstComponent); r.page != nil; r = w.follow(r.slot().next) {
				if r.updateEnabled(); r.Class().wantsNotice() {
					changed = append(changed, r)
				}
			}
		}
		at = after(w, at, top, differs)
	}
	for _, r := range changed {
		r.notify()
	}
	w.refLists.giveBack(changed)
}

func (c *Class) wantsNotice() bool { return c.events[onEnable] != nil || c.events[onDisable] != nil }

// SetEnabled switches the existing component on or off.
func (r Ref) SetEnabled(on bool) {
	s := r.slot()
	if s.flags |= disabled; on {
		s.flags &^= disabled
	}
	r.updateEnabled()
	r.notify()
}

func (r Ref) updateEnabled() {
	s, pool := r.slot(), r.page.pool
	on := s.flags&(disabled|removed) == 0 && pool.world.node(s.owner).flags&active != 0
	r.page.enabled.set(r.index, on)
	if on && pool.Class.runs && !r.page.started.has(r.index) {
		pool.unstarted = true
	}
}

// notify calls OnEnable or OnDisable if the component's state is not the one that it last heard of. So the two
// always alternate, however the hooks before it have changed things.
func (r Ref) notify() {
	s, on := r.slot(), r.Running()
	if s.flags&awoken == 0 || on == (s.flags&notified != 0) {
		return
	}
	if s.flags ^= notified; on {
		r.call(onEnable)
	} else {
		r.call(onDisable)
	}
}
