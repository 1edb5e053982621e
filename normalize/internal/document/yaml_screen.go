package document

import (
	"errors"
	"strings"
	"unicode/utf8"
)

var errUnescaped = errors.New("a control character or a Unicode line break: write it as an escape")

// screenYAML refuses a text that the parser would misread, or would need too much memory for.
func screenYAML(source string) error {
	if err := checkUTF8(source); err != nil {
		return err
	}
	start := 0
	for start < len(source) && isPlainASCII[source[start]] {
		start++
	}
	if at := strings.IndexFunc(source[start:], needsEscape); at >= 0 {
		return errorAt(source, start+at, errUnescaped)
	}
	switch {
	case tagExpansion(source) > MaxExpansion:
		return errTags
	case len(source) > MaxMarks && countMarks(source) > MaxMarks:
		return errMarks
	}
	return nil
}

// countMarks counts the characters that can start or part values. The parser takes up to
// 2 KB for each, and offers no way to stop it after some number of values.
func countMarks(source string) (marks int) {
	for i := range len(source) {
		switch source[i] {
		case ',', '[', '{', '#', '&', '*', '!', '"', '\'', '%':
			marks++
		case '-', '?', ':', '.':
			if !isAlphanumeric(byteAt(source, i+1)) {
				marks++
			}
		}
	}
	return marks
}

func isAlphanumeric(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' || '0' <= c && c <= '9' }

// tagExpansion bounds what %TAG directives cost the parser, which searches them all for
// each tag and then copies a prefix into it.
func tagExpansion(source string) int64 {
	if !strings.Contains(source, "%TAG") {
		return 0
	}
	var directives int64
	for line := range strings.FieldsFuncSeq(source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.HasPrefix(strings.TrimLeft(line, byteOrderMark), "%TAG") {
			directives += int64(len(line))
		}
	}
	return directives * int64(strings.Count(source, "!"))
}

// isPlainASCII spares most texts a call of needsEscape for each character.
var isPlainASCII = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = !needsEscape(c)
	}
	return table
}()

// needsEscape reports whether YAML forbids r, or reads it as a line break in version 1.1 only.
func needsEscape(r rune) bool {
	if r < 0x7F {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r'
	}
	return r <= 0x9F || r == 0x2028 || r == 0x2029 || r == 0xFFFE || r == 0xFFFF
}
