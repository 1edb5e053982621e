package advice

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

func (p *place) line(v verdict) *Line {
	if len(v.cures) == 0 {
		return nil
	}
	line := &Line{Instances: p.count(v.sites)}
	rules := withoutNeedless(filter(v.cures, func(c *cure) bool { return c.rule != nil }))
	if isUnordered := slices.ContainsFunc(v.cures, func(c *cure) bool { return c.role == anyOrder }); isUnordered {
		line.Declarations = []string{call("UseStateIfSatisfied", unorderedSource(rules))}
	} else if len(rules) > 0 {
		line.Declarations = []string{p.ruleDeclaration(rules)}
	}
	var costs []string
	for _, c := range v.cures {
		if c.role == textRule && !slices.Contains(rules, c) {
			continue
		}
		if c.source != "" {
			line.Declarations = append(line.Declarations, c.source)
		}
		if c.question != "" && !slices.Contains(line.Asks, c.question) {
			line.Asks = append(line.Asks, c.question)
		}
		if c.cost != "" && !slices.Contains(costs, c.cost) {
			costs = append(costs, c.cost)
		}
	}
	if len(costs) == 0 {
		costs = []string{"nothing, if no two elements have one key"}
	}
	line.Notes = []string{"Gives up: " + strings.Join(costs, "; ") + "."}
	switch isStored := slices.ContainsFunc(v.cures, (*cure).leavesOneChange); {
	case isStored && line.Replaces:
		line.Notes = append(line.Notes, "This acts on a read, and state already holds the answer: existing resources may still be replaced once.")
	case isStored:
		line.Notes = append(line.Notes, "This acts on a read, and state already holds the answer: one more update may show.")
	}
	return line
}

func (c *cure) leavesOneChange() bool {
	return c.onRead && slices.ContainsFunc(c.ends, func(d *difference) bool { return d.stored.equals(d.have) })
}

// withoutNeedless drops each rule whose differences a later one ends too.
func withoutNeedless(rules []*cure) (needed []*cure) {
	for i, c := range rules {
		covers := func(later *cure) bool {
			return every(c.ends, func(d *difference) bool { return d.isEndedBy(later.rule) })
		}
		if !slices.ContainsFunc(rules[i+1:], covers) {
			needed = append(needed, c)
		}
	}
	return needed
}

// combined returns one rule that accepts what one of rules does.
func combined(rules []*cure) normalize.Rule[string] {
	var all normalize.AnyOf[string]
	for _, c := range rules {
		if several, ok := c.rule.(normalize.AnyOf[string]); ok {
			all = append(all, several...)
		} else {
			all = append(all, c.rule)
		}
	}
	return anyOf(all)
}

func anyOf(all normalize.AnyOf[string]) normalize.Rule[string] {
	switch len(all) {
	case 0:
		return normalize.Exact{}
	case 1:
		return all[0]
	}
	return all
}

func unorderedSource(rules []*cure) string {
	element := ruleSource(combined(rules))
	typeName, options, _ := strings.Cut(element, "{")
	if options == "}" {
		return "normalize.Unordered[" + typeName + "]{}"
	}
	return "normalize.Unordered[" + typeName + "]{Element: " + element + "}"
}

// ruleDeclaration limits the rules to the kinds of resource that they were seen in, where
// an attribute with a name like "value" holds whatever its sibling "type" says.
func (p *place) ruleDeclaration(rules []*cure) string {
	everywhere := call("UseStateIfSatisfied", ruleSource(combined(rules)))
	names := []string{"type", "record_type", "kind"}
	i := slices.IndexFunc(names, func(name string) bool { return p.sibling(name) != nil })
	if i < 0 || !slices.Contains([]string{"value", "values", "content", "data", "record", "records", "rdata", "rrdatas"}, p.name) {
		return everywhere
	}
	byKind := map[string][]*cure{}
	for _, c := range rules {
		for _, d := range c.ends {
			kind, ok := p.siblingText(d.site, names[i])
			if !ok {
				return everywhere
			}
			if !slices.Contains(byKind[kind], c) {
				byKind[kind] = append(byKind[kind], c)
			}
		}
	}
	byValue := map[string]normalize.Rule[string]{}
	for kind, rules := range byKind {
		byValue[kind] = combined(rules)
	}
	return ruleBySource(names[i], byValue)
}

func ruleBySource(sibling string, rules map[string]normalize.Rule[string]) string {
	var entries []string
	for _, value := range slices.Sorted(maps.Keys(rules)) {
		entries = append(entries, quote(value)+": "+ruleSource(rules[value]))
	}
	return call("RuleBy", quote(sibling), "map[string]normalize.Rule[string]{"+strings.Join(entries, ", ")+"}")
}

func keySource(key []string, following ...string) string {
	if len(key) == 1 {
		return call("UseStateByKey", quoteAll(slices.Concat(key, following))...)
	}
	return call("UseStateByKeys", append([]string{"[]string{" + strings.Join(quoteAll(key), ", ") + "}"}, quoteAll(following)...)...)
}
