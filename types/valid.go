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
	"github.com/tfsettle/tfsettle/normalize"
)

// Validator is the attribute validator that [Valid] and [ValidFor] return.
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

// ValidFor is [Valid] for an attribute of a plain type: it applies rule. A rule for
// strings also fits a list, set or map of them, and then reads each element.
func ValidFor[T string | []string | map[string]string](rule normalize.Rule[T]) Validator {
	return valid{semantic.Of(rule)}
}

type valid struct {
	rule semantic.Rule // nil for the rule of the attribute's type
}

func (valid) Description(context.Context) string { return "value must be well formed" }

func (v valid) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

func (v valid) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.Append(v.validate(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (v valid) ValidateMap(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	resp.Diagnostics.Append(v.validate(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (v valid) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	resp.Diagnostics.Append(v.validate(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (v valid) ValidateSet(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	resp.Diagnostics.Append(v.validate(ctx, req.Config, req.Path, req.ConfigValue)...)
}

func (v valid) validate(ctx context.Context, config tfsdk.Config, at path.Path, value attr.Value) diag.Diagnostics {
	typ := value.Type(ctx)
	var diags diag.Diagnostics
	if v.rule == nil {
		// A validator is handed the framework's plain value; only the schema has the rule.
		if config.Schema == nil {
			return mistake(errors.New("the request has no schema, in which Valid finds the rule"))
		}
		if typ, diags = config.Schema.TypeAtPath(ctx, at); diags.HasError() {
			return diags
		}
	}
	rule, depth := v.ruleOf(ctx, typ)
	if rule == nil {
		diags.AddAttributeError(at, "Valid has no rule to apply",
			"Valid needs a type or an element type of tfsettle's, and ValidFor a rule that fits the attribute or its elements. "+
				"This is a mistake in the provider.")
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

// ruleOf returns the rule for typ or for its elements, and how many collections lie above it.
func (v valid) ruleOf(ctx context.Context, typ attr.Type) (rule semantic.Rule, depth int) {
	if ruled, ok := typ.(semantic.Type); ok && v.rule == nil {
		return ruled.SemanticRule(), 0
	}
	if v.rule != nil && v.rule.For(typ.TerraformType(ctx)) != nil {
		return v.rule, 0
	}
	if collection, ok := typ.(attr.TypeWithElementType); ok {
		rule, depth = v.ruleOf(ctx, collection.ElementType())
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
