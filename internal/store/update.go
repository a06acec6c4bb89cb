package store

import (
	"math/bits"
	"slices"
	"unsafe"
)

// Run starts the components that are waiting for that, and then calls one phase's hook on all that are enabled and
// started. So a component that is added during a phase joins in at the next.
func (w *World) Run(phase Phase, dt float32) {
	for w.startWaiting() {
	}
	for _, pool := range w.ordered {
		if hook := pool.Class.phases[phase]; hook != nil {
			for _, page := range pool.pages {
				if page != nil {
					page.run(hook, dt)
				}
			}
		}
	}
}

func (p *Page) run(hook func(unsafe.Pointer, float32), dt float32) {
	size, baseOffset, pool := p.pool.Class.size, p.pool.Class.baseOffset, p.pool.id
	for word := range p.enabled {
		// The mask is read again after each call, since a hook may switch others on or off.
		for done := uint64(0); ; {
			left := p.enabled[word] & p.started[word] &^ done
			if left == 0 {
				break
			}
			done = left ^ (left - 1)
			i := uint32(word*64 + bits.TrailingZeros64(left))
			component := unsafe.Add(p.data, uintptr(i)*size)
			if b := (*Base)(unsafe.Add(component, baseOffset)); b.slot != p.first+i+1 || b.pool != pool {
				p.writeBase(i)
			}
			hook(component, dt)
		}
	}
}

// startWaiting makes one round of Start calls, and reports whether there may be more to make.
func (w *World) startWaiting() (again bool) {
	if len(w.ordered) != len(w.Pools()) {
		w.ordered = append(w.ordered[:0], w.Pools()...)
		slices.SortStableFunc(w.ordered, func(a, b *Pool) int { return a.Class.Rank.Compare(b.Class.Rank) })
	}
	for _, pool := range w.ordered {
		if !pool.unstarted {
			continue
		}
		pool.unstarted, again = false, true
		for _, page := range pool.pages {
			if page != nil {
				page.start()
			}
		}
	}
	return again
}

func (p *Page) start() {
	for word := range p.enabled {
		if p.pool.Class.events[start] == nil {
			p.started[word] |= p.enabled[word]
		}
		for p.enabled[word]&^p.started[word] != 0 {
			i := uint32(word*64 + bits.TrailingZeros64(p.enabled[word]&^p.started[word]))
			p.started.set(i, true)
			p.ref(i).call(start)
		}
	}
}
