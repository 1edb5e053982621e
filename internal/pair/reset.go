package pair

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Reset is what becomes of a Computed argument that the configuration leaves out.
type Reset struct {
	// Due: it must go back to Value, which is unknown if only the service knows it.
	Due   bool
	Value tftypes.Value
	// Certain: no unknown in the plan can still call the reset off.
	Certain bool
}

// ResetAt returns the reset of the open site s. valueOf says what another site will hold.
func (c *Call) ResetAt(s *shape.Site, valueOf func(*shape.Site) tftypes.Value) Reset {
	b := c.Behavior(s)
	if b.Reset == nil && b.Absent == nil || s.Up.Have.IsNull() {
		return Reset{}
	}
	// While the service chooses the value, it would never come back as the default.
	isTheServices := b.Idle || c.IsFilled(s)
	if b.Reset == nil { // Computed would hide the removal under AbsentIs.
		due := !s.Up.Open && !isTheServices && !c.StandsForAbsent(s, s.Have) && !c.IsFilledInDefault(s, s.Have)
		return Reset{due, b.Absent.Explicit, due}
	}
	reset := Reset{Value: tfvalue.Unknown(s.Type), Certain: true}
	if value, isKnown := defaultOf(s, b.Reset, valueOf); isKnown {
		reset.Value, reset.Certain = value, value.IsFullyKnown()
		reset.Due = !isTheServices && (!reset.Certain || !c.IsDefault(s.Node, value, s.Have))
	} else {
		reset.Due = !c.KeepsComputed && s.IsExact() && c.Records.Configured.Has(s)
	}
	if !reset.Due || b.Reset.ManagedElsewhere == nil {
		return reset
	}
	leaveIt := valueOf(s.Find(*b.Reset.ManagedElsewhere))
	if !leaveIt.IsKnown() {
		return Reset{Due: true, Value: tfvalue.Unknown(s.Type)}
	}
	reset.Due = !tfvalue.True(leaveIt)
	return reset
}

func defaultOf(s *shape.Site, r *declare.Reset, valueOf func(*shape.Site) tftypes.Value) (value tftypes.Value, isKnown bool) {
	if r.DefaultFrom == nil {
		return r.Fixed, r.DefaultIs != nil
	}
	source := s.Find(*r.DefaultFrom)
	return valueOf(source), !source.Have.IsNull()
}
