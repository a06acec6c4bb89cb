package store

import (
	"fmt"
	"reflect"
	"strings"
)

// event is a hook with no argument.
type event int

const (
	awake event = iota
	onEnable
	start
	onDisable
	onDestroy
	eventCount = iota
)

// Phase is one of a frame's rounds of updates.
type Phase int

// The phases, in the order of a frame.
const (
	FixedUpdate Phase = iota
	Update
	LateUpdate
	phaseCount = iota
)

const orderMethod = eventCount + phaseCount

// hookForms lists the events, the phases and Order.
var hookForms = [...]string{
	"Awake()", "OnEnable()", "Start()", "OnDisable()", "OnDestroy()",
	"FixedUpdate(dt float32)", "Update(dt float32)", "LateUpdate(dt float32)", "Order() int",
}

type methodSet [len(hookForms)]reflect.Method

// hookMethods returns t's methods with the names in hookForms; a missing one has no Name. The names are spelled
// out because a variable one makes the linker keep every method in the program.
func hookMethods(t reflect.Type) (m methodSet) {
	m[0], _ = t.MethodByName("Awake")
	m[1], _ = t.MethodByName("OnEnable")
	m[2], _ = t.MethodByName("Start")
	m[3], _ = t.MethodByName("OnDisable")
	m[4], _ = t.MethodByName("OnDestroy")
	m[5], _ = t.MethodByName("FixedUpdate")
	m[6], _ = t.MethodByName("Update")
	m[7], _ = t.MethodByName("LateUpdate")
	m[8], _ = t.MethodByName("Order")
	return m
}

// CheckUpdates panics if one of t's updates, or its Order, would not work. It is for services, which have no events.
func CheckUpdates(t reflect.Type) { checkHooks(t, hookMethods(reflect.PointerTo(t)), eventCount) }

// checkHooks panics if a method of t looks like one of the hooks from first on, but would not work as one.
// methods are those of *t.
func checkHooks(t reflect.Type, methods methodSet, first int) {
	byValue := hookMethods(t)
	for i := first; i < len(hookForms); i++ {
		form := hookForms[i]
		name, _, _ := strings.Cut(form, "(")
		fields, throughPointer := offeredBy(t, i)
		switch m := methods[i]; {
		case m.Name == "" && len(fields) > 0:
			panic(fmt.Sprintf("kodiak: the %s that %v gets from %s is ambiguous or hidden, and would never run; "+
				"give %[2]v its own %[1]s that calls what is needed", name, t, strings.Join(fields, " and ")))
		case m.Name == "":
		case m.Type != hookType(t, i):
			panic(fmt.Sprintf("kodiak: %v.%s has the wrong signature, and would never run; declare it as %s", t, name, form))
		case byValue[i].Name != "" && !throughPointer && i != orderMethod:
			panic(fmt.Sprintf("kodiak: %v.%s has a value receiver, and would change only a copy; "+
				"declare it on a pointer", t, name))
		}
	}
}

func hookType(t reflect.Type, hook int) reflect.Type {
	in, out := []reflect.Type{reflect.PointerTo(t)}, []reflect.Type(nil)
	if hook == orderMethod {
		out = append(out, reflect.TypeFor[int]())
	} else if hook >= eventCount {
		in = append(in, reflect.TypeFor[float32]())
	}
	return reflect.FuncOf(in, out, false)
}

// offeredBy names the fields embedded in t that have the hook, at any depth, and reports whether one of them is a
// pointer or an interface, which gives t's value the method without copying anything.
func offeredBy(t reflect.Type, hook int) (fields []string, throughPointer bool) {
	for _, field := range embedded(t) {
		if kind := field.Type.Kind(); kind == reflect.Pointer || kind == reflect.Interface {
			if hookMethods(field.Type)[hook].Name != "" {
				fields, throughPointer = append(fields, field.Name), true
			}
			continue
		}
		inner, innerPointer := offeredBy(field.Type, hook)
		if hookMethods(reflect.PointerTo(field.Type))[hook].Name != "" {
			inner = []string{field.Name}
		}
		fields, throughPointer = append(fields, inner...), throughPointer || innerPointer
	}
	return fields, throughPointer
}
