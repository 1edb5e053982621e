package document

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

const bareTag = "!"

var (
	// A directive stands at the start of the stream or after a "..." line, and after nothing but comments and other directives.
	versionDirective = regexp.MustCompile(`((?:\A|[\r\n]\.\.\.[ \t\r\n])(?:[ \t\r\n]|[#%][^\r\n]*[\r\n])*?%YAML[ \t]+1\.)[12]\b`)
	colonInFlow      = regexp.MustCompile(`:[,\]}]`)
	portableAnchor   = regexp.MustCompile(`^[\w-]*$`)
)

// doubts looks for what YAML 1.2 reads in one way, and libyaml and its ports in another.
type doubts struct {
	disputed   bool
	hasVersion bool // the text has a %YAML directive
	source     string
	searched   bool // source, for colonInFlow
}

// prepare returns the text to parse. The parser refuses the directive of version 1.2,
// though it follows that version's grammar.
func (d *doubts) prepare(source string) string {
	d.source = source
	if d.hasVersion = strings.Contains(source, "%YAML") && versionDirective.MatchString(source); d.hasVersion {
		return versionDirective.ReplaceAllString(source, "${1}1")
	}
	return source
}

func (d *doubts) check(n *yaml.Node) {
	// To libyaml, "! 12" is a number and "&a:b c" is the string ":b c".
	if n.Tag == bareTag || n.Anchor != "" && !portableAnchor.MatchString(n.Anchor) {
		d.disputed = true
	}
	if n.Style&yaml.FlowStyle == 0 {
		return
	}
	// It drops the question mark of [?a].
	if slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return isPlain(item) && strings.HasPrefix(item.Value, "?") }) {
		d.disputed = true
	}
	// It takes the colon of {a:} for a part of the key. The parser does not say where a colon stood.
	if n.Kind == yaml.MappingNode && !d.searched && slices.ContainsFunc(n.Content, isEmpty) {
		d.searched = true
		d.disputed = d.disputed || colonInFlow.MatchString(d.source)
	}
}

// checkLiteral notes a scalar such as yes, whose meaning a %YAML directive decides.
func (d *doubts) checkLiteral(literal string) {
	d.disputed = d.disputed || d.hasVersion && impliedTag(literal) == ""
}

func isPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0 }

func isEmpty(n *yaml.Node) bool { return isPlain(n) && n.Value == "" }
