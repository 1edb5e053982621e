package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// ToSend returns the values from which Update should build its request. Build the new
// state from req.Plan as usual. Pass the options that [Settle] is given.
//
// Neither the plan nor the configuration will do alone. Where state was kept, the plan
// holds the service's spelling, which the service may refuse. Under ignore_changes the
// configuration holds changes that the plan never showed. So the result is the plan,
// with the configured spelling of each value that the plan satisfies, and with the
// write-only values.
func ToSend(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, options ...Option) (tfsdk.Plan, diag.Diagnostics) {
	session := newSession(ctx, config, plan.Raw, options)
	if !session.diags.HasError() {
		plan.Raw = session.root.toSend()
	}
	return plan, session.diags
}

// toSend is called on sites whose prior values are the plan's.
func (s *site) toSend() tftypes.Value {
	switch {
	case s.writeOnly:
		return s.config
	case !tfvalue.Present(s.desired) || !s.nested && !s.hasRule:
		return s.prior
	case s.rule != nil:
		if s.matches(satisfied, s.desired, s.prior) {
			return s.desired
		}
		return s.prior
	}
	respelled := map[string]tftypes.Value{}
	for _, item := range s.pairedItems() {
		if s.pairsByIdentity() && !item.prior.IsNull() {
			respelled[tfvalue.Key(item.prior)] = item.toSend()
		}
	}
	value := tfvalue.MapFields(s.prior, func(name string, _ tftypes.Value) tftypes.Value { return s.field(name).toSend() })
	return tfvalue.MapElements(value, func(i int, planned tftypes.Value) tftypes.Value {
		if !s.pairsByIdentity() {
			return s.position(i).toSend()
		}
		if element, ok := respelled[tfvalue.Key(planned)]; ok {
			return element
		}
		return planned
	})
}
