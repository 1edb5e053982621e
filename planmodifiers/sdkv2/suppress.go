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
		return p != nil && satisfiesCollection(p, d, rule, key)
	}
}

// unknownText is the SDK's stand-in for an unknown string.
const unknownText = "74D93920-ED26-11E3-AC10-0800200C9A66"

// isRefresh tells DiffSuppressOnRefresh, which passes the service's answer as the new
// value and has put it in state already, from a diff.
func isRefresh(d changeReader, key, newValue string) bool {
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
