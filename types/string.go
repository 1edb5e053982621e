package types

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/serving"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

var (
	_ basetypes.StringTypable                    = StringType[normalize.Rule[string]]{}
	_ basetypes.StringValuableWithSemanticEquals = String[normalize.Rule[string]]{}
	_ function.ValidateableParameter             = String[normalize.Rule[string]]{}
)

// StringType is the type of a string compared by R. As the element type of a plain
// map, list or set it applies R to each element.
type StringType[R normalize.Rule[string]] struct {
	ruled[string, R]
	basetypes.StringType
}

// String names the type and its rule.
func (t StringType[R]) String() string { return t.nameWithRule("StringType") }

// Equal reports whether other is the same type with the same rule.
func (t StringType[R]) Equal(other attr.Type) bool { return other == attr.Type(t) }

// ValueType returns a null [String].
func (StringType[R]) ValueType(context.Context) attr.Value { return String[R]{} }

// ValueFromString wraps the framework's value.
func (StringType[R]) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return String[R]{in}, nil
}

// ValueFromTerraform decodes a [String].
func (t StringType[R]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	if err := admit(ctx, t, t, in); err != nil {
		return nil, err
	}
	switch text, ok := tfvalue.Text(in); {
	case ok:
		return NewStringValue[R](text), nil
	case in.IsNull():
		return NewStringNull[R](), nil
	}
	return NewStringUnknown[R](), nil
}

// String is a value of [StringType].
type String[R normalize.Rule[string]] struct{ basetypes.StringValue }

// NewStringValue returns a known string.
func NewStringValue[R normalize.Rule[string]](value string) String[R] {
	return String[R]{basetypes.NewStringValue(value)}
}

// NewStringPointerValue returns a known string, or null if value is nil.
func NewStringPointerValue[R normalize.Rule[string]](value *string) String[R] {
	return String[R]{basetypes.NewStringPointerValue(value)}
}

// NewStringNull returns a null string.
func NewStringNull[R normalize.Rule[string]]() String[R] { return String[R]{} }

// NewStringUnknown returns an unknown string.
func NewStringUnknown[R normalize.Rule[string]]() String[R] {
	return String[R]{basetypes.NewStringUnknown()}
}

// Type returns a [StringType].
func (String[R]) Type(context.Context) attr.Type { return StringType[R]{} }

// String says only whether v is null or unknown. Use ValueString for the content.
func (v String[R]) String() string { return redacted(v) }

// Equal reports whether other is the same text, letter for letter.
func (v String[R]) Equal(other attr.Value) bool {
	same, ok := other.(String[R])
	return ok && v == same
}

// StringSemanticEquals reports whether v, the service's answer, is Consistent with prior.
// Under package settleserver it is false: the server knows which prior value an answer
// belongs to, and the framework does not.
func (v String[R]) StringSemanticEquals(ctx context.Context, prior basetypes.StringValuable) (bool, diag.Diagnostics) {
	want, ok := prior.(String[R])
	if !ok {
		return false, wrongValue(StringType[R]{}, prior)
	}
	if v.IsNull() || v.IsUnknown() || want.IsNull() || want.IsUnknown() || serving.BySchema(ctx) != nil {
		return false, nil
	}
	var rule R
	return rule.Consistent(want.ValueString(), v.ValueString()), nil
}

// ValidateParameter rejects a function argument that R cannot read.
func (v String[R]) ValidateParameter(_ context.Context, req function.ValidateParameterRequest, resp *function.ValidateParameterResponse) {
	if v.IsNull() || v.IsUnknown() {
		return
	}
	var rule R
	resp.Error = argumentError(req.Position, normalize.Validate(rule, v.ValueString()))
}
