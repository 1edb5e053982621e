package normalize

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfsettle/tfsettle/normalize/internal/decimal"
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/loose"
)

// JSON compares JSON texts (RFC 8259). Spacing, the order of members and escapes
// do not count. Null is not absence. A repeated key, broken Unicode or text after
// the value makes a text unreadable.
//
// Some services match numbers by their text. So the answer 300.0 is consistent
// with 300, but an edit from one to the other shows.
//
// A key in any of the options is a member's name, at any depth, or else a JSON
// Pointer from the root, as in "/rules/*/ports". A "*" is every member or element,
// and is the only way to step into an array. The key "/" is the root.
type JSON struct {
	// Defaults is a JSON object of what the service adds to a document that
	// lacks it. A member with its default value, at that place, equals an absent
	// one. Objects apply member by member, and a member named "*" holds the
	// defaults of every element or member: {"rules":{"*":{"enabled":true}}}.
	Defaults string
	// UnorderedKeys names the arrays whose order does not count. Repeats still do.
	UnorderedKeys []string
	// NumericKeys names the numbers, or arrays of numbers, that may be quoted.
	NumericKeys []string
	// NumbersByValue makes 300, 300.0 and 3e2 equal in plans too. Nothing is rounded.
	NumbersByValue bool

	// The options below apply to reads alone, so every edit and removal shows in the plan.

	// Masks, usually a [Masked], says which strings the service may answer in place of those it was sent.
	Masks Rule[string]
	// IgnoredKeys names the members that the service stamps or overwrites. Whatever
	// it answers, a read keeps the member as it was last applied, or absent.
	IgnoredKeys []string
	// OmittedKeys names the members, such as secrets, that the service leaves out of its
	// answer or answers with null. A read keeps them. Any other answer is drift, also the default.
	OmittedKeys []string
	// NullKeys names the members that the service adds as null, or leaves out when they are null.
	// It does not apply to a member with another default.
	NullKeys []string
	// ManagedKeysOnly names the objects to which others add members, as controllers
	// add annotations. A read keeps only the members that were last applied.
	ManagedKeysOnly []string
}

func (r JSON) options() *loose.Options {
	return &loose.Options{
		Defaults: r.Defaults, UnorderedKeys: r.UnorderedKeys, NumericKeys: r.NumericKeys, Masks: r.Masks,
		IgnoredKeys: r.IgnoredKeys, OmittedKeys: r.OmittedKeys, NullKeys: r.NullKeys, ManagedKeysOnly: r.ManagedKeysOnly,
		Spell: decimal.Spell, ByValue: r.NumbersByValue,
	}
}

// Satisfied implements [Rule].
func (r JSON) Satisfied(want, have string) bool {
	return document.Reader(r.options().JSON).Equal(want, have)
}

// Consistent is Satisfied, except that it compares numbers by value and applies the options for reads.
func (r JSON) Consistent(want, have string) bool {
	options := r.options().ForReads()
	return document.Match(want, have, options.JSON, options.Consistent)
}

// Reconcile returns what Read should store: want, the value last applied, if have is
// consistent with it. Otherwise it returns the drift alone: have with its masked and
// omitted members put back, and without what the service has added. That is compact
// JSON, unless there was nothing to change. After an import, pass an empty want.
func (r JSON) Reconcile(want, have string) string {
	if r.Consistent(want, have) {
		return want
	}
	options := r.options().ForReads()
	if !options.Restores() {
		return have
	}
	return document.Reader(options.JSON).Rewrite(want, have, options.Restore, document.AppendJSON)
}

// Validate implements [Validator].
func (r JSON) Validate(s string) error { return document.Reader(r.options().JSON).Validate(s) }

// Canonical returns compact JSON with sorted members and without defaults.
func (r JSON) Canonical(s string) (string, error) {
	return document.Reader(r.options().JSON).Canonical(s, document.AppendJSON)
}

// Explain gives the JSON Pointer of the first difference.
func (r JSON) Explain(want, have string) string {
	options := r.options().ForReads()
	return options.Explain(options.JSON, r.options().JSON, want, have)
}

// IsMask reports whether one of the strings in the document s is a mask under Masks.
func (r JSON) IsMask(s string) bool {
	for decoder := jsontext.NewDecoder(strings.NewReader(strings.TrimPrefix(s, "\ufeff"))); r.Masks != nil; {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		if token.Kind() == '"' && token.String() != "" && IsMask(r.Masks, token.String()) {
			return true
		}
	}
	return false
}

func (r JSON) masks() bool { return r.Masks != nil || len(r.OmittedKeys) > 0 }
