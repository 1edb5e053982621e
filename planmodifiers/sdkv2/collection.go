package sdkv2

import "github.com/tfsettle/tfsettle/normalize"

// satisfiesCollection judges the collection that key is in. The SDK asks for every
// element, so the verdict is kept.
func satisfiesCollection[T Content](p *plan, d changeReader, rule normalize.Rule[T], key string) bool {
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
		if !isRemoved {
			prior, planned := sides(d, c)
			satisfied = holds(rule.Satisfied, planned, prior)
		}
		if p.satisfied == nil {
			p.satisfied = map[string]bool{}
		}
		p.satisfied[c.key] = satisfied
	}
	return satisfied
}

// sides returns a collection's prior and planned values, with nil for what is not known.
// A set of string pairs is read through the SDK, because cty would hash its blocks anew for
// every comparison of a sort. The raw sizes show whether the SDK has merged or dropped any.
func sides(d changeReader, c change) (prior, planned any) {
	if c.planned.kind != setKind || !c.planned.holdsPairs() {
		return c.prior.plain(), c.planned.plain()
	}
	for _, field := range c.planned.absent().members() {
		if field.kind != stringKind { // an unknown of another kind looks like a zero value
			return c.prior.plain(), c.planned.plain()
		}
	}
	prior, planned = d.GetChange(c.key)
	return knownBlocks(prior, c.prior), knownBlocks(planned, c.planned)
}

func knownBlocks(plain any, raw *value) any {
	set, ok := plain.(sdkSet)
	if !ok || raw.null || raw.unknown {
		return nil
	}
	blocks := set.List()
	for _, block := range blocks {
		fields, _ := block.(map[string]any)
		for _, field := range fields {
			if field == unknownText {
				return nil
			}
		}
	}
	if len(blocks) != raw.size() {
		return nil
	}
	return blocks
}
