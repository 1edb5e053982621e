package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Send returns planned as the provider must send it: with the configured spelling of each
// value that it satisfies. Elements keep their
// order. It never holds an edit that ignore_changes kept out of the plan.
func (c *Call) Send(config, planned tftypes.Value) tftypes.Value {
	out := sender{Call: c}
	if len(c.Records.Unsure) > 0 && c.prior.Type() != nil {
		out.state = c.besidePrior(planned)
	}
	return out.send(c.configured(sending, config, planned))
}

type sender struct {
	*Call
	// state is the plan beside the prior state, if that has stand-ins.
	state *shape.Site
}

func (c sender) send(s *shape.Site) tftypes.Value {
	switch {
	case !s.Declared || s.WriteOnly:
		return s.Have
	case !s.Nested && tfvalue.Equal(s.Want, s.Have):
		return s.Have
	case s.Open && c.behavior(s).managedKeys && c.behavior(s).merge == nil && c.keepsStandIn(s):
		if !c.Forgiven && !c.ignoresAnswer(s) { // The answer would contradict the plan.
			c.refuseIgnoredStandIn(s)
		}
		return withoutStandInParts(s.Node, s.Have)
	case s.Open && c.holdsNoValue(s):
		return tfvalue.Null(s.Type) // Nobody set it, so there is nothing to send.
	case c.isStandIn(s) && (!s.HasMask || !c.updateHandlesMasks(s)):
		c.refuseIgnoredStandIn(s)
		return s.Have
	case s.Rule == nil && (s.Nested || !c.behavior(s).idle):
		return s.MapDeclared(c.send)
	}
	value := s.Have
	if isRespelled(s) {
		value = s.Want
	}
	isRefused := func(mask string) bool { return mask != "" || !tfvalue.IsZero(s.Want) }
	if !tfvalue.Equal(value, s.Want) && s.HoldsMask(value, isRefused) && !c.updateHandlesMasks(s) {
		why, remedy := "ignore_changes keeps the real secret out of the plan", "Take the attribute out of ignore_changes"
		if s.Want.IsNull() {
			why, remedy = "the configuration does not have the real secret", "Configure it, without ignore_changes"
		}
		c.refuse(s, "The update would send a mask", "is masked in state, as after an import, and "+why+". "+
			"The service would store the mask in its place. "+remedy+" for one apply. "+
			"If the provider's Update leaves a masked secret as it is, its author can say so with planmodifiers.UpdateHandlesMasks.")
	}
	return value
}

// isStandIn reports whether the plan has, at s, what a failed update left in state, and not what is configured.
func (c sender) isStandIn(s *shape.Site) bool {
	return c.holdsDoubt(s) && !holdsPlaceholder(s.Node, s.Want) || !s.Open && c.keepsStandIn(s) && !s.Holds(shape.Satisfied)
}

func (c *Call) refuseIgnoredStandIn(s *shape.Site) {
	c.refuse(s, "State has a mask for a value in doubt", "is not known since an update failed, and the plan has no value for it but the one in state. "+
		"Configure the attribute, and take it out of ignore_changes, for one apply.")
}

// keepsStandIn reports whether the plan has, at s, a recorded stand-in as state has it. In a map
// that ignore_changes may have kept in part, one key that is not configured so is enough.
func (c sender) keepsStandIn(s *shape.Site) bool {
	if c.state == nil {
		return false
	}
	prior := s.TwinOfHave(c.state)
	if _, found := c.attempt(prior); !found {
		return false
	}
	if !c.behavior(s).managedKeys || c.ignoresAnswer(s) {
		return tfvalue.Equal(prior.Want, prior.Have)
	}
	for key, planned := range tfvalue.Fields(prior.Want) {
		isKept := tfvalue.Equal(planned, prior.Field(key).Have) && !tfvalue.Equal(planned, s.Field(key).Want)
		if isKept && tfvalue.Equal(planned, filled(s.Element)) {
			return true
		}
	}
	return false
}

func (c *Call) holdsDoubt(s *shape.Site) bool {
	// A merged map is never planned from state.
	return c.ignoresAnswer(s) && c.behavior(s).merge == nil && holdsPlaceholder(s.Node, s.Have)
}

// holdsNoValue reports whether Have is, at s, the placeholder of doubt or a mask that Update cannot take.
func (c *Call) holdsNoValue(s *shape.Site) bool {
	if (s.Rule != nil || !s.Nested) && s.HoldsMask(s.Have, isWrittenOut) {
		return !c.updateHandlesMasks(s)
	}
	return c.holdsDoubt(s)
}

func (c *Call) updateHandlesMasks(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return c.behavior(s).handlesMasks })
}

// isRespelled reports whether Want can stand in for Have, which satisfies it.
func isRespelled(s *shape.Site) bool {
	return (!s.Nested || s.Rule != nil) && !s.Open && tfvalue.Present(s.Want) && s.IsFullyKnown() && s.Holds(shape.Satisfied)
}

// priorFor returns the prior state as the provider is shown it beside sent. It has the same
// spellings, so that the provider sees no change where the plan showed none.
func (c *Call) priorFor(sent, prior tftypes.Value) tftypes.Value {
	var show func(*shape.Site) tftypes.Value
	show = func(s *shape.Site) tftypes.Value {
		switch {
		case !s.Declared || s.WriteOnly:
			return s.Have
		case c.Records.Pending != nil && isListed(c.Records.Pending.Shown, s):
			return s.Absent() // SDKv2 runs its suppressors again in the apply.
		case c.SDK && s.Open && c.holdsNoValue(s):
			return s.Want // SDKv2 would fill the plan from it.
		case c.SDK && c.wouldFillANeighbour(s):
			return s.Absent()
		case c.needsExplicitPrior(s):
			return c.behavior(s).absent.explicit
		case (s.Rule != nil || c.behavior(s).idle) && isRespelled(s):
			return s.Want
		case s.Rule != nil, !s.Nested && tfvalue.Equal(s.Want, s.Have):
			return s.Have
		}
		value := s.MapDeclared(show)
		if s.HasTwins(value) {
			return s.Have
		}
		return value
	}
	return show(c.lay(comparing, sent, sent, prior))
}
