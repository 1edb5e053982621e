package normalize

import (
	"errors"
	"strings"
)

// whiteSpace leaves out Unicode's other spaces, which services treat as content.
const whiteSpace = " \t\r\n"

func trimSpace(s string) string { return strings.Trim(s, whiteSpace) }

// byteOrderMark starts the files of some Windows tools, and no editor shows it.
const byteOrderMark = "\uFEFF"

func trimMark(s string) string { return strings.TrimPrefix(s, byteOrderMark) }

// errPadded names the usual fault of a value that came from a file or a heredoc.
var errPadded = errors.New("the value starts or ends with a space or a line break, or starts with a byte order mark")

func isPadded(s string) bool { return len(trimSpace(trimMark(s))) != len(s) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }

// span splits s after its leading bytes of a class.
func span(s string, class func(byte) bool) (head, rest string) {
	i := 0
	for i < len(s) && class(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

// consistsOf reports whether s is one or more bytes of a class.
func consistsOf(s string, class func(byte) bool) bool {
	head, rest := span(s, class)
	return head != "" && rest == ""
}

func lowerByte(c byte) byte {
	if isLetter(c) {
		return c | 0x20
	}
	return c
}
