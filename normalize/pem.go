package normalize

import (
	"errors"
	"fmt"
	"strings"
)

// PEM compares certificates, keys and chains (RFC 7468) by each block's label, headers
// and bytes, and ignores line endings, line length, indentation and byte order marks.
// The order of the blocks counts.
type PEM struct {
	// IgnoreText ignores explanatory text around the blocks, for services that drop it.
	IgnoreText bool
}

// Satisfied implements [Rule].
func (r PEM) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r PEM) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the blocks with each one's Base64 on one line. It does not use
// encoding/pem, which skips a damaged block in silence.
func (r PEM) Canonical(s string) (string, error) {
	var canonical strings.Builder
	canonical.Grow(len(s))
	for block := 1; ; block++ {
		text, rest, found := strings.Cut(s, "-----BEGIN ")
		switch {
		case !found && block == 1:
			return "", errors.New("there is no PEM block: no line starts with -----BEGIN")
		case strings.Contains(text, "-----END"), strings.Contains(text, "-----BEGIN"):
			return "", fmt.Errorf("block %d: the BEGIN line is missing or damaged", block)
		case !r.IgnoreText:
			// A chain that was joined from files has a mark before each block.
			writeTrimmedLines(&canonical, strings.TrimRight(text, byteOrderMark+whiteSpace))
		}
		if !found {
			return canonical.String(), nil
		}
		var err error
		if s, err = writePEMBlock(&canonical, rest); err != nil {
			return "", fmt.Errorf("block %d: %w", block, err)
		}
	}
}

// writePEMBlock reads a block from its label on, and returns what follows the block.
func writePEMBlock(canonical *strings.Builder, s string) (rest string, err error) {
	label, s, _ := strings.Cut(s, "-----")
	end := "-----END " + label + "-----"
	body, rest, found := strings.Cut(s, end)
	if !found || strings.ContainsAny(label, "\r\n") || strings.Contains(body, "-----") {
		return "", errors.New("there is no END line with the label of the BEGIN line")
	}
	// Base64 has no colon, so the headers reach to the end of the last line that has one.
	var headers string
	if colon := strings.LastIndexByte(body, ':'); colon >= 0 {
		value, data := span(body[colon:], func(c byte) bool { return !isLineBreak(rune(c)) })
		headers, body = body[:colon+len(value)], data
	}
	data, err := Base64{}.Canonical(strings.ReplaceAll(strings.ReplaceAll(body, " ", ""), "\t", ""))
	canonical.WriteString("-----BEGIN " + label + "-----\n")
	writeTrimmedLines(canonical, headers)
	canonical.WriteString(data + "\n" + end + "\n")
	return rest, err
}

func writeTrimmedLines(canonical *strings.Builder, text string) {
	for line := range strings.FieldsFuncSeq(text, isLineBreak) {
		if line = trimSpace(line); line != "" {
			canonical.WriteString(line + "\n")
		}
	}
}

func isLineBreak(c rune) bool { return c == '\r' || c == '\n' }
