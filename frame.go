package kodiak

import (
	"context"
	"time"

	"github.com/kodiak3d/kodiak/internal/store"
)

// frame is the game thread's round.
func (a *App) frame(ctx context.Context, realTime bool) error {
	delta := float32(defaultDelta)
	if realTime {
		passed, err := a.clock.Tick(ctx, a.frameInterval(), time.Second/60)
		if err != nil {
			return err
		}
		delta = float32(passed.Seconds())
	}
	began := time.Now()
	a.time.frame++
	a.input.BeginFrame(a.window.beginFrame())
	if a.window.closeRequested && !a.config.ManualClose || a.time.frame == a.config.frames {
		a.quit.Store(true)
	}
	a.runPosts()
	a.update(delta)

	waited, err := a.present(ctx, realTime)
	a.debug.endFrame(a.time.delta)
	a.store.Sweep()
	a.services.endFrame()
	a.assets.EndFrame(delta)
	a.stats.Game = time.Since(began) - waited
	return err
}

func (a *App) frameInterval() time.Duration {
	fps := a.config.MaxFPS
	hidden := a.window.minimized || a.window.native != nil && a.graphics.Stats().Skipped
	if hidden && fps > 60 || fps == 0 && (hidden || a.window.native == nil) {
		fps = 60 // there is no vsync to wait for
	}
	if fps == 0 {
		return 0
	}
	return time.Second / time.Duration(fps)
}

func (a *App) update(delta float32) {
	t := &a.time
	t.advance(delta)
	if t.stopped() {
		a.input.DropFixed()
	}
	for t.takeFixedStep() {
		a.input.BeginFixed()
		a.debug.beginFixed()
		a.phase(store.FixedUpdate, t.fixedStep)
		a.debug.endFixed()
		a.input.EndFixed()
	}
	a.phase(store.Update, t.delta)
	a.phase(store.LateUpdate, t.delta)
}

func (a *App) phase(phase store.Phase, dt float32) {
	a.services.beforePhase(phase)
	a.store.Run(phase, dt)
	a.services.run(phase, dt)
}

// present brings in the assets that have arrived, culls, and hands the frame over. It returns how long it waited
// for the loader and the render side.
func (a *App) present(ctx context.Context, realTime bool) (waited time.Duration, err error) {
	if realTime {
		a.assets.Land()
		a.followLoads()
	} else {
		began := time.Now()
		for more := true; more; more = a.followLoads() {
			if err := a.assets.Settle(ctx); err != nil {
				return 0, err
			}
		}
		waited = time.Since(began)
	}
	a.buildModels()

	size := a.window.size
	if a.graphics == nil || a.window.minimized || size.PixelWidth < 1 || size.PixelHeight < 1 {
		return waited, nil
	}
	f := a.graphics.Inactive()
	f.Number, f.Width, f.Height, f.VSync = a.time.frame, size.PixelWidth, size.PixelHeight, !a.window.noVSync
	a.culler.fill(a.World(), f)
	a.debug.fill(f)

	began := time.Now()
	err = a.graphics.Submit(ctx)
	return waited + time.Since(began), err
}

func (a *App) followLoads() (more bool) { return a.follow != nil && a.follow() }
