package normalize

import "strings"

// Text ignores the kind of line ending (CRLF, CR or LF), and spaces, tabs and line
// breaks at the start and the end of the whole value. All space inside counts.
type Text struct{}

// Satisfied implements [Rule].
func (r Text) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r Text) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns s trimmed, with LF line endings.
func (Text) Canonical(s string) (string, error) {
	return strings.ReplaceAll(strings.ReplaceAll(trimSpace(s), "\r\n", "\n"), "\r", "\n"), nil
}
