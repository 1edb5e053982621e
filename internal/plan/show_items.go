package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// shownSequence is a list or set as the provider saw it.
type shownSequence struct {
	View
	// order holds the items as they stood there.
	order []*shape.Site
}

// showItems assembles the view of a list or set.
func (p *planner) showItems(s *shape.Site) View {
	order := s.Items()
	// A new element of a list gets an empty prior one at its index. Two of those would repeat
	// each other in a set, and SDKv2 would count them. There the new elements go last.
	if s.IsSet() || p.CountsBlankElements {
		order = slices.Clone(order)
		slices.SortStableFunc(order, func(a, b *shape.Site) int { return int(a.Bond/shape.Unpaired) - int(b.Bond/shape.Unpaired) })
	}
	v := p.lineUp(s, order)
	if s.IsSet() && !s.Holds(shape.Satisfied) && hasNewTwins(s, v) {
		// The framework would refuse the set, and print the element.
		order, v = s.Items(), View{s.Written, s.Have, s.Want}
	}
	p.note(s).sequence = &shownSequence{View: v, order: order}
	if s.IsSet() && s.HasDefault && !s.InsideSet() {
		v.Config = p.shieldFromDefaults(s, v)
	}
	return v
}

// lineUp puts each element's partner at its index in the prior collection. That is where both
// SDKs look for the prior value of a nested attribute.
func (p *planner) lineUp(s *shape.Site, order []*shape.Site) View {
	newSide := func() []tftypes.Value { return make([]tftypes.Value, 0, len(order)) }
	config, prior, proposed := newSide(), newSide(), newSide()
	leftover, priorCount := s.Removed(), 0
	for _, item := range order {
		v := p.show(item)
		switch {
		case item.Bond != shape.Unpaired:
			priorCount = len(prior) + 1
			if s.IsSet() && !p.SeesModifiers && !p.KeepsComputed && !stemsFrom(item.Node, v.Prior, v.Config) {
				v.Proposed, p.note(item).unrecognised = v.Config, true // As Terraform proposes an element that it does not recognise.
			}
		case len(leftover) > 0: // The provider compares the two all the same, and must not replace the resource for a spelling.
			v.Prior, leftover, priorCount = p.withoutDefaults(item.Node, s.Pair(item.Index, leftover[0].HaveIndex).InSpellingOfWant()), leftover[1:], len(prior)+1
			if !p.KeepsComputed {
				v.Prior = withoutComputed(item.Node, v.Prior)
			}
		default:
			v.Prior = item.EmptyObject()
		}
		config, prior, proposed = append(config, v.Config), append(prior, v.Prior), append(proposed, v.Proposed)
	}
	prior = prior[:priorCount]
	for _, removed := range leftover {
		prior = append(prior, p.withoutDefaults(removed.Node, removed.Have))
	}
	v := View{Prior: s.Have, Proposed: tfvalue.WithElements(s.Want, proposed)}
	if v.Config = tfvalue.WithElements(v.Proposed, config); tfvalue.Present(s.Have) {
		v.Prior = tfvalue.WithElements(s.Have, prior)
	}
	return v
}

// hasNewTwins reports whether a side of v repeats an element. Terraform's own sets do not, so each
// side is looked at only if we have made it.
func hasNewTwins(s *shape.Site, v View) bool {
	repeats := func(side, checked tftypes.Value) bool { return !tfvalue.Shared(side, checked) && s.HasTwins(side) }
	return s.HasTwins(v.Proposed) || repeats(v.Config, v.Proposed) || repeats(v.Prior, s.Have)
}

// shieldFromDefaults returns a configuration of the set s that holds its proposed elements.
// The framework looks each of those up there. Where it finds none, it takes every attribute
// for unset, and overwrites configured values with their Default.
func (p *planner) shieldFromDefaults(s *shape.Site, v View) tftypes.Value {
	if !p.MayHideEdits {
		return v.Proposed
	}
	// A hand-written modifier must still see what is unset. It reads by index, so the
	// proposed elements can follow the real ones.
	elements, present := slices.Clone(tfvalue.Elements(v.Config)), map[string]bool{}
	for _, element := range elements {
		present[tfvalue.Key(element)] = true
	}
	for _, element := range tfvalue.Elements(v.Proposed) {
		if !present[tfvalue.Key(element)] {
			elements = append(elements, element)
		}
	}
	return tfvalue.New(s.Type, elements)
}

// stemsFrom reports whether Terraform would take prior for what the element config became.
// It does not look into a set for that.
func stemsFrom(n *shape.Node, prior, config tftypes.Value) bool {
	switch {
	case tfvalue.Equal(prior, config):
		return true
	case n.IsSet():
		return false
	case !n.Nested || !tfvalue.Present(prior) || !tfvalue.Present(config):
		return n.Computed && config.IsNull()
	}
	for name, field := range tfvalue.Fields(config) {
		if member := n.Member(name); !stemsFrom(member, member.In(prior, name), field) {
			return false
		}
	}
	return len(tfvalue.Fields(prior)) == len(tfvalue.Fields(config)) &&
		slices.EqualFunc(tfvalue.Elements(prior), tfvalue.Elements(config), func(prior, config tftypes.Value) bool { return stemsFrom(n.Element, prior, config) })
}

// withoutComputed keeps a new element from copying the ID of the one that it stands opposite.
func withoutComputed(n *shape.Node, value tftypes.Value) tftypes.Value {
	return n.MapParts(value, func(part *shape.Node, value tftypes.Value) tftypes.Value {
		switch {
		case part.Computed && part.Default == nil:
			return tfvalue.Null(part.Type)
		case part.Nested && !part.IsSet():
			return withoutComputed(part, value)
		}
		return value
	})
}

// withoutDefaults leaves out what AbsentIs stands for in an element that is removed. Under
// ForceNew, SDKv2 would take the removal of a default for a change.
func (p *planner) withoutDefaults(n *shape.Node, value tftypes.Value) tftypes.Value {
	switch {
	case !n.Declared:
		return value
	case n.Nested:
		return n.MapParts(value, p.withoutDefaults)
	case n.Optional && !n.Computed && p.MeansAbsent(n, p.Of(n).Absent, value):
		return n.Absent()
	}
	return value
}
