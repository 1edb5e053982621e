package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/loose"
)

// YAML compares YAML streams. Style, comments, the order of keys, anchors and
// merge keys do not count. Tags do, so 1 is not 1.0, and so does every document
// of a stream and the final newline of a block scalar.
//
// A service may decode any scalar into a string. So the answer 1.1 is consistent
// with 1.10, and true with True, but an edit from one to the other shows.
//
// The service may read YAML 1.1 or 1.2. A plain scalar on which they disagree,
// such as yes, 010, 1e3 or 2001-02-03, equals only itself, without quotes. Where
// parsers disagree on the structure, as in {a:}, every edit of the text shows.
//
// A first line such as "#cloud-config" counts. After one that starts a script or a
// template, such as "#!" or "## template: jinja", a text equals only itself.
//
// The options with keys are those of [JSON], and apply to each document of a stream. They
// name a key such as on or 1 as it is written, with or without quotes.
type YAML struct {
	// ScalarsByValue makes 1.10 and 1.1, 0x1F and 31, and True and true equal in plans too.
	ScalarsByValue bool
	// IgnoredKeys names the members that the service stamps or overwrites.
	IgnoredKeys []string
	// OmittedKeys names the members, such as secrets, that the service leaves out of its answer.
	OmittedKeys []string
	// NullKeys names the members that the service adds as null, or leaves out when they are null.
	NullKeys []string
	// ManagedKeysOnly names the mappings to which others add members.
	ManagedKeysOnly []string
}

func (r YAML) options() *loose.Options {
	return &loose.Options{
		IgnoredKeys: r.IgnoredKeys, OmittedKeys: r.OmittedKeys, NullKeys: r.NullKeys, ManagedKeysOnly: r.ManagedKeysOnly,
		Spell: document.YAMLValue, ByValue: r.ScalarsByValue,
	}
}

// Satisfied implements [Rule].
func (r YAML) Satisfied(want, have string) bool {
	wanted, _ := document.Header(want)
	held, _ := document.Header(have)
	return wanted == held && document.Reader(r.options().CertainYAML).Equal(want, have)
}

// Consistent is Satisfied, except that it compares scalars by value and applies the options for reads.
func (r YAML) Consistent(want, have string) bool {
	options := r.options()
	return sameHandler(want, have) && document.Match(want, have, options.YAML, options.Consistent)
}

// sameHandler lets a service drop a first line that is not known to be more than a comment.
func sameHandler(want, have string) bool {
	wanted, wantsHandler := document.Header(want)
	held, holdsHandler := document.Header(have)
	return wanted == held || !wantsHandler && !holdsHandler
}

// Reconcile is [JSON.Reconcile] for YAML. Where it has to change have, it writes flow style without comments.
func (r YAML) Reconcile(want, have string) string {
	if r.Consistent(want, have) {
		return want
	}
	options := r.options()
	if !options.Restores() {
		return have
	}
	return document.Reader(options.YAML).Rewrite(want, have, options.Restore, document.YAMLWriter(have))
}

// Validate implements [Validator].
func (r YAML) Validate(s string) error { return document.Reader(r.options().YAML).Validate(s) }

// Canonical returns YAML in flow style, with sorted keys and without aliases. A text
// that equals only itself is its own form.
func (r YAML) Canonical(s string) (string, error) {
	return document.Reader(r.options().CertainYAML).Canonical(s, document.YAMLWriter(s))
}

// Explain gives the JSON Pointer of the first difference.
func (r YAML) Explain(want, have string) string {
	switch {
	case r.Satisfied(want, have):
		return ""
	case document.IsScript(want), document.IsScript(have):
		return "the first line starts a script or a template, so every character counts"
	case !sameHandler(want, have):
		return "the first lines differ, and they pick the program that reads the text"
	}
	options := r.options()
	line := options.Explain(options.YAML, options.CertainYAML, want, have)
	if line == "" && r.Consistent(want, have) {
		return document.OnlyInPlans("the first lines differ, and one may be more than a comment")
	}
	return line
}

func (r YAML) masks() bool { return len(r.OmittedKeys) > 0 }
