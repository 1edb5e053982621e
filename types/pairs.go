package types

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/normalize"
)

var (
	_ basetypes.SetTypable                    = PairsType[normalize.Rule[map[string]string]]{}
	_ basetypes.SetValuableWithSemanticEquals = Pairs[normalize.Rule[map[string]string]]{}
)

// PairsType is the type of a set of blocks or nested objects with the two string
// attributes "name" and "value", which R compares as one map. A set that repeats a
// name equals only itself.
type PairsType[R normalize.Rule[map[string]string]] struct{ collectionType[pairsShape[R]] }

// ValueFromSet converts the framework's value.
func (t PairsType[R]) ValueFromSet(ctx context.Context, in basetypes.SetValue) (basetypes.SetValuable, diag.Diagnostics) {
	return fromPlain[basetypes.SetValuable](ctx, t, in)
}

// Pairs is a value of [PairsType]. Besides the methods below it has those of every
// [attr.Value], and ElementsAs.
type Pairs[R normalize.Rule[map[string]string]] struct{ collection[pairsShape[R]] }

// NewPairsValue returns a known set with one pair for each key, or null if values is nil.
func NewPairsValue[R normalize.Rule[map[string]string]](values map[string]string) Pairs[R] {
	if values == nil {
		return Pairs[R]{}
	}
	pairType := PairsType[R]{}.ElementType().TerraformType(context.Background())
	pairs := make([]tftypes.Value, 0, len(values))
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, tftypes.NewValue(pairType, map[string]tftypes.Value{
			"name":             tftypes.NewValue(tftypes.String, name),
			semantic.PairValue: tftypes.NewValue(tftypes.String, values[name]),
		}))
	}
	return Pairs[R]{known[pairsShape[R]](pairs)}
}

// NewPairsNull returns the null value.
func NewPairsNull[R normalize.Rule[map[string]string]]() Pairs[R] { return Pairs[R]{} }

// NewPairsUnknown returns the unknown value.
func NewPairsUnknown[R normalize.Rule[map[string]string]]() Pairs[R] {
	return Pairs[R]{unknown[pairsShape[R]]()}
}

// ValueMap returns the pairs whose name and value are both known, or nil if v itself is
// null or unknown. Of pairs with one name it takes one: [Valid] refuses such a set.
func (v Pairs[R]) ValueMap() map[string]string { return content[map[string]string](v.data) }

// Elements returns the elements as the framework's values.
func (v Pairs[R]) Elements() []attr.Value {
	plain, _ := v.ToSetValue(context.Background())
	return plain.Elements()
}

// ToSetValue converts v to the framework's value.
func (v Pairs[R]) ToSetValue(ctx context.Context) (basetypes.SetValue, diag.Diagnostics) {
	return toPlain[basetypes.SetValue](ctx, v.collection)
}

// SetSemanticEquals reports whether v, the service's answer, is Consistent with prior.
func (v Pairs[R]) SetSemanticEquals(ctx context.Context, prior basetypes.SetValuable) (bool, diag.Diagnostics) {
	return v.consistentWith(ctx, prior)
}

type pairsShape[R normalize.Rule[map[string]string]] struct{ ruled[map[string]string, R] }

func (s pairsShape[R]) name() string { return s.nameWithRule("PairsType") }

func (pairsShape[R]) plain() attr.TypeWithElementType {
	return basetypes.SetType{ElemType: basetypes.ObjectType{AttrTypes: map[string]attr.Type{
		"name":             basetypes.StringType{},
		semantic.PairValue: basetypes.StringType{},
	}}}
}

func (pairsShape[R]) public(data tftypes.Value) (attr.Type, attr.Value) {
	return PairsType[R]{}, Pairs[R]{collection[pairsShape[R]]{data: data}}
}
