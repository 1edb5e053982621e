package tfvalue

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Equal reports whether a and b are the same data. Two unknowns are equal.
func Equal(a, b tftypes.Value) bool {
	if Shared(a, b) {
		return true
	}
	if !Present(a) || !Present(b) {
		return a.IsNull() == b.IsNull() && a.IsKnown() == b.IsKnown()
	}
	switch typ := a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return SameKind(a, b) && maps.EqualFunc(Fields(a), Fields(b), Equal)
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		left, right := Elements(a), Elements(b)
		if !SameKind(a, b) || len(left) != len(right) {
			return false
		}
		if IsSet(typ) {
			return equalInAnyOrder(left, right)
		}
		return slices.EqualFunc(left, right, Equal)
	default:
		// Of the scalars that are not shared, only numbers of different precisions can be equal.
		return tftypes.Number.Is(typ) && SameKind(a, b) && Key(a) == Key(b)
	}
}

// equalInAnyOrder compares as many elements on each side. It makes keys only where they have moved.
func equalInAnyOrder(left, right []tftypes.Value) bool {
	for len(left) > 0 && Equal(left[0], right[0]) {
		left, right = left[1:], right[1:]
	}
	isFirst := func(element tftypes.Value) bool { return Equal(left[0], element) }
	return len(left) == 0 || slices.ContainsFunc(right[1:], isFirst) && slices.Equal(sortedKeys(left), sortedKeys(right))
}

// Identical is [Equal], with the elements of sets in the same order too.
func Identical(a, b tftypes.Value) bool {
	if Shared(a, b) || !Present(a) || !Present(b) || !SameKind(a, b) {
		return Equal(a, b)
	}
	switch a.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return maps.EqualFunc(Fields(a), Fields(b), Identical)
	case tftypes.List, tftypes.Tuple, tftypes.Set:
		return slices.EqualFunc(Elements(a), Elements(b), Identical)
	}
	return Equal(a, b)
}

// SameKind reports whether a and b are both strings, both lists, and so on. Values
// of a dynamic attribute need not be.
func SameKind(a, b tftypes.Value) bool { return a.Type().Is(b.Type()) }

// Key encodes v so that two values of one type have the same key exactly when they are [Equal].
func Key(v tftypes.Value) string { return string(AppendKey(nil, v)) }

// AppendKey appends v's [Key]. Keys are for look-ups, and are never stored.
func AppendKey(key []byte, v tftypes.Value) []byte {
	switch {
	case v.IsNull():
		return append(key, '~')
	case !v.IsKnown():
		return append(key, '?')
	}
	switch typ := v.Type().(type) {
	case tftypes.Object, tftypes.Map:
		key = append(key, '{')
		for name, field := range Sorted(v) {
			key = AppendKey(AppendText(key, name), field)
		}
		return append(key, '}')
	case tftypes.Set:
		key = append(key, '[')
		for _, element := range sortedKeys(Elements(v)) {
			key = append(key, element...)
		}
		return append(key, ']')
	case tftypes.List, tftypes.Tuple:
		key = append(key, '[')
		for _, element := range Elements(v) {
			key = AppendKey(key, element)
		}
		return append(key, ']')
	default:
		switch {
		case tftypes.String.Is(typ):
			return AppendText(key, as[string](v))
		case tftypes.Bool.Is(typ):
			return strconv.AppendBool(key, as[bool](v))
		}
		// Like Terraform, take the 0.1 of a float64 and the 0.1 of a state file for one number.
		number, format := as[*big.Float](v), byte('g')
		if number.IsInt() {
			format = 'p'
		}
		return append(number.Append(append(key, '#'), format, -1), ';')
	}
}

// AppendText appends text after its length, so that neighbours cannot run together.
func AppendText(key []byte, text string) []byte {
	return append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
}

func sortedKeys(values []tftypes.Value) []string {
	keys := make([]string, len(values))
	for i, value := range values {
		keys[i] = Key(value)
	}
	slices.Sort(keys)
	return keys
}
