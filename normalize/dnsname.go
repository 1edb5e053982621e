package normalize

import (
	"errors"
	"strconv"
	"strings"
)

// DNSName compares domain names. It ignores the case of ASCII letters (RFC 4343) and
// one final dot, and reads Route 53's octal escapes, so `\052` equals "*". A dot
// behind a backslash is part of a label. The root, ".", differs from the empty string.
// It does not convert to Punycode.
//
// Where a final dot changes the meaning, as in a zone file, use [CaseInsensitive].
type DNSName struct {
	// Zone, if set, completes a name that has no final dot and does not end in it. In the
	// zone "example.com", "www" equals "www.example.com" and "@" equals "example.com".
	Zone string
}

// Satisfied implements [Rule].
func (r DNSName) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r DNSName) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the name in lower case, with an escape for each byte but letters,
// digits, "-", "_" and "*". It has a final dot only if Zone is set.
func (r DNSName) Canonical(s string) (string, error) {
	name, isAbsolute, err := parseDomain(s)
	if err != nil || r.Zone == "" || name == "." {
		return name, err
	}
	zone, _, err := parseDomain(r.Zone)
	switch {
	case err != nil:
		return "", errors.New("the zone that the name is in is not a domain name")
	case s == "@":
		return strings.TrimSuffix(zone, ".") + ".", nil
	case isAbsolute, zone == ".", name == zone, strings.HasSuffix(name, "."+zone):
		return name + ".", nil
	}
	return name + "." + zone + ".", nil
}

// parseDomain returns the name's canonical form, and whether it had a final dot.
func parseDomain(s string) (name string, isAbsolute bool, err error) {
	if isPadded(s) {
		return "", false, errPadded
	}
	if s == "." {
		return s, true, nil
	}
	form := make([]byte, 0, 256)
	for {
		if s == "" || s[0] == '.' {
			return "", false, errors.New("the name is empty, or has a leading or doubled dot")
		}
		for s != "" && s[0] != '.' {
			if form, s, err = appendLabelByte(form, s); err != nil {
				return "", false, err
			}
		}
		if len(s) <= 1 {
			return string(form), s == ".", nil
		}
		form, s = append(form, '.'), s[1:]
	}
}

// appendLabelByte reads one byte or one escape from s, and returns the rest.
func appendLabelByte(form []byte, s string) (longer []byte, rest string, err error) {
	c, rest := s[0], s[1:]
	if c == '\\' {
		digits, _ := span(rest[:min(3, len(rest))], isDigit)
		code, notOctal := strconv.ParseUint(digits, 8, 8)
		switch {
		case digits == "" && rest != "":
			c, rest = rest[0], rest[1:]
		case len(digits) < 3:
			return nil, "", errors.New("a backslash must be followed by three digits, or by a character that is no digit")
		case notOctal != nil: // decimal, as in RFC 1035
			return append(form, s[:4]...), s[4:], nil
		default:
			c, rest = byte(code), rest[3:]
		}
	}
	if isAlphanumeric(c) || c == '-' || c == '_' || c == '*' {
		return append(form, lowerByte(c)), rest, nil
	}
	return append(form, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7), rest, nil
}
