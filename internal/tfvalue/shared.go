package tfvalue

import (
	"maps"
	"math/big"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Shared reports whether a and b may be copies of one value, without a look at their elements or
// fields. They are then [Identical], and of one type. Collections that are not shared may be so too.
func Shared(a, b tftypes.Value) bool {
	if a.IsNull() != b.IsNull() || a.IsKnown() != b.IsKnown() || !sameType(a.Type(), b.Type()) {
		return false
	}
	if !Present(a) {
		return true
	}
	switch typ := a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return sameMap(Fields(a), Fields(b))
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return sameSlice(Elements(a), Elements(b))
	default:
		switch {
		case tftypes.String.Is(typ):
			return as[string](a) == as[string](b)
		case tftypes.Bool.Is(typ):
			return as[bool](a) == as[bool](b)
		case tftypes.Number.Is(typ):
			left, right := as[*big.Float](a), as[*big.Float](b)
			return left.Prec() == right.Prec() && left.Cmp(right) == 0
		}
		return false // Terraform and both SDKs give each value that is present a type of its own.
	}
}

// sameType is [tftypes.Type.Equal], but does not walk an object type that is compared with itself.
func sameType(a, b tftypes.Type) bool {
	switch a := a.(type) {
	case nil:
		return b == nil
	case tftypes.Object:
		b, isObject := b.(tftypes.Object)
		return isObject && (sameMap(a.AttributeTypes, b.AttributeTypes) || maps.EqualFunc(a.AttributeTypes, b.AttributeTypes, sameType))
	case tftypes.Tuple:
		b, isTuple := b.(tftypes.Tuple)
		return isTuple && slices.EqualFunc(a.ElementTypes, b.ElementTypes, sameType)
	}
	if element := ElementType(a); element != nil {
		return a.Is(b) && sameType(element, ElementType(b))
	}
	return a.Equal(b)
}

func sameSlice(a, b []tftypes.Value) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// sameMap uses reflect because Go has no other way to tell that two maps are one.
func sameMap[V any](a, b map[string]V) bool {
	return len(a) == len(b) && (len(a) == 0 || reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer())
}
