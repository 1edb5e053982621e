package types

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/normalize"
)

var (
	_ basetypes.MapTypable                    = MapType[normalize.Rule[map[string]string]]{}
	_ basetypes.MapValuableWithSemanticEquals = Map[normalize.Rule[map[string]string]]{}
)

// MapType is the type of a map of strings that R compares as a whole. For a rule that
// applies to each key by itself, make [StringType] the element type of a plain map.
type MapType[R normalize.Rule[map[string]string]] struct{ collectionType[mapShape[R]] }

// ValueFromMap converts the framework's value.
func (t MapType[R]) ValueFromMap(ctx context.Context, in basetypes.MapValue) (basetypes.MapValuable, diag.Diagnostics) {
	return fromPlain[basetypes.MapValuable](ctx, t, in)
}

// Map is a value of [MapType]. Besides the methods below it has those of every
// [attr.Value], and ElementsAs.
type Map[R normalize.Rule[map[string]string]] struct{ collection[mapShape[R]] }

// NewMapValue returns a known map, or null if values is nil.
func NewMapValue[R normalize.Rule[map[string]string]](values map[string]string) Map[R] {
	if values == nil {
		return Map[R]{}
	}
	elements := make(map[string]tftypes.Value, len(values))
	for key, value := range values {
		elements[key] = tftypes.NewValue(tftypes.String, value)
	}
	return Map[R]{known[mapShape[R]](elements)}
}

// NewMapNull returns the null value.
func NewMapNull[R normalize.Rule[map[string]string]]() Map[R] { return Map[R]{} }

// NewMapUnknown returns the unknown value.
func NewMapUnknown[R normalize.Rule[map[string]string]]() Map[R] {
	return Map[R]{unknown[mapShape[R]]()}
}

// ValueMap returns the content without its null and unknown elements, or nil if v
// itself is null or unknown.
func (v Map[R]) ValueMap() map[string]string { return content[map[string]string](v.data) }

// Elements returns the elements as the framework's values.
func (v Map[R]) Elements() map[string]attr.Value {
	plain, _ := v.ToMapValue(context.Background())
	return plain.Elements()
}

// ToMapValue converts v to the framework's value.
func (v Map[R]) ToMapValue(ctx context.Context) (basetypes.MapValue, diag.Diagnostics) {
	return toPlain[basetypes.MapValue](ctx, v.collection)
}

// MapSemanticEquals reports whether v, the service's answer, is Consistent with prior.
func (v Map[R]) MapSemanticEquals(ctx context.Context, prior basetypes.MapValuable) (bool, diag.Diagnostics) {
	return v.consistentWith(ctx, prior)
}

type mapShape[R normalize.Rule[map[string]string]] struct{ ruled[map[string]string, R] }

func (s mapShape[R]) name() string { return s.nameWithRule("MapType") }

func (mapShape[R]) plain() attr.TypeWithElementType {
	return basetypes.MapType{ElemType: basetypes.StringType{}}
}

func (mapShape[R]) public(data tftypes.Value) (attr.Type, attr.Value) {
	return MapType[R]{}, Map[R]{collection[mapShape[R]]{data: data}}
}
