package kodiak

import (
	"testing"
	"time"
)

func TestAMinimisedGameRunsAtMost60FramesASecond(t *testing.T) {
	for maxFPS, want := range map[int]time.Duration{0: 60, 30: 30, 1000: 60} {
		a := App{config: Config{MaxFPS: maxFPS}, window: Window{minimized: true}}
		if got := time.Second / a.frameInterval(); got != want {
			t.Errorf("with MaxFPS %d it runs at %d, want %d", maxFPS, got, want)
		}
	}
}
