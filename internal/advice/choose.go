package advice

import (
	"maps"
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

// role is what a declaration does for its attribute, which can have only one of each.
type role int

const (
	textRule  role = iota // These can be several, in AnyOf or RuleBy.
	anyOrder              // Unordered, around the rule for the text
	wholeRule             // a rule that leaves no room for the two above
	absence
	others
	key
	condition
	ignoring
	unknowns
)

func (r role) excludes(other role) bool {
	switch low, high := min(r, other), max(r, other); {
	case high == ignoring:
		return low >= others && low != key
	case low == wholeRule:
		return high == wholeRule || high == others
	default:
		return low == high && low != textRule || high == wholeRule
	}
}

// cure is a declaration, with the differences that it would end.
type cure struct {
	role role
	// source is a declaration in Go, and rule one for the text. A cure has either or both.
	source string
	rule   normalize.Rule[string]
	ends   []*difference
	// cost completes "Gives up: ".
	cost string
	// question is empty if the plan is evidence enough.
	question string
	// quotes holds the text that the declaration takes from the values.
	quotes []string
	// onRead: the declaration acts when the resource is read, and leaves alone an answer that state already has.
	onRead bool
	// needsKey: the engine refuses the declaration in a list or set without a key.
	needsKey bool
}

// A finder returns a cure for some of the differences at a place, or nil.
type finder func(p *place, open []*difference) *cure

// finders has the narrowest first, and IgnoreAnswer last.
var finders = slices.Concat(
	[]finder{findZero, findELBPolicy, findNetworkMode},
	spellingFinders(),
	[]finder{
		findFoldedPrincipal, jsonFormat.findOptions, yamlFormat.findOptions, findMask, findARN, findGCPResource, findZone, findQualifier,
		findEncodingNames, findAliases, findReference, findRounding, findMinimum,
		findOrder, findKey, findKeyCase, findOmittedKeys,
		findAnswerInSibling, findFillingSibling, findServiceKeys, findManagedKeys,
		findOmittedSecret, findDroppedDefault, findFilledDefault, findServiceElements, findManagedElements,
		findCondition, findPassingUnknown, findReplacingUnknown, findStableValue, findIgnoredAnswer,
	})

// choose gives each difference at p the first cure that ends it, and a question only if there is no other.
func (p *place) choose() (chosen []*cure) {
	var open []*difference
	for _, s := range p.sites {
		open = append(open, s.differences...)
	}
	for _, mayAsk := range []bool{false, true} {
		for _, find := range finders {
			if len(open) == 0 {
				return chosen
			}
			c := find(p, open)
			if c == nil || len(c.ends) == 0 || c.question != "" && !mayAsk || !p.allows(c, chosen) {
				continue
			}
			for _, d := range c.ends {
				d.cure = c
			}
			chosen, open = append(chosen, c), filter(open, func(d *difference) bool { return d.cure == nil })
		}
	}
	return chosen
}

func (p *place) allows(c *cure, chosen []*cure) bool {
	quotesSecret := len(c.quotes) > 0 && slices.ContainsFunc(c.ends, p.secrets.areIn)
	needsRead := c.onRead && slices.ContainsFunc(c.ends, func(d *difference) bool { return d.IsRespelling })
	clashes := slices.ContainsFunc(chosen, func(other *cure) bool {
		return c.role.excludes(other.role) || p.isSequence() && (c.masksElementsOf(other) || other.masksElementsOf(c))
	})
	lacksKey := c.needsKey && slices.ContainsFunc(p.sequencesAround(), func(up *place) bool { return up.key() == nil })
	return !quotesSecret && every(c.quotes, p.secrets.mayPrint) && !needsRead && !clashes && !lacksKey
}

// masksElementsOf reports whether c would keep other from telling whose an element is.
func (c *cure) masksElementsOf(other *cure) bool {
	return c.rule != nil && normalize.Masks(c.rule) && other.role == others
}

// sequencesAround returns the lists and sets that hold p, and may have several elements.
func (p *place) sequencesAround() (sequences []*place) {
	for up := p.parent; up != nil; up = up.parent {
		if up.isSequence() && !up.HoldsOne {
			sequences = append(sequences, up)
		}
	}
	return sequences
}

// verdict is the cures of one line, and the sites that it is for.
type verdict struct {
	cures []*cure
	sites []*site
}

// verdicts sorts the sites of a place: ended for sure, ended if a question is answered with yes, and real.
type verdicts struct{ sure, asked, real verdict }

// judge counts a site for a line only if the line ends all its differences.
func (p *place) judge() *verdicts {
	var v verdicts
	chosen := p.choose()
	for _, s := range p.sites {
		to := &v.sure
		if slices.ContainsFunc(s.differences, func(d *difference) bool { return d.cure == nil }) {
			to = &v.real
		} else if slices.ContainsFunc(s.differences, func(d *difference) bool { return d.cure.question != "" }) {
			to = &v.asked
		}
		to.sites = append(to.sites, s)
	}
	for _, to := range []*verdict{&v.sure, &v.asked} {
		to.cures = filter(chosen, func(c *cure) bool {
			return slices.ContainsFunc(to.sites, func(s *site) bool {
				return slices.ContainsFunc(s.differences, func(d *difference) bool { return d.cure == c })
			})
		})
	}
	return &v
}

// findings returns the advice on all the places within root.
func (root *place) findings() (findings []Finding) {
	byPlace := map[*place]*verdicts{}
	var places []*place
	var visit func(p *place)
	visit = func(p *place) {
		byPlace[p], places = p.judge(), append(places, p)
		for _, name := range slices.Sorted(maps.Keys(p.children)) {
			visit(p.children[name])
		}
	}
	visit(root)
	for _, p := range places {
		p.addKeys(byPlace, func(v *verdicts) *verdict { return &v.sure })
	}
	for _, p := range places {
		p.addKeys(byPlace, func(v *verdicts) *verdict { return &v.asked })
	}
	for _, p := range places {
		v := byPlace[p]
		finding := Finding{Path: p.path, Line: p.line(v.sure), Real: p.count(v.real.sites)}
		finding.IsReordered = slices.ContainsFunc(v.real.sites, func(s *site) bool { return s.only(reordered) })
		if len(v.asked.cures) > 0 {
			added := filter(v.asked.cures, func(c *cure) bool { return !slices.Contains(v.sure.cures, c) })
			finding.Question = p.line(verdict{slices.Concat(v.sure.cures, added), v.asked.sites})
		}
		if finding.Line != nil || finding.Question != nil || finding.Real.Count > 0 {
			findings = append(findings, finding)
		}
	}
	return findings
}

// addKeys gives a key to each list and set that one of p's cures needs one for.
func (p *place) addKeys(byPlace map[*place]*verdicts, of func(*verdicts) *verdict) {
	own := of(byPlace[p])
	hasKey := func(v *verdict) bool {
		return slices.ContainsFunc(v.cures, func(c *cure) bool { return c.role == key })
	}
	for _, c := range own.cures {
		if !c.needsKey {
			continue
		}
		sequences := p.sequencesAround()
		if c.role == others && p.Nested && p.isSequence() {
			sequences = append(sequences, p)
		}
		for _, up := range sequences {
			if v := of(byPlace[up]); !hasKey(v) && !hasKey(&byPlace[up].sure) {
				added := &cure{role: key, source: keySource(up.key()), question: c.question}
				v.cures, v.sites = append(v.cures, added), slices.Concat(v.sites, own.sites)
			}
		}
	}
}

func (p *place) count(sites []*site) (counted Instances) {
	counted.Count = len(distinct(sites, func(s *site) *Instance { return s.Instance }))
	if counted.Count > 0 {
		example := max(slices.IndexFunc(sites, func(s *site) bool { return s.replaces }), 0)
		counted.Address, counted.Replaces = p.secrets.address(sites[example].Address), sites[example].replaces
	}
	return counted
}
