package tfvalue

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// MapFields returns v with each of its [Fields] replaced by f's result, which must be of the
// field's type, or an untyped null or unknown. If f changes none, the result is [Shared] with v.
func MapFields(v tftypes.Value, f func(name string, field tftypes.Value) tftypes.Value) tftypes.Value {
	mapped := Edit(v)
	for name, field := range Fields(v) {
		mapped.replace(name, field, f(name, field))
	}
	return mapped.Value()
}

// Editor changes the [Fields] of a value. It copies them at the first change, so that a value
// with none stays [Shared].
type Editor struct {
	original tftypes.Value
	edited   map[string]tftypes.Value
}

// Edit returns an Editor for v.
func Edit(v tftypes.Value) Editor { return Editor{original: v} }

// Replace sets a field, if there is one of that name. field must be of its type.
func (e *Editor) Replace(name string, field tftypes.Value) {
	if old, found := Fields(e.original)[name]; found {
		e.replace(name, old, field)
	}
}

func (e *Editor) replace(name string, old, field tftypes.Value) {
	if field = typedFor(e.original, name, 0, field); Shared(old, field) {
		return
	}
	if e.edited == nil {
		e.edited = maps.Clone(Fields(e.original))
	}
	e.edited[name] = field
}

// Value returns the value with the changes.
func (e *Editor) Value() tftypes.Value {
	if e.edited == nil {
		return e.original
	}
	return New(e.original.Type(), e.edited)
}

// WithElements returns a list or set of v's type. It is [Shared] with v if each element is.
func WithElements(v tftypes.Value, elements []tftypes.Value) tftypes.Value {
	if Present(v) && slices.EqualFunc(Elements(v), elements, Shared) {
		return v
	}
	return New(v.Type(), elements)
}

// MapElements is like [MapFields], for [Elements].
func MapElements(v tftypes.Value, f func(i int, element tftypes.Value) tftypes.Value) tftypes.Value {
	elements := Elements(v)
	var mapped []tftypes.Value
	for i, element := range elements {
		if result := typedFor(v, "", i, f(i, element)); !Shared(result, element) {
			if mapped == nil {
				mapped = slices.Clone(elements)
			}
			mapped[i] = result
		}
	}
	if mapped == nil {
		return v
	}
	return New(v.Type(), mapped)
}

// typedFor gives an untyped null or unknown the type that container has at name or index. No schema
// tells the types inside a dynamic value, and tftypes refuses a part that has none.
func typedFor(container tftypes.Value, name string, index int, part tftypes.Value) tftypes.Value {
	if Present(part) || !tftypes.DynamicPseudoType.Is(part.Type()) {
		return part
	}
	typ := ElementType(container.Type())
	switch containerType := container.Type().(type) {
	case tftypes.Object:
		typ = containerType.AttributeTypes[name]
	case tftypes.Tuple:
		typ = containerType.ElementTypes[index]
	}
	if part.IsNull() {
		return Null(typ)
	}
	return Unknown(typ)
}
