package normalize

import (
	"cmp"
	"errors"
	"strings"
)

// AccountPrefixedID equates a security group's ID with the same ID behind its
// owner: "sg-0123456789abcdef0" and "111122223333/sg-0123456789abcdef0". Two
// different owners are a change. A group name is unique only within an account, so
// a name equals only itself.
type AccountPrefixedID struct {
	// IDPrefix is what every ID starts with, and no name does. The default is "sg-".
	IDPrefix string
}

// OwnedID is a reference taken apart, as the EC2 API wants it.
type OwnedID struct {
	// Owner is an account ID or "amazon-elb", or empty if the reference names none.
	Owner string
	// ID is the ID, or the name if IsName is set.
	ID string
	// IsName is set if the reference gives a name in place of an ID.
	IsName bool
}

// Satisfied implements [Rule].
func (r AccountPrefixedID) Satisfied(want, have string) bool {
	return related(r.Parse, func(wanted, held OwnedID) bool {
		return wanted.ID == held.ID && !wanted.IsName && (wanted.Owner == "" || held.Owner == "")
	}, want, have)
}

// Consistent implements [Rule].
func (r AccountPrefixedID) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (r AccountPrefixedID) Validate(s string) error {
	_, err := r.Parse(s)
	return err
}

// Parse reads "ID", "OWNER/ID", "NAME" or "OWNER/NAME".
func (r AccountPrefixedID) Parse(s string) (OwnedID, error) {
	if isPadded(s) {
		return OwnedID{}, errPadded
	}
	idPrefix := cmp.Or(r.IDPrefix, "sg-")
	parsed := OwnedID{ID: s}
	switch owner, rest, found := strings.Cut(s, "/"); {
	case found && (isAccountID(owner) || owner == "amazon-elb"):
		parsed = OwnedID{Owner: owner, ID: rest}
	case found && strings.HasPrefix(rest, idPrefix):
		return OwnedID{}, errors.New(`the owner before "/" must be a 12-digit account ID or "amazon-elb"`)
	}
	serial, isID := strings.CutPrefix(parsed.ID, idPrefix)
	switch {
	case parsed.ID == "":
		return OwnedID{}, errors.New("the ID or name is missing")
	case isID && !consistsOf(serial, func(c byte) bool { return isAlphanumeric(c) || c == '-' }):
		return OwnedID{}, errors.New("an ID must have letters, digits or hyphens after its prefix, and nothing else")
	}
	parsed.IsName = !isID
	return parsed, nil
}

func (AccountPrefixedID) hash(s string) string { return s[strings.LastIndexByte(s, '/')+1:] }

func isAccountID(s string) bool { return len(s) == 12 && consistsOf(s, isDigit) }
