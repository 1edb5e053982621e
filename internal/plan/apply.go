package plan

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Apply is a create or an update, around a server.
type Apply struct {
	*Call
	config tftypes.Value
	// Sent and ShownPrior are what the provider is given as the plan and as the prior state.
	Sent, ShownPrior tftypes.Value
}

// Apply prepares the call to the provider, which must not be made if c has then failed.
func (c *Call) Apply(config, prior, planned tftypes.Value) *Apply {
	c.prior, c.planned = prior, planned
	if prior.IsNull() { // In a replacement Terraform may pass on the records of the old resource.
		c.Records = records.New()
	} else if c.Records.Pending == nil {
		c.Records.Pending = new(records.Pending)
	}
	c.unmanaged = records.Unmanaged{}
	if len(c.Records.Unmanaged) > 0 { // An element that was edited or has moved has a new address.
		root := c.lay(comparing, planned, planned, prior)
		root.Comparison.ListsMove = true
		root.Walk(func(s *shape.Site) {
			if c.behavior(s).managedKeys {
				c.unmanaged.CarryOver(c.Records.Unmanaged, s)
			}
		})
	}
	a := &Apply{Call: c, config: config, Sent: c.Send(config, planned, false), ShownPrior: prior}
	if !prior.IsNull() {
		a.ShownPrior = c.priorFor(a.Sent, prior)
	}
	return a
}

// Succeeded returns the state and the records to store.
func (a *Apply) Succeeded(answered tftypes.Value) (tftypes.Value, *records.Records) {
	restoring := &answer{Call: a.Call, applied: true, next: records.New()}
	state := restoring.restoreAll(a.planned, a.Sent, answered)
	next := a.Remember(a.config, state)
	next.Answers, next.Unmanaged = restoring.next.Answers, restoring.next.Unmanaged
	return state, next
}

// NeedsReadBack reports whether the plan had a change that the service may silently not take.
// The answer of an apply does not tell, since many only echo the plan.
func (a *Apply) NeedsReadBack() bool {
	return a.Records.Pending != nil && len(a.Records.Pending.Verify) > 0
}

// Verify warns of each such change that read, the state after a fresh read, does not show.
// It reports whether there was none.
func (a *Apply) Verify(read tftypes.Value) (taken bool) {
	taken = true
	before := a.lay(comparing, a.planned, a.planned, a.prior)
	a.lay(comparing, a.planned, a.planned, read).Walk(func(s *shape.Site) {
		switch {
		case !isListed(a.Records.Pending.Verify, s):
		case s.IsFullyKnown() && !s.Holds(shape.Satisfied) && !a.isDefault(s.Node, s.Want, s.Have):
			taken = false
			a.warn(s, "The service did not take the change", "is not as planned after the apply, so the next plan will show the change again.")
		case !s.Want.IsKnown() && tfvalue.Equal(s.Have, s.Twin(before).Have):
			a.warn(s, "The reset changed nothing", "has the same value as before it was removed from the configuration. "+
				"Unless that is the service's default, the service did not take the change.")
		}
	})
	return taken
}

// Failed returns the state to store after an apply that failed, and may have reached the
// service. The records stay as the plan wrote them.
func (a *Apply) Failed(answered tftypes.Value) tftypes.Value {
	restoring := &answer{Call: a.Call, applied: true, next: records.New()}
	switch {
	case a.prior.IsNull():
		return restoring.restoreAll(a.planned, a.Sent, answered)
	case a.SDK: // It answers with the plan, unless Update called d.Partial. The ID is its own.
		fields := maps.Clone(tfvalue.Fields(a.prior))
		if id, ok := tfvalue.Fields(answered)["id"]; ok {
			fields["id"] = id
		}
		answered = tftypes.NewValue(a.Root.Type, fields)
	case tfvalue.Equal(answered, a.ShownPrior):
		answered = a.prior
	default:
		restoring.applied = false
		answered = restoring.restoreAll(a.prior, a.prior, answered)
	}
	return a.withDoubt(a.lay(comparing, a.planned, a.planned, answered))
}

var placeholder = tftypes.NewValue(tftypes.String, semantic.Placeholder)

func isPlaceholder(value tftypes.Value) bool { return tfvalue.Equal(value, placeholder) }

// withDoubt returns the state at s without the values that the update was changing and that
// no read can find out. Whatever the configuration says next then differs from state.
func (a *Apply) withDoubt(s *shape.Site) tftypes.Value {
	b := a.behavior(s)
	switch {
	case !s.Declared || s.WriteOnly || s.Open || s.Holds(shape.Satisfied):
		return s.Have
	case b.ignoreAnswer && s.IsFullyKnown():
		return a.neitherOf(s, b)
	case s.HasMask && s.Type.Is(tftypes.String):
		return placeholder
	case s.HasMask && (s.Rule != nil || !s.Nested && s.Type.Is(tftypes.Map{})):
		return maskDifferences(s)
	}
	value := s.MapHave(a.withDoubt)
	if s.IsSet() && tfvalue.Repeats(tfvalue.Elements(value)) {
		return s.Have
	}
	return value
}

// neitherOf returns a value that is neither Want nor Have, where the type has one to spare.
func (a *Apply) neitherOf(s *shape.Site, b *behavior) tftypes.Value {
	meansAbsent := func(value tftypes.Value) bool {
		return a.mayBeUnset(s.Node, value) || a.standsForAbsent(s.Node, b, value)
	}
	switch {
	case s.Type.Is(tftypes.String):
		return placeholder
	case !meansAbsent(s.Want) && !meansAbsent(s.Have):
		return s.Absent()
	}
	return s.Have
}

// maskDifferences masks each string of a collection that Want does not have in the same place.
func maskDifferences(s *shape.Site) tftypes.Value {
	switch {
	case s.Type.Equal(tftypes.Map{ElementType: tftypes.String}):
		entries := map[string]tftypes.Value{}
		for _, side := range []tftypes.Value{s.Want, s.Have} {
			for key := range tfvalue.Fields(side) {
				if entries[key] = placeholder; s.Field(key).Holds(shape.Satisfied) {
					entries[key] = s.Field(key).Have
				}
			}
		}
		return tftypes.NewValue(s.Type, entries)
	case s.Type.Equal(tftypes.List{ElementType: tftypes.String}):
		return tfvalue.MapElements(s.Have, func(int, tftypes.Value) tftypes.Value { return placeholder })
	}
	return s.Absent()
}
