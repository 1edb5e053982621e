package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// replacer finds the certain changes in a finished plan.
type replacer struct {
	*planner
	conditions map[*declare.Replace]bool
	// mayVanish holds the elements that were let pass because an unknown may make them repeat another.
	mayVanish map[*shape.Site]bool
}

// replacements returns the sites that replace, and warns of the changes that are not certain.
func (p *planner) replacements(pending *records.Pending) (found []*shape.Site) {
	if !p.MayReplace(p.Root) {
		return nil
	}
	r, root := replacer{p, map[*declare.Replace]bool{}, map[*shape.Site]bool{}}, p.root
	// A default that a modifier plans counts as one that is configured.
	if decided := p.withOthersValues(root); !tfvalue.Identical(decided, root.Want) {
		root = p.Lay(pair.Planning, root.Written, decided, root.Have)
	}
	for _, s := range r.collect(nil, root) {
		found = append(found, s)
		s.Walk(func(part *shape.Site) {
			if finding, certain := r.findIfWatched(part); certain {
				found = append(found, p.firstChanged()...) // A secret is in no plan, and Terraform drops a replace path on what is unchanged.
				if finding == records.Removed && part.Within(p.replacesAt) {
					pending.Replacing = append(pending.Replacing, records.AddressOf(part))
				}
			}
		})
	}
	if len(found) == 0 {
		root.Walk(r.warnOfDoubt)
	}
	return found
}

func (p *planner) withOthersValues(s *shape.Site) tftypes.Value {
	// In an element that may move, a modifier's value counts even if the partner has it too.
	mayHaveModifier := s.Others.HandWritten || !p.SeesModifiers && !p.KeepsComputed
	isByModifier := s.Open && mayHaveModifier && s.MayMove()
	switch note := p.notes[s]; {
	case note == nil:
	case p.KeepsComputed && s.Open && s.Up.Have.IsNull(): // SDKv2 has only copied it from the element that stood there.
	case note.quiet && !s.Open:
		return s.Have
	case p.ZeroIsNull && s.Want.IsNull() && !s.Open && note.byOthers && tfvalue.NullOrEmpty(note.planned): // It is no Default, but SDKv2's null in a set.
	case note.byOthers || isByModifier && note.planned.IsFullyKnown():
		return note.planned
	case p.KeepsComputed && note.taken && !s.Open && s.Want.IsNull() && !note.planned.IsKnown(): // It may be a Default whose spelling is open.
		return note.theirs
	}
	if !s.Nested || !p.MayReplace(s.Node) && !s.Within(p.replacesAt) {
		return s.Want
	}
	value := tfvalue.MapFields(s.Want, func(name string, _ tftypes.Value) tftypes.Value { return p.withOthersValues(s.Field(name)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return p.withOthersValues(s.Items()[i]) })
}

func (p *planner) replacesAt(s *shape.Site) bool {
	return p.Behavior(s).ReplaceOnSecret || p.Behavior(s).Replace != nil
}

// firstChanged returns one attribute of the resource that the plan changes, if there is one.
func (p *planner) firstChanged() []*shape.Site {
	for _, s := range p.root.Parts() {
		if note := p.notes[s]; note != nil && note.taken && !tfvalue.Equal(note.planned, s.Have) {
			return []*shape.Site{s}
		}
	}
	return nil
}

func (r replacer) findIfWatched(s *shape.Site) (records.Finding, bool) {
	if !r.Behavior(s).Watched {
		return records.Missing, false
	}
	return r.FindSecret(s)
}

// collect appends the sites that replace. Terraform drops a replace path where the value is the one that
// was in the same position, so where elements move the path goes on their collection.
func (r replacer) collect(found []*shape.Site, s *shape.Site) []*shape.Site {
	switch {
	case !r.MayReplace(s.Node):
	case r.replacesWhileUnknown(s):
		return append(found, s)
	case s.Up != nil && r.ImportMayHaveLost(s) != "" && r.Behavior(s).IsShared(): // Its elements only seem to be new.
	case r.MayTakeOver(s) && !r.holdsUnknownThatReplaces(s):
	case s.Nested && s.Up != nil && r.IsUnjudged(s): // Those of others only seem to go.
	case r.isCertain(s), r.hasParts(s) && s.PairsByIdentity() && r.someElementReplaces(s):
		return append(found, s)
	case r.hasParts(s) && !s.PairsByIdentity() && s.Shared: // An element that is taken over is not in Terraform's prior state.
		if slices.ContainsFunc(s.Parts(), r.replacesIn) {
			return append(found, s)
		}
	case r.hasParts(s) && !s.PairsByIdentity():
		for _, part := range s.Parts() {
			found = r.collect(found, part)
		}
	}
	return found
}

func (r replacer) replacesIn(s *shape.Site) bool { return len(r.collect(nil, s)) > 0 }

func (replacer) hasParts(s *shape.Site) bool { return !s.IsWhole() && !s.Open }

// replacesWhileUnknown reports whether UnknownReplaces is on s, or somewhere in a block that is unknown as a whole.
func (r replacer) replacesWhileUnknown(s *shape.Site) (replaces bool) {
	if !s.Written.IsKnown() {
		s.Node.Walk(func(n *shape.Node) { replaces = replaces || r.Of(n).UnknownReplaces })
	}
	return replaces || r.Behavior(s).UnknownReplaces && !s.Written.IsFullyKnown()
}

// holdsUnknownThatReplaces looks in every element of s, since UnknownReplaces does not ask which past one has.
func (r replacer) holdsUnknownThatReplaces(s *shape.Site) (found bool) {
	if !s.Written.IsFullyKnown() {
		s.Walk(func(part *shape.Site) { found = found || r.replacesWhileUnknown(part) })
	}
	return found
}

// isCertain reports whether s has a modifier that replaces, and certainly changes.
func (r replacer) isCertain(s *shape.Site) bool {
	b := r.Behavior(s)
	if b.ReplaceOnSecret {
		return !s.Holds(shape.Possible)
	}
	if b.Replace == nil || b.Replace.NotFromNull && r.WasUnset(s) {
		return false
	}
	return !r.seenBy(b.Replace, s).Holds(shape.Possible) && r.applies(b.Replace)
}

func (replacer) seenBy(replace *declare.Replace, s *shape.Site) *shape.Site {
	if !replace.NullIsEmpty {
		return s
	}
	lenient := *s.Comparison
	lenient.NullIsEmpty = true
	return s.Under(lenient)
}

// someElementReplaces judges a set or a keyed list. An element with a key is compared with
// its own past. The others replace unless each can be given a past of its own from which it
// would not, or can be a new element that sets nothing that replaces.
func (r replacer) someElementReplaces(s *shape.Site) bool {
	items := s.Items()
	hasKey := func(item *shape.Site) bool {
		return item.Bond == shape.ByKey || item.Bond == shape.Unpaired && !item.Uncertain
	}
	replaces := r.replacesIn
	if r.holdsUnknownThatReplaces(s) || slices.ContainsFunc(items, func(item *shape.Site) bool { return hasKey(item) && replaces(item) }) {
		return true
	}
	fits := func(tried *shape.Site) bool {
		switch item := items[tried.Index]; {
		case hasKey(item) || s.ItemOfHave(tried.HaveIndex).Bond == shape.ByKey:
			return item.HaveIndex == tried.HaveIndex
		case item.Bond == shape.ByContent: // It gives up its past only for one that is just as good.
			return tried.Holds(shape.Satisfied)
		}
		return !replaces(tried)
	}
	mayVanish := func(want int) bool {
		for have := 0; have < len(tfvalue.Elements(s.Have)) && !items[want].IsFullyKnown(); have++ {
			if fits(s.Pair(want, have)) {
				r.mayVanish[items[want]] = true
				return true
			}
		}
		return false
	}
	someIsNew := false
	matching, complete := s.Rematch(fits, func(want int) bool {
		if hasKey(items[want]) || mayVanish(want) {
			return true
		}
		someIsNew = someIsNew || !s.IsKeyed() || items[want].IsFullyKnown() // A key that is not known yet will tell.
		return !replaces(s.Pair(want, shape.None))
	})
	// With one element new and another gone, nothing tells that from an edit that unsets a value.
	return !complete || someIsNew && slices.Contains(matching.WantOf, shape.None)
}

func (r replacer) applies(replace *declare.Replace) bool {
	if replace.Condition == nil {
		return true
	}
	holds, asked := r.conditions[replace]
	if !asked {
		var diagnostics []message.Diagnostic
		holds, diagnostics = replace.Condition(r.Context, r.Root, r.root.Have, r.plannedAt(r.root))
		for _, d := range diagnostics {
			r.Report(d)
		}
		r.conditions[replace] = holds
	}
	return holds
}

func (r replacer) warnOfDoubt(s *shape.Site) {
	b := r.Behavior(s)
	switch {
	case !s.Want.IsKnown() && s.Nested, r.MayTakeOver(s):
		s.Node.Walk(func(n *shape.Node) {
			if replace := r.Of(n).Replace; replace != nil && r.applies(replace) {
				r.warnOfUnknown(s)
			}
		})
	case r.mayVanish[s] || r.mayReplaceOnceKnown(s):
		r.warnOfUnknown(s)
	case b.ReplaceOnSecret && !s.IsFullyKnown():
		r.warnOfUnknown(s)
	case b.ReplaceOnSecret && !s.Holds(shape.Satisfied):
		r.warnOfUnsure(s)
	case b.Replace == nil || s.Written.IsNull() && !b.Provisional:
	case b.Replace.NotFromNull && r.WasUnset(s) && r.ImportMayHaveLost(s) != pair.Imported:
	case !s.IsFullyKnown():
		if r.applies(b.Replace) {
			r.warnOfUnknown(s)
		}
	case !r.seenBy(b.Replace, s).Holds(shape.Satisfied) && s.Holds(shape.Possible) && r.applies(b.Replace):
		r.warnOfUnsure(s)
	}
}

// mayReplaceOnceKnown reports whether the element s was let pass for an unknown: it may vanish, or its key may be new.
func (r replacer) mayReplaceOnceKnown(s *shape.Site) bool {
	if !s.Uncertain || s.IsFullyKnown() {
		return false
	}
	return r.replacesIn(s) || s.Up.IsKeyed() && r.replacesIn(s.Up.Pair(s.Index, shape.None))
}
