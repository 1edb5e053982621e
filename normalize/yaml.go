package normalize

import "github.com/tfsettle/tfsettle/normalize/internal/document"

// YAML compares YAML streams. Style, comments, the order of keys, anchors and
// merge keys do not count. Tags do, so 1 is not 1.0, and so does every document
// of a stream and the final newline of a block scalar.
//
// The service may read YAML 1.1 or 1.2. A plain scalar on which they disagree,
// such as yes, 010, 1e3 or 2001-02-03, equals only itself, without quotes.
type YAML struct{}

func readYAML(a *document.Arena, s string) (document.Node, error) {
	return a.YAML(s, document.Dialect{Spell: document.YAMLNumber})
}

// Satisfied implements [Rule].
func (YAML) Satisfied(want, have string) bool { return document.Reader(readYAML).Equal(want, have) }

// Consistent is the same as Satisfied.
func (r YAML) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (YAML) Validate(s string) error { return document.Reader(readYAML).Validate(s) }

// Canonical returns YAML in flow style, with sorted keys and without aliases.
func (YAML) Canonical(s string) (string, error) {
	return document.Reader(readYAML).Canonical(s, document.AppendYAML)
}
