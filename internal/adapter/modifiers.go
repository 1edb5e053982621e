package adapter

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Modifiers returns a way to run the schema's other modifiers in one plan.
func (sc *Schema) Modifiers(ctx context.Context, config tfsdk.Config, state tfsdk.State, private Private) plan.Modifiers {
	return func(call plan.ModifierCall) (outcome plan.ModifierOutcome) {
		place, at := sc.places[call.Node.Original], sc.Path(ctx, call.Path)
		fail := func(detail string) {
			outcome.Errors = append(outcome.Errors, plan.Diagnostic{Summary: "Cannot run a plan modifier", Detail: call.Node.String() + detail})
		}
		decode := func(raw tftypes.Value) attr.Value {
			value, err := place.attrType().ValueFromTerraform(ctx, raw)
			if err != nil {
				fail(" has a type that cannot hold its own value.")
			}
			return value
		}
		request := modifierRequest{
			Path: at, PathExpression: at.Expression(), Private: private,
			Config: config, ConfigValue: decode(call.Config), State: state, StateValue: decode(call.Prior),
			Plan: tfsdk.Plan{Schema: config.Schema, Raw: call.Plan}, PlanValue: decode(call.Planned),
		}
		if sc.HasHandWritten() {
			request.Private = copyPrivate(ctx, private)
		}
		outcome.Planned = call.Planned
		for i := 0; i < len(place.others) && outcome.Errors == nil; i++ {
			planned, replaces, diags := callModifier(ctx, place.others[i], request)
			outcome.Replaces, outcome.Errors = outcome.Replaces || replaces, FromFramework(diags.Errors())
			raw, err := planned.ToTerraformValue(ctx)
			switch {
			case err != nil || tfvalue.Present(raw) && !raw.Type().UsableAs(call.Node.Type):
				fail(" has a modifier that planned a value of the wrong type.")
			case !call.Forced:
				request.PlanValue, outcome.Planned = planned, raw
			}
		}
		return outcome
	}
}
