package plan

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Replace replaces the resource for a certain change, and for nothing else.
type Replace struct {
	// Condition may be nil. It returns what went wrong as diagnostics.
	Condition func(ctx context.Context, root *shape.Node, prior, planned tftypes.Value) (bool, []Diagnostic)
	// NullIsEmpty and NotFromNull make those changes updates.
	NullIsEmpty, NotFromNull bool
}

// Declaration returns r as one.
func (r Replace) Declaration() Declaration {
	return Declaration{
		Name: "RequiresReplaceIfKnownChange", Description: "A value that is known to differ replaces the resource.",
		bind: func(_ *Schema, n *shape.Node, b *behavior) error {
			if n.WriteOnly {
				return shape.ErrWriteOnly
			}
			if b.replace = &r; n == n.Original {
				declareThroughout(n)
			}
			return nil
		},
	}
}

// replacer finds the certain changes in a finished plan.
type replacer struct {
	*planner
	conditions map[*Replace]bool
	// mayVanish holds the elements that were let pass because an unknown may make them repeat another.
	mayVanish map[*shape.Site]bool
}

// replacements returns the sites to mark, and warns of the changes that are not certain.
func (p *planner) replacements(pending *records.Pending) (marks []*shape.Site) {
	if !p.mayReplace[p.Root] {
		return nil
	}
	r, root := replacer{p, map[*Replace]bool{}, map[*shape.Site]bool{}}, p.root
	// A default that a modifier plans counts as one that is configured.
	if decided := p.withOthersValues(root); !tfvalue.Identical(decided, root.Want) {
		root = p.lay(planning, root.Written, decided, root.Have)
	}
	for _, s := range r.collect(nil, root) {
		marks = append(marks, s)
		s.Walk(func(part *shape.Site) {
			if finding, certain := r.findIfWatched(part); certain {
				marks = append(marks, p.firstChanged()...) // A secret is in no plan, and Terraform drops a mark on what is unchanged.
				if finding == records.Removed && part.Within(p.replacesAt) {
					pending.Replacing = append(pending.Replacing, records.AddressOf(part))
				}
			}
		})
	}
	if len(marks) == 0 {
		root.Walk(r.warnOfDoubt)
	}
	return marks
}

func (p *planner) withOthersValues(s *shape.Site) tftypes.Value {
	// In an element that may move, a modifier's value counts even if the partner has it too.
	mayHaveModifier := s.Others.HandWritten || p.Way == ServedTable && !p.SDK
	isByModifier := s.Open && mayHaveModifier && s.MayMove()
	switch note := p.notes[s]; {
	case note == nil:
	case p.SDK && s.Open && s.Up.Have.IsNull(): // SDKv2 has only copied it from the element that stood there.
	case note.quiet && !s.Open:
		return s.Have
	case note.byOthers || isByModifier && note.planned.IsFullyKnown():
		return note.planned
	case p.SDK && note.composed && !s.Open && s.Want.IsNull() && !note.planned.IsKnown(): // It may be a Default whose spelling is open.
		return note.theirs
	}
	if !s.Nested || !p.mayReplace[s.Original] && !s.Within(p.replacesAt) {
		return s.Want
	}
	value := tfvalue.MapFields(s.Want, func(name string, _ tftypes.Value) tftypes.Value { return p.withOthersValues(s.Field(name)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return p.withOthersValues(s.Items()[i]) })
}

func (p *planner) replacesAt(s *shape.Site) bool {
	return p.behavior(s).replaceOnSecret || p.behavior(s).replace != nil
}

// firstChanged returns one attribute of the resource that the plan changes, if there is one.
func (p *planner) firstChanged() []*shape.Site {
	for _, s := range p.root.Parts() {
		if note := p.notes[s]; note != nil && note.composed && !tfvalue.Equal(note.planned, s.Have) {
			return []*shape.Site{s}
		}
	}
	return nil
}

func (r replacer) findIfWatched(s *shape.Site) (records.Finding, bool) {
	if !r.behavior(s).watched {
		return records.Missing, false
	}
	return r.findSecret(s)
}

// collect appends the sites to mark. Terraform drops a mark where the value is the one that
// was in the same position, so where elements move the mark goes on their collection.
func (r replacer) collect(marks []*shape.Site, s *shape.Site) []*shape.Site {
	switch {
	case !r.mayReplace[s.Original]:
	case r.isCertain(s), r.hasParts(s) && s.PairsByIdentity() && r.someElementReplaces(s):
		return append(marks, s)
	case r.hasParts(s) && !s.PairsByIdentity():
		for _, part := range s.Parts() {
			marks = r.collect(marks, part)
		}
	}
	return marks
}

func (replacer) hasParts(s *shape.Site) bool { return s.Nested && s.Rule == nil && !s.Open }

// isCertain reports whether s has a modifier that replaces, and certainly changes.
func (r replacer) isCertain(s *shape.Site) bool {
	b := r.behavior(s)
	if b.replaceOnSecret {
		return !s.Holds(shape.Possible)
	}
	if b.replace == nil || b.replace.NotFromNull && r.mayBeUnset(s.Node, s.Have) {
		return false
	}
	return !r.seenBy(b.replace, s).Holds(shape.Possible) && r.applies(b.replace)
}

func (replacer) seenBy(replace *Replace, s *shape.Site) *shape.Site {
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
	replaces := func(pair *shape.Site) bool { return len(r.collect(nil, pair)) > 0 }
	if slices.ContainsFunc(items, func(item *shape.Site) bool { return hasKey(item) && replaces(item) }) {
		return true
	}
	fits := func(pair *shape.Site) bool {
		switch item := items[pair.Index]; {
		case hasKey(item) || s.ItemOfHave(pair.HaveIndex).Bond == shape.ByKey:
			return item.HaveIndex == pair.HaveIndex
		case item.Bond == shape.ByContent: // It gives up its past only for one that is just as good.
			return pair.Holds(shape.Satisfied)
		}
		return !replaces(pair)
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

func (r replacer) applies(replace *Replace) bool {
	if replace.Condition == nil {
		return true
	}
	holds, asked := r.conditions[replace]
	if !asked {
		var diagnostics []Diagnostic
		holds, diagnostics = replace.Condition(r.Context, r.Root, r.root.Have, r.plannedAt(r.root))
		for _, d := range diagnostics {
			r.report(d)
		}
		r.conditions[replace] = holds
	}
	return holds
}

func (r replacer) warnOfDoubt(s *shape.Site) {
	b := r.behavior(s)
	switch {
	case !s.Want.IsKnown() && s.Nested:
		s.Node.Walk(func(n *shape.Node) {
			if replace := r.of(n).replace; replace != nil && r.applies(replace) {
				r.warnOfUnknown(s)
			}
		})
	case r.mayVanish[s], s.Uncertain && !s.IsFullyKnown() && len(r.collect(nil, s)) > 0, // It was let pass because it may vanish.
		s.Uncertain && !s.IsFullyKnown() && s.Up.IsKeyed() && len(r.collect(nil, s.Up.Pair(s.Index, shape.None))) > 0: // Its key may be new.
		r.warnOfUnknown(s)
	case b.replaceOnSecret && !s.IsFullyKnown():
		r.warnOfUnknown(s)
	case b.replaceOnSecret && !s.Holds(shape.Satisfied):
		r.warnOfHidden(s)
	case b.replace == nil || s.Written.IsNull() || b.replace.NotFromNull && r.mayBeUnset(s.Node, s.Have):
	case !s.IsFullyKnown():
		if r.applies(b.replace) {
			r.warnOfUnknown(s)
		}
	case !r.seenBy(b.replace, s).Holds(shape.Satisfied) && s.Holds(shape.Possible) && r.applies(b.replace):
		r.warnOfHidden(s)
	}
}

func (c *Call) warnOfUnknown(s *shape.Site) {
	c.warn(s, message.MayTurnOutDifferent.Summary, message.MayTurnOutDifferent.Predicate)
}

func (c *Call) warnOfHidden(s *shape.Site) {
	w := message.CannotTell("is hidden or incomplete in state, as after an import or a failed update, or for a sensitive value")
	c.warn(s, w.Summary, w.Predicate)
}
