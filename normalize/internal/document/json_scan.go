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

func skipSpace(s string, at int) int {
	for uint(at) < uint(len(s)) && isJSONSpace[s[at]] {
		if at++; at+8 <= len(s) { // indentation
			at += bits.TrailingZeros64(wordAt(s, at)^' '*eachByte) >> 3
		}
	}
	return at
}

var isJSONSpace = [256]bool{' ': true, '\t': true, '\r': true, '\n': true}

// stops is 0 for a word with no quote, backslash or control character. Otherwise its lowest bit is in the first such byte.
func stops(word uint64) uint64 {
	// Subtracting n sets the top bit of the first byte that is below n. Flipping one bit
	// swaps the quote with the space, so that it follows the control characters.
	below := (word ^ ('"'^' ')*eachByte - (' '+1)*eachByte) | (word ^ '\\'*eachByte - eachByte)
	return below &^ word & (0x80 * eachByte)
}

// plainBytes returns how many bytes of a word come before its first quote, backslash or control character.
func plainBytes(word uint64) int { return bits.TrailingZeros64(stops(word)) >> 3 }

// plainEnd returns the offset of the next quote, backslash or control character, or of the end.
func plainEnd(s string, at int) int {
	for ; at+8 <= len(s); at += 8 {
		if found := stops(wordAt(s, at)); found != 0 {
			return at + bits.TrailingZeros64(found)>>3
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
	r.hasUnescaped = true
	r.reserve(len(source) - start) // no escape is shorter than what it stands for
	b := r.text[len(r.text):cap(r.text)]
	size := copy(b, source[start:at])
	for {
		switch c := byteAt(source, at); {
		case c == '"':
			return asString(r.bytes(size)), at + 1
		case c < ' ':
			return "", failed
		case c != '\\':
			b[size], size, at = c, size+1, at+1
		case escaped[byteAt(source, at+1)] != 0:
			b[size], size, at = escaped[source[at+1]], size+1, at+2
		default:
			var char rune
			if char, at = unicodeEscape(source, at); at == failed {
				return "", failed
			}
			size += utf8.EncodeRune(b[size:], char)
		}
		// Runs between escapes are short, so whole words are copied, and the excess is overwritten.
		for plain := 8; plain == 8 && at+8 <= len(source); size, at = size+plain, at+plain {
			word := wordAt(source, at)
			binary.LittleEndian.PutUint64(b[size:], word)
			plain = plainBytes(word)
		}
	}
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
	for digits := 8; digits == 8 && uint(end) < uint(len(s)) && end+8 <= len(s); end += digits {
		// One of the two sets the top bit of the first byte that is no digit.
		word := wordAt(s, end)
		digits = bits.TrailingZeros64(((word+(0x7F-'9')*eachByte)|(word-'0'*eachByte))&(0x80*eachByte)) >> 3
	}
	for uint(end) < uint(len(s)) && s[end]-'0' <= 9 {
		end++
	}
	if end == at {
		return failed
	}
	return end
}
