// Package restore turns what the provider answered into what state stores. Where the service only
// respells, hides or adds to a value, state keeps what was applied. It also makes the records that
// go with that state.
package restore

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// restorer restores one answer. In its sites Have is the answer, Want is what the provider was
// given, and Written is what Terraform has: the plan of an apply, or the state before a read.
type restorer struct {
	*pair.Call
	// isApply: Written is a plan, which Terraform holds the result to.
	isApply bool
	// next gets what state does not keep of the answer.
	next *records.Records

	// isReadBack: in an apply, the answer is that of a read after it.
	isReadBack bool
	// isOfOthers: the answer is an element that is not the user's, and goes into a record.
	isOfOthers bool
	// fresh is Want beside the answer of such a read, if lostComputed has called for one.
	fresh *shape.Site
	// lostComputed: the answer of the apply does not tell some value that was unknown.
	lostComputed bool
	// before is Want beside the state before an apply, once it is needed.
	before *shape.Site
	// gaps holds [restorer.firstGap] of each list that needed it.
	gaps map[*shape.Site]int
	// tried holds the levels in [records.Records.Tried] for each place, once they are needed.
	tried map[*shape.Node]map[string]bool
}

// Read returns the state and the records to store after the provider answered a read of c.Prior.
func Read(c *pair.Call, answered tftypes.Value) (tftypes.Value, *records.Records) {
	next, applied := c.Records.Clone(), c.AsApplied(c.Prior)
	if next.Losses = next.Losses.Unrecoverable(); next.Origin == records.Importing {
		next.Origin = records.Imported
	}
	state := (&restorer{Call: c, next: next}).restoreAll(applied, applied, answered)
	if c.AllResolved() {
		next.Tried = records.Tried{}
	} else { // Some answer has not been judged.
		maps.Copy(next.Losses, c.Records.Losses)
	}
	return state, next
}

func (r *restorer) restoreAll(written, sent, answered tftypes.Value) tftypes.Value {
	r.next.Answers = records.Answers{}
	state := r.restore(r.Lay(pair.Answering, written, sent, answered))
	r.next.Answers.DropVerbatim()
	return state
}

func (r *restorer) isImporting() bool { return r.Records.Origin == records.Importing }

// restore returns what state stores at s.
func (r *restorer) restore(s *shape.Site) tftypes.Value {
	b := r.Behavior(s)
	r.keepLoss(s)
	isEchoed := r.isApply && !r.isReadBack && r.Dialect.Echoes(s)
	isLost := isEchoed && !s.IsFullyKnown()
	switch r.lostComputed = r.lostComputed || isLost; {
	case isLost && r.fresh != nil && tfvalue.Present(s.Twin(r.fresh).Up.Have):
		return (&restorer{Call: r.Call, isApply: true, isReadBack: true, next: records.New()}).restore(s.Twin(r.fresh))
	case !s.Written.IsKnown() && b.ManagedKeys && b.Merge == nil: // It was left to the service.
		return r.managedKeys(s, s.Have, r.priorAt(s))
	case !s.Written.IsKnown() && b.IsShared():
		return r.restoreShared(s)
	case (!s.Written.IsKnown() || r.isOfOthers) && b.Unresolved != nil && !s.MayBeSecret(): // Nothing was applied, so it must not pass for the user's.
		r.next.Losses.Add(s, s.Absent())
		return s.Have
	case !s.Declared || s.WriteOnly || !s.Written.IsKnown():
		return s.Have
	case isEchoed && !s.Open && r.isSame(s):
		return s.WithoutUnknowns(s.Written)
	case b.MergedInto != nil:
		return r.ownEntries(s, b.MergedInto)
	case b.Unresolved != nil:
		return r.unjudged(s)
	case b.IsShared():
		return r.restoreShared(r.Answered(s))
	}
	value := r.restoreAndNote(r.Answered(s))
	if _, isInTwin := r.AnswerInTwin(s); isInTwin {
		r.next.Answers.AddInTwin(s.Original, value)
	}
	return value
}

func (r *restorer) restoreAndNote(s *shape.Site) tftypes.Value {
	value := r.restoreDeclared(s)
	r.noteDifference(s, value)
	return value
}

func (r *restorer) restoreDeclared(s *shape.Site) tftypes.Value {
	b, value := r.Behavior(s), s.Have
	switch {
	case r.answerDoesNotCount(s):
		if b.Idle {
			r.noteNotTaken(s)
		}
		return asApplied(s)
	case r.isApply && r.wasNotTaken(s): // If only a replacement can set it, the next read shows that.
		return asApplied(s)
	case s.Rule != nil:
		value = r.restoreByRule(s)
	case tfvalue.Present(s.Have):
		value = r.restoreParts(s)
	}
	if b.ManagedKeys {
		value = r.managedKeys(s, value, s.Written)
	}
	isOnlyDefault := b.Absent != nil && r.StandsForAbsent(s, s.WithoutUnknowns(s.Written)) && r.StandsForAbsent(s, value) && !r.keepsAnswerForAbsent(s)
	isUnset := s.Computed && s.Written.IsNull() && b.Merge == nil // SDKv2 would plan a Computed null as unknown.
	isOnlyEmpty := (b.ManagedKeys || b.IsShared() || b.Merge != nil) && !isUnset && tfvalue.NullOrEmpty(s.Written) && tfvalue.NullOrEmpty(value)
	if isOnlyDefault || isOnlyEmpty {
		return asApplied(s)
	}
	return value
}

// answerDoesNotCount reports whether state keeps what was applied at s, whatever the service says.
func (r *restorer) answerDoesNotCount(s *shape.Site) bool {
	switch b := r.Behavior(s); {
	case !s.Loose:
		return false
	case r.IsFilled(s):
		return !r.isOfOthers // Only a takeover will tell whether it was configured.
	case b.Idle:
		return !r.keepsAnswerForAbsent(s) && (r.isImporting() || r.isSame(s))
	default:
		return b.IgnoreAnswer && !r.isImporting() && r.isSame(s)
	}
}

// keepsAnswerForAbsent reports whether a read stores a default, or a value that does not count,
// where nothing was applied. Other resources may refer to it, as to block[0].enabled. It can do so
// only where a plan of a configuration that leaves s out may keep it. After an import it must,
// since the configuration may spell it out.
func (r *restorer) keepsAnswerForAbsent(s *shape.Site) bool {
	isImported := r.isImporting() || r.Records.Origin == records.Imported
	return !r.isApply && s.IsAbsent(s.Written) && (s.Computed || r.Forgiven && isImported)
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

func (r *restorer) restoreByRule(s *shape.Site) tftypes.Value {
	wasLeftToProvider := r.isApply && s.Open
	isUnasked := s.Want.IsNull() && !s.Have.IsNull() && !wasLeftToProvider
	isOmitted := s.Have.IsNull() && s.HasMask && s.Rule.IsMask("")
	switch {
	case !s.IsFullyKnown():
		return s.Have
	case isUnasked, s.HasMask && !r.isSame(s): // No secret that we know of is this one's.
		return s.Rule.Reconcile(tfvalue.Null(s.Type), s.Have)
	case s.Want.IsNull() && s.Written.IsNull(), r.isImporting() && s.HasMask && tfvalue.NullOrEmpty(s.Want):
		return s.Have
	case !r.isApply && r.isRiseOfAFailedUpdate(s):
		return s.Have
	case s.Open || isOmitted || tfvalue.Equal(s.Want, s.Have) || s.Rule.Consistent(s.Want, s.Have):
		if saysMore(s.Node) && s.Rule.Satisfied(s.Want, s.Have) {
			r.next.Answers.Add(s.Original, s.Written, s.Have)
		}
		return s.Written
	}
	return s.Rule.Reconcile(s.Want, s.Have)
}

// saysMore reports whether an answer that satisfies a value of n may say more than it, as an ARN does than a name.
func saysMore(n *shape.Node) bool {
	return !n.HasMask && !tftypes.DynamicPseudoType.Is(n.Type) && !n.IsMinimum() && !n.Rule.Lossless()
}

func (r *restorer) restoreParts(s *shape.Site) tftypes.Value {
	value := s.MapDeclared(r.restore)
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
