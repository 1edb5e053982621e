package normalize

import (
	"errors"
	"strconv"
	"strings"
)

// DNSName compares domain names. It ignores the case of ASCII letters (RFC 4343) and
// one final dot, and reads Route 53's octal escapes, so `\052` equals "*". The root,
// ".", differs from the empty string. It does not convert to Punycode.
type DNSName struct{}

// Satisfied implements [Rule].
func (r DNSName) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r DNSName) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the name in lower case, without the final dot, and with an escape
// for each byte but letters, digits, "-", "_" and "*".
func (DNSName) Canonical(s string) (string, error) {
	if isPadded(s) {
		return "", errPadded
	}
	if s == "." {
		return s, nil
	}
	s = strings.TrimSuffix(s, ".")
	name := make([]byte, 0, 256)
	for label := range strings.SplitSeq(s, ".") {
		if label == "" {
			return "", errors.New("the name is empty, or has a leading or doubled dot")
		}
		for i := 0; i < len(label); i++ {
			c := label[i]
			if c == '\\' {
				code, err := strconv.ParseUint(label[i+1:min(i+4, len(label))], 8, 8)
				if i += 3; err != nil || i >= len(label) {
					return "", errors.New("a backslash must be followed by three octal digits, up to 377")
				}
				c = byte(code)
			}
			if isAlphanumeric(c) || c == '-' || c == '_' || c == '*' {
				name = append(name, lowerByte(c))
			} else {
				name = append(name, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
			}
		}
		name = append(name, '.')
	}
	return string(name[:len(name)-1]), nil
}
