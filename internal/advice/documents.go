package advice

import (
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsettle/tfsettle/normalize"
)

// findNetworkMode gives ECSContainerDefinitions the mode of each task, on which a host port's default depends.
func findNetworkMode(p *place, open []*difference) *cure {
	const sibling = "network_mode"
	rules := map[string]normalize.Rule[string]{"bridge": normalize.ECSContainerDefinitions{}, "none": normalize.ECSContainerDefinitions{}}
	for _, mode := range []string{"awsvpc", "host"} {
		rules[mode] = normalize.ECSContainerDefinitions{NetworkMode: mode}
	}
	ends := filter(open, func(d *difference) bool {
		mode, _ := p.siblingText(d.site, sibling)
		return rules[mode] != nil && d.isEndedBy(rules[mode])
	})
	if every(ends, func(d *difference) bool { return d.isEndedBy(rules["bridge"]) }) {
		return nil
	}
	return &cure{role: wholeRule, source: ruleBySource(sibling, rules), ends: ends, cost: "an edit of layout, or of a default of ECS, alone is no change"}
}

// findFoldedPrincipal is not for a trust policy, which takes only one spelling of everyone.
func findFoldedPrincipal(p *place, open []*difference) *cure {
	open = filter(open, func(d *difference) bool {
		return iamPolicy.MatchString(d.want.text) && !strings.Contains(d.want.text, "sts:AssumeRole") && !p.isNamed("assume", "trust")
	})
	return ruleCure(normalize.IAMPolicy{FoldEveryone: true}, open, `an edit of the policy's layout, or from "*" to {"AWS": "*"}, is no change`)
}

// mostKeys is as many members as a line should name.
const mostKeys = 12

// mostListed is as many as it may name where no option covers them all. A rule's time grows with their number.
const mostListed = 100

// format is a kind of document whose rule has options for the members that the service owns.
type format struct {
	looks  *regexp.Regexp
	decode func(text string) *Value
	// rule returns the format's rule, with those of the options that it has.
	rule func(options normalize.JSON) normalize.Rule[string]
}

var (
	jsonFormat = format{jsonDocument, decodeJSON, func(o normalize.JSON) normalize.Rule[string] { return o }}
	yamlFormat = format{yamlDocument, decodeYAML, func(o normalize.JSON) normalize.Rule[string] {
		return normalize.YAML{IgnoredKeys: o.IgnoredKeys, OmittedKeys: o.OmittedKeys, NullKeys: o.NullKeys, ManagedKeysOnly: o.ManagedKeysOnly}
	}}
)

// decodeJSON returns null for a text that the rule cannot read, and so does decodeYAML.
func decodeJSON(text string) *Value {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var plain any
	if (normalize.JSON{}).Validate(text) != nil || decoder.Decode(&plain) != nil {
		return null
	}
	return NewValue(plain, nil, nil)
}

func decodeYAML(text string) *Value {
	var plain any
	if (normalize.YAML{}).Validate(text) != nil || yaml.Unmarshal([]byte(text), &plain) != nil {
		return null
	}
	return NewValue(plain, nil, nil)
}

// findOptions is for a document to which the service does more than lay it out anew. It leaves alone
// the formats that have a rule of their own, which knows all that their service may add.
func (f format) findOptions(p *place, open []*difference) *cure {
	var all documentOptions
	var ends []*difference
	for _, d := range withChange(open, respelled) {
		if !looksLike(f.looks)(p, d) || looksLike(iamPolicy)(p, d) || looksLike(containers)(p, d) || looksLike(template)(p, d) {
			continue
		}
		one := documentOptions{isSecret: p.secrets.areIn(d)}
		if one.compare(f.decode(d.want.asText()), f.decode(d.have.asText()), nil) && one.isShort() && d.isEndedBy(f.rule(one.rule())) {
			all.join(one)
			ends = append(ends, d)
		}
	}
	if len(ends) == 0 || !all.isShort() {
		return nil
	}
	rule := all.rule()
	c := ruleCure(f.rule(rule), ends, "an edit of the document's layout alone is no change", all.quotes(rule)...)
	if len(rule.IgnoredKeys) > 0 || len(rule.OmittedKeys) > 0 || len(rule.ManagedKeysOnly) > 0 || rule.Masks != nil {
		c.cost += "; a change outside Terraform to the members that the options cover goes unseen"
	}
	switch {
	case all.mayBeDrift():
		c.asking("Does the service itself add these members? A person may have added them, or removed them from the configuration.")
	case len(all.stamps)+len(all.omitted)+len(all.unordered)+len(all.numeric)+len(all.added) > 0:
		c.unlessSeen("Does the service itself change these members?")
	}
	return c
}
