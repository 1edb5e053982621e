// Package tfvalue reads and compares [tftypes.Value] without errors to handle, and
// in time that grows with the value's size: tftypes' own Equal is quadratic on sets.
package tfvalue

import (
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// content is what a value that is present holds, unless it is a number.
type content interface {
	string | bool | []tftypes.Value | map[string]tftypes.Value
}

// New is [tftypes.NewValue] for a value that is present. It panics unless held fits typ.
func New[T content](typ tftypes.Type, held T) tftypes.Value { return tftypes.NewValue(typ, held) }

// Null returns the null of typ.
func Null(typ tftypes.Type) tftypes.Value { return tftypes.NewValue(typ, nil) }

// Unknown returns the unknown of typ.
func Unknown(typ tftypes.Type) tftypes.Value { return tftypes.NewValue(typ, tftypes.UnknownValue) }

// Present reports whether v is neither null nor unknown.
func Present(v tftypes.Value) bool { return v.IsKnown() && !v.IsNull() }

// Elements returns the elements of a list, set or tuple, and otherwise nil. The
// slice is v's own.
func Elements(v tftypes.Value) []tftypes.Value {
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return as[[]tftypes.Value](v)
	}
	return nil
}

// Fields returns the members of a map or object, and otherwise nil. The map is v's own.
func Fields(v tftypes.Value) map[string]tftypes.Value {
	switch v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return as[map[string]tftypes.Value](v)
	}
	return nil
}

// Sorted yields the [Fields] of v in the order of their names.
func Sorted(v tftypes.Value) iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		fields := Fields(v)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !yield(name, fields[name]) {
				return
			}
		}
	}
}

// Text returns the content of a string that is present.
func Text(v tftypes.Value) (string, bool) {
	if !Present(v) || !tftypes.String.Is(v.Type()) {
		return "", false
	}
	return as[string](v), true
}

// True reports whether v is the boolean true.
func True(v tftypes.Value) bool { return Present(v) && tftypes.Bool.Is(v.Type()) && as[bool](v) }

// IsSet reports whether typ is a set type.
func IsSet(typ tftypes.Type) bool {
	_, ok := typ.(tftypes.Set)
	return ok
}

// NullOrEmpty reports whether v is null, "" or a collection with no element.
func NullOrEmpty(v tftypes.Value) bool {
	if !Present(v) {
		return v.IsNull()
	}
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple, tftypes.Map, tftypes.Object:
		return len(Elements(v))+len(Fields(v)) == 0
	}
	text, ok := Text(v)
	return ok && text == ""
}

// as returns the zero T unless v is present. The caller has checked v's type, and
// does not change the result.
func as[T content | *big.Float](v tftypes.Value) T {
	if !Present(v) {
		return *new(T)
	}
	var result T
	if err := v.As(&result); err != nil {
		panic(err)
	}
	return result
}

// IsZero reports whether v is null, empty, false or 0.
func IsZero(v tftypes.Value) bool {
	switch {
	case !Present(v):
		return v.IsNull()
	case tftypes.Bool.Is(v.Type()):
		return !as[bool](v)
	case tftypes.Number.Is(v.Type()):
		return as[*big.Float](v).Sign() == 0
	}
	return NullOrEmpty(v)
}

// ElementType returns the type of the elements of a list, set or map, and otherwise nil.
func ElementType(typ tftypes.Type) tftypes.Type {
	switch typ := typ.(type) {
	case tftypes.List:
		return typ.ElementType
	case tftypes.Set:
		return typ.ElementType
	case tftypes.Map:
		return typ.ElementType
	}
	return nil
}

// Repeats reports whether two of elements are known and equal, so that a set of them would shrink.
func Repeats(elements []tftypes.Value) bool {
	if len(elements) < 2 {
		return false
	}
	seen := make(map[string]bool, len(elements))
	for _, element := range elements {
		key := Key(element)
		if seen[key] && element.IsFullyKnown() {
			return true
		}
		seen[key] = true
	}
	return false
}
