package anim

import (
	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/parallel"
	"github.com/kodiak3d/kodiak/internal/pose"
	"github.com/kodiak3d/kodiak/internal/store"
)

// host is what the app offers to this package alone.
type host interface {
	Figure(*kodiak.ModelInstance) *figure.Figure
	FollowModels(func(*kodiak.ModelInstance))
}

// service is a world's animation.
type service struct {
	world   *kodiak.World
	host    host
	pool    *parallel.Pool
	solvers []pose.Solver
	place   parallel.Body
	steps   uint64 // so far

	newcomers  []kodiak.Ref[Animator] // of this frame
	figures    []*figure.Figure       // those of this frame's animators
	placing    []*figure.Figure       // those of them that move objects
	events     []event
	complaints map[complaint]error
}

func (s *service) Init(w *kodiak.World) {
	s.world, s.host, s.pool = w, (*store.World)(w).Host().(host), kodiak.Service[parallel.Pool](w)
	s.solvers, s.complaints = make([]pose.Solver, s.pool.Workers()), map[complaint]error{}
	s.place = func(worker, from, to int) {
		for _, f := range s.placing[from:to] {
			f.Place(&s.solvers[worker])
		}
	}
	s.host.FollowModels(func(model *kodiak.ModelInstance) {
		if a := kodiak.GetInParents[Animator](model.Object()); a != nil {
			s.pose(a)
		}
	})
}

func (s *service) Update(dt float32) {
	s.steps++
	for a := range kodiak.All[Animator](s.world) {
		f := s.bind(a)
		if f == nil || f.Claim != 0 { // of two animators for one model, the first counts
			continue
		}
		f.Claim, s.figures = 1, append(s.figures, f)
		if (&step{Animator: a, service: s, figure: f, dt: dt}).run(); f.MovesObjects() {
			s.placing = append(s.placing, f)
		}
	}
	s.pool.For(len(s.placing), 16, s.place)
	for _, f := range s.placing {
		s.finish(f)
	}
	for _, f := range s.figures {
		f.Claim = 0
	}
	s.figures, s.placing = emptied(s.figures), emptied(s.placing)

	for i := range s.events {
		s.events[i].deliver()
	}
	s.events = emptied(s.events)
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// LateUpdate sees to it that an animator which came too late for its turn is not drawn at rest.
func (s *service) LateUpdate(float32) {
	for _, a := range s.newcomers {
		if a.Alive() {
			s.pose(a.Get())
		}
	}
	s.newcomers = s.newcomers[:0]
}

// pose brings one model up to date with its animator, and lets no time pass.
func (s *service) pose(a *Animator) {
	if f := s.bind(a); f != nil && (a.Enabled() || a.now().begun) {
		(&step{Animator: a, service: s, figure: f, still: true}).run()
		f.Place(&s.solvers[0])
		s.finish(f)
	}
}

// finish does what has to wait until a figure has been placed.
func (s *service) finish(f *figure.Figure) {
	f.Placed()
	f.Morphed(func(slot int, o store.Object) {
		node, d := f.Rig.Node(slot), kodiak.Get[kodiak.Deformer](kodiak.Object(o))
		if mesh := assets.EntryOf(node.Mesh); d != nil && mesh != nil && mesh.Hull != nil {
			d.Morphs = append(d.Morphs[:0], mesh.Hull.Rest...)
			copy(d.Morphs, node.MorphWeights)
			s.solvers[0].Morphs(&f.Mix, slot, d.Morphs)
		}
	})
}
