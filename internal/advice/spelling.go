package advice

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfsettle/tfsettle/normalize"
)

// spelling is a rule whose options need nothing from the values.
type spelling struct {
	rule normalize.Rule[string]
	// suits keeps a rule from values of another kind that it happens to read: IPProtocol folds the case of any word.
	suits func(p *place, d *difference) bool
	// ignores completes "an edit of … alone".
	ignores string
	// ask returns a question if the differences may be edits that matter.
	ask func(p *place, ends []*difference) string
}

// spellings has the rule for a format before the rules for any text.
var spellings = []spelling{
	{rule: normalize.IAMPolicy{}, suits: looksLike(iamPolicy), ignores: "the policy's layout or order"},
	{rule: normalize.ECSContainerDefinitions{}, suits: looksLike(containers), ignores: "layout, or of a default of ECS,"},
	{rule: normalize.CloudFormationTemplate{}, suits: looksLike(template), ignores: "the template's layout or comments"},
	{rule: normalize.JSON{}, suits: looksLike(jsonDocument), ignores: "the JSON's layout"},
	{rule: normalize.XML{}, suits: looksLike(regexp.MustCompile(`^\x{FEFF}?\s*<`)), ignores: "the XML's layout or comments"},
	{rule: normalize.PEM{}, suits: looksLike(regexp.MustCompile(`^\s*-----BEGIN `)), ignores: "line breaks"},
	{rule: normalize.SSHPublicKey{}, suits: looksLike(regexp.MustCompile(`^\s*(ssh|ecdsa|sk)-`)), ignores: "white space"},
	{rule: normalize.YAML{}, suits: looksLike(yamlDocument), ignores: "the YAML's layout or comments"},
	{rule: normalize.IPAddress{}},
	{rule: normalize.CIDR{}, ask: askOfHostBits},
	{rule: normalize.MACAddress{}},
	{rule: normalize.Timestamp{}, ignores: "the time zone"},
	{rule: normalize.Timestamp{Layouts: time.RFC1123Z + "|" + time.RFC1123}, ignores: "the time zone"},
	{rule: normalize.Timestamp{Layouts: time.DateOnly, Zone: time.UTC}, ignores: "the time zone", ask: askOfEdit("Is a time without a zone in UTC?")},
	{rule: normalize.Duration{}},
	{rule: normalize.ISO8601Duration{}},
	{rule: normalize.AccountPrefixedID{}},
	{rule: normalize.AccountPrincipal{}},
	{rule: normalize.LogGroupARN{}},
	{rule: normalize.IPProtocol{}, suits: isProtocol},
	{rule: normalize.URL{}},
	{rule: normalize.URL{IgnoreFinalSlash: true}, ignores: "a final slash", ask: askOfEdit(slashQuestion)},
	{rule: normalize.URL{DefaultScheme: "https"}, suits: looksLike(regexp.MustCompile(`^https://`)), ignores: "https://"},
	{rule: normalize.DNSName{}, suits: isHostName, ignores: "letter case or a final dot"},
	{rule: normalize.AzureLocation{}, suits: isAzureLocation, ignores: "letter case or spaces"},
	{rule: normalize.VersionPrefix{}, suits: isVersion, ignores: "a version to its first components"},
	{rule: normalize.Number{}, suits: func(p *place, d *difference) bool { return !isVersion(p, d) }, ask: askOfNumber},
	{rule: normalize.KubernetesQuantity{}, suits: looksLike(regexp.MustCompile(`^[\d.]+([mkMGTPEun]|[KMGTPE]i)$`))},
	{rule: normalize.Float32{}, suits: looksLike(regexp.MustCompile(`\.\d{7}`)), ignores: "digits beyond the seventh"},
	{rule: normalize.Bool{}},
	{rule: normalize.CaseInsensitive{}, suits: mayFoldCase, ignores: "letter case", ask: askOfCase},
	{rule: normalize.FinalSlash{}, suits: isPath, ignores: "a final slash", ask: askOfEdit(slashQuestion)},
	{rule: normalize.Text{}, ignores: "white space at the end", ask: askOfWhiteSpace},
	{rule: normalize.Text{Trim: ";"}, ignores: "white space or semicolons at either end", ask: askOfEdit("Does the service drop them?")},
	{rule: normalize.Base64{}, suits: looksLike(regexp.MustCompile(`^[\w+/\r\n-]{8,}={0,2}\s*$`)), ask: askOfBase64},
	{rule: normalize.DelimitedList{}, suits: isDelimited, ignores: "spaces around commas"},
	{rule: normalize.DelimitedList{Unordered: true}, suits: isAnsweredSorted, ignores: "the order", ask: askOfDelimitedOrder},
}

var (
	jsonDocument = regexp.MustCompile(`^\x{FEFF}?\s*[{[]`)
	yamlDocument = regexp.MustCompile(`^(\s*#.*\n)*\s*(---|- |["']?[\w./-]+["']?:\s)(?s:.*)\n`)
	iamPolicy    = regexp.MustCompile(`"Statement"\s*:|%22Statement%22`)
	containers   = regexp.MustCompile(`^\s*\[\s*\{(?s:.*)"[iI]mage"\s*:`)
	template     = regexp.MustCompile(`Type"?\s*:\s*["']?AWS::|AWSTemplateFormatVersion`)
	version      = regexp.MustCompile(`^v?\d+\.\d+\.\d+$`)
	hostName     = regexp.MustCompile(`^[\w*\\-]+(\.[\w\\-]+)*\.[A-Za-z][\w-]*\.?$`)
)

const slashQuestion = "Does the service add or drop the final slash?"

// isAzureLocation takes a region, as any service may call it, only with a display name such as "West Europe".
func isAzureLocation(p *place, d *difference) bool {
	hasDisplayName := strings.Contains(d.want.text+d.have.text, " ")
	return p.isNamed("location", "locations") || p.isNamed("region", "regions") && hasDisplayName
}

func spellingFinders() (finders []finder) {
	for _, s := range spellings {
		finders = append(finders, s.find)
	}
	return finders
}

func (s spelling) find(p *place, open []*difference) *cure {
	ends := filter(open, func(d *difference) bool {
		return d.change == respelled && (s.suits == nil || s.suits(p, d)) && d.isEndedBy(s.rule)
	})
	if len(ends) == 0 {
		return nil
	}
	c := ruleCure(s.rule, ends, "an edit of the spelling alone is no change")
	if s.ignores != "" {
		c.cost = "an edit of " + s.ignores + " alone is no change"
	}
	if s.ask != nil {
		c.question = s.ask(p, ends)
	}
	// A rule that only accepts the pair on read does not itself take the two for equal.
	if c.question == "" && (c.onRead || every(ends, p.isFreeText)) {
		c.unlessSeen("Does the service respell this?")
	}
	return c
}

// isFreeText reports whether a service most likely keeps the value as it is, whatever it looks like.
func (p *place) isFreeText(d *difference) bool {
	isUsers := p.isNamed(proseWords...) || hasWord(p.path, tagWords) || hasWord(p.path, variableWords)
	return (isUsers || d.isSecret || isSecretName(p.name)) && !d.isDocument()
}

func (d *difference) isDocument() bool {
	return jsonDocument.MatchString(d.want.asText()) || strings.ContainsAny(d.want.text, "<\n")
}

// askOfHostBits is for an interface's address, which is written as a network is.
func askOfHostBits(p *place, ends []*difference) string {
	hasHostBits := func(d *difference) bool {
		prefix, _ := netip.ParsePrefix(d.want.text)
		return prefix != prefix.Masked()
	}
	if !every(ends, hasHostBits) {
		return ""
	}
	return askOfEdit("Does the service clear the host bits?")(p, ends)
}

// askOfBase64 is for two words, such as team_one and team/one, that only happen to decode alike.
func askOfBase64(p *place, ends []*difference) string {
	if slices.ContainsFunc(ends, func(d *difference) bool { return strings.ContainsAny(d.want.text+d.have.text, "=\n") }) {
		return ""
	}
	return askOfEdit("Is this Base64?")(p, ends)
}

// isEndedBy reports whether rule makes d quiet. If the refresh found one value and the user wrote a third, that is an edit.
func (d *difference) isEndedBy(rule normalize.Rule[string]) bool {
	if d.change != respelled {
		return false
	}
	want := d.want.asText()
	isUnedited := func() bool {
		return d.stored.kind == nullKind || d.stored.equals(d.have) || rule.Consistent(want, d.stored.asText())
	}
	return rule.Consistent(want, d.have.asText()) && isUnedited()
}

// ruleCure returns rule as the cure of those of candidates that it ends.
func ruleCure(rule normalize.Rule[string], candidates []*difference, cost string, quotes ...string) *cure {
	c := &cure{role: textRule, rule: rule, cost: cost, quotes: quotes}
	c.ends = filter(candidates, func(d *difference) bool { return d.isEndedBy(rule) })
	c.onRead = slices.ContainsFunc(c.ends, func(d *difference) bool { return !rule.Satisfied(d.want.asText(), d.have.asText()) })
	return c
}

// unlessSeen returns c as a question, unless one of its differences is known to be no edit.
func (c *cure) unlessSeen(question string) *cure {
	c.question = askOfEdit(question)(nil, c.ends)
	return c
}

func (c *cure) asking(question string) *cure {
	c.question = question
	return c
}

func askOfEdit(question string) func(*place, []*difference) string {
	return func(_ *place, ends []*difference) string {
		if slices.ContainsFunc(ends, (*difference).isNoEdit) {
			return ""
		}
		return question + " It may be an edit of the configuration."
	}
}

func looksLike(pattern *regexp.Regexp) func(*place, *difference) bool {
	return func(_ *place, d *difference) bool {
		return pattern.MatchString(d.want.asText()) || pattern.MatchString(d.have.asText())
	}
}

// isProtocol takes a number beside a name for proof, since two names may differ in case alone.
func isProtocol(p *place, d *difference) bool {
	return p.isNamed("protocol", "protocols", "proto") || !strings.EqualFold(d.want.text, d.have.text) && d.want.kind == stringKind && d.isNoEdit()
}

// isHostName leaves a difference of case to CaseInsensitive, which asks, unless the attribute is named like a host.
func isHostName(p *place, d *difference) bool {
	isOnlyCase := strings.EqualFold(d.want.text, d.have.text)
	return hostName.MatchString(d.want.text) && (!isOnlyCase || p.isNamed("domain", "host", "hostname", "fqdn", "dns", "zone", "cname"))
}

func isVersion(p *place, d *difference) bool {
	isDotted := version.MatchString(d.have.text) && !p.isNamed("ip", "address", "cidr")
	return d.want.kind == stringKind && (p.isNamed("version", "versions", "release") || isDotted)
}

func isPath(_ *place, d *difference) bool { return !strings.Contains(d.want.text, "://") }

// askOfDelimitedOrder is sure of IDs, which have no order.
func askOfDelimitedOrder(p *place, ends []*difference) string {
	holdsIDs := func(d *difference) bool { return every(strings.Split(d.have.text, ","), identifier.MatchString) }
	if slices.ContainsFunc(ends, holdsIDs) || areTooManyForEdits(ends) {
		return ""
	}
	return askOfEdit(orderQuestion)(p, ends)
}

func isDelimited(p *place, d *difference) bool {
	return strings.Contains(d.want.text, ",") && !p.isNamed(proseWords...)
}

// isAnsweredSorted tells a set from fields that go by position: a service that sorts has no use for the order.
func isAnsweredSorted(p *place, d *difference) bool {
	return isDelimited(p, d) && (d.IsRespelling || slices.IsSorted(strings.Split(strings.ReplaceAll(d.have.text, " ", ""), ",")))
}

// mayFoldCase is false for a document, a URL, an ARN and a secret: each has parts whose case counts.
func mayFoldCase(p *place, d *difference) bool {
	isStructured := d.isDocument() || strings.Contains(d.want.text, "://")
	isSecret := d.isSecret && !d.isNoEdit() || p.isNamed(secretWords...) && !p.isNamed("name", "type")
	return !isStructured && !isSecret && parseARN(d.want.text).service == ""
}

var leadingZero = regexp.MustCompile(`^0\d`)

// askOfNumber is for digits that may be a name: a postcode such as 01234, or a tag such as 1.10.
func askOfNumber(p *place, ends []*difference) string {
	mayBeName := func(d *difference) bool {
		areDotted := strings.Contains(d.want.text, ".") && strings.Contains(d.have.text, ".")
		return areDotted || leadingZero.MatchString(d.want.text) || leadingZero.MatchString(d.have.text) || d.isSecret
	}
	if !isIdentity(p.name) && !isSecretName(p.name) && !p.isNamed("tag") && !every(ends, mayBeName) {
		return ""
	}
	return askOfEdit("Does the service read this as a number?")(p, ends)
}

// askOfWhiteSpace is sure of a heredoc's last line break that the service has dropped. Any other edit may be a repair.
func askOfWhiteSpace(p *place, ends []*difference) string {
	isTrimmed := func(d *difference) bool { return !d.isSecret && d.want.text == d.have.text+"\n" }
	if !isSecretName(p.name) && slices.ContainsFunc(ends, isTrimmed) {
		return ""
	}
	return askOfEdit("Does the service change this white space?")(p, ends)
}

// askOfCase takes many answers in one case for the service's own doing, unless another instance shows that it keeps the other.
func askOfCase(p *place, ends []*difference) string {
	const question = "Does the service ignore letter case here?"
	if p.isNamed(proseWords...) || p.isNamed(tagWords...) {
		return question + " A person may have changed it."
	}
	for _, fold := range []func(string) string{strings.ToLower, strings.ToUpper} {
		isFolded := func(v *Value) bool { return v.text == fold(v.text) }
		keepsCase := slices.ContainsFunc(p.quiet, func(s *site) bool { return !isFolded(s.have) || !s.have.all(isFolded) })
		if !keepsCase && areTooManyForEdits(ends) && every(ends, func(d *difference) bool { return isFolded(d.have) && !strings.Contains(d.have.text, " ") }) {
			return ""
		}
	}
	return askOfEdit(question)(p, ends)
}
