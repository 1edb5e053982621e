package normalize

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"strings"
)

// SSHPublicKey compares one key in OpenSSH's form, "TYPE BASE64 COMMENT". Surrounding space
// and a byte order mark do not count. Many services drop the comment, so a key without one
// satisfies the same key with any. Another comment is accepted on read, since some services keep
// it or take it for a user's name.
//
// Several keys, a line with authorized_keys options, and a key between BEGIN and END lines
// are valid, and equal only themselves.
type SSHPublicKey struct {
	// IgnoreComment makes all comments equal, for a service that drops or replaces them.
	IgnoreComment bool
}

type sshKey struct{ key, comment string }

// Satisfied implements [Rule].
func (r SSHPublicKey) Satisfied(want, have string) bool {
	return related(r.parse, func(wanted, held sshKey) bool { return wanted == held || held == sshKey{key: wanted.key} }, want, have)
}

// Consistent implements [Rule].
func (SSHPublicKey) Consistent(want, have string) bool {
	return sameParsed(SSHPublicKey{IgnoreComment: true}.parse, want, have)
}

// Canonical returns the type, the key and the comment, with one space between them. With
// IgnoreComment it leaves the comment out.
func (r SSHPublicKey) Canonical(s string) (string, error) {
	parsed, err := r.parse(s)
	return trimSpace(parsed.key + " " + parsed.comment), err
}

// Validate accepts a text with a public key anywhere in it.
func (r SSHPublicKey) Validate(s string) error {
	if strings.Contains(s, "BEGIN ") && strings.Contains(s, " PUBLIC KEY") {
		return nil
	}
	fields := strings.Fields(trimMark(s))
	for i := 1; i < len(fields); i++ {
		if _, err := r.parse(fields[i-1] + " " + fields[i]); err == nil {
			return nil
		}
	}
	return errNotSSHKey
}

func (SSHPublicKey) hash(s string) string {
	parsed, _ := SSHPublicKey{}.parse(s)
	return cmp.Or(parsed.key, s)
}

var errNotSSHKey = errors.New("a public key must start with its type, followed by a key of that type in Base64")

func (r SSHPublicKey) parse(s string) (sshKey, error) {
	s = trimSpace(trimMark(s))
	if strings.ContainsAny(s, "\r\n") {
		return sshKey{}, errors.New("there must be one public key, on one line")
	}
	inField := func(c byte) bool { return c != ' ' && c != '\t' }
	keyType, rest := span(s, inField)
	encoded, comment := span(trimSpace(rest), inField)
	key, err := decodeBase64(encoded)
	// The bytes start with the type again, behind its length (RFC 4253, 6.6).
	header := string(binary.BigEndian.AppendUint32(nil, uint32(len(keyType)))) + keyType
	if err != nil || len(key) <= len(header) || !strings.HasPrefix(key, header) {
		return sshKey{}, errNotSSHKey
	}
	if r.IgnoreComment {
		comment = ""
	}
	return sshKey{keyType + " " + base64.StdEncoding.EncodeToString([]byte(key)), trimSpace(comment)}, nil
}
