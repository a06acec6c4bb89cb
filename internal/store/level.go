package store

// Level marks objects that are closed together. Only an object with no parent bears one. Zero is no level.
type Level uint32

// Level returns the level of the topmost object above the existing o.
func (o Object) Level() Level {
	w, d := o.page.world, o.details()
	for d.parent != root {
		d = w.details(d.parent)
	}
	return d.level
}

// SetLevel puts the existing o into a level, which counts while it has no parent and is forgotten when it gets one.
func (o Object) SetLevel(level Level) { o.details().level = level }

// DestroyLevel destroys all of a level's objects at once, and has the next Sweep give their pages back.
func (w *World) DestroyLevel(level Level) {
	first := len(w.doomedComponents)
	for at := w.family(root).firstChild; at != root; at = w.family(at).next {
		if w.details(at).level == level {
			w.doom(at)
		}
	}
	w.trimWanted = true
	w.notifyDoomed(first)
}

// LevelsSwept reports whether all that DestroyLevel has destroyed has been freed.
func (w *World) LevelsSwept() bool { return !w.trimWanted }
