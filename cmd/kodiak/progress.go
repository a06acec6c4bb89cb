package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A load that is over sooner than progressDelay shows no bar.
const (
	progressDelay    = 200 * time.Millisecond
	progressInterval = 50 * time.Millisecond
)

func isTerminal(out io.Writer) bool {
	f, ok := out.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// showProgress draws a bar of share, which it calls from another goroutine, until stop is called and wipes it.
func showProgress(out io.Writer, label string, share func() float32) (stop func()) {
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		const steps = 100
		var bar *progressbar.ProgressBar
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
			case <-done:
				if bar != nil {
					_ = bar.Clear() // a terminal that can't be written to is not worth failing for
				}
				return
			}
			if bar == nil {
				bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(label),
					progressbar.OptionSetPredictTime(false), progressbar.OptionSetRenderBlankState(true))
			}
			_ = bar.Set(min(int(share()*steps), steps-1))
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}
