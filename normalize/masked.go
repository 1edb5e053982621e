package normalize

import (
	"cmp"
	"slices"
	"strings"
)

// Masked is for a secret that the service hides when it is read. A mask is
// consistent with any secret, so a read keeps the value last applied. It satisfies
// none, so a rotated secret always shows in the plan.
//
// The zero value takes four or more asterisks for a mask, and nothing else.
type Masked struct {
	// Mask is the text that stands for a secret, in place of the asterisks: "$encrypted$".
	Mask string
	// Prefix also takes for a mask any answer that starts with it, such as ciphertext.
	Prefix string
	// Omitted also takes an empty answer for a mask. A secret that was cleared
	// elsewhere then goes unseen.
	Omitted bool
	// Partial lets a mask stand for part of the value, as in "****cdef" or
	// "key=[hidden];port=1". What is visible must match. Repeats of Mask count as one
	// mask, so it may be a single filler character.
	Partial bool
	// InURL lets a mask stand for a URL's user, password, path segment or query value.
	// The rest of the URL must match.
	InURL bool
}

const shortestMask = "****"

// Satisfied reports whether the values are identical.
func (Masked) Satisfied(want, have string) bool { return want == have }

// Consistent reports whether have is want, or a mask that may hide it.
func (m Masked) Consistent(want, have string) bool {
	return want == have || m.hidesAll(have) ||
		m.Partial && m.hidesParts(want, have) ||
		m.InURL && slices.EqualFunc(urlPieces(want), urlPieces(have), func(wanted, held urlPiece) bool {
			return wanted == held || wanted.lead == held.lead && m.hidesPiece(held)
		})
}

// IsMask reports whether s hides all or part of a value. Never send such a value:
// services store it in place of the secret.
func (m Masked) IsMask(s string) bool {
	return m.hidesAll(s) ||
		m.Partial && strings.Contains(s, cmp.Or(m.Mask, shortestMask)) ||
		m.InURL && slices.ContainsFunc(urlPieces(s), m.hidesPiece)
}

func (Masked) hash(s string) string { return s }

func (m Masked) hidesAll(s string) bool {
	return m.isPlaceholder(s) || m.Omitted && s == "" || m.Prefix != "" && strings.HasPrefix(s, m.Prefix)
}

func (m Masked) isPlaceholder(s string) bool {
	if m.Mask != "" {
		return s == m.Mask
	}
	return len(s) >= len(shortestMask) && strings.TrimLeft(s, "*") == ""
}

func (m Masked) hidesPiece(piece urlPiece) bool { return m.isPlaceholder(piece.value) }

// cutMask splits s around its first mask, with all repeats of it.
func (m Masked) cutMask(s string) (before, after string, found bool) {
	before, after, found = strings.Cut(s, cmp.Or(m.Mask, shortestMask))
	for filler := cmp.Or(m.Mask, "*"); strings.HasPrefix(after, filler); {
		after = after[len(filler):]
	}
	return before, after, found
}

// hidesParts matches the visible pieces of have in order, each mask hiding at least a byte.
func (m Masked) hidesParts(want, have string) bool {
	visible, have, found := m.cutMask(have)
	want, matches := strings.CutPrefix(want, visible)
	for found && matches && want != "" {
		if visible, have, found = m.cutMask(have); !found {
			return strings.HasSuffix(want[1:], visible)
		}
		_, want, matches = strings.Cut(want[1:], visible)
	}
	return false
}

// urlPiece is a part of a URL that a mask may stand for, with the text before it.
type urlPiece struct{ lead, value string }

// urlPieces cuts a URL so that a mask can hide neither the host nor a further segment
// or parameter. It works on the text, because net/url would decode it.
func urlPieces(s string) []urlPiece {
	var pieces []urlPiece
	take := func(lead int, stops string) {
		value, rest := span(s[lead:], func(c byte) bool { return strings.IndexByte(stops, c) < 0 })
		pieces, s = append(pieces, urlPiece{s[:lead], value}), rest
	}
	scheme, rest, found := strings.Cut(s, "://")
	if !found {
		return []urlPiece{{lead: s}}
	}
	authority, s := span(rest, inAuthority)
	at := strings.LastIndexByte(authority, '@')
	pieces = append(pieces, urlPiece{lead: scheme + "://" + authority[at+1:]})
	if at >= 0 {
		for _, credential := range strings.SplitN(authority[:at], ":", 2) {
			pieces = append(pieces, urlPiece{"@", credential})
		}
	}
	for strings.HasPrefix(s, "/") {
		take(1, "/?#")
	}
	for s != "" && s[0] != '#' {
		name, rest := span(s[1:], func(c byte) bool { return c != '=' && c != '&' && c != '#' })
		if strings.HasPrefix(rest, "=") {
			name += "="
		}
		take(1+len(name), "&#")
	}
	return append(pieces, urlPiece{lead: s})
}
