package assets

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kodiak3d/kodiak/internal/mailbox"
)

// job is a piece of slow work.
type job struct {
	age    uint64
	ctx    context.Context
	cancel context.CancelFunc
	// run is called on a worker. What it returns is called at the end of a frame with the manager locked,
	// unless the job has been cancelled by then.
	run   func(*job) (land func())
	share atomic.Uint32 // how much is done, as the bits of a float32
}

func (j *job) progress(share float32) { j.share.Store(math.Float32bits(share)) }

// result is something for the game thread to do at the end of a frame.
type result struct {
	job *job // nil if it comes from none
	do  func()
}

func (r result) land() {
	if r.job == nil || r.job.ctx.Err() == nil {
		r.do()
	}
}

// loader is the subsystem that runs jobs: the oldest first, on a few workers that exist only while there is work.
type loader struct {
	ctx     context.Context
	cancel  context.CancelFunc
	mail    *mailbox.Mailbox[*job] // nil says that a worker is free
	results *mailbox.Mailbox[result]
	running sync.WaitGroup
}

func newLoader(workers int) *loader {
	l := &loader{mail: mailbox.New[*job](), results: mailbox.New[result]()}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.running.Go(func() { l.serve(workers) })
	return l
}

func (l *loader) start(age uint64, run func(*job) func()) *job {
	j := &job{age: age, run: run}
	j.ctx, j.cancel = context.WithCancel(l.ctx)
	l.mail.Send(j)
	return j
}

// deliver has f called at the end of a frame with the manager locked.
func (l *loader) deliver(f func()) { l.results.Send(result{do: f}) }

func (l *loader) serve(free int) {
	var queue []*job // by age
	for {
		j, err := l.mail.Receive(l.ctx)
		if err != nil {
			return
		}
		if j == nil {
			free++
		} else {
			at, _ := slices.BinarySearchFunc(queue, j.age+1, func(j *job, age uint64) int { return cmp.Compare(j.age, age) })
			queue = slices.Insert(queue, at, j)
		}
		for ; free > 0 && len(queue) > 0; queue[0], queue = nil, queue[1:] {
			if next := queue[0]; next.ctx.Err() == nil {
				free--
				l.running.Go(func() {
					l.results.Send(result{next, next.run(next)})
					l.mail.Send(nil)
				})
			}
		}
	}
}

func (l *loader) close() {
	l.cancel()
	l.running.Wait()
	l.results.Close()
	l.results.Drain(nil)
}

// start runs a job for whatever owns slot, in place of the one that is there.
func (m *Manager) start(slot **job, age uint64, run func(*job) func()) {
	m.stop(slot)
	m.burst.jobs++
	*slot = m.loader.start(age, func(j *job) func() {
		land := run(j)
		return func() {
			m.stop(slot)
			land()
		}
	})
}

// stop cancels the job in slot, if there is one.
func (m *Manager) stop(slot **job) {
	if *slot != nil {
		(*slot).cancel()
		*slot = nil
		m.burst.jobs--
	}
}
