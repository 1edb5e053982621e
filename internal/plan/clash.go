package plan

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// After an apply the framework tries every element of a set against every other, one
// attribute at a time. Given {tcp, 80} and {TCP, 443} it swaps the spellings, and Terraform
// reports an inconsistent result. So inside a resource a planned set must not hold two
// values of one attribute that its type takes for the same. Around the server our types
// tell the framework nothing, and none of this is needed.

// WithoutClashes returns the plan with one spelling for each typed value throughout each
// nested set. Terraform allows that, since it does not check such a set against the configuration.
// It refuses a clash that no spelling resolves.
func (r *Result) WithoutClashes() (planned tftypes.Value, refusals []Diagnostic) {
	p := r.planner
	if !p.isCreating() && tfvalue.Equal(r.Planned, p.root.Have) {
		return r.Planned, nil
	}
	earlier := len(p.Diagnostics)
	planned = p.withoutClashes(p.root, r.Planned)
	return planned, p.Diagnostics[earlier:]
}

func (p *planner) withoutClashes(s *shape.Site, planned tftypes.Value) tftypes.Value {
	if !s.Nested || !s.HasRule || s.Rule != nil {
		return planned
	}
	if !s.IsSet() {
		planned = tfvalue.MapFields(planned, func(name string, field tftypes.Value) tftypes.Value { return p.withoutClashes(s.Field(name), field) })
		return tfvalue.MapElements(planned, func(i int, element tftypes.Value) tftypes.Value { return p.withoutClashes(s.Pair(i, i), element) })
	}
	var typed []*shape.Node
	s.Node.Walk(func(n *shape.Node) {
		if p.of(n).ruleFromType {
			typed = append(typed, n)
		}
	})
	slices.SortFunc(typed, func(a, b *shape.Node) int { return cmp.Compare(a.String(), b.String()) })
	for _, n := range typed {
		planned = p.respellClashes(clash{p, s, n}, planned)
	}
	return planned
}

// clash concerns one typed attribute in one outermost set.
type clash struct {
	*planner
	set   *shape.Site
	typed *shape.Node
}

// use is one spelling in a planned set.
type use struct {
	value tftypes.Value
	key   string
	// element is the one element that has it, or shape.None if several do.
	element int
	stored  bool
}

func (p *planner) respellClashes(c clash, planned tftypes.Value) tftypes.Value {
	uses, hasUnknown := c.uses(planned)
	var substitutes map[string]tftypes.Value
	if c.typed.Rule.Lossless() {
		substitutes = c.substitutes(uses, hasUnknown, tfvalue.Equal(planned, c.set.Have))
	} else {
		substitutes = c.configuredSpellings(uses, hasUnknown)
	}
	// A collection that is known in part may be given a neighbour's spelling once it is known.
	hidesParts := hasUnknown && c.typed.Rule.Lossless()
	if len(substitutes) == 0 && !hidesParts {
		return planned
	}
	respelled := mapValuesOf(c.typed, c.set.Node, planned, func(value tftypes.Value) tftypes.Value {
		if substitute, ok := substitutes[tfvalue.Key(value)]; ok {
			return substitute
		}
		if hidesParts && !value.IsFullyKnown() {
			return tfvalue.Unknown(c.typed.Type)
		}
		return value
	})
	if repeatsAnElement(c.set.Node, respelled) {
		return planned // The two elements differ in nothing else, so a swap changes nothing.
	}
	return respelled
}

// uses returns the spellings in planned, with first those that should win a clash: what
// state has, and then a canonical form. hasUnknown says that the second plan may bring another.
func (c clash) uses(planned tftypes.Value) (uses []use, hasUnknown bool) {
	stored, position := map[string]bool{}, map[string]int{}
	for _, value := range valuesOf(c.typed, c.set.Node, c.set.Have) {
		stored[tfvalue.Key(value)] = true
	}
	for i, element := range tfvalue.Elements(planned) {
		for _, value := range valuesOf(c.typed, c.set.Element, element) {
			key := tfvalue.Key(value)
			switch earlier, seen := position[key]; {
			case !value.IsFullyKnown():
				hasUnknown = !c.set.IsFullyKnown()
			case value.IsNull():
			case !seen:
				position[key], uses = len(uses), append(uses, use{value, key, i, stored[key]})
			case uses[earlier].element != i:
				uses[earlier].element = shape.None
			}
		}
	}
	rank := func(u use) int {
		return slices.Index([]bool{u.stored, c.typed.Rule.IsCanonical(u.value), true}, true)
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.key, b.key)) })
	return uses, hasUnknown
}

// eachClash calls found for each spelling that the framework would swap with an earlier one.
func (c clash) eachClash(uses []use, found func(loser, winner use) (resolved bool)) {
	inInnerSet := c.typed.Inside(func(n *shape.Node) bool { return n.IsSet() && n.InsideSet() })
	winners := map[string][]use{}
	for _, this := range uses {
		hash := c.typed.Rule.Hash(this.value)
		winner := slices.IndexFunc(winners[hash], func(other use) bool {
			compared := this.element != other.element || this.element == shape.None || inInnerSet
			return compared && (c.typed.Rule.Consistent(this.value, other.value) || c.typed.Rule.Consistent(other.value, this.value))
		})
		if winner < 0 || !found(this, winners[hash][winner]) {
			winners[hash] = append(winners[hash], this)
		}
	}
}

// substitutes returns what to plan for each spelling that loses a clash.
func (c clash) substitutes(uses []use, hasUnknown, unchanged bool) map[string]tftypes.Value {
	substitutes, unknown := map[string]tftypes.Value{}, tfvalue.Unknown(c.typed.Type)
	// A stock RequiresReplace has marked a respelled set, and only its staying as it is drops the mark.
	mustStay := c.mayBeMarked(c.set) && unchanged && isEdited(c.set)
	c.eachClash(uses, func(loser, winner use) bool {
		switch {
		case !c.typed.Rule.Satisfied(loser.value, winner.value):
			c.refuseClash()
			return false
		case mustStay:
			return false
		case c.set.IsFullyKnown():
			substitutes[loser.key] = winner.value
		default: // The second plan may find that the elements differ in nothing else, and leave them.
			substitutes[loser.key] = unknown
		}
		return true
	})
	if !hasUnknown {
		return substitutes
	}
	// The unknown may turn out to be a spelling that wins. Only those that cannot lose stay known.
	inState := map[string]bool{}
	for _, value := range valuesOf(c.typed, c.set.Node, c.set.Have) {
		inState[c.typed.Rule.Hash(value)] = true
	}
	for _, u := range uses {
		if !u.stored && (!c.typed.Rule.IsCanonical(u.value) || inState[c.typed.Rule.Hash(u.value)]) {
			substitutes[u.key] = unknown
		}
	}
	return substitutes
}

// configuredSpellings handles values that say different things, as an ID with and without
// its owner do. Neither may stand in for the other, unless the user wrote it so.
func (c clash) configuredSpellings(uses []use, hasUnknown bool) map[string]tftypes.Value {
	if hasUnknown && c.isCreating() && c.Records.Pending != nil && len(valuesOf(c.typed, c.set.Node, c.set.Want)) > 1 {
		c.refuse(c.set, "An unknown value in a set may stop the replacement", "has a value of "+c.typed.String()+" that is not known yet. If it stands "+
			"for another element's, the apply would stop after the old resource is destroyed. First apply what the value comes from, with -target. "+wayOut)
	}
	configured := map[string]bool{}
	for _, value := range valuesOf(c.typed, c.set.Node, c.set.Want) {
		configured[tfvalue.Key(value)] = true
	}
	substitutes := map[string]tftypes.Value{}
	c.eachClash(uses, func(loser, winner use) bool {
		switch {
		case loser.stored:
		case !configured[winner.key] && c.typed.Rule.Satisfied(loser.value, winner.value) && c.isOnlySpelling(loser, winner):
			substitutes[winner.key] = loser.value // State's spelling was kept, and gives way to the configured one.
		default:
			c.refuseClash()
		}
		return false
	})
	return substitutes
}

// isOnlySpelling reports whether every configured value that kept satisfies is spelled as fresh.
func (c clash) isOnlySpelling(fresh, kept use) bool {
	return !slices.ContainsFunc(valuesOf(c.typed, c.set.Node, c.set.Want), func(value tftypes.Value) bool {
		return c.typed.Rule.Satisfied(value, kept.value) && !tfvalue.Equal(value, fresh.value)
	})
}

const wayOut = "The provider can lift this limit with settleserver.Serve, or by comparing the attribute with UseStateIfSatisfied and not with a custom type."

func (c clash) refuseClash() {
	c.refuse(c.set, "One value is written in two ways in a set", "has two elements whose values of "+c.typed.String()+" stand for each other. "+
		"The plugin framework would swap them during the apply, which would then fail. Write them alike. "+wayOut)
}

// mapValuesOf returns container, a value of ancestor, with each value of n replaced by f's result.
func mapValuesOf(n, ancestor *shape.Node, container tftypes.Value, f func(tftypes.Value) tftypes.Value) tftypes.Value {
	if n == ancestor {
		return f(container)
	}
	return mapValuesOf(n.Parent, ancestor, container, func(parent tftypes.Value) tftypes.Value {
		return n.Parent.MapParts(parent, func(part *shape.Node, value tftypes.Value) tftypes.Value {
			if part == n {
				return f(value)
			}
			return value
		})
	})
}

// repeatsAnElement reports whether a set in value would shrink.
func repeatsAnElement(n *shape.Node, value tftypes.Value) bool {
	return n.IsSet() && tfvalue.Repeats(tfvalue.Elements(value)) || n.AnyPart(value, repeatsAnElement)
}
