package send

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// In this file Want is the configuration as it is written, and Have the plan.

// withoutOurUnknowns returns the plan with a value for each secret that we planned as
// unknown, to bring an update about. SDKv2 would take the unknown for unset, and remove the value.
func (c *sender) withoutOurUnknowns(s *shape.Site) tftypes.Value {
	switch {
	case !s.Declared || s.Open:
		return s.Have
	case s.Have.IsKnown():
		return s.MapDeclared(c.withoutOurUnknowns)
	}
	if _, isResent := c.Records.Pending.Resent[records.AddressOf(s)]; isResent {
		if c.configured == nil {
			c.configured = c.Configured(pair.Comparing, c.config, c.Prior)
		}
		return s.Twin(c.configured).Have
	}
	return s.Have
}

// respell returns the plan with the configured spelling of each value that it satisfies. Elements
// keep their order. It never holds an edit that ignore_changes kept out of the plan.
func (c *sender) respell(s *shape.Site) tftypes.Value {
	if !s.Declared || s.WriteOnly || !s.Nested && tfvalue.Equal(s.Want, s.Have) {
		return s.Have
	}
	mayHaveStateFunc := c.RewritesConfig && s.Up != nil && (s.Nested || s.Element == nil)
	if mayHaveStateFunc && c.resendsAny() && !s.Holds(shape.Satisfied) {
		// The plan may hold a StateFunc's hash, which must not be sent as the value. If the plan saw
		// the same difference, the configured value is meant. If not, ignore_changes hides it.
		switch sawDifference, isResent := c.Records.Pending.Resent[records.AddressOf(s)]; {
		case isResent && sawDifference && !s.Nested && !s.IsAbsent(s.Want):
			return s.Want
		case isResent && !sawDifference:
			mayHold, _ := c.Records.Doubts.Of(s)
			c.Unsent.Add(s, mayHold...)
		}
	}
	switch {
	case s.Open && c.holdsNoValue(s):
		return tfvalue.Null(s.Type) // Nobody set it, so there is nothing to send.
	case isRespelled(s) && (s.Rule != nil || c.Behavior(s).Idle):
		return s.Want
	case s.Rule == nil && (s.Nested || s.Elements().HasRule):
		return s.MapDeclared(c.respell)
	}
	c.refuseMask(s)
	return s.Have
}

// isRespelled reports whether Want can stand in for Have, which satisfies it.
func isRespelled(s *shape.Site) bool {
	return s.IsWhole() && !s.Open && tfvalue.Present(s.Want) && s.IsFullyKnown() && s.Holds(shape.Satisfied)
}

// holdsNoValue reports whether Have is, at s, a mask that Update cannot take.
func (c *sender) holdsNoValue(s *shape.Site) bool {
	return c.HoldsMask(s, s.Have, shape.WrittenOut) && !c.HandlesMasks(s)
}

const handlesMasksAdvice = "If the provider's Update leaves a masked secret as it is, its author can say so with planmodifiers.UpdateHandlesMasks."

// refuseMask stops an update whose plan has a mask at s that the user has not written.
func (c *sender) refuseMask(s *shape.Site) {
	wouldDoHarm := func(mask string) bool { return mask != "" || !tfvalue.IsZero(s.Want) }
	isUsersOwn := tfvalue.Equal(s.Want, s.Have) || c.Behavior(s).Merge != nil
	if isUsersOwn || !c.HoldsMask(s, s.Have, wouldDoHarm) || c.HandlesMasks(s) {
		return
	}
	why, remedy := "ignore_changes keeps the real secret out of the plan", "Take the attribute out of ignore_changes"
	if s.Want.IsNull() {
		why, remedy = "the configuration does not have the real secret", "Configure it, without ignore_changes"
	}
	c.Refuse(s, "The update would send a mask", "is masked in state, as after an import, and "+why+". "+
		"The service would store the mask in its place. "+remedy+" for one apply. "+handlesMasksAdvice)
}
