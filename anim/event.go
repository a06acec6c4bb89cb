package anim

import (
	"cmp"
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/store"
)

// Mark is a moment of a clip that the game wants to hear of, such as a footstep or the blow of a sword.
type Mark struct {
	Clip string
	Time float32 // seconds into the clip
	Name string
}

// MarkEvent says that a mark has been passed.
type MarkEvent struct {
	Mark
	Layer int // 0 for the animator itself, and 1 for the first of its Layers
}

// EndEvent says that a motion has reached its end.
type EndEvent struct {
	Clip, State string
	Layer       int  // as in a MarkEvent
	Looped      bool // it has started again
}

// MarkListener is an enabled component on an Animator's object that hears of its marks.
//
// Events come in their order, after all poses of the frame are set and before LateUpdate, whether or not the model is
// seen. A motion that is fading out sends none, and in a blend only the clip with the most weight does.
type MarkListener interface{ OnAnimationMark(MarkEvent) }

// EndListener is like [MarkListener], for the ends of motions.
type EndListener interface{ OnAnimationEnd(EndEvent) }

type event struct {
	to    kodiak.Object
	mark  MarkEvent
	end   EndEvent
	isEnd bool
}

// passMarks sends the marks between two times of one lap.
func (s *step) passMarks(b *playback, layer int, from, to float64) {
	clip := b.clips[0]
	if b.blend > 0.5 {
		clip = b.clips[1]
	}
	if len(s.Marks) == 0 || clip == nil {
		return
	}
	events, start, stop := &s.service.events, b.within(clip, from), b.within(clip, to)
	first := len(*events)
	for _, m := range s.Marks {
		at := min(max(m.Time, 0), clip.Duration)
		if m.Clip == b.clip && at >= min(start, stop) && at <= max(start, stop) && (at != start || !b.passed) {
			*events = append(*events, event{to: s.Object(), mark: MarkEvent{m, layer}})
		}
	}
	slices.SortStableFunc((*events)[first:], func(a, b event) int {
		return cmp.Compare(a.mark.Time, b.mark.Time) * cmp.Compare(to, from)
	})
}

func (s *step) sendEnd(b *playback, layer int) {
	end := EndEvent{Clip: b.clip, State: b.state, Layer: layer, Looped: !b.motion.Once}
	s.service.events = append(s.service.events, event{to: s.Object(), end: end, isEnd: true})
}

func (e *event) deliver() {
	store.Object(e.to).Components(func(r store.Ref) bool {
		if !e.to.Active() || !r.Enabled() {
			return true
		}
		if l, ok := r.Interface().(MarkListener); ok && !e.isEnd {
			l.OnAnimationMark(e.mark)
		}
		if l, ok := r.Interface().(EndListener); ok && e.isEnd {
			l.OnAnimationEnd(e.end)
		}
		return true
	})
}
