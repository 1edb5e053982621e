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
	// It adds no line break to a block scalar whose last line is only space and ends the text.
	if isBlock(n) && (strings.HasSuffix(d.source, " ") || strings.HasSuffix(d.source, "\t")) && endsInBlankLine(n.Value) {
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

// checkRoot notes a block scalar without indentation. libyaml ends it at a comment or a document marker.
func (d *doubts) checkRoot(n *yaml.Node) {
	if isBlock(n) && strings.IndexAny(strings.TrimLeft(n.Value, "\n"), "#-.") == 0 {
		d.disputed = true
	}
}

// othersAccept reports whether the parser has refused something that YAML 1.2 forbids and
// services read: a lone dash as in [cat, -], a comment with no space before it, or "\'".
func (d *doubts) othersAccept(failure *yaml.LoadError) bool {
	says := func(cause string) bool { return strings.Contains(failure.Message, cause) }
	return says("comment without preceding whitespace") ||
		says("cannot start any token") && charAt(d.source, failure.Mark.Index) == '-' ||
		says("unknown escape") && charAt(d.source, failure.Mark.Index+1) == '\''
}

func charAt(s string, index int) rune {
	for _, char := range s {
		if index--; index < 0 {
			return char
		}
	}
	return 0
}

// checkLiteral notes a scalar such as yes, whose meaning a %YAML directive decides.
func (d *doubts) checkLiteral(literal string) {
	d.disputed = d.disputed || d.hasVersion && impliedTag(literal) == ""
}

func isBlock(n *yaml.Node) bool { return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

func endsInBlankLine(text string) bool {
	text = strings.TrimRight(strings.TrimSuffix(text, "\n"), " \t")
	return text == "" || strings.HasSuffix(text, "\n")
}

func isPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0 }

func isEmpty(n *yaml.Node) bool { return isPlain(n) && n.Value == "" }
