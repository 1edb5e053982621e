package tfvalue

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// MapFields returns v with each of its [Fields] replaced by f's result, which must be of the
// field's type. If f changes none, the result is [Shared] with v.
func MapFields(v tftypes.Value, f func(name string, field tftypes.Value) tftypes.Value) tftypes.Value {
	fields := Fields(v)
	var mapped map[string]tftypes.Value
	for name, field := range fields {
		if result := f(name, field); !Shared(result, field) {
			if mapped == nil {
				mapped = maps.Clone(fields)
			}
			mapped[name] = result
		}
	}
	if mapped == nil {
		return v
	}
	return New(v.Type(), mapped)
}

// MapElements is like [MapFields], for [Elements].
func MapElements(v tftypes.Value, f func(i int, element tftypes.Value) tftypes.Value) tftypes.Value {
	elements := Elements(v)
	var mapped []tftypes.Value
	for i, element := range elements {
		if result := f(i, element); !Shared(result, element) {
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
