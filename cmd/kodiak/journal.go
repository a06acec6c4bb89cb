package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
)

// journal is the engine's log as the tool shows it: one plain line for each warning, with the user's paths.
// It holds them back until the file is open, since a file that fails says so through its error.
type journal struct {
	file location

	mu    sync.Mutex
	lines []string
	out   io.Writer // nil while lines are held back
}

func (j *journal) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (j *journal) WithAttrs([]slog.Attr) slog.Handler               { return j }
func (j *journal) WithGroup(string) slog.Handler                    { return j }

func (j *journal) Handle(_ context.Context, r slog.Record) error {
	line := r.Message
	r.Attrs(func(a slog.Attr) bool {
		if a.Value.String() != j.file.path { // the user knows which file it is about
			line += fmt.Sprintf(" (%s: %v)", a.Key, a.Value)
		}
		return true
	})
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, j.file.userPaths(line))
	j.flush()
	return nil
}

// show prints the lines so far, and from then on each as it comes.
func (j *journal) show(out io.Writer) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.out = out
	j.flush()
}

func (j *journal) flush() {
	if j.out != nil {
		for _, line := range j.lines {
			fmt.Fprintln(j.out, "warning:", line)
		}
		j.lines = nil
	}
}

// held returns the lines that have not been shown, sorted, since workers log in no fixed order.
func (j *journal) held() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(j.lines)))
}
