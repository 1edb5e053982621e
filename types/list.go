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
	_ basetypes.ListTypable                    = ListType[normalize.Rule[[]string]]{}
	_ basetypes.ListValuableWithSemanticEquals = List[normalize.Rule[[]string]]{}
)

// ListType is the type of a list of strings that R compares as a whole.
type ListType[R normalize.Rule[[]string]] struct{ collectionType[listShape[R]] }

// ValueFromList converts the framework's value.
func (t ListType[R]) ValueFromList(ctx context.Context, in basetypes.ListValue) (basetypes.ListValuable, diag.Diagnostics) {
	return fromPlain[basetypes.ListValuable](ctx, t, in)
}

// List is a value of [ListType]. Besides the methods below it has those of every
// [attr.Value], and ElementsAs.
type List[R normalize.Rule[[]string]] struct{ collection[listShape[R]] }

// NewListValue returns a known list, or null if values is nil.
func NewListValue[R normalize.Rule[[]string]](values []string) List[R] {
	return List[R]{fromStrings[listShape[R]](values)}
}

// NewListNull returns the null value.
func NewListNull[R normalize.Rule[[]string]]() List[R] { return List[R]{} }

// NewListUnknown returns the unknown value.
func NewListUnknown[R normalize.Rule[[]string]]() List[R] { return List[R]{unknown[listShape[R]]()} }

// ValueSlice returns the content without its null and unknown elements, or nil if v
// itself is null or unknown.
func (v List[R]) ValueSlice() []string { return content[[]string](v.data) }

// Elements returns the elements as the framework's values.
func (v List[R]) Elements() []attr.Value {
	plain, _ := v.ToListValue(context.Background())
	return plain.Elements()
}

// ToListValue converts v to the framework's value.
func (v List[R]) ToListValue(ctx context.Context) (basetypes.ListValue, diag.Diagnostics) {
	return toPlain[basetypes.ListValue](ctx, v.collection)
}

// ListSemanticEquals reports whether v, the service's answer, is Consistent with prior.
func (v List[R]) ListSemanticEquals(ctx context.Context, prior basetypes.ListValuable) (bool, diag.Diagnostics) {
	return v.consistentWith(ctx, prior)
}

type listShape[R normalize.Rule[[]string]] struct{ ruled[[]string, R] }

func (s listShape[R]) name() string { return s.nameWithRule("ListType") }

func (listShape[R]) plain() attr.TypeWithElementType {
	return basetypes.ListType{ElemType: basetypes.StringType{}}
}

func (listShape[R]) public(data tftypes.Value) (attr.Type, attr.Value) {
	return ListType[R]{}, List[R]{collection[listShape[R]]{data: data}}
}
