package store

import (
	"fmt"
	"sync"
)

// registry holds the names under which classes are stored in files. It is the engine's only process-wide state.
var registry = struct {
	sync.Mutex
	byName  map[string]*Class
	byClass map[*Class]string
}{byName: map[string]*Class{}, byClass: map[*Class]string{}}

// Register names a class. Doing so again with the same name does nothing.
func Register(name string, class *Class) {
	registry.Lock()
	defer registry.Unlock()
	if name == "" {
		panic(fmt.Sprintf("kodiak: Register[%v] with no name", class.Type))
	}
	if other := registry.byName[name]; other != nil && other != class {
		panic(fmt.Sprintf("kodiak: Register[%v](%q): %v has that name; choose another", class.Type, name, other.Type))
	}
	if other, named := registry.byClass[class]; named && other != name {
		panic(fmt.Sprintf("kodiak: Register[%v](%q): it is registered as %q already", class.Type, name, other))
	}
	registry.byName[name], registry.byClass[class] = class, name
}
