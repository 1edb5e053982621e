package tfschema

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// KnownAfterApply stands for an unknown in the result of [Plain].
const KnownAfterApply = "(known after apply)"

// Plain returns an object as Go values, and nil for a null.
func Plain(object tftypes.Value) map[string]any {
	fields, _ := PlainValue(object).(map[string]any)
	return fields
}

// PlainValue is [Plain] for a value of any type.
func PlainValue(v tftypes.Value) any {
	if !v.IsKnown() {
		return KnownAfterApply
	}
	if number := asNumber(v); number != nil {
		return plainNumber(number)
	}
	return convert(v, func(_ Step, member tftypes.Value) any { return PlainValue(member) })
}

// plainNumber returns the first of int, float64 and *big.Float that loses no digit.
func plainNumber(number *big.Float) any {
	text := decimal(number)
	if whole, err := strconv.Atoi(text); err == nil {
		return whole
	}
	if float, _ := number.Float64(); strconv.FormatFloat(float, 'f', -1, 64) == text {
		return float
	}
	return number
}

// JSON returns v as a state file holds it. Unknowns become null.
func JSON(typ tftypes.Type, v tftypes.Value) ([]byte, error) { return json.Marshal(stored(typ, v)) }

func stored(typ tftypes.Type, v tftypes.Value) any {
	switch number := asNumber(v); {
	case !tfvalue.Present(v):
		return nil
	case isDynamic(typ) && !isDynamic(v.Type()):
		return map[string]any{"type": v.Type(), "value": stored(v.Type(), v)}
	case number != nil:
		return json.Number(decimal(number))
	}
	return convert(v, func(at Step, member tftypes.Value) any { return stored(MemberType(typ, at), member) })
}

// convert handles every known value but a number.
func convert(v tftypes.Value, member func(Step, tftypes.Value) any) any {
	if v.IsNull() {
		return nil
	}
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		elements := make([]any, 0, Count(v))
		for at, element := range Members(v) {
			elements = append(elements, member(at, element))
		}
		return elements
	case tftypes.Map, tftypes.Object:
		fields := make(map[string]any, Count(v))
		for name, field := range tfvalue.Fields(v) {
			fields[name] = member(fieldStep(v.Type(), name), field)
		}
		return fields
	}
	if text, ok := tfvalue.Text(v); ok {
		return text
	}
	return tfvalue.True(v)
}

// StoredJSON returns a state written as Go values as a state file holds it. Values of
// another schema, as all are unless current is set, are written as they are.
func (n *Node) StoredJSON(values map[string]any, current bool) ([]byte, error) {
	if value, err := n.Encode(values, Stored); current && err == nil {
		return JSON(n.Type, value)
	}
	return json.Marshal(values)
}
