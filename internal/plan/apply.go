package plan

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Apply is a create or an update, around a server.
type Apply struct {
	*Call
	config tftypes.Value
	// toSendBack has what the service holds beyond state. It may hold secrets, and is never stored.
	toSendBack *records.Records
	// attempts holds, after a failure, the sites that have a stand-in.
	attempts records.InState[records.Attempt]
	// Sent and ShownPrior are what the provider is given as the plan and as the prior state.
	Sent, ShownPrior tftypes.Value
}

// Apply prepares the call to the provider, which must not be made if c has then failed. It
// calls read only if the update must send back a secret that the service holds.
func (c *Call) Apply(config, prior, planned tftypes.Value, read func() tftypes.Value) *Apply {
	c.prior, c.planned = prior, planned
	if prior.IsNull() { // In a replacement Terraform may pass on the records of the old resource.
		c.Records = records.New()
	} else if c.Records.Pending == nil {
		c.Records.Pending = new(records.Pending)
	}
	a := &Apply{Call: c, config: config, toSendBack: c.Records, ShownPrior: prior}
	if c.Records.WithholdsWhatToSend() {
		a.toSendBack = records.New()
		(&answer{Call: c, next: a.toSendBack, recalling: true}).restoreAll(prior, prior, read())
	}
	if a.Sent = c.Send(config, planned); prior.IsNull() {
		return a
	}
	if len(c.Records.Unsure) > 0 {
		a.ShownPrior = c.pastFor(c.besidePrior(planned))
	}
	if len(a.toSendBack.Unmanaged)+len(a.toSendBack.Raised) > 0 {
		a.sendBack()
	}
	a.ShownPrior = c.withoutBlankBlocks(c.priorFor(a.Sent, a.ShownPrior))
	return a
}

// Succeeded returns the state and the records to store. If the answer lacks a computed value,
// it calls read with the state so far, which returns a fresh answer or null.
func (a *Apply) Succeeded(answered tftypes.Value, read func(state tftypes.Value) tftypes.Value) (tftypes.Value, *records.Records) {
	restoring := &answer{Call: a.Call, applied: true, next: records.New()}
	state := restoring.restoreAll(a.planned, a.Sent, answered)
	if restoring.lostComputed {
		if fresh := read(state); !fresh.IsNull() {
			restoring.fresh = a.lay(answering, a.planned, a.Sent, fresh) // Only that is taken from it: it may mask a new secret.
			state = restoring.restoreAll(a.planned, a.Sent, answered)
			// The records are best taken from the read throughout.
			asRead := (&answer{Call: a.Call, next: restoring.next}).restoreAll(state, state, fresh)
			restoring.next.MoveHeld(a.lay(answering, state, state, asRead), anySite)
		}
	}
	next := a.Remember(a.config, state)
	next.Answers, next.Unmanaged, next.Raised = restoring.next.Answers, restoring.next.Unmanaged, restoring.next.Raised
	next.Tried = a.Records.Tried // This update need not have sent those again.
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

// Failed returns the state and the records to store after an apply that failed, and may have
// reached the service. What the plan recorded stays.
func (a *Apply) Failed(answered tftypes.Value) (tftypes.Value, *records.Records) {
	restoring := &answer{Call: a.Call, applied: a.prior.IsNull(), next: records.New()}
	switch {
	case a.prior.IsNull():
		return restoring.restoreAll(a.planned, a.Sent, answered), a.Records
	case a.SDK:
		answered = a.priorWithWhatUpdateSet(answered)
		a.moveRecords(a.layInPlace(answered, a.prior))
	case tfvalue.Equal(answered, a.ShownPrior):
		answered = a.prior
	default:
		answered = restoring.restoreAll(a.prior, a.prior, answered)
		a.moveRecords(a.lay(answering, answered, answered, a.prior))
	}
	a.noteTried(a.lay(comparing, a.planned, a.planned, a.prior))
	a.attempts = records.InState[records.Attempt]{}
	maps.Copy(a.attempts, a.Records.Unsure)
	state := a.withDoubt(a.lay(comparing, a.planned, a.planned, answered), false)
	a.Records.Unsure = a.attempts
	a.moveRecords(a.layInPlace(state, answered))
	return state, a.Records
}

// moveRecords makes the records about root's Have those about its Want.
func (a *Apply) moveRecords(root *shape.Site) {
	isSure := func(s *shape.Site) bool {
		return !s.Within(func(s *shape.Site) bool { return s.Bond == shape.Guessed })
	}
	for _, r := range slices.Compact([]*records.Records{a.Records, a.toSendBack}) {
		r.Unsure = r.Unsure.Moved(root, anySite)
		r.MoveHeld(root, isSure)
	}
}

// priorWithWhatUpdateSet undoes SDKv2's answer to a failed update, which is the plan unless
// Update called d.Partial. The computed values that Update set stay: it may have been told a
// new key only once.
func (a *Apply) priorWithWhatUpdateSet(answered tftypes.Value) tftypes.Value {
	told := a.lay(comparing, a.Sent, a.Sent, answered)
	var keep func(*shape.Site) tftypes.Value
	keep = func(s *shape.Site) tftypes.Value {
		isTop := s.Up.Up == nil
		switch {
		case s.IsItem() && s.Bond != shape.ByKey && (s.Bond >= shape.Guessed || !s.Holds(shape.Satisfied)):
		case isTop && s.Name == "id":
			return s.In(answered, "id")
		case s.Computed && (!s.Optional || isTop && s.In(a.config, s.Name).IsNull()) && !a.behavior(s).managedKeys:
			value := s.Twin(told).Have
			if value.IsFullyKnown() && !tfvalue.IsZero(value) && !tfvalue.Equal(value, s.Want) && !s.HoldsMask(value, anyMask) {
				return value
			}
		case s.Nested && !s.IsSet():
			return s.MapHave(keep)
		}
		return s.Have
	}
	return a.lay(comparing, a.Sent, a.Sent, a.prior).MapHave(keep)
}

func anySite(*shape.Site) bool { return true }
