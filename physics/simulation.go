package physics

import (
	"slices"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/parallel"
	"github.com/kodiak3d/kodiak/internal/slotmap"
	"github.com/kodiak3d/kodiak/internal/store"
)

// simulation is the service that keeps a dynamics.World in step with a world's components. Each enabled component
// has a record here, which holds what was last read from it.
type simulation struct {
	game     *kodiak.World
	world    *dynamics.World
	settings Settings
	ignored  [32]uint32
	shared   *parallel.Pool
	own      *parallel.Pool // for Settings.Workers

	colliders slotmap.Arena[collider]
	bodies    slotmap.Arena[body]
	joints    []*joint
	kitchen   kitchen
	adopted   []*batch // in this sync
	expected  int      // colliders of batches that have begun to be enabled
	events    events
	warnings  warnings

	// Records in these lists may have been freed since, and are then zero or another's.
	staleBodies    []*body
	staleColliders []*collider
	loading        []*collider // their meshes are
	smooth         []*body     // those that are interpolated
	nested         []*body     // those below another, outermost first
	characters     []*body

	nextPolled int32
	started    bool // it has made a step
	fixed      bool // the game is in a fixed step
	blended    bool // transforms show interpolated poses
}

func simulationOf(w *kodiak.World) *simulation { return kodiak.Service[simulation](w) }

// refOf returns the store's reference to the component that embeds c.
func refOf(c *kodiak.Component) store.Ref { return (*store.Base)(c).Ref() }

// enabledNow reports whether a component is running, and makes sure that it has heard so. In a clone or a scene,
// another component's Awake may use it before its OnEnable has had its turn.
func enabledNow(c *kodiak.Component) bool {
	ref := refOf(c)
	ref.Wake()
	return ref.Running()
}

func (s *simulation) Init(w *kodiak.World) {
	s.game, s.shared = w, kodiak.Service[parallel.Pool](w)
	s.world = dynamics.NewWorld(dynamics.Settings{})
	s.world.OnTouch = s.onTouch
	s.configure()
}

// Order lets other services apply their forces first.
func (s *simulation) Order() int { return 1000 }

func (s *simulation) Close() {
	if s.own != nil {
		s.own.Close()
	}
}

func (s *simulation) pool() *parallel.Pool {
	n := min(s.settings.Workers, 256)
	if n < 1 {
		return s.shared
	}
	if s.own == nil || s.own.Workers() != n {
		s.Close()
		s.own = parallel.New(n)
	}
	return s.own
}

// BeforePhase shows FixedUpdate the true poses, and Update the interpolated ones.
func (s *simulation) BeforePhase(phase store.Phase) {
	s.sync()
	s.fixed = phase == store.FixedUpdate
	if phase == store.LateUpdate || s.fixed && !s.blended {
		return
	}
	s.blended = !s.fixed
	for _, b := range s.smooth {
		if b.smooth {
			b.show()
		}
	}
	if len(s.smooth) > 0 {
		s.settleNested()
	}
}

// FixedUpdate makes one step.
func (s *simulation) FixedUpdate(float32) {
	s.configure()
	s.pollColliders()
	s.sync()
	if s.waiting() {
		return
	}
	s.started = true
	s.pollBodies()
	s.pollJoints()
	s.events.findListeners((*store.World)(s.game))

	for _, moved := range s.world.Step(s.pool()) {
		s.bodies.At(moved.User).stepped()
	}
	s.settleNested()
	s.carryCharacters()
	for _, b := range s.smooth {
		b.from, b.to = b.to, b.sim.Pose()
	}
	s.checkJoints()
	s.queueStays()
	s.events.send()
}

// waiting reports whether the first step is being held back, so that nothing falls through a floor that is loading.
func (s *simulation) waiting() bool { return !s.started && len(s.loading) > 0 }

// Update brings characters along with what the game has moved, before a camera follows them.
func (s *simulation) Update(float32) { s.carryCharacters() }

// LateUpdate reports the ends of touches while what was destroyed in this frame can still be read.
func (s *simulation) LateUpdate(float32) {
	s.sync()
	s.events.send()
	if s.settings.Debug {
		s.draw()
	}
	if s.game.Time().Frame()%64 == 0 {
		s.kitchen.tidy()
	}
}

// sync reads all that has been added or moved since it last ran.
func (s *simulation) sync() {
	if objects := (*store.World)(s.game); objects.AnyMoved() {
		objects.TakeMoved(func(o store.Object) {
			for r := o.First(); r.Exists(); r = r.Next() {
				component := r.Interface()
				if b := bodyOf(component, r); b != nil {
					b.markStale()
				}
				if c := colliderOf(component, r); c != nil {
					c.markStale()
				}
			}
		})
	}
	for _, b := range s.staleBodies {
		if b.stale {
			b.readTransform()
		}
	}
	for _, c := range s.staleColliders {
		if c.stale {
			c.read()
		}
	}
	s.staleBodies, s.staleColliders = s.staleBodies[:0], s.staleColliders[:0]
	if s.adopted != nil {
		s.dropUnclaimed()
	}
}

// polledPerStep is how many colliders a step checks for assignments to their fields.
const polledPerStep = 512

func (s *simulation) pollColliders() {
	s.loading = slices.DeleteFunc(s.loading, func(c *collider) bool {
		if c.loading {
			c.poll()
		}
		return !c.loading
	})
	count := int32(s.colliders.Cap())
	for range min(polledPerStep, count) {
		if s.nextPolled = (s.nextPolled + 1) % count; s.colliders.At(s.nextPolled).owner != nil {
			s.colliders.At(s.nextPolled).poll()
		}
	}
}

func (s *simulation) pollBodies() {
	s.smooth, s.nested = s.smooth[:0], s.nested[:0]
	for b := range s.bodies.All {
		b.poll()
		if b.fresh = false; b.smooth {
			s.smooth = append(s.smooth, b)
		}
		if b.depth > 0 {
			s.nested = append(s.nested, b)
		}
	}
	slices.SortStableFunc(s.nested, func(a, b *body) int { return int(a.depth - b.depth) })
}

// settleNested follows moves that physics has made to the parents of other bodies. A dynamic one stays where it is
// in the world, and any other goes along.
func (s *simulation) settleNested() {
	for _, b := range s.nested {
		switch {
		case b.depth == 0:
		case b.sim.Dynamic():
			b.show()
		case !s.blended:
			b.markStale()
		default:
			b.shown = worldPose(b.object)
		}
	}
}
