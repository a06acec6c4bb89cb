// Package opt holds the type of a field whose default is not zero.
//
// In Kodiak a zero value is a good default, but zero never stands in for another legal value: a light dimmed to 0
// must not jump back to full. Such a field is a [Value], which is unset until it is given one:
//
//	kodiak.Light{Intensity: opt.Of[float32](0)}
package opt

// Value is a T or nothing. The zero Value is unset.
type Value[T any] struct {
	value T
	set   bool
}

// Of returns a Value that is set to v.
func Of[T any](v T) Value[T] { return Value[T]{v, true} }

// Get returns the value and whether it is set.
func (o Value[T]) Get() (T, bool) { return o.value, o.set }

// Or returns the value if it is set, and fallback if it is not.
func (o Value[T]) Or(fallback T) T {
	if o.set {
		return o.value
	}
	return fallback
}
