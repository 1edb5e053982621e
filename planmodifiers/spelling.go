package planmodifiers

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// After an apply the framework tries every element of a set against every other, one
// attribute at a time. Given {tcp, 80} and {TCP, 443} it swaps the spellings, and
// Terraform reports an inconsistent result. So a planned set must not hold two values
// of one attribute that its type takes for the same.

// clashes is what would be swapped in one planned set.
type clashes struct {
	// substitutes holds, by a value's key, another spelling with the same canonical form.
	substitutes map[*node]map[string]tftypes.Value
	// unresolved is an attribute whose clashing values have no canonical form. They may
	// say different things, as an ID with and without its owner does.
	unresolved *node
}

// clashesIn is called on the node of a set.
func (n *node) clashesIn(planned, prior tftypes.Value) clashes {
	found := clashes{substitutes: map[*node]map[string]tftypes.Value{}}
	stored := n.spellings(prior)
	for typed, uses := range n.spellings(planned) {
		// Spellings from state go first, so that new elements follow them.
		var kept, fresh []string
		for _, key := range slices.Sorted(maps.Keys(uses)) {
			if _, ok := stored[typed][key]; ok {
				kept = append(kept, key)
			} else {
				fresh = append(fresh, key)
			}
		}
		// The stock RequiresReplace would take a substitute for a kept value as a change.
		_, mayReplace := modifierOf[foreign](typed)
		inUse := map[string][]use{}
		for i, key := range append(kept, fresh...) {
			this, isFresh := uses[key], i >= len(kept)
			hash := typed.rule.Hash(this.value)
			other := slices.IndexFunc(inUse[hash], func(other use) bool { return typed.swaps(this, other) })
			switch {
			case other < 0 || !isFresh && mayReplace:
				inUse[hash] = append(inUse[hash], this)
			case typed.rule.Interchangeable(this.value, inUse[hash][other].value):
				if found.substitutes[typed] == nil {
					found.substitutes[typed] = map[string]tftypes.Value{}
				}
				found.substitutes[typed][key] = inUse[hash][other].value
			case isFresh:
				found.unresolved = typed
			}
		}
	}
	return found
}

// use is a spelling, and the one element of the set that has it, or unpaired if several do.
type use struct {
	value   tftypes.Value
	element int
}

// swaps reports whether the framework would compare two values of n, and find them the same.
func (n *node) swaps(a, b use) bool {
	compared := a.element != b.element || a.element == unpaired || n.nearestCollection().isSet()
	return compared && (n.rule.Consistent(a.value, b.value) || n.rule.Consistent(b.value, a.value))
}

func (n *node) nearestCollection() *node {
	for n.name != "" {
		n = n.parent
	}
	return n.parent
}

func (n *node) mayClash() bool { return n.nested && n.hasRule && n.rule == nil }

// clashesIfKept reports whether s is a set that must be planned in its configured
// spellings, because one from state would clash with a new element's.
func (p *planner) clashesIfKept(s *site) bool {
	if !p.marked || !s.isSet() || !s.mayClash() || s.insideSet() {
		return false
	}
	if s.clashing == nil {
		s.clashing = new(s.clashesIn(p.fork(false).propose(s), s.prior).unresolved != nil)
	}
	return *s.clashing
}

// withoutClashes gives each value one spelling throughout each nested set in planned.
// Terraform allows that, since it does not check such a set against the configuration.
func (n *node) withoutClashes(planned, prior tftypes.Value, diags *diag.Diagnostics) tftypes.Value {
	switch {
	case !n.mayClash():
		return planned
	case !n.isSet():
		return n.mapParts(planned, prior, func(part *node, planned, prior tftypes.Value) tftypes.Value {
			return part.withoutClashes(planned, prior, diags)
		})
	}
	found := n.clashesIn(planned, prior)
	if found.unresolved != nil {
		diags.AddError("One value is written in two ways in a set",
			"Two elements have values of "+found.unresolved.String()+" that stand for each other. The plugin framework would swap "+
				"them during the apply, which would then fail. Write them alike. If they must differ, the provider must "+
				"compare this attribute with UseStateIfSatisfied, and not with a custom type.")
	}
	if len(found.substitutes) == 0 {
		return planned
	}
	respelled := n.mapTyped(planned, func(typed *node, value tftypes.Value) tftypes.Value {
		if substitute, ok := found.substitutes[typed][tfvalue.Key(value)]; ok {
			return substitute
		}
		return value
	})
	if repeatsAnElement(respelled) {
		return planned
	}
	return respelled
}

// spellings returns, by their key, the values in set of each node whose type has a rule.
func (n *node) spellings(set tftypes.Value) map[*node]map[string]use {
	found := map[*node]map[string]use{}
	for i, element := range tfvalue.Elements(set) {
		n.element.mapTyped(element, func(typed *node, value tftypes.Value) tftypes.Value {
			if found[typed] == nil {
				found[typed] = map[string]use{}
			}
			key, this := tfvalue.Key(value), use{value, i}
			if earlier, ok := found[typed][key]; ok && earlier.element != i {
				this.element = unpaired
			}
			found[typed][key] = this
			return value
		})
	}
	return found
}

func (n *node) mapTyped(value tftypes.Value, f func(typed *node, value tftypes.Value) tftypes.Value) tftypes.Value {
	switch {
	case !n.hasRule || !tfvalue.Present(value):
		return value
	case n.ruleFromType:
		return f(n, value)
	}
	return n.mapParts(value, value, func(part *node, value, _ tftypes.Value) tftypes.Value { return part.mapTyped(value, f) })
}

// mapParts replaces each part of value by f's result. f is also given the part of other in the same position.
func (n *node) mapParts(value, other tftypes.Value, f func(part *node, value, other tftypes.Value) tftypes.Value) tftypes.Value {
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value {
		return f(n.member(name), field, n.member(name).in(other, name))
	})
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		return f(n.elements(), element, n.elements().at(other, i))
	})
}

// repeatsAnElement reports whether a set in value would shrink.
func repeatsAnElement(value tftypes.Value) bool {
	seen := map[string]bool{}
	for _, element := range tfvalue.Elements(value) {
		if tfvalue.IsSet(value.Type()) {
			key := tfvalue.Key(element)
			if seen[key] {
				return true
			}
			seen[key] = true
		}
		if repeatsAnElement(element) {
			return true
		}
	}
	for _, field := range tfvalue.Fields(value) {
		if repeatsAnElement(field) {
			return true
		}
	}
	return false
}
