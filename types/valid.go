package types

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Validator is the attribute validator that [Valid] returns.
type Validator interface {
	validator.String
	validator.Map
	validator.List
	validator.Set
}

// Valid rejects a configured value that the rule of the attribute's type, or of its
// element type, cannot read. The message names the cause and never the value.
//
// The types do not validate themselves, because the framework would apply that to
// state too, and one unreadable answer from the service would then fail every plan.
func Valid() Validator { return valid{} }

type valid struct{}

func (valid) Description(context.Context) string { return "value must be well formed" }

func (v valid) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

func (valid) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.Append(validateAttribute(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (valid) ValidateMap(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	resp.Diagnostics.Append(validateAttribute(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (valid) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	resp.Diagnostics.Append(validateAttribute(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (valid) ValidateSet(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	resp.Diagnostics.Append(validateAttribute(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func validateAttribute(ctx context.Context, config tfsdk.Config, at path.Path, value attr.Value) diag.Diagnostics {
	// A validator is handed the framework's plain value; only the schema has the rule.
	if config.Schema == nil {
		return mistake(errors.New("the request has no schema, in which Valid finds the rule"))
	}
	typ, diags := config.Schema.TypeAtPath(ctx, at)
	if diags.HasError() {
		return diags
	}
	rule, depth := ruleOf(typ)
	if rule == nil {
		diags.AddAttributeError(at, "Valid has no rule to apply",
			"The attribute has the validator Valid, but neither its type nor its element type is one of tfsettle's. This is a mistake in the provider.")
		return diags
	}
	data, err := value.ToTerraformValue(ctx)
	if err != nil {
		return mistake(err)
	}
	if err := validateElements(rule, data, depth); err != nil {
		diags.AddAttributeError(at, "Invalid attribute value", invalid(err))
	}
	return diags
}

// ruleOf returns the rule of typ or of its elements, and how many collections lie above it.
func ruleOf(typ attr.Type) (rule semantic.Rule, depth int) {
	switch typ := typ.(type) {
	case semantic.Type:
		return typ.SemanticRule(), 0
	case attr.TypeWithElementType:
		rule, depth = ruleOf(typ.ElementType())
	}
	return rule, depth + 1
}

func validateElements(rule semantic.Rule, data tftypes.Value, depth int) error {
	if depth == 0 {
		return rule.Validate(data)
	}
	for i, element := range tfvalue.Elements(data) {
		if err := validateElements(rule, element, depth-1); err != nil {
			if tfvalue.IsSet(data.Type()) {
				return fmt.Errorf("in an element: %w", err)
			}
			return fmt.Errorf("at index %d: %w", i, err)
		}
	}
	for key, element := range tfvalue.Sorted(data) {
		if err := validateElements(rule, element, depth-1); err != nil {
			return fmt.Errorf("at key %q: %w", key, err)
		}
	}
	return nil
}

func argumentError(position int64, err error) *function.FuncError {
	if err == nil {
		return nil
	}
	return function.NewArgumentFuncError(position, invalid(err))
}

func invalid(cause error) string { return fmt.Sprintf("The value is not valid: %v.", cause) }
