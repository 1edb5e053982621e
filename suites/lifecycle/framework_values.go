package lifecycle

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func fromTerraform(v tftypes.Value) value {
	switch {
	case !v.IsKnown():
		return unknown{}
	case v.IsNull():
		return nil
	case v.Type().Is(tftypes.String):
		return as[string](v)
	case v.Type().Is(tftypes.Bool):
		return strconv.FormatBool(as[bool](v))
	case v.Type().Is(tftypes.Number):
		return as[*big.Float](v).Text('f', -1)
	case v.Type().Is(tftypes.Object{}), v.Type().Is(tftypes.Map{}):
		members := object{}
		for key, member := range as[map[string]tftypes.Value](v) {
			members[key] = fromTerraform(member)
		}
		return members
	}
	members := []value{}
	for _, member := range as[[]tftypes.Value](v) {
		members = append(members, fromTerraform(member))
	}
	return members
}

func as[T any](v tftypes.Value) (content T) {
	if err := v.As(&content); err != nil {
		panic(err)
	}
	return content
}

func toTerraform(typ tftypes.Type, v value) tftypes.Value {
	if v == nil {
		return tftypes.NewValue(typ, nil)
	}
	fields := map[string]tftypes.Value{}
	switch typ := typ.(type) {
	case tftypes.Object:
		for name, fieldType := range typ.AttributeTypes {
			fields[name] = toTerraform(fieldType, asObject(v)[name])
		}
		return tftypes.NewValue(typ, fields)
	case tftypes.Map:
		for key, entry := range asObject(v) {
			fields[key] = toTerraform(typ.ElementType, entry)
		}
		return tftypes.NewValue(typ, fields)
	case tftypes.List:
		return sequence(typ, typ.ElementType, v)
	case tftypes.Set:
		return sequence(typ, typ.ElementType, v)
	}
	if members, isTuple := v.([]value); isTuple {
		return sequence(tftypes.Tuple{ElementTypes: slices.Repeat([]tftypes.Type{tftypes.String}, len(members))}, tftypes.String, v)
	}
	if typ.Is(tftypes.Bool) {
		return tftypes.NewValue(typ, v == "true")
	}
	if typ.Is(tftypes.Number) {
		const precision = 512                                                  // as in Terraform
		n, _, _ := big.ParseFloat(asText(v), 10, precision, big.ToNearestEven) // Stories hold only valid numbers.
		return tftypes.NewValue(typ, n)
	}
	return tftypes.NewValue(tftypes.String, v)
}

func sequence(typ, elementType tftypes.Type, v value) tftypes.Value {
	members := []tftypes.Value{}
	for _, member := range asList(v) {
		members = append(members, toTerraform(elementType, member))
	}
	return tftypes.NewValue(typ, members)
}
