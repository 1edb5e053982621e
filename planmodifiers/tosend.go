package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

// ToSend returns the values from which Update should build its request. Build the new
// state from req.Plan as usual. Pass the options that [Settle] is given.
//
// Neither the plan nor the configuration will do alone. Where state was kept, the plan
// holds the service's spelling, which the service may refuse. Under ignore_changes the
// configuration holds changes that the plan never showed. So the result is the plan,
// with the configured spelling of each value that the plan satisfies, and with the
// write-only values.
//
// It fails rather than return a mask, unless the attribute has [UpdateHandlesMasks].
func ToSend(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, options ...Option) (tfsdk.Plan, diag.Diagnostics) {
	call, diags := newCall(ctx, config, noPrivateState{}, options)
	if diags.HasError() {
		return plan, diags
	}
	plan.Raw = call.Send(config.Raw, plan.Raw, true)
	return plan, call.diagnostics()
}

type noPrivateState struct{}

func (noPrivateState) GetKey(context.Context, string) ([]byte, diag.Diagnostics) { return nil, nil }
func (noPrivateState) SetKey(context.Context, string, []byte) diag.Diagnostics   { return nil }
