package advice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// The finders here are for a name in two forms. Their rules take a scope from the values.

const scopeCost = "it holds in this scope only, so build the rule in planmodifiers.From to serve others"

// shortAndLong returns the two texts of d by their length.
func (d *difference) shortAndLong() (short, long string) {
	switch {
	case d.change != respelled:
		return "", ""
	case len(d.want.text) < len(d.have.text):
		return d.want.text, d.have.text
	}
	return d.have.text, d.want.text
}

type arn struct{ service, region, account, resource string }

func parseARN(text string) arn {
	if parts := strings.SplitN(text, ":", 6); len(parts) == 6 && parts[0] == "arn" {
		return arn{parts[2], parts[3], parts[4], parts[5]}
	}
	return arn{}
}

// arnOf returns an instance's own ARN, unless that is a secret.
func (p *plan) arnOf(i *Instance) arn {
	if own := i.Have.field("arn"); !p.secrets.areCopiedIn(own) {
		return parseARN(own.text)
	}
	return arn{}
}

func (a arn) kind() string {
	if end := strings.IndexAny(a.resource, ":/"); end > 0 && a.service != "s3" {
		return a.service + ":" + a.resource[:end]
	}
	return a.service
}

// findARN takes the scope from the resource where it can. A name of another account's is a real difference.
func findARN(p *place, open []*difference) *cure {
	accountOf := func(d *difference) string { return cmp.Or(p.arnOf(d.Instance).account, p.account) }
	rule, ends := commonest(open, func(d *difference) normalize.NameOrARN {
		_, long := d.shortAndLong()
		named := parseARN(long)
		rule := normalize.NameOrARN{
			Account: cmp.Or(accountOf(d), named.account),
			Region:  cmp.Or(p.arnOf(d.Instance).region, d.Region, named.region),
			Kind:    named.kind(),
		}
		if named.service == "" || !d.isEndedBy(rule) {
			return normalize.NameOrARN{}
		}
		return rule
	})
	c := ruleCure(rule, ends, scopeCost, rule.Account, rule.Region, rule.Kind)
	if !slices.ContainsFunc(ends, func(d *difference) bool { return accountOf(d) != "" }) {
		c.unlessSeen("Are these the provider's own account and region?")
	}
	return c
}

var gcpCollection = regexp.MustCompile(`(?:^|/)(projects/([^/]+)/.+)/[^/]+$`)

func findGCPResource(_ *place, open []*difference) *cure {
	isOwn := false
	collection, ends := commonest(open, func(d *difference) string {
		_, long := d.shortAndLong()
		match, project := gcpCollection.FindStringSubmatch(long), d.Have.field("project").text
		if match == nil || project != "" && project != match[2] || !d.isEndedBy(normalize.GCPResource{Collection: match[1]}) {
			return ""
		}
		isOwn = isOwn || project != ""
		return match[1]
	})
	c := ruleCure(normalize.GCPResource{Collection: collection}, ends, scopeCost, collection)
	if !isOwn {
		c.unlessSeen("Is a short name looked up in this collection?")
	}
	return c
}

// findZone takes a name with a dot for a whole one, unless the resource names the zone.
func findZone(_ *place, open []*difference) *cure {
	isNamed := false
	zone, ends := commonest(open, func(d *difference) string {
		short, long := d.shortAndLong()
		zone, isInZone := strings.CutPrefix(strings.TrimSuffix(long, "."), short+".")
		if short == "@" {
			zone, isInZone = strings.TrimSuffix(long, "."), true
		}
		if !isInZone || !hostName.MatchString(zone) {
			return ""
		}
		isInResource := !d.Want.all(func(field *Value) bool { return strings.TrimSuffix(field.text, ".") != zone })
		if isNamed = isNamed || isInResource; !isInResource && strings.Contains(short, ".") {
			return ""
		}
		return zone
	})
	c := ruleCure(normalize.DNSName{Zone: zone}, ends, scopeCost, zone)
	if !isNamed {
		c.unlessSeen("Does the service complete the name with this zone?")
	}
	return c
}

var (
	scopeBefore = regexp.MustCompile(`^[\w.-]*[:/]$`)
	scopeAfter  = regexp.MustCompile(`^@[\w.-]+$`)
)

func findQualifier(_ *place, open []*difference) *cure {
	rule, ends := commonest(open, func(d *difference) normalize.QualifiedName {
		short, long := d.shortAndLong()
		if prefix, ok := strings.CutSuffix(long, short); ok && scopeBefore.MatchString(prefix) {
			return normalize.QualifiedName{Prefix: prefix}
		}
		if suffix, ok := strings.CutPrefix(long, short); ok && scopeAfter.MatchString(suffix) {
			return normalize.QualifiedName{Suffix: suffix}
		}
		return normalize.QualifiedName{}
	})
	return ruleCure(rule, ends, scopeCost, rule.Prefix, rule.Suffix).unlessSeen("Does the service add or drop this scope?")
}

var (
	separators = strings.NewReplacer("-", "", "_", "", " ", "")
	digits     = regexp.MustCompile(`^\d+$`)
)

// mostAliases is as many pairs as a line should list.
const mostAliases = 8

// findEncodingNames is for UTF-8 and UTF8.
func findEncodingNames(p *place, open []*difference) *cure {
	if !p.isNamed("encoding", "charset", "locale", "collate", "collation", "ctype") {
		return nil
	}
	return aliasesFor(open, func(alike []*difference) bool { return alike[0].isOneWord() })
}

// findAliases is for two names that no rule can relate. It needs a hint, since any edit is two names too.
func findAliases(p *place, open []*difference) *cure {
	c := aliasesFor(open, func(alike []*difference) bool {
		want, have := alike[0].want.text, alike[0].have.text
		isConstant := want == strings.ToUpper(want) && have == strings.ToUpper(have) && want != strings.ToLower(want)
		isProject := p.isNamed("project") && digits.MatchString(have) && !digits.MatchString(want)
		isRepeated := witnesses(filter(alike, (*difference).isNoEdit)) > 1
		return isConstant && alike[0].isOneWord() || isProject || isRepeated || strings.EqualFold(want, "default")
	})
	// A word that stands for two values would make those two aliases as well.
	if c == nil || len(distinct(c.ends, func(d *difference) string { return d.want.text })) < len(c.quotes)/2 {
		return nil
	}
	return c.asking("Are these two names for one thing?")
}

func (d *difference) isOneWord() bool {
	return strings.EqualFold(separators.Replace(d.want.text), separators.Replace(d.have.text))
}

// aliasesFor lists each pair of strings whose differences pass test.
func aliasesFor(open []*difference, test func(alike []*difference) bool) *cure {
	open = filter(withChange(open, respelled), func(d *difference) bool { return d.want.kind == stringKind && d.have.kind == stringKind })
	pairOf := func(d *difference) [2]string { return [2]string{d.want.text, d.have.text} }
	byPair := map[[2]string][]*difference{}
	for _, d := range open {
		byPair[pairOf(d)] = append(byPair[pairOf(d)], d)
	}
	var rules normalize.AnyOf[string]
	var quotes []string
	for _, pair := range distinct(open, pairOf) {
		if test(byPair[pair]) {
			rules, quotes = append(rules, normalize.Aliases(pair[:])), append(quotes, pair[:]...)
		}
	}
	if len(rules) == 0 || len(rules) > mostAliases {
		return nil
	}
	return ruleCure(anyOf(rules), open, "an edit from one of these names to the other is no change", quotes...)
}

var lookUp = regexp.MustCompile(`^(\{\{)?resolve:[\w-]+:`)

// findReference is for a value that asks the service to choose, and is answered with the choice.
func findReference(_ *place, open []*difference) *cure {
	prefix, ends := commonest(open, func(d *difference) string {
		asksToChoose := isDefaultWord(d.want.text) && !strings.EqualFold(d.want.text, "none")
		if asksToChoose && d.isNoEdit() || strings.EqualFold(d.want.text, "default") {
			return d.want.text
		}
		return lookUp.FindString(d.want.text)
	})
	c := ruleCure(normalize.Reference{Prefix: prefix}, ends, "any answer passes for what the value stands for", prefix)
	return c.asking("Does the service answer this with the value that it stands for?")
}
