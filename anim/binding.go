package anim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/figure"
	"github.com/kodiak3d/kodiak/internal/pose"
)

// binding is what an animator has looked up in its model and libraries. It is made anew when any of those changes.
type binding struct {
	model     kodiak.Ref[kodiak.ModelInstance]
	rig       *pose.Rig
	libraries []library
	loading   bool // a library is, or the model has failed and may yet be mended; so unknown clips wait

	rooted RootMotion // what root was made from
	root   *pose.Root
	err    error
}

type library struct {
	entry   *assets.Entry
	version uint32
	model   *gfx.Model // nil while it loads
}

// bind returns the figure that a poses, or nil while there is none.
func (s *service) bind(a *Animator) *figure.Figure {
	b := &a.binding
	model := b.model.Get()
	if model == nil || !b.model.Alive() || !within(model.Object(), a.Object()) {
		if model = kodiak.GetInChildren[kodiak.ModelInstance](a.Object()); model == nil {
			return nil
		}
		b.model = kodiak.RefOf(model)
	}
	f := s.host.Figure(model)
	if f != nil && (f.Rig != b.rig || !b.has(a)) {
		(&step{Animator: a, service: s, figure: f}).rebind()
	}
	return f
}

// within reports whether o is top or lies below it.
func within(o, top kodiak.Object) bool {
	for o != top && o.Alive() {
		o = o.Parent()
	}
	return o == top
}

func (b *binding) has(a *Animator) bool {
	for i, each := range a.Libraries[:min(len(a.Libraries), len(b.libraries))] {
		if e := assets.EntryOf(each); e != b.libraries[i].entry || e != nil && e.Version != b.libraries[i].version {
			return false
		}
	}
	return len(a.Libraries) == len(b.libraries)
}

func (s *step) rebind() {
	b := &s.binding
	*b = binding{model: b.model, rig: s.figure.Rig, err: b.model.Get().Model.Err()}
	b.loading = b.err != nil
	for _, each := range s.Libraries {
		l := library{entry: assets.EntryOf(each)}
		if l.entry != nil {
			l.version, l.model = l.entry.Version, (*gfx.Model)(l.entry.Shown())
			b.loading = b.loading || l.model == nil && !each.Done()
		}
		b.libraries = append(b.libraries, l)
	}
	s.forget()
	s.check(&s.Machine)
	for i := range s.Layers {
		l := &s.Layers[i]
		l.forget()
		l.masked, l.mask = nil, nil
		s.check(&l.Machine)
	}
	for _, mark := range s.Marks {
		s.hasClip(mark.Clip)
	}
}

func (p *player) forget() {
	for i := range p.playing {
		p.playing[i].found = false
	}
}

// locate returns the model that has a clip and its place there, or nil. The animator's own model comes first.
func (b *binding) locate(name string) (*gfx.Model, int) {
	if i := named(b.rig.Model, name); i >= 0 {
		return b.rig.Model, i
	}
	for _, l := range b.libraries {
		if l.model == nil || len(l.model.Clips) == 0 {
			continue
		}
		if i := named(l.model, name); i >= 0 {
			return l.model, i
		}
		if part, ok := strings.CutPrefix(name, l.entry.Path()); ok && part == "" {
			return l.model, 0
		} else if i := named(l.model, strings.TrimPrefix(part, "#")); ok && part[0] == '#' && i >= 0 {
			return l.model, i
		}
	}
	return nil, 0
}

// named returns the place of the clip that namesOf calls by a name, or -1.
func named(m *gfx.Model, name string) int {
	i := slices.IndexFunc(m.Clips, func(c gfx.Clip) bool { return c.Name == name })
	if i < 0 && strings.HasSuffix(name, ")") {
		return slices.Index(namesOf(m), name)
	}
	return i
}

// namesOf returns the names of a model's clips. The second "Take" is "Take (2)".
func namesOf(m *gfx.Model) (names []string) {
	met := map[string]int{}
	for _, clip := range m.Clips {
		if met[clip.Name]++; met[clip.Name] > 1 {
			clip.Name = fmt.Sprintf("%s (%d)", clip.Name, met[clip.Name])
		}
		names = append(names, clip.Name)
	}
	return names
}

func (b *binding) clip(name string) *pose.Clip {
	if model, i := b.locate(name); model != nil && name != "" {
		return b.rig.Clip(model, i)
	}
	return nil
}

func (b *binding) clipNames() []string {
	names := namesOf(b.rig.Model)
	for _, l := range b.libraries {
		if l.model == nil {
			continue
		}
		for _, name := range namesOf(l.model) {
			if first, _ := b.locate(name); first != l.model {
				name = l.entry.Path() + "#" + name
			}
			names = append(names, name)
		}
	}
	return names
}

// Clips returns the names of the clips that can be played now: none while the model loads.
func (a *Animator) Clips() []string {
	if kodiak.Service[service](a.World()).bind(a) == nil {
		return nil
	}
	return a.binding.clipNames()
}

// Duration returns a clip's length in seconds, and whether there is such a clip yet.
func (a *Animator) Duration(clip string) (seconds float32, ok bool) {
	if kodiak.Service[service](a.World()).bind(a) != nil {
		if model, i := a.binding.locate(clip); model != nil {
			return pose.Duration(&model.Clips[i]), true
		}
	}
	return 0, false
}

// Err tells why the model failed, or else of the last name of a clip, bone or state that was not found since it
// loaded, with those that there are. Names are looked up when animation next runs, and not in the call that gives them.
func (a *Animator) Err() error { return a.binding.err }

func (s *step) hasClip(name string) bool {
	clip := s.binding.clip(name)
	switch {
	case clip == nil && !s.binding.loading:
		s.complain("clip", name, s.binding.clipNames)
	case clip != nil && clip.Astray:
		s.complain("bone that is moved by the clip", name, s.binding.rig.BoneNames)
	}
	return clip != nil
}

// bone returns the slot of a node, or complains.
func (s *step) bone(name string) int {
	slot := s.binding.rig.Find(name)
	if slot == pose.None {
		s.complain("bone", name, s.binding.rig.BoneNames)
	}
	return slot
}

func (s *step) maskOf(l *Layer) pose.Mask {
	if !slices.Equal(l.Mask, l.masked) {
		var tops []int
		for _, name := range l.Mask {
			if slot := s.bone(name); slot != pose.None {
				tops = append(tops, slot)
			}
		}
		if l.masked, l.mask = slices.Clone(l.Mask), nil; len(l.Mask) > 0 {
			l.mask = s.binding.rig.Mask(tops)
		}
	}
	return l.mask
}

// complaint is logged once, however many animators share the model and however often they ask.
type complaint struct {
	rig        *pose.Rig
	kind, name string
}

func (s *step) complain(kind, name string, known func() []string) {
	const remembered = 1024
	key, all := complaint{s.binding.rig, kind, name}, s.service.complaints
	if all[key] == nil {
		if len(all) >= remembered {
			clear(all)
		}
		list := "none"
		if names := known(); len(names) > 0 {
			list = strings.Join(names, ", ")
		}
		all[key] = fmt.Errorf("there is no %s %q; there are: %s", kind, name, list)
		s.World().Log().Warn(fmt.Sprintf("the Animator on %q: %v", s.Object(), all[key]))
	}
	s.binding.err = all[key]
}
