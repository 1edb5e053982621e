package normalize

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"strings"
)

// SSHPublicKey compares one key in OpenSSH's form, "TYPE BASE64 COMMENT", by its type
// and bytes. The comment, surrounding space and a byte order mark do not count. Several
// keys, or a line with authorized_keys options, are unreadable.
type SSHPublicKey struct{}

// Satisfied implements [Rule].
func (r SSHPublicKey) Satisfied(want, have string) bool { return sameParsed(r.Canonical, want, have) }

// Consistent implements [Rule].
func (r SSHPublicKey) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns the key without its comment.
func (SSHPublicKey) Canonical(s string) (string, error) {
	s = trimSpace(trimMark(s))
	if strings.ContainsAny(s, "\r\n") {
		return "", errors.New("there must be one public key, on one line")
	}
	inField := func(c byte) bool { return c != ' ' && c != '\t' }
	keyType, rest := span(s, inField)
	encoded, _ := span(trimSpace(rest), inField)
	key, err := decodeBase64(encoded)
	// The bytes start with the type again, behind its length (RFC 4253, 6.6).
	header := string(binary.BigEndian.AppendUint32(nil, uint32(len(keyType)))) + keyType
	if err != nil || len(key) <= len(header) || !strings.HasPrefix(key, header) {
		return "", errors.New("a public key must start with its type, followed by a key of that type in Base64")
	}
	return keyType + " " + base64.StdEncoding.EncodeToString([]byte(key)), nil
}
