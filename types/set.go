package types

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/normalize"
)

var (
	_ basetypes.SetTypable                    = SetType[normalize.Rule[[]string]]{}
	_ basetypes.SetValuableWithSemanticEquals = Set[normalize.Rule[[]string]]{}
)

// SetType is the type of a set of strings that R compares as a whole. R sees the
// elements in no particular order, so it is usually a [normalize.Unordered].
type SetType[R normalize.Rule[[]string]] struct{ collectionType[setShape[R]] }

// ValueFromSet converts the framework's value.
func (t SetType[R]) ValueFromSet(ctx context.Context, in basetypes.SetValue) (basetypes.SetValuable, diag.Diagnostics) {
	return fromPlain[basetypes.SetValuable](ctx, t, in)
}

// Set is a value of [SetType]. Besides the methods below it has those of every
// [attr.Value], and ElementsAs.
type Set[R normalize.Rule[[]string]] struct{ collection[setShape[R]] }

// NewSetValue returns a known set, or null if values is nil. Repeats are dropped.
func NewSetValue[R normalize.Rule[[]string]](values []string) Set[R] {
	distinct := slices.Clone(values)
	slices.Sort(distinct)
	return Set[R]{fromStrings[setShape[R]](slices.Compact(distinct))}
}

// NewSetNull returns the null value.
func NewSetNull[R normalize.Rule[[]string]]() Set[R] { return Set[R]{} }

// NewSetUnknown returns the unknown value.
func NewSetUnknown[R normalize.Rule[[]string]]() Set[R] { return Set[R]{unknown[setShape[R]]()} }

// ValueSlice returns the content without its null and unknown elements, or nil if v
// itself is null or unknown.
func (v Set[R]) ValueSlice() []string { return content[[]string](v.data) }

// Elements returns the elements as the framework's values.
func (v Set[R]) Elements() []attr.Value {
	plain, _ := v.ToSetValue(context.Background())
	return plain.Elements()
}

// ToSetValue converts v to the framework's value.
func (v Set[R]) ToSetValue(ctx context.Context) (basetypes.SetValue, diag.Diagnostics) {
	return toPlain[basetypes.SetValue](ctx, v.collection)
}

// SetSemanticEquals reports whether v, the service's answer, is Consistent with prior.
func (v Set[R]) SetSemanticEquals(ctx context.Context, prior basetypes.SetValuable) (bool, diag.Diagnostics) {
	return v.consistentWith(ctx, prior)
}

type setShape[R normalize.Rule[[]string]] struct{ ruled[[]string, R] }

func (s setShape[R]) name() string { return s.nameWithRule("SetType") }

func (setShape[R]) plain() attr.TypeWithElementType {
	return basetypes.SetType{ElemType: basetypes.StringType{}}
}

func (setShape[R]) public(data tftypes.Value) (attr.Type, attr.Value) {
	return SetType[R]{}, Set[R]{collection[setShape[R]]{data: data}}
}
