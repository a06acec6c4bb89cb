package kodiak

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kodiak3d/kodiak/internal/store"
)

// Object refers to a thing in the world: a name, a [Transform] and any number of components. It is a small
// comparable value that is safe to keep, and its zero value refers to nothing.
//
// Questions about an object that is gone give zero answers, and Destroy and SetActive do nothing to it.
// Other changes panic.
type Object store.Object

func (o Object) inner() store.Object { return store.Object(o) }

// Alive reports whether o refers to an object that has not been destroyed.
func (o Object) Alive() bool { return o.inner().Alive() }

// World returns the world that o is in.
func (o Object) World() *World { return (*World)(o.inner().World()) }

// Transform returns o's place in the world and in the hierarchy.
func (o Object) Transform() Transform { return Transform(o) }

// Spawn makes an object as o's last child, at o's origin.
func (o Object) Spawn(name string) Object { return Object(o.inner().Spawn(name)) }

// Destroy ends o, its components and all below it. At once Alive is false, updates stop and OnDisable runs.
// OnDestroy runs at the end of the frame, and until then the transform and the components can still be read.
func (o Object) Destroy() { o.inner().Destroy() }

// Clone copies o and all below it, as the last child of o's parent. The components' slices and maps are copied.
// An Object, a Transform, a Ref or a pointer to a whole component, inside an interface too, refers to the clone if
// its target was cloned. Other pointers, even to a component's field, and functions, are shared.
//
// Everything is attached before the first Awake, and every Awake runs before the first OnEnable.
func (o Object) Clone() Object {
	o.inner().MustLive("Clone")
	return Object(o.inner().Clone())
}

// SetActive switches o on or off. An object that is off, or below one that is, is not updated or drawn.
// OnEnable and OnDisable run inside the call.
func (o Object) SetActive(on bool) { o.inner().SetActive(on) }

// Active reports whether o is alive, and it and all above it are switched on.
func (o Object) Active() bool { return o.inner().Active() }

// ActiveSelf reports whether o itself is switched on.
func (o Object) ActiveSelf() bool { return o.inner().ActiveSelf() }

// Name returns o's name, which need not be unique.
func (o Object) Name() string { return o.inner().Name() }

// SetName renames o.
func (o Object) SetName(name string) { o.inner().SetName(name) }

// Tag returns the word that the game has marked o with, or "".
func (o Object) Tag() string { return o.inner().Tag() }

// SetTag marks o with a word, such as "enemy".
func (o Object) SetTag(tag string) { o.inner().SetTag(tag) }

// Layer returns the layer that o is on, which is 0 at first.
func (o Object) Layer() int {
	if !o.inner().Exists() {
		return 0
	}
	return int(o.inner().Node("Layer").Layer)
}

// SetLayer puts o, and not its children, on a layer from 0 to 31. Cameras can hide layers.
func (o Object) SetLayer(layer int) {
	checkLayer(layer)
	n := o.inner().Node("SetLayer")
	n.Layer = uint8(layer)
	o.inner().Moved(n) // which is how colliders hear of it
}

// Parent returns the object above o, or the zero Object.
func (o Object) Parent() Object { return Object(o.inner().Parent()) }

// Children yields o's living children in order. The loop may change the hierarchy: children that it takes away or
// adds are left out.
func (o Object) Children() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		o.inner().Children(func(child store.Object) bool { return yield(Object(child)) })
	}
}

// Descendants yields all living objects below o, parents first. Those that the loop destroys or adds are left out.
func (o Object) Descendants() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		o.inner().Descendants(func(below store.Object) bool { return yield(Object(below)) })
	}
}

// Find returns the object at a path of names below o, such as "arm/hand", or the zero Object.
// Of children with the same name it takes the first.
func (o Object) Find(path string) Object {
	at := o.inner()
	for name := range strings.SplitSeq(path, "/") {
		at = at.Child(name)
	}
	return Object(at)
}

// Path returns the names from the top down to o, joined by slashes.
func (o Object) Path() string {
	var names []string
	for ; o != (Object{}); o = o.Parent() {
		names = append(names, o.Name())
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// String returns o's path, and says if it is gone.
func (o Object) String() string {
	switch {
	case o == Object{}:
		return "(no object)"
	case !o.Alive():
		return strings.TrimSpace(o.Name() + " (destroyed)")
	}
	return o.Path()
}

// LayerMask is a set of layers: bit n stands for layer n.
type LayerMask uint32

// Layers returns the set of the given layers, each from 0 to 31.
func Layers(layers ...int) (mask LayerMask) {
	for _, layer := range layers {
		checkLayer(layer)
		mask |= 1 << layer
	}
	return mask
}

func checkLayer(layer int) {
	if layer < 0 || layer > 31 {
		panic(fmt.Sprintf("kodiak: there is no layer %d; layers are from 0 to 31", layer))
	}
}
