package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// In this file Want is what is sent, and Have the prior state.

// showPrior returns the prior value that the provider is shown at s. Update sends what differs
// between its two sides, so they differ exactly where something must be sent.
func (c *sender) showPrior(s *shape.Site) tftypes.Value {
	if !s.Declared || s.WriteOnly {
		return s.Have
	}
	prior, mustArrive := c.inSameSpelling(s), c.isShownPastSuppressor(s)
	switch {
	case c.Resends(s) && !c.Unsent.Has(s):
		mayHold, _ := c.Records.Doubts.Of(s)
		prior = unlike(s.With(s.Want, prior), mayHold)
		mustArrive = mustArrive || (s.Element == nil || !s.Nested && !s.IsSet()) && c.Dialect.CanOverride(s)
	case c.StartsToCount(s):
		prior = c.unlikeThroughout(s.With(s.Want, prior))
	}
	if mustArrive {
		prior = c.Dialect.Insist(s, prior, c.Overrides)
	}
	if s.IsKeyed() {
		return c.Dialect.Separate(s, prior, c.Overrides)
	}
	return prior
}

// inSameSpelling returns the prior value with Want's spellings, so that the provider sees no change where the plan showed none.
func (c *sender) inSameSpelling(s *shape.Site) tftypes.Value {
	if prior, differs := c.PriorToShow(s); differs {
		return prior
	}
	switch {
	case c.KeepsComputed && s.Open && c.holdsNoValue(s): // SDKv2 would fill the plan with the mask.
		return s.Want
	case (s.Rule != nil || c.Behavior(s).Idle) && isRespelled(s):
		return s.Want
	case s.Rule != nil, !s.Nested && tfvalue.Equal(s.Want, s.Have):
		return s.Have
	}
	if prior := s.MapDeclared(c.showPrior); !s.HasTwins(prior) {
		return prior
	}
	return s.Have
}

func (c *sender) isShownPastSuppressor(s *shape.Site) bool {
	// Elements without a key share their address, and only those that change were shown.
	return records.Lists(c.Records.Pending.Shown, s) && !s.Holds(shape.Satisfied)
}
