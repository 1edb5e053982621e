package tfvalue

import "github.com/hashicorp/terraform-plugin-go/tftypes"

// MapFields returns v with each of its [Fields] replaced by f's result.
func MapFields(v tftypes.Value, f func(name string, field tftypes.Value) tftypes.Value) tftypes.Value {
	fields := Fields(v)
	if len(fields) == 0 {
		return v
	}
	mapped := make(map[string]tftypes.Value, len(fields))
	for name, field := range fields {
		mapped[name] = f(name, field)
	}
	return tftypes.NewValue(v.Type(), mapped)
}

// MapElements returns v with each of its [Elements] replaced by f's result.
func MapElements(v tftypes.Value, f func(i int, element tftypes.Value) tftypes.Value) tftypes.Value {
	elements := Elements(v)
	if len(elements) == 0 {
		return v
	}
	mapped := make([]tftypes.Value, len(elements))
	for i, element := range elements {
		mapped[i] = f(i, element)
	}
	return tftypes.NewValue(v.Type(), mapped)
}
