package plan

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// answer turns what the service answered into what state stores.
type answer struct {
	*Call
	// applied: it is the answer of an apply, and Written is the plan.
	applied bool
	// next gets what state does not keep of the answer.
	next *records.Records
	// recalling: next is never stored, so it may hold secrets.
	recalling bool
	// isRead: in an apply, the answer is that of a read after it.
	isRead bool
	// fresh is Want beside the answer of a read after the apply, if lostComputed has called for one.
	fresh *shape.Site
	// lostComputed: the answer of the apply does not tell some value that was unknown.
	lostComputed bool
	// before is Want beside the state before an apply, once it is needed.
	before *shape.Site
	// tried holds the levels in [records.Records.Tried] for each place, once they are needed.
	tried map[*shape.Node]map[string]bool
}

// Read returns the state and the records to store after the provider answered a read of prior.
func (c *Call) Read(prior, answered tftypes.Value) (tftypes.Value, *records.Records) {
	c.prior = prior
	next := c.Records.Clone()
	if next.Origin == records.Importing {
		next.Origin = records.Imported
	}
	state := (&answer{Call: c, next: next}).restoreAll(prior, prior, answered)
	next.Unsure = next.Unsure.Moved(c.lay(answering, state, state, prior), c.ignoresAnswer)
	if !c.someLookUpFailed() { // Otherwise some answer may not have been judged.
		next.Tried = records.Tried{}
	}
	return state, next
}

// restoreAll lays answered beside sent, which is what the provider was given for stored.
func (a *answer) restoreAll(stored, sent, answered tftypes.Value) tftypes.Value {
	next := a.next
	next.ForgetAnswers()
	state := a.restore(a.lay(answering, stored, sent, answered))
	next.Answers.DropVerbatim()
	next.MoveHeld(a.layInPlace(state, answered), anySite)
	return state
}

// restore returns what state stores at s.
func (a *answer) restore(s *shape.Site) tftypes.Value {
	b := a.behavior(s)
	isLost := a.isEchoed(s) && !s.IsFullyKnown()
	switch a.lostComputed = a.lostComputed || isLost; {
	case isLost && a.fresh != nil && tfvalue.Present(s.Twin(a.fresh).Up.Have):
		return (&answer{Call: a.Call, applied: true, isRead: true, next: records.New()}).restore(s.Twin(a.fresh))
	case !s.Written.IsKnown() && b.managedKeys && b.merge == nil: // It was left to the service.
		return a.managedKeys(s, s.Have, a.priorAt(s))
	case !s.Declared || s.WriteOnly || !s.Written.IsKnown():
		return s.Have
	case a.isEchoed(s) && !s.Open && a.isSame(s):
		return withoutUnknowns(s.Node, s.Written)
	case b.mergedInto != nil:
		return a.ownEntries(s, b.mergedInto)
	case a.keepsWhatWasApplied(s, b):
		return asApplied(s)
	case b.ignoreAnswer && tftypes.String.Is(s.Type) && !tfvalue.NullOrEmpty(s.Written) && tfvalue.NullOrEmpty(s.Have):
		return placeholder // Its element is a guess. An empty value would pass for a certain change.
	}
	value := s.Have
	if s.Rule != nil {
		value = a.restoreByRule(s)
	} else if tfvalue.Present(s.Have) {
		value = a.restoreParts(s)
	}
	if b.managedKeys {
		value = a.managedKeys(s, value, s.Written)
	}
	isOnlyDefault := a.standsForAbsent(s.Node, b, s.Written) && a.standsForAbsent(s.Node, b, value)
	isOnlyEmpty := (b.managedKeys || b.merge != nil) && tfvalue.NullOrEmpty(s.Written) && tfvalue.NullOrEmpty(value)
	if isOnlyDefault || isOnlyEmpty {
		return asApplied(s)
	}
	return value
}

// isEchoed reports whether the set at s is no answer. If the planned set at the same index is
// known, an apply of SDKv2's answers with that, and in a reordered list it is a neighbour's.
func (a *answer) isEchoed(s *shape.Site) bool {
	if !a.applied || a.isRead || !a.SDK || !s.IsSet() || !s.MayMove() {
		return false
	}
	planned := plannedInPlace(s)
	return s.IsFullyKnown() || !planned.IsNull() && planned.IsFullyKnown()
}

func plannedInPlace(s *shape.Site) tftypes.Value {
	switch {
	case s.Up == nil, s.Up.IsSet():
		return s.Written
	case s.IsItem():
		return s.At(plannedInPlace(s.Up), s.HaveIndex)
	}
	return s.In(plannedInPlace(s.Up), s.Member)
}

// asApplied returns what was applied at s, with what was unknown taken from the answer.
func asApplied(s *shape.Site) tftypes.Value {
	switch {
	case s.Written.IsNull():
		return s.Absent()
	case !s.Written.IsKnown():
		return s.Have
	case s.Written.IsFullyKnown():
		return s.Written
	}
	value := tfvalue.MapFields(s.Written, func(name string, _ tftypes.Value) tftypes.Value { return asApplied(s.Field(name)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return asApplied(s.Items()[i]) })
}

// keepsWhatWasApplied reports whether the answer at s does not count.
func (a *answer) keepsWhatWasApplied(s *shape.Site, b *behavior) bool {
	if !s.Loose {
		return false
	}
	// A wrong guess costs only what the answer would have told, but it must not move a secret.
	isNew := a.Records.Origin == records.Importing || !a.isSame(s) && (mayBeSecret(s) || !b.ignoreAnswer ||
		s.Within(func(s *shape.Site) bool { return s.Bond == shape.Unpaired || s.Bond == shape.Guessed && hasRival(s) }))
	switch {
	case judge{a.Call, answering}.isFilled(s, b):
		return true
	case b.idle:
		// State follows the service where a plan can hide the difference, so that the
		// difference shows once the attribute counts.
		canBeHidden := a.Forgiven || !s.Nested && tfvalue.Present(s.Written) && tfvalue.Present(s.Have)
		return a.applied || !canBeHidden
	}
	return (b.ignoreAnswer || b.failure != nil) && !isNew
}

// hasRival reports whether the guessed element s is not the only one left over.
func hasRival(s *shape.Site) bool {
	return slices.ContainsFunc(s.Up.Items(), func(item *shape.Site) bool { return item.Index != s.Index && item.Bond >= shape.Guessed })
}

// isSame reports whether the answer at s is surely about the thing that Want is.
func (a *answer) isSame(s *shape.Site) bool {
	return !s.Within(func(s *shape.Site) bool {
		return s.IsItem() && (s.Bond == shape.Unpaired || s.Bond == shape.Guessed && !a.isSafeGuess(s))
	})
}

// isSafeGuess reports whether the guessed element s can only be its partner.
func (a *answer) isSafeGuess(s *shape.Site) bool {
	isList := !s.Up.PairsByIdentity()
	if isList && a.applied || len(s.Up.Items()) == 1 && len(tfvalue.Elements(s.Up.Have)) == 1 && !s.Up.IsKeyed() {
		return true
	}
	// Only computed attributes differ, and something visible tells the element from its neighbours.
	isNamed := false
	for name, n := range s.Fields {
		if field := s.Field(name); !n.Computed {
			if !field.Holds(shape.Consistent) {
				return false
			}
			isNamed = isNamed || !n.HasMask && !n.Loose && !field.Want.IsNull()
		}
	}
	return isNamed && !s.Holds(shape.Consistent)
}

func (a *answer) restoreByRule(s *shape.Site) tftypes.Value {
	isFilledIn := a.applied && s.Open
	switch {
	case !s.IsFullyKnown():
		return s.Have
	case s.HasMask && !a.isSame(s), s.Want.IsNull() && !tfvalue.Equal(s.Want, s.Have) && !isFilledIn:
		return s.Rule.Reconcile(tfvalue.Null(s.Type), s.Have)
	case s.Want.IsNull() && s.Written.IsNull():
		return s.Have
	case a.Records.Origin == records.Importing && s.HasMask && tfvalue.NullOrEmpty(s.Want):
		return s.Have
	case !a.applied && !a.recalling && a.wasTried(s) && isRaised(s):
		return s.Have
	case tfvalue.Equal(s.Want, s.Have) || s.Open || s.Rule.Consistent(s.Want, s.Have) || s.Have.IsNull() && s.HasMask && s.Rule.IsMask(""):
		if isRaised(s) {
			a.next.Raised.Set(s, a.toSendBack(s, s.Have))
		}
		// A name says less than its ARN, so that is kept beside it.
		if !s.HasMask && !tftypes.DynamicPseudoType.Is(s.Type) && !s.Rule.IsMinimum() && !s.Rule.Lossless() && s.Rule.Satisfied(s.Want, s.Have) {
			a.next.Answers.Add(s.Original, s.Written, s.Have)
		}
		return s.Written
	}
	return s.Rule.Reconcile(s.Want, s.Have)
}

func (a *answer) restoreParts(s *shape.Site) tftypes.Value {
	value := s.MapDeclared(a.restore)
	if s.HasTwins(value) {
		return s.Have
	}
	if !s.IsKeyed() || s.IsSet() || s.Open {
		return value
	}
	// The order of a keyed list is the user's. New elements go last.
	place := func(have int) uint { return uint(s.ItemOfHave(have).Index) }
	elements := tfvalue.Elements(value)
	order := make([]int, len(elements))
	for have := range order {
		order[have] = have
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(place(a), place(b)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return elements[order[i]] })
}

// priorAt returns what the state before an apply has at s.
func (a *answer) priorAt(s *shape.Site) tftypes.Value {
	if a.before == nil {
		root := s.LastWithin(anySite)
		a.before = a.layMoved(withoutUnknowns(a.Root, root.Want), a.prior)
	}
	return s.Twin(a.before).Have
}

// managedKeys returns the entries of value whose key is in applied, and records the others.
func (a *answer) managedKeys(s *shape.Site, value, applied tftypes.Value) tftypes.Value {
	if !tfvalue.Present(value) {
		return value
	}
	managed, unmanaged := maps.Clone(tfvalue.Fields(value)), map[string]tftypes.Value{}
	isOthers := func(key string, _ tftypes.Value) bool {
		_, wasApplied := tfvalue.Fields(applied)[key]
		return !wasApplied
	}
	maps.DeleteFunc(managed, isOthers)
	for key, entry := range tfvalue.Fields(s.Have) {
		if isOthers(key, entry) && a.maySendBack(s, key, entry) {
			unmanaged[key] = entry
		}
	}
	if len(unmanaged) > 0 {
		a.next.Unmanaged.Set(s, a.toSendBack(s, tfvalue.New(s.Type, unmanaged)))
	}
	return tfvalue.New(s.Type, managed)
}

// maySendBack reports whether an entry of the map at s may be sent in an update.
func (a *answer) maySendBack(s *shape.Site, key string, entry tftypes.Value) bool {
	isMask := s.HasMask && s.HoldsMask(tftypes.NewValue(s.Type, map[string]tftypes.Value{key: entry}), anyMask)
	return !isMask || a.updateHandlesMasks(s)
}

// recordOf encodes value, or null if it may be a secret: private state is in clear.
func recordOf(s *shape.Site, value tftypes.Value) json.RawMessage {
	if mayBeSecret(s) {
		value = tfvalue.Null(s.Type)
	}
	return records.Encode(value)
}

func mayBeSecret(s *shape.Site) bool { return s.HoldsSecret() || s.HasMask }

// toSendBack is [recordOf] for what the service holds beyond state. An update reads a secret again.
func (a *answer) toSendBack(s *shape.Site, value tftypes.Value) json.RawMessage {
	if a.recalling {
		return records.Encode(value)
	}
	return recordOf(s, value)
}
