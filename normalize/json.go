package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/loosejson"
)

// JSON compares JSON texts (RFC 8259). Spacing, the order of members and escapes
// do not count, and numbers count by their exact value. Null is not absence. A
// repeated key, broken Unicode or text after the value makes a text unreadable.
//
// A key in UnorderedKeys or NumericKeys is a member's name, at any depth, or
// else a JSON Pointer from the root in which "*" is every element or member, as
// in "/rules/*/ports". The key "/" is the root.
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
	// Masks, usually a [Masked], says which strings the service may answer in
	// place of those it was sent. Only Consistent asks it, so a rotated secret shows.
	Masks Rule[string]
}

func (r JSON) read(a *document.Arena, s string) (document.Node, error) {
	return loosejson.Options{Defaults: r.Defaults, UnorderedKeys: r.UnorderedKeys, NumericKeys: r.NumericKeys}.Read(a, s)
}

// Satisfied implements [Rule].
func (r JSON) Satisfied(want, have string) bool { return document.Reader(r.read).Equal(want, have) }

// Consistent is Satisfied, except that strings in have may be masked.
func (r JSON) Consistent(want, have string) bool {
	if r.Masks == nil {
		return r.Satisfied(want, have)
	}
	return document.Match(want, have, r.read, func(a *document.Arena, want, have document.Node) bool {
		return loosejson.Consistent(a, &want, &have, r.Masks.Consistent)
	})
}

// Validate implements [Validator].
func (r JSON) Validate(s string) error { return document.Reader(r.read).Validate(s) }

// Canonical returns compact JSON with sorted members and without defaults.
func (r JSON) Canonical(s string) (string, error) {
	return document.Reader(r.read).Canonical(s, document.AppendJSON)
}

func (r JSON) masks() bool { return r.Masks != nil }
