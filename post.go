package kodiak

// post is a call from another goroutine.
type post struct {
	call   func()
	target Object // if not zero, the call is dropped unless it is alive
}

// Post has f called on the game thread at the start of the next frame, after all that was posted before it.
// Any goroutine may call it, and it never blocks. It reports false once the app is shutting down; calls that are
// still waiting then are dropped.
func (w *World) Post(f func()) bool { return w.app().post(f, Object{}) }

// Post is like [World.Post], but drops the call if o has been destroyed by then.
func (o Object) Post(f func()) bool {
	return o != Object{} && o.World().app().post(f, o)
}

func (a *App) post(f func(), target Object) bool {
	if f == nil { // the frame that would call it could not say where it came from
		panic("kodiak: Post(nil); give it a function")
	}
	return a.posts.Send(post{f, target})
}

func (a *App) runPosts() {
	a.posted = a.posts.Drain(a.posted[:0])
	for _, p := range a.posted {
		if p.target == (Object{}) || p.target.Alive() {
			p.call()
		}
	}
	clear(a.posted)
}
