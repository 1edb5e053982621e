package normalize

import (
	"unicode"
	"unicode/utf8"
)

// CaseInsensitive ignores letter case. Two letters are equal only if each is the
// other's upper or lower case, so "É" equals "é", but the Kelvin sign is not "k"
// and "ß" is not "ss", as Unicode case folding would have it.
type CaseInsensitive struct{}

// Satisfied implements [Rule].
func (r CaseInsensitive) Satisfied(want, have string) bool {
	return sameParsed(r.Canonical, want, have)
}

// Consistent implements [Rule].
func (r CaseInsensitive) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns s in lower case.
func (CaseInsensitive) Canonical(s string) (string, error) { return lowerCased(s), nil }

// lowerCased differs from strings.ToLower in that it loses nothing but case: it
// keeps invalid bytes, and letters that ToUpper would not bring back.
func lowerCased(s string) string {
	var lowered []byte
	copied := 0
	for i, letter := range s {
		if letter < utf8.RuneSelf && (letter < 'A' || letter > 'Z') {
			continue
		}
		lower := unicode.ToLower(letter)
		if lower == letter || unicode.ToUpper(lower) != letter {
			continue
		}
		if lowered == nil {
			lowered = make([]byte, 0, len(s))
		}
		lowered = utf8.AppendRune(append(lowered, s[copied:i]...), lower)
		copied = i + utf8.RuneLen(letter)
	}
	if lowered == nil {
		return s
	}
	return string(append(lowered, s[copied:]...))
}
