package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/ordinary"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// RequiresReplaceIfKnownChange replaces the resource only when the value certainly
// differs, whatever its unknown parts become: a known element, a length or a key
// differs, it is reset, or a write-only secret in it is another. Another spelling under
// the attribute's rule is no change.
//
// Where an unknown configured value may or may not differ, it plans an update with a
// warning. If the value then turns out different, Terraform stops the apply before it
// touches the resource, and the next plan shows the replacement. So do not use it where
// an unknown nearly always means a new value, as for the ID of something that is itself
// being replaced: every such change would take two runs.
//
// State that may or may not be what is configured, such as an imported mask, also plans an
// update with a warning. So does writing what the service last answered for the value in state.
func RequiresReplaceIfKnownChange(options ...ReplaceOption) Modifier {
	var chosen replaceOptions
	for _, option := range options {
		option.applyTo(&chosen)
	}
	return modifier{chosen.served().Declaration(), &ordinary.Modifier{Replace: (*ordinary.Replace)(&chosen)}}
}

type replaceOptions ordinary.Replace

func (o replaceOptions) served() declare.Replace {
	replace := declare.Replace{NullIsEmpty: o.NullIsEmpty, NotFromNull: o.NotFromNull}
	if o.Condition == nil {
		return replace
	}
	replace.Condition = func(ctx context.Context, root *shape.Node, prior, planned tftypes.Value) (holds bool, said []message.Diagnostic) {
		before, after := fwschema.StateAndPlan(ctx, root, prior, planned)
		holds, diags := o.Condition(ctx, before, after)
		for _, d := range diags {
			said = append(said, message.Diagnostic{Warning: d.Severity() == diag.SeverityWarning, Summary: d.Summary(), Detail: d.Detail()})
		}
		return holds && !diags.HasError(), said
	}
	return replace
}

// ReplaceOption is an option of [RequiresReplaceIfKnownChange].
type ReplaceOption interface{ applyTo(*replaceOptions) }

type replaceOption func(*replaceOptions)

func (o replaceOption) applyTo(chosen *replaceOptions) { o(chosen) }

// OnlyIf makes a change force replacement only if condition holds; otherwise it is an
// ordinary update. The plan may hold unknown values.
func OnlyIf(condition func(ctx context.Context, state tfsdk.State, plan tfsdk.Plan) (bool, diag.Diagnostics)) ReplaceOption {
	return replaceOption(func(r *replaceOptions) { r.Condition = condition })
}

// NullEqualsEmpty makes a change between null and "" or an empty collection an update,
// since Terraform does not let a plan hide it.
func NullEqualsEmpty() ReplaceOption {
	return replaceOption(func(r *replaceOptions) { r.NullIsEmpty = true })
}

// NotFromNull makes a change from null an update. It is for an attribute that is new in the
// provider, so that older state has no value for it. In SDKv2, where state does not tell them
// from null, false, 0 and "" count too.
func NotFromNull() ReplaceOption {
	return replaceOption(func(r *replaceOptions) { r.NotFromNull = true })
}

// UnknownDoesNotReplace takes away a replacement that the provider itself asks for, by
// ForceNew, CustomizeDiff or the stock RequiresReplace, only because the value is unknown.
// It adds none. The plan is then an update with a warning, as under
// [RequiresReplaceIfKnownChange], and the same advice holds. It needs the server.
func UnknownDoesNotReplace() Modifier { return modifier{declaration: declare.UnknownDoesNotReplace()} }

// UnknownReplaces replaces the resource while the configured value is not known yet. It is for
// a provider that replaces for a change and overlooks an unknown, as a CustomizeDiff may. Terraform
// would then plan an update, and stop the apply with "inconsistent final plan". The resource is
// replaced even if the value turns out the same. It needs the server.
func UnknownReplaces() Modifier { return modifier{declaration: declare.UnknownReplaces()} }
