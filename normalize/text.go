package normalize

import (
	"fmt"
	"strings"
)

// Text ignores spaces, tabs and line breaks at the end of the whole value. Two more
// differences are accepted on read, because an edit of either can repair a script or a YAML file:
// the kind of line ending (CRLF, CR or LF), and space that the service removes from the
// start. All other space counts.
//
// A script, which starts with "#!", cannot run with CRLF. An answer that brings CRLF into
// one is drift.
type Text struct {
	// IgnoreLineEndings makes CRLF, CR and LF equal, for a service that stores one kind.
	IgnoreLineEndings bool
	// Trim holds the characters that the service removes from both ends, such as ";". If it
	// is set they do not count there, nor does white space. For white space alone, use " ".
	Trim string
}

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Satisfied implements [Rule].
func (r Text) Satisfied(want, have string) bool { return want == have || r.form(want) == r.form(have) }

// Consistent implements [Rule].
func (r Text) Consistent(want, have string) bool {
	if r.Satisfied(want, have) {
		return true
	}
	want, have = r.form(want), r.form(have)
	breaksScript := isScript(have) && strings.Count(have, "\r") > strings.Count(want, "\r")
	removed, isTail := strings.CutSuffix(anyLineEnding.form(want), anyLineEnding.form(have))
	return isTail && trimSpace(removed) == "" && !breaksScript
}

var anyLineEnding = Text{IgnoreLineEndings: true}

// Canonical returns s without what does not count.
func (r Text) Canonical(s string) (string, error) { return r.form(s), nil }

// Explain implements [Explainer].
func (r Text) Explain(want, have string) string {
	if r.Satisfied(want, have) {
		return ""
	}
	wanted, held := r.form(want), r.form(have)
	switch {
	case anyLineEnding.form(wanted) == anyLineEnding.form(held):
		return "only the line endings differ"
	case r.hash(want) == r.hash(have):
		return "the space at the start differs"
	}
	same := 0
	for same < min(len(wanted), len(held)) && wanted[same] == held[same] {
		same++
	}
	trimmed := want[:len(want)-len(r.trimStart(want))]
	return fmt.Sprintf("line %d differs", 1+strings.Count(trimmed, "\n")+strings.Count(wanted[:same], "\n"))
}

func (r Text) hash(s string) string { return Text{IgnoreLineEndings: true, Trim: r.Trim + " "}.form(s) }

func (r Text) form(s string) string {
	if r.IgnoreLineEndings && strings.Contains(s, "\r") {
		s = toLF.Replace(s)
	}
	s = r.trimStart(s)
	if isScript(s) { // a final CR would be part of its last command
		return strings.TrimRight(s, r.Trim+" \t\n")
	}
	return strings.TrimRight(s, r.Trim+whiteSpace)
}

func (r Text) trimStart(s string) string {
	if r.Trim == "" {
		return s
	}
	return strings.TrimLeft(s, r.Trim+whiteSpace)
}

func isScript(s string) bool { return strings.HasPrefix(s, "#!") }
