package kscene

import (
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak/internal/format/text"
)

// identify finds what each id stands for. An object with no id goes by its name, unless that is another's id.
func (p *parser) identify() {
	for i := range p.objects {
		if o := &p.objects[i]; o.ID != "" {
			if other, taken := p.byID[o.ID]; taken {
				line, _ := text.Position(p.data, p.objects[other].at)
				p.failf(o.at, "the object on line %d has the id %q too", line, o.ID)
				return
			}
			p.byID[o.ID] = i
		}
	}
	for i := range p.objects {
		if o := &p.objects[i]; o.ID == "" && o.Name != "" {
			if other, taken := p.byID[o.Name]; !taken {
				p.byID[o.Name] = i
			} else if other != ambiguous && p.objects[other].ID == "" {
				p.byID[o.Name] = ambiguous
			}
		}
	}
}

// lookUp returns the place in the text's order of the object with an id, which stands at the given place.
func (p *parser) lookUp(id string, at int) int {
	i, known := p.byID[id]
	switch {
	case !known:
		p.failf(at, "there is no object with the id %q, nor one with that name and no id", id)
	case i == ambiguous:
		p.failf(at, `several objects have the name %q; give the one that is meant an "id"`, id)
	}
	return max(i, 0)
}

// arrange puts the objects into the document depth first, whatever their order in the text.
func (p *parser) arrange() {
	n := len(p.objects)
	firstChild, next := make([]int, n+1), make([]int, n) // from 1, so that 0 is none; the top's children are first
	for i := range p.objects {
		o := &p.objects[i]
		if o.Parent, o.index = NoParent, -1; o.parentAt != 0 {
			o.Parent = p.lookUp(o.parent, o.parentAt)
		}
	}
	for i := n - 1; i >= 0; i-- {
		parent := p.objects[i].Parent + 1
		firstChild[parent], next[i] = i+1, firstChild[parent]
	}
	p.doc.Objects = make([]Object, 0, n)
	for stack := []int{firstChild[0]}; len(stack) > 0; {
		i := stack[len(stack)-1] - 1
		if stack = stack[:len(stack)-1]; i >= 0 {
			p.place(&p.objects[i])
			stack = append(stack, next[i], firstChild[i+1])
		}
	}
	if left := slices.IndexFunc(p.objects, func(o parsedObject) bool { return o.index < 0 }); left >= 0 {
		p.refuseCycle(left)
		return
	}
	p.dropDerivedIDs()
}

func (p *parser) place(o *parsedObject) {
	o.index = len(p.doc.Objects)
	p.doc.Objects = append(p.doc.Objects, o.Object)
	if o.Parent != NoParent {
		p.doc.Objects[o.index].Parent = p.objects[o.Parent].index
	}
}

// refuseCycle is given an object that the top does not lead to, and names the cycle above it.
func (p *parser) refuseCycle(i int) {
	met := map[int]bool{}
	for ; !met[i]; i = p.objects[i].Parent {
		met[i] = true
	}
	names := []string{p.objects[i].Name}
	for at := p.objects[i].Parent; at != i && len(names) < 8; at = p.objects[at].Parent {
		names = append(names, p.objects[at].Name)
	}
	p.failf(p.objects[i].parentAt, "%q is its own ancestor: its parents form a cycle through %s",
		names[0], strings.Join(names, ", "))
}

// dropDerivedIDs keeps only the ids that could not be made again, so that a scene has one binary form.
func (p *parser) dropDerivedIDs() {
	objects := p.doc.Objects
	if !slices.ContainsFunc(objects, func(o Object) bool { return o.ID != "" }) {
		return
	}
	for i, id := range derivedIDs(objects) {
		switch o := &objects[i]; o.ID {
		case id:
			o.ID = ""
		case "":
			o.ID = p.spareID(id, i)
		}
	}
}

// spareID returns "" if the object with the given index can have its derived id, and else one that no object has.
func (p *parser) spareID(derived string, index int) string {
	other, taken := p.byID[derived]
	if !taken || other == ambiguous || p.objects[other].ID == "" {
		return ""
	}
	for try := uint64(index) << 32; ; try++ {
		id := derived + "~~" + suffix(try)
		if _, taken := p.byID[id]; !taken {
			p.byID[id] = ambiguous
			return id
		}
	}
}

// has reports whether an object has more than nth components of a class.
func (p *parser) has(object int, class string, nth int) bool {
	if p.counts == nil {
		p.counts = map[onObject]int{}
		for i := range p.objects {
			for _, c := range p.objects[i].Components {
				p.counts[onObject{i, c.Class.Name}]++
			}
		}
	}
	return p.counts[onObject{object, class}] > nth
}

// locator finds values again in the text, which is known to be sound.
func locator(data []byte, records map[string][]int) Locator {
	return func(class string, record int, path Path) (line, column int) {
		s := scanner{data: data, at: records[class][record], interns: map[string]string{}}
		for _, step := range path {
			found, n := s.here(), 0
			visit := func(wanted bool) {
				if wanted {
					found = s.here()
				}
				s.skip()
			}
			switch s.peek() {
			case '{':
				s.members(func(key string, _ int) { visit(step.Item == 0 && strings.TrimPrefix(key, "$") == step.Field) })
			case '[':
				s.items(func() { n++; visit(n == step.Item) })
			}
			s.at = found
		}
		return text.Position(data, s.at)
	}
}
