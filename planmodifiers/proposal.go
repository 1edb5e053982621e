package planmodifiers

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// propose returns the value of s before any modifier has run.
func (p *planner) propose(s *site) tftypes.Value {
	slot := s.proposal.slot(p.marked)
	if *slot == nil {
		*slot = new(p.newProposal(s))
	}
	return **slot
}

func (p *planner) edited(s *site) bool {
	_, ok := p.edits[s.key]
	return ok && s.up == p.root
}

func (p *planner) newProposal(s *site) tftypes.Value {
	switch {
	case p.edited(s):
		return p.edits[s.key]
	case s.writeOnly:
		return tfvalue.Null(s.typ)
	case s.unconfigured() && p.marked && !s.keptByKey() && !s.up.within(p.carriesOver):
		return tfvalue.Unknown(s.typ)
	case s.unconfigured() && s.desired.IsNull(): // Otherwise the Default of an object gives it a value.
		if s.optional && p.holdsConfiguredPart(s, s.node, s.prior) {
			return tfvalue.Unknown(s.typ)
		}
		return s.prior
	case s.keepsState() && !s.up.within(p.clashesIfKept):
		return s.prior
	case !s.nested:
		return s.desired
	}
	value := tfvalue.MapFields(s.desired, func(name string, _ tftypes.Value) tftypes.Value { return p.propose(s.field(name)) })
	return tfvalue.MapElements(value, func(i int, _ tftypes.Value) tftypes.Value { return p.propose(s.pairedItems()[i]) })
}

// carriesOver reports whether s is an unchanged element of a set, whose computed values
// the framework leaves known. It does so where Terraform has recognised the element
// and filled them in, which Terraform cannot do through a further set.
func (p *planner) carriesOver(s *site) bool {
	if s.up == nil || !s.up.isSet() || s.up.insideSet() || s.prior.IsNull() || s.up.keyName != "" && !s.byKey {
		return false
	}
	if s.recognisable == nil {
		outer, inner := s.computedParts(s.config, s.prior)
		s.recognisable = new(outer && !inner)
	}
	return *s.recognisable && !p.changes(s)
}

// computedParts reports whether prior holds values that config leaves to the provider,
// outside any set and inside one.
func (n *node) computedParts(config, prior tftypes.Value) (outsideSets, insideSets bool) {
	switch {
	case config.IsNull() || !n.nested:
		return config.IsNull() && !prior.IsNull(), false
	case n.isSet():
		return false, n.rule == nil && knownParts(prior) > knownParts(config)
	}
	note := func(outside, inside bool) { outsideSets, insideSets = outsideSets || outside, insideSets || inside }
	for name, field := range tfvalue.Fields(config) {
		note(n.member(name).computedParts(field, n.member(name).in(prior, name)))
	}
	for i, element := range tfvalue.Elements(config) {
		note(n.elements().computedParts(element, n.elements().at(prior, i)))
	}
	return outsideSets, insideSets
}

// keepsState reports whether the prior value satisfies the configuration, and
// Terraform accepts it in its place.
func (s *site) keepsState() bool {
	judgedWhole := s.rule != nil || s.hasRule && !s.nested
	if !judgedWhole || !tfvalue.Present(s.desired) || s.prior.IsNull() || s.pairedByIdentity() && !tfvalue.Equal(s.prior, s.positional) {
		return false
	}
	if s.block && !s.isSet() && len(tfvalue.Elements(s.desired)) != len(tfvalue.Elements(s.prior)) {
		return false
	}
	return s.matches(satisfied, s.desired, s.prior)
}

// holdsConfiguredPart reports whether value, which n describes and is all or part of s, has
// a nested attribute that only a configuration can have set: one that is not computed, or
// not at its default. Leaving such a value out is a change.
func (p *planner) holdsConfiguredPart(s *site, n *node, value tftypes.Value) bool {
	if !n.nested {
		return false
	}
	for name, field := range tfvalue.Fields(value) {
		member := n.member(name)
		switch {
		case member.defaultValue != nil:
			if !member.matches(satisfied, member.withDefaults(p.ctx, p.path(s), tfvalue.Null(member.typ), &p.diags), field) {
				return true
			}
		case !field.IsNull() && (member.name != "" && !member.computed || p.holdsConfiguredPart(s, member, field)):
			return true
		}
	}
	return slices.ContainsFunc(tfvalue.Elements(value), func(element tftypes.Value) bool { return p.holdsConfiguredPart(s, n.elements(), element) })
}
