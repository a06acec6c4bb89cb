package kodiak

import "fmt"

// Time is a world's clock. Scaling and pausing it changes the dt that hooks get and how often FixedUpdate runs.
// Update and LateUpdate run in every frame, with a dt of 0 while paused; input and loading go on too.
type Time struct {
	frame             uint64
	delta, realDelta  float32
	elapsed, realTime float64
	scale             float32
	paused            bool
	fixedStep         float32
	unstepped         float64 // game time that no fixed step has covered yet
}

// maxTimeScale keeps the fixed steps of one frame to a number that ends.
const maxTimeScale = 1000

// Frame returns the number of the current frame. It is 0 during set-up.
func (t *Time) Frame() uint64 { return t.frame }

// Delta returns the game time that this frame covers: the dt of Update.
func (t *Time) Delta() float32 { return t.delta }

// UnscaledDelta returns the frame's length with no scale or pause. A stall counts for at most a quarter second.
func (t *Time) UnscaledDelta() float32 { return t.realDelta }

// Elapsed returns the sum of Delta over all frames so far.
func (t *Time) Elapsed() float64 { return t.elapsed }

// UnscaledElapsed returns the sum of UnscaledDelta over all frames so far.
func (t *Time) UnscaledElapsed() float64 { return t.realTime }

// FixedStep returns the dt of FixedUpdate.
func (t *Time) FixedStep() float32 { return t.fixedStep }

// FixedAlpha returns how far, from 0 to 1, the frame has come from the last fixed step toward the next.
func (t *Time) FixedAlpha() float32 { return min(max(float32(t.unstepped)/t.fixedStep, 0), 1) }

// Scale returns how fast game time runs; it starts at 1.
func (t *Time) Scale() float32 { return t.scale }

// SetScale makes game time run faster or slower from the next frame on. The scale is from 0 to 1000.
func (t *Time) SetScale(scale float32) {
	if !(scale >= 0 && scale <= maxTimeScale) {
		panic(fmt.Sprintf("kodiak: Time.SetScale(%v); the scale must be from 0 to %d", scale, maxTimeScale))
	}
	t.scale = scale
}

// Paused reports whether game time stands still.
func (t *Time) Paused() bool { return t.paused }

// SetPaused stops or restarts game time from the next frame on, and leaves the scale as it is.
func (t *Time) SetPaused(paused bool) { t.paused = paused }

func (t *Time) stopped() bool { return t.paused || t.scale == 0 }

func (t *Time) advance(delta float32) {
	t.realDelta, t.delta = delta, delta*t.scale
	if t.paused {
		t.delta = 0
	}
	t.realTime += float64(delta)
	t.elapsed += float64(t.delta)
	t.unstepped += float64(t.delta)
}

func (t *Time) takeFixedStep() bool {
	// The allowance keeps rounding from moving a step that is due exactly now into the next frame.
	if step := float64(t.fixedStep); t.unstepped >= step*(1-1e-4) {
		t.unstepped -= step
		return true
	}
	return false
}
