package dynamics

// A body is ready to sleep when no point of it has strayed far for a while. Going by the distance, and not by speed
// alone, lets a pile sleep in which something still trembles.
const (
	sleepTime     = 0.5   // seconds
	sleepDistance = 0.012 // metres
	sleepSpeed    = 0.25  // metres per second
)

// Asleep reports whether steps leave b out.
func (b *Body) Asleep() bool { return b.place == asleep }

// Wake makes the next step simulate b, and all that fell asleep with it.
func (b *Body) Wake() {
	b.idle = 0
	w := b.world
	for at := b; at != nil && at.place == asleep && at.def.Kind != Static; {
		at.place, at.idle, w.awake = int32(len(w.awake)), 0, append(w.awake, at)
		for s := at.shapes; s != nil; s = s.next {
			for c := s.contacts; c != nil; c = c.link(s).next {
				w.activate(c)
			}
		}
		next := at.nextAsleep
		at.nextAsleep, at = nil, next
	}
}

func (b *Body) wakeJoined() {
	for _, j := range b.joints {
		j.wake()
	}
}

func (w *World) leaveAwake(b *Body) {
	last := w.awake[len(w.awake)-1]
	w.awake[b.place], last.place = last, b.place
	w.awake, b.place = w.awake[:len(w.awake)-1], asleep
}

// rest counts the step that has just been solved toward b's sleep, and reports whether b is ready for it.
func (b *Body) rest(settings *Settings) bool {
	if b.def.NoSleep || settings.NoSleep {
		return false
	}
	if b.idle == 0 {
		b.strayed, b.twisted = vec{}, vec{}
	}
	b.idle, b.strayed, b.twisted = b.idle+settings.Step, b.strayed.Add(b.move), b.twisted.Add(b.turn)
	if b.strayed.Len()+b.twisted.Len()*b.outer > sleepDistance || b.velocity.Len()+b.spin.Len()*b.outer > sleepSpeed {
		b.idle = 0
	}
	return b.idle >= sleepTime
}

func (w *World) sleepIslands() {
	for i := range w.islands.list {
		s := &w.islands.list[i]
		if s.restless {
			continue
		}
		for k, b := range s.bodies {
			w.leaveAwake(b)
			b.velocity, b.spin, b.move, b.turn = vec{}, vec{}, vec{}, vec{}
			b.nextAsleep = s.bodies[(k+1)%len(s.bodies)]
		}
		for _, c := range s.contacts {
			w.deactivate(c)
		}
	}
}
