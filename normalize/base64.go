package normalize

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// Base64 compares the encoded bytes, in either alphabet of RFC 4648, with or without
// padding, line breaks, surrounding space and a byte order mark. A service that answers
// with the decoded bytes is consistent.
type Base64 struct{}

// Satisfied implements [Rule].
func (Base64) Satisfied(want, have string) bool { return sameParsed(decodeBase64, want, have) }

// Consistent implements [Rule].
func (Base64) Consistent(want, have string) bool {
	if want == have {
		return true
	}
	wanted, err := decodeBase64(want)
	if err != nil || wanted == have {
		return err == nil
	}
	held, err := decodeBase64(have)
	return err == nil && wanted == held
}

// Canonical returns the bytes in the standard alphabet, padded, on one line.
func (Base64) Canonical(s string) (string, error) {
	decoded, err := decodeBase64(s)
	return base64.StdEncoding.EncodeToString([]byte(decoded)), err
}

// decodeBase64 is strict about unused bits, or two words that are not Base64 at all
// could decode to the same bytes.
func decodeBase64(s string) (string, error) {
	s = trimSpace(trimMark(s))
	encoding := base64.StdEncoding
	if strings.Contains(s, "-") || strings.Contains(s, "_") {
		encoding = base64.URLEncoding
	}
	if !strings.HasSuffix(s, "=") {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	decoded, err := encoding.Strict().DecodeString(s)
	if err != nil {
		if strings.ContainsAny(s, " \t") {
			return "", fmt.Errorf("not Base64, which cannot hold spaces or indentation: %w", err)
		}
		return "", fmt.Errorf("not Base64: %w", err)
	}
	return string(decoded), nil
}
