package document

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

var bareTag = regexp.MustCompile(`^(&[\w-]+(\s|#[^\r\n]*[\r\n])+)?!(\s|<|$)`)

// cursor finds nodes in the source, for the one thing that the parser drops:
// the bare tag in "! 12", which the specification makes a string.
type cursor struct {
	rest         string
	line, column int
}

func newCursor(source string) cursor {
	if !strings.Contains(source, "!") {
		return cursor{}
	}
	return cursor{rest: source, line: 1, column: 1}
}

// hasBareTag reports whether n, which the parser calls untagged, starts with a
// tag. Nodes must be given in the order of the source.
func (c *cursor) hasBareTag(n *yaml.Node) bool {
	for c.rest != "" && (c.line < n.Line || c.line == n.Line && c.column < n.Column) {
		r, size := utf8.DecodeRuneInString(c.rest)
		c.rest = c.rest[size:]
		c.column++
		if r == '\n' || r == '\r' && !strings.HasPrefix(c.rest, "\n") {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.rest != "" && (c.rest[0] == '!' || c.rest[0] == '&') && bareTag.MatchString(c.rest)
}
