package dynamics

// Settle does the work that adding shapes has left for the next step or query. It is for a world that [World.Adopt]
// is going to take, and any goroutine may build.
func (w *World) Settle() {
	w.commit()
	for _, s := range w.seekers {
		s.seeking = false
	}
	w.seekers = nil
}

// Adopt takes over the shapes of a settled world that has no bodies, at a small part of the cost of adding them.
// Pointers to them stay good.
func (w *World) Adopt(other *World) {
	w.commit()
	bounds, shapes := other.fixed.Bounds(), other.shapes
	offset := w.shapes.Adopt(&other.shapes)
	renamed := w.fixed.Graft(&other.fixed, offset)
	for s := range shapes.All {
		w.serial++
		s.body, s.number, s.serial, s.leaf = &w.ground, s.number+offset, w.serial, renamed(s.leaf)
	}
	// What is among the new shapes looks for them, since they are many and it is few.
	w.moving.Overlap(&bounds, func(number int32) bool {
		w.markSeeker(w.shapes.At(number))
		return true
	})
}
