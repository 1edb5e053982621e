package sdkv2

import (
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// Suppress returns a DiffSuppressFunc that hides a diff when state satisfies the
// configuration under rule. It never hides a creation, a removal or an unknown value.
//
// A rule for strings goes on a string, or on a map or a list, whose elements it then
// compares one by one. With DiffSuppressOnRefresh it also keeps the prior string when
// the service's answer is consistent with it.
//
// A rule for a []string or a map goes on the list, set or map itself, never on its
// Elem, and decides once for the whole of it. A rule for a map also fits a set of
// name and value blocks.
//
// The SDK names a set's elements by a hash of their spelling, so an element that is
// spelled differently is a new one. For a set of strings use [normalize.Unordered].
// Inside a set of blocks, a string is suppressed only if the set's own Set function
// gives both spellings one hash, and a collection never is.
func Suppress[D resourceData[Data, V], T Content, Data any, V rawValue[V, Y], Y rawType[Y]](rule normalize.Rule[T]) func(key, oldValue, newValue string, d D) bool {
	var plans perCall[Data, *plan]
	planOf := func(d D) *plan {
		if d == nil {
			return nil
		}
		return plans.get(d, func() *plan {
			if root, ok := changeOf(resource[V](d)); ok {
				return &plan{root: root}
			}
			return nil
		})
	}
	if rule, ok := rule.(normalize.Rule[string]); ok {
		return func(key, oldValue, newValue string, d D) bool {
			if strings.HasSuffix(key, ".#") || strings.HasSuffix(key, ".%") {
				return false
			}
			if p := planOf(d); p != nil {
				// Equal texts are a removed or unknown zero value, or an element that
				// the SDK must keep in the diff of a changed set.
				return oldValue != newValue && rule.Satisfied(newValue, oldValue) && p.hasBothSides(key, oldValue, newValue)
			}
			if d != nil && isRefresh(d, key, newValue) {
				return oldValue != "" && rule.Consistent(oldValue, newValue)
			}
			return oldValue != "" && newValue != "" && newValue != unknownText && rule.Satisfied(newValue, oldValue)
		}
	}
	return func(key, _, _ string, d D) bool {
		p := planOf(d)
		return p != nil && satisfiesCollection(p, rule, key)
	}
}

// unknownText is the SDK's stand-in for an unknown string.
const unknownText = "74D93920-ED26-11E3-AC10-0800200C9A66"

// isRefresh tells DiffSuppressOnRefresh, which passes the service's answer as the new
// value and has put it in state already, from a diff.
func isRefresh(d interface{ GetChange(string) (any, any) }, key, newValue string) bool {
	inState, _ := d.GetChange(key)
	text, ok := textOf(inState)
	return ok && text == newValue
}

// plan is what one suppressor has learned about one plan.
type plan struct {
	root      change
	satisfied map[string]bool // by the collection's key
}

// hasBothSides reports whether the SDK's two texts are real values: it passes a zero
// value for a null and for an unknown as well.
func (p *plan) hasBothSides(key, oldValue, newValue string) bool {
	c, ok := p.root.descend(key, func(change) bool { return false })
	switch {
	case !ok || c.planned.unknown || c.prior.null && oldValue == "":
		return false
	case c.planned.null:
		// The text is the schema's Default, or comes from inside a set.
		return c.planned.kind == stringKind && newValue != ""
	}
	return newValue != "" || c.planned.text == ""
}

// satisfiesCollection judges the collection that key is in. The SDK asks for every
// element, so the verdict is kept.
func satisfiesCollection[T Content](p *plan, rule normalize.Rule[T], key string) bool {
	c, ok := p.root.descend(key, func(c change) bool {
		isContainer := c.planned.kind == objectKind || c.planned.kind == listKind && c.planned.holdsBlocks()
		return !isContainer || c.planned.holdsPairs()
	})
	if !ok {
		return false
	}
	satisfied, judged := p.satisfied[c.key]
	if !judged {
		isRemoved := c.planned.holdsBlocks() && c.planned.isEmpty() // blocks have no null
		satisfied = !isRemoved && holds(rule.Satisfied, c)
		if p.satisfied == nil {
			p.satisfied = map[string]bool{}
		}
		p.satisfied[c.key] = satisfied
	}
	return satisfied
}
