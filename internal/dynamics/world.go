// Package dynamics simulates rigid bodies. It knows nothing of objects or components, and trusts its caller to give
// it finite numbers within the limits below.
//
// A step finds pairs of shapes in two bounding-volume trees, keeps a contact for each, and joins the bodies that touch
// into islands. Each island is solved in sub-steps with soft constraints, warm starting and relaxation, as Erin Catto
// describes in "Solver2D". Fast bodies are then swept, so that they pass through nothing.
//
// The result never depends on the number of workers: they write only to what they were given, and all that has an
// order is done by the caller's goroutine.
package dynamics

import (
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/bvh"
	"github.com/kodiak3d/kodiak/internal/collide"
	"github.com/kodiak3d/kodiak/internal/parallel"
	"github.com/kodiak3d/kodiak/internal/slotmap"
)

type vec = geom.Vec3

// The limits keep every product of the solver within a float32.
const (
	MaxSpeed    = 1000 // metres per second
	MaxSpin     = 100  // radians per second
	MaxDistance = 1e7  // metres from the origin along any axis
)

// Settings apply to a whole world.
type Settings struct {
	Gravity  geom.Vec3
	Step     float32 // seconds
	Substeps int
	NoSleep  bool
	Ignored  [32]uint32 // for each layer, a bit for each that it passes through; symmetric
}

// World is a set of bodies. It belongs to one goroutine.
type World struct {
	// OnTouch, if it is not nil, hears of each pair of shapes that begins or ceases to touch. It must not change
	// the world.
	OnTouch func(Touch)

	settings Settings
	ground   Body // what static shapes belong to

	bodies   slotmap.Arena[Body]
	shapes   slotmap.Arena[Shape]
	contacts slotmap.Arena[contact]
	awake    []*Body
	stepped  []*Body
	serial   uint64 // of the newest shape or contact
	steps    uint32

	fixed, moving bvh.Tree
	seekers       []*Shape // whose boxes have changed; some may have gone since
	pairs         []uint64
	active        []uint64 // a bit for each contact that the next step looks at
	visited       []*contact
	spareRooms    []*[collide.MaxManifolds]patch

	islands islands
	large   solver // for the islands that all workers share
	workers []*worker
	scratch collide.Scratch // for queries

	seek, collide, solve, sweep, advance parallel.Body
}

// worker is the memory of one goroutine of a step.
type worker struct {
	scratch   collide.Scratch
	solver    solver
	pairs     []uint64
	manifolds [collide.MaxManifolds]collide.Manifold
}

// NewWorld returns an empty world.
func NewWorld(settings Settings) *World {
	w := &World{settings: settings}
	w.ground = Body{world: w, pose: collide.Origin(), place: asleep}
	w.seek, w.collide, w.solve = w.seekPairs, w.updateContacts, w.solveSmallIslands
	w.sweep, w.advance = w.sweepBodies, w.advanceBodies
	w.large.world, w.large.body = w, w.large.runStage
	return w
}

// Configure changes the settings, and wakes all bodies if they are new.
func (w *World) Configure(settings Settings) {
	if settings == w.settings {
		return
	}
	layers := settings.Ignored != w.settings.Ignored
	w.settings = settings
	for b := range w.bodies.All {
		b.Wake()
		for s := b.shapes; s != nil && layers; s = s.next {
			w.refilter(s)
		}
	}
}

// Ground returns the body of all static shapes.
func (w *World) Ground() *Body { return &w.ground }

// Step advances the world by Settings.Step, and returns the bodies that it has moved. The list is good until the
// next step.
func (w *World) Step(pool *parallel.Pool) []*Body {
	w.steps++
	for len(w.workers) < pool.Workers() {
		w.workers = append(w.workers, &worker{solver: solver{world: w}})
	}
	for _, b := range w.awake {
		if b.weigh(); b.def.Kind == Kinematic {
			b.startDrive()
		}
	}
	w.findPairs(pool)
	w.findContacts(pool)
	w.buildIslands()
	w.solveIslands(pool)

	w.stepped = append(w.stepped[:0], w.awake...)
	pool.For(len(w.stepped), 512, w.sweep)
	pool.For(len(w.stepped), 256, w.advance)
	w.reportTouches()
	for _, b := range w.stepped {
		if b.outgrown {
			b.moveLeaves()
		}
		if b.def.Kind == Kinematic && !b.driving {
			w.leaveAwake(b)
		}
		b.driving = false
	}
	w.sleepIslands()
	return w.stepped
}

func (w *World) advanceBodies(_, from, to int) {
	for _, b := range w.stepped[from:to] {
		b.advance()
	}
}

// limited returns v, shortened to at most the given length.
func limited(v vec, length float32) vec {
	if v.Dot(v) > length*length {
		return v.Normalize().Scale(length)
	}
	return v
}

// turned returns q after a turn about the world's axes, given as an axis with the angle for its length.
func turned(q geom.Quat, turn vec) geom.Quat {
	angle := turn.Len()
	if angle == 0 {
		return q
	}
	sin, cos := geom.Sincos(angle / 2)
	v := turn.Scale(sin / angle)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: cos}.Mul(q).Normalize()
}

// turnBetween returns the shortest turn for which turned(from, turn) is to.
func turnBetween(from, to geom.Quat) vec {
	if from == to {
		return vec{}
	}
	d := to.Mul(from.Inverse())
	axis := geom.V3(d.X, d.Y, d.Z).Normalize()
	if d.W < 0 {
		axis = axis.Neg()
	}
	return axis.Scale(from.Angle(to))
}
