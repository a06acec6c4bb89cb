package physics

import (
	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/dynamics"
	"github.com/kodiak3d/kodiak/internal/store"
	"github.com/kodiak3d/kodiak/opt"
)

// Settings apply to all physics of a world, and may be assigned at any time. The length of a step is
// kodiak.Config.FixedStep.
type Settings struct {
	Gravity opt.Value[geom.Vec3] // in metres per second squared; 9.81 downward if unset
	// Substeps is how many parts the solver cuts a step into, from 1 to 64; 0 means 4. More make stacks and chains
	// stiffer under heavy loads, and the solver's time grows in proportion.
	Substeps int
	Workers  int  // the most goroutines that a step uses; 0 means one for each processor
	NoSleep  bool // bodies at rest are simulated all the same
	Debug    bool // draw the colliders, the contacts and the joints
}

// SettingsOf returns the settings of a world.
func SettingsOf(w *kodiak.World) *Settings { return &simulationOf(w).settings }

// IgnoreLayers makes colliders on a layer pass through those on some others, and not set off their triggers.
// With ignore false it undoes that. At first all layers meet.
func IgnoreLayers(w *kodiak.World, layer int, others kodiak.LayerMask, ignore bool) {
	s, own := simulationOf(w), kodiak.Layers(layer)
	set := func(row int, mask kodiak.LayerMask) {
		if s.ignored[row] &^= uint32(mask); ignore {
			s.ignored[row] |= uint32(mask)
		}
	}
	set(layer, others)
	for other := range s.ignored {
		if others>>other&1 != 0 {
			set(other, own)
		}
	}
	s.configure()
}

// IgnoreCollisions makes the colliders that are now on and below one object pass through those on and below another,
// as a bullet should through its gun. With ignore false it undoes that. A collider forgets it when it is disabled,
// and it is not saved.
func IgnoreCollisions(a, b kodiak.Object, ignore bool) {
	if !a.Alive() || !b.Alive() {
		return
	}
	simulationOf(a.World()).sync()
	eachShape := func(top store.Object, visit func(*dynamics.Shape)) {
		for o := top; o.Exists(); o = o.Next(top) {
			for c := range collidersOn(o) {
				if c.shape != nil {
					visit(c.shape)
				}
			}
		}
	}
	eachShape(store.Object(a), func(first *dynamics.Shape) {
		eachShape(store.Object(b), func(second *dynamics.Shape) { first.Ignore(second, ignore) })
	})
}

func (s *simulation) gravity() geom.Vec3 {
	earth := geom.V3(0, -9.81, 0)
	if g := s.settings.Gravity.Or(earth); g.Len() <= 1e6 {
		return g
	}
	s.warn(store.Object{}, "Settings.Gravity is not a number, or is beyond a million; that of the earth is used")
	return earth
}

func (s *simulation) configure() {
	substeps := min(s.settings.Substeps, 64)
	if substeps < 1 {
		substeps = 4
	}
	s.world.Configure(dynamics.Settings{
		Gravity: s.gravity(), Step: s.game.Time().FixedStep(), Substeps: substeps, NoSleep: s.settings.NoSleep,
		Ignored: s.ignored,
	})
}
