package ordinary

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Replace holds the options of RequiresReplaceIfKnownChange.
type Replace struct {
	// Condition may be nil.
	Condition func(context.Context, tfsdk.State, tfsdk.Plan) (bool, diag.Diagnostics)
	// NullIsEmpty and NotFromNull make those changes updates.
	NullIsEmpty, NotFromNull bool
}

// replaceIfCertain replaces the resource if s certainly changes, and warns if it may.
func (c *call) replaceIfCertain(s *shape.Site, options *Replace) {
	if s.Open && c.Planned.IsFullyKnown() { // A modifier before this one has planned a default.
		s.Want, s.Open = c.Planned, false
	}
	isLeftAsItIs := tfvalue.Equal(c.Planned, s.Have) || options.NotFromNull && s.IsAbsent(s.Have)
	s.Comparison.NullIsEmpty = options.NullIsEmpty
	if isLeftAsItIs || s.Holds(shape.Satisfied) || !c.applies(options) {
		return
	}
	switch {
	case !s.Holds(shape.Possible):
		c.Replaces = true
	case s.IsFullyKnown():
		c.warn(s, message.StateSaysTooLittle)
	default:
		c.warn(s, message.MayTurnOutDifferent)
	}
}

func (c *call) applies(options *Replace) bool {
	if options.Condition == nil {
		return true
	}
	holds, diags := options.Condition(c.ctx, c.request.State, c.request.Plan)
	c.Diagnostics.Append(diags...)
	return holds && !diags.HasError()
}
