package document

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is scanned eight bytes at a time. A byte times eachByte fills a word with it.
const eachByte = 0x0101010101010101

// byteAt returns 0, which JSON allows nowhere, past the end of s.
func byteAt(s string, at int) byte {
	if uint(at) < uint(len(s)) {
		return s[at]
	}
	return 0
}

func wordAt(s string, at int) uint64 { return binary.LittleEndian.Uint64(asBytes(s[at : at+8])) }

// skipSpace is small enough to be inlined, since compact JSON has no space to skip.
func skipSpace(s string, at int) int {
	if uint(at) < uint(len(s)) && s[at] > ' ' {
		return at
	}
	return spaceEnd(s, at)
}

func spaceEnd(s string, at int) int {
	for at < len(s) {
		if c := s[at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
		at++
		if at+8 <= len(s) { // indentation
			at += bits.TrailingZeros64(wordAt(s, at)^' '*eachByte) / 8
		}
	}
	return at
}

// plainEnd returns the offset of the next quote, backslash or control character, or of the end.
func plainEnd(s string, at int) int {
	for ; at+8 <= len(s); at += 8 {
		// Subtracting n sets the top bit of the first byte that is below n.
		word := wordAt(s, at)
		below := (word - ' '*eachByte) | (word ^ '"'*eachByte - eachByte) | (word ^ '\\'*eachByte - eachByte)
		if found := below &^ word & (0x80 * eachByte); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(s) && s[at] >= ' ' && s[at] != '"' && s[at] != '\\' {
		at++
	}
	return at
}

var escaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape returns the string that starts at start and is plain up to at, and the offset of its end.
func (r *jsonReader) unescape(start, at int) (text string, end int) {
	source := r.source
	r.reserve(len(source) - start) // no escape is shorter than what it stands for
	kept := len(r.text)
	b := append(r.text, source[start:at]...)
	for byteAt(source, at) == '\\' {
		if c := escaped[byteAt(source, at+1)]; c != 0 {
			b, start = append(b, c), at+2
		} else {
			var char rune
			if char, start = unicodeEscape(source, at); start == failed {
				return "", failed
			}
			b = utf8.AppendRune(b, char)
		}
		at = plainEnd(source, start)
		b = append(b, source[start:at]...)
	}
	if byteAt(source, at) != '"' {
		return "", failed
	}
	r.text = b
	return asString(b[kept:]), at + 1
}

// unicodeEscape reads \uXXXX, or two that are a surrogate pair.
func unicodeEscape(s string, at int) (char rune, end int) {
	const size = len(`\uXXXX`)
	switch char = codeUnit(s, at); {
	case char == failed:
		return 0, failed
	case !utf16.IsSurrogate(char):
		return char, at + size
	}
	if char = utf16.DecodeRune(char, codeUnit(s, at+size)); char == utf8.RuneError {
		return 0, failed
	}
	return char, at + 2*size
}

func codeUnit(s string, at int) (unit rune) {
	if len(s) < at+6 || s[at:at+2] != `\u` {
		return failed
	}
	for _, c := range []byte(s[at+2 : at+6]) {
		switch lower := c | ' '; {
		case '0' <= c && c <= '9':
			unit = unit<<4 | rune(c-'0')
		case 'a' <= lower && lower <= 'f':
			unit = unit<<4 | rune(lower-'a'+10)
		default:
			return failed
		}
	}
	return unit
}

// IsJSONNumber reports whether s is one number as JSON spells it.
func IsJSONNumber(s string) bool { return numberEnd(s, 0) == len(s) }

func numberEnd(s string, at int) int {
	if byteAt(s, at) == '-' {
		at++
	}
	if byteAt(s, at) == '0' {
		at++
	} else {
		at = digitsEnd(s, at)
	}
	if byteAt(s, at) == '.' {
		at = digitsEnd(s, at+1)
	}
	if byteAt(s, at)|' ' == 'e' {
		if at++; byteAt(s, at) == '+' || byteAt(s, at) == '-' {
			at++
		}
		at = digitsEnd(s, at)
	}
	return at
}

// digitsEnd fails where there is no digit.
func digitsEnd(s string, at int) int {
	end := at
	for uint(end) < uint(len(s)) && s[end]-'0' <= 9 {
		end++
	}
	if end == at {
		return failed
	}
	return end
}
