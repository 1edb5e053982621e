package normalize

import (
	"strings"
	"unicode/utf8"
)

// QualifiedName equates a short name with the same name in one scope, such as a team's
// ID with and without its organisation: under QualifiedName{Prefix: "1:"}, "7" equals
// "1:7" and differs from "2:7". With no scope set, a name equals only itself.
//
// For a Google Cloud path use [GCPResource], for a name in a DNS zone [DNSName], and for
// an ARN [NameOrARN].
type QualifiedName struct {
	// Prefix is the scope before the name. Its last character is the separator: "acme/".
	Prefix string
	// Suffix is the scope after the name. Its first character is the separator: "@acme.com".
	Suffix string
}

// Satisfied implements [Rule].
func (r QualifiedName) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r QualifiedName) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the short name if s is in the scope, and otherwise s.
func (r QualifiedName) Canonical(s string) (string, error) {
	name, hasPrefix := strings.CutPrefix(s, r.Prefix)
	name, hasSuffix := strings.CutSuffix(name, r.Suffix)
	_, last := utf8.DecodeLastRuneInString(r.Prefix)
	_, first := utf8.DecodeRuneInString(r.Suffix)
	separators := r.Prefix[len(r.Prefix)-last:] + r.Suffix[:first]
	// "1:2:7" must not become "2:7", which is in another scope.
	if !hasPrefix || !hasSuffix || name == "" || strings.ContainsAny(name, separators) {
		return s, nil
	}
	return name, nil
}
