package planmodifiers

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// withOneSpelling returns planned with each meaning spelled one way throughout each
// nested set.
//
// After an apply the framework tries every element of a set against every other, one
// attribute at a time. Given {tcp, 80} and {TCP, 443} it swaps the spellings, and
// Terraform reports an inconsistent result. Terraform does not check a nested set's
// plan against the configuration, so an element may take another's spelling.
func (n *node) withOneSpelling(planned, prior tftypes.Value) tftypes.Value {
	switch {
	case !n.nested || !n.hasRule || n.rule != nil:
		return planned
	case n.isSet():
		return n.respellSet(planned, prior)
	}
	return n.mapParts(planned, prior, (*node).withOneSpelling)
}

func (n *node) respellSet(planned, prior tftypes.Value) tftypes.Value {
	stored := n.spellings(prior)
	adopted := map[*node]map[string]tftypes.Value{}
	for typed, spellings := range n.spellings(planned) {
		// Spellings from state go first and never change.
		var kept, fresh []string
		for _, key := range slices.Sorted(maps.Keys(spellings)) {
			if _, ok := stored[typed][key]; ok {
				kept = append(kept, key)
			} else {
				fresh = append(fresh, key)
			}
		}
		if len(fresh) == 0 {
			continue
		}
		adopted[typed] = map[string]tftypes.Value{}
		inUse := map[string][]tftypes.Value{}
		for i, key := range append(kept, fresh...) {
			value := spellings[key]
			hash := typed.rule.Hash(value)
			same := slices.IndexFunc(inUse[hash], func(other tftypes.Value) bool { return i >= len(kept) && typed.rule.Satisfied(value, other) })
			if same >= 0 {
				adopted[typed][key] = inUse[hash][same]
			} else {
				inUse[hash] = append(inUse[hash], value)
			}
		}
	}
	changed := false
	respelled := n.mapTyped(planned, func(typed *node, value tftypes.Value) tftypes.Value {
		if other, ok := adopted[typed][tfvalue.Key(value)]; ok {
			changed = true
			return other
		}
		return value
	})
	if !changed || repeatsAnElement(respelled) {
		return planned
	}
	return respelled
}

// spellings returns, by their key, the values in value of each node whose type has a rule.
func (n *node) spellings(value tftypes.Value) map[*node]map[string]tftypes.Value {
	found := map[*node]map[string]tftypes.Value{}
	n.mapTyped(value, func(typed *node, value tftypes.Value) tftypes.Value {
		if found[typed] == nil {
			found[typed] = map[string]tftypes.Value{}
		}
		found[typed][tfvalue.Key(value)] = value
		return value
	})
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
