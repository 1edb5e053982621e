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
		plan.Raw = session.root.toSend(&session.diags)
	}
	return plan, session.diags
}

// toSend is called on sites whose prior values are the plan's.
func (s *site) toSend(diags *diag.Diagnostics) tftypes.Value {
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
	value := tfvalue.MapFields(s.prior, func(name string, _ tftypes.Value) tftypes.Value { return s.field(name).toSend(diags) })
	pairs := s.pairWithPlanned(diags)
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		item := s.position(pairs.wantOf[i])
		item.prior = element
		return item.toSend(diags)
	})
}

// pairWithPlanned finds each planned element's configured one. Under ignore_changes they
// need not be in the same place, and one element's secret must not go to another.
func (s *site) pairWithPlanned(diags *diag.Diagnostics) pairing {
	wants, planned := tfvalue.Elements(s.desired), tfvalue.Elements(s.prior)
	var pairs pairing
	if s.keyName != "" {
		pairs, _ = s.pairByKey(wants, planned)
	} else {
		pairs = newPairing(len(wants), len(planned))
	}
	byPosition := func(fits func(i int) bool) {
		for i := range min(len(wants), len(planned)) {
			if !s.isSet() && pairs.haveOf[i] == unpaired && pairs.wantOf[i] == unpaired && fits(i) {
				pairs.join(i, i)
			}
		}
	}
	byPosition(func(i int) bool { return s.elements().matches(satisfied, wants[i], planned[i]) })
	s.elements().extend(pairs, satisfied, wants, planned, everyWant)
	byPosition(func(i int) bool {
		if s.keyName != "" || len(wants) != len(planned) {
			return false
		}
		// It may be the same element with one attribute ignored, or another element.
		s.position(i).walkSites(func(part *site) {
			if part.writeOnly && !part.config.IsNull() {
				diags.AddError("Cannot tell whose secret this is", "Under ignore_changes an element of "+s.String()+" is not planned as it is "+
					"configured, so its "+part.name+" may belong to another element. Make the configured element match the existing one.")
			}
		})
		return true
	})
	return pairs
}
