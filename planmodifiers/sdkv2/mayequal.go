package sdkv2

import (
	"cmp"
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

// comparison asks whether a planned value may turn out to be the prior one.
type comparison struct {
	rule              normalize.Rule[string]
	allowsStandIn     bool        // an oldStandIn may hide anything, whatever the rule says
	blocks            blockSchema // of the blocks being compared, if they are in a set
	nothingIsFilledIn bool        // but a Default that state has, whatever blocks says
}

func (c comparison) mayEqual(planned, prior *value) bool {
	switch {
	case planned.unknown || planned.isEmpty() && prior.isEmpty():
		return true
	case planned.kind.isPrimitive():
		return c.mayEqualText(planned, prior)
	case planned.kind == setKind:
		return c.setMayEqual(planned.elements(), prior.elements())
	case planned.kind == listKind:
		return slices.EqualFunc(planned.elements(), prior.elements(), c.mayEqual)
	case planned.kind == objectKind:
		for name, attribute := range planned.members() {
			if !c.mayEqualAttribute(name, attribute, prior.member(name)) {
				return false
			}
		}
		return true
	}
	for key, element := range planned.members() {
		if !c.mayEqualElement(element, prior.member(key)) {
			return false
		}
	}
	for key := range prior.members() {
		if planned.members()[key] == nil {
			return false
		}
	}
	return true
}

// mayEqualText is for known primitives. A null in state is "" to the rule, since an
// import leaves that of a secret which the service omits.
func (c comparison) mayEqualText(planned, prior *value) bool {
	return !planned.null && (c.allowsStandIn && prior.text == oldStandIn || mayBeSame(c.rule)(planned.text, prior.text))
}

// mayBeSame also holds where want only says more than have, as 5.7.44 does beside 5.7.
func mayBeSame[T any](rule normalize.Rule[T]) func(want, have T) bool {
	return func(want, have T) bool { return rule.Consistent(want, have) || rule.Satisfied(have, want) }
}

func (c comparison) mayEqualAttribute(name string, planned, prior *value) bool {
	switch {
	case planned.null || planned.holdsBlocks() && planned.isEmpty():
		text, hasDefault := c.blocks.defaultOf(name)
		if hasDefault && c.nothingIsFilledIn && !prior.null {
			return text == prior.text || prior.isEmpty() && mayHave(c.blocks.attribute(name), "DiffSuppressFunc", "StateFunc")
		}
		return prior.isEmpty() || !c.nothingIsFilledIn && c.blocks.mayFillIn(name)
	case planned.holdsBlocks():
		c.blocks = c.blocks.inner(name)
	}
	return c.mayEqual(planned, prior)
}

// mayEqualElement is for an element of a map or a list, where null means missing and so
// is no zero value.
func (c comparison) mayEqualElement(planned, prior *value) bool {
	return planned.null == prior.null && c.mayEqual(planned, prior)
}

// setMayEqual lets the planned set be larger, since unknown elements may coalesce.
func (c comparison) setMayEqual(planned, prior []*value) bool {
	return len(planned) >= len(prior) &&
		c.allHavePartners(planned, prior, c.mayEqual) &&
		c.allHavePartners(prior, planned, func(prior, planned *value) bool { return c.mayEqual(planned, prior) })
}

// allHavePartners tries first the candidates that share an element's rarest string,
// which keeps the usual case linear.
func (c comparison) allHavePartners(elements, candidates []*value, fits func(element, candidate *value) bool) bool {
	byTrait := make(map[trait][]*value, len(candidates))
	var traitless []*value
	for _, candidate := range candidates {
		traits := c.traits(candidate)
		for _, t := range traits {
			byTrait[t] = append(byTrait[t], candidate)
		}
		if len(traits) == 0 {
			traitless = append(traitless, candidate)
		}
	}
	for _, element := range elements {
		var likely []*value
		for _, t := range c.traits(element) {
			if sharers := byTrait[t]; len(sharers) > 0 && (likely == nil || len(sharers) < len(likely)) {
				likely = sharers
			}
		}
		isPartner := func(candidate *value) bool { return fits(element, candidate) }
		if !slices.ContainsFunc(likely, isPartner) && !slices.ContainsFunc(traitless, isPartner) && !slices.ContainsFunc(candidates, isPartner) {
			return false
		}
	}
	return true
}

// trait is a known primitive: a set's element, or an attribute of one.
type trait struct{ attribute, hash string }

func (c comparison) traits(element *value) []trait {
	var traits []trait
	add := func(attribute string, v *value) {
		if v.kind.isPrimitive() && !v.null && !v.unknown {
			traits = append(traits, trait{attribute, cmp.Or(normalize.Hash(c.rule, v.text), v.text)})
		}
	}
	add("", element)
	if element.kind == objectKind {
		for name, attribute := range element.members() {
			add(name, attribute)
		}
	}
	return traits
}
