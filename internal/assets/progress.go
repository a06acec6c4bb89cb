package assets

import (
	"errors"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/internal/handle"
)

// burst counts the loading that has gone on since nothing was last loading.
type burst struct {
	after     uint64 // its requests are younger than this
	loading   int
	done      int
	share     float32 // the highest that has been reported
	keptUntil float64 // for what the game has loaded in it and not used yet
	jobs      int     // started, and neither landed nor cancelled; reloads too
}

func (m *Manager) setState(e *Entry, state handle.State, err error) {
	b := &m.burst
	if state == handle.Loading {
		if b.loading == 0 {
			b.done, b.share = 0, 0
			if b.keptUntil <= m.census.now {
				b.after = e.age - 1
			}
		}
		b.loading++
	} else if e.state == handle.Loading {
		b.loading, b.done = b.loading-1, b.done+1
	}
	e.state, e.err = state, err
}

// Progress returns how many assets are loading, and what share of the work since there were none is done.
// While there are any, it keeps those that the game has asked for, as asking each one's state would.
func (m *Manager) Progress() (loading int, share float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := &m.burst
	if b.loading == 0 {
		return 0, 1
	}
	b.keptUntil = m.census.now + grace
	done := float32(b.done)
	for _, s := range m.sources {
		if s.job != nil && !s.changed {
			done += 0.9 * math.Float32frombits(s.job.share.Load()) // linking and uploading are still to come
		}
	}
	b.share = max(b.share, done/float32(b.done+b.loading))
	return b.loading, b.share
}

// Err returns the errors of the assets that have failed and are still wanted, or nil.
func (m *Manager) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	var all []error
	for _, e := range m.live {
		if e.err != nil && !slices.ContainsFunc(all, func(err error) bool { return errors.Is(err, e.err) }) {
			all = append(all, e.err)
		}
	}
	return errors.Join(all...)
}
