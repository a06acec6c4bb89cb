package physics

import (
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/store"
)

// warnings holds the objects that each message has been logged for.
type warnings map[string][]store.Object

// maxWarned is for how many objects one message is logged. A fault in a prefab would otherwise flood the log.
const maxWarned = 10

// warn logs a problem, once for each object. A scene that is loading leaves that to the world that it opens in.
func (s *simulation) warn(o store.Object, problem string) {
	told := s.warnings[problem]
	if s.game == nil || len(told) == maxWarned || slices.Contains(told, o) {
		return
	}
	if s.warnings == nil {
		s.warnings = warnings{}
	}
	s.warnings[problem] = append(told, o)
	if o == (store.Object{}) {
		s.game.Log().Warn("physics: " + problem)
	} else {
		s.game.Log().Warn("physics: "+problem, "object", kodiak.Object(o).Path())
	}
}

// within returns v if it lies from least to most. Otherwise it logs the problem, and returns the nearer of the two,
// or fallback for NaN.
func (s *simulation) within(v, least, most, fallback float32, o store.Object, problem string) float32 {
	if v >= least && v <= most {
		return v
	}
	s.warn(o, problem)
	switch {
	case v < least:
		return least
	case v > most:
		return most
	}
	return fallback
}
