package normalize

import (
	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/iam"
)

// IAMPolicy compares AWS policy documents, which may be percent-encoded.
//
// These do not count: JSON's layout; the order and repeats of statements and of
// values; one value against a list of one; the case of actions, condition keys
// and the keys of policy variables; quotes around numbers and Booleans; an
// account ID against its root ARN as a principal; /32 on an IPv4 address under
// the IP operators; ArnEquals against ArnLike; an empty Sid or Condition.
//
// Everything else does, including Version, a renamed Sid, the case of Effect,
// operators, resources and condition values, and keys that the rule does not know.
type IAMPolicy struct {
	// FoldEveryone equates the principals "*", {"AWS":"*"} and {"*":"*"}, as S3
	// does. Leave it off for trust policies, which accept only the second.
	FoldEveryone bool
	// Partition, such as "aws-cn", is the only one whose root ARNs equal account
	// IDs. If it is empty, an ID equals its root ARN in any partition, but the
	// root ARNs of two partitions still differ.
	Partition string
}

// Satisfied implements [Rule].
func (r IAMPolicy) Satisfied(want, have string) bool {
	return document.Match(want, have, iam.Options(r).Read, iam.Equal)
}

// Consistent is the same as Satisfied.
func (r IAMPolicy) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (r IAMPolicy) Validate(s string) error { return document.Reader(iam.Options(r).Tree).Validate(s) }

// Canonical returns compact JSON in which statements and values are sorted
// lists. One account ID cannot stand for root ARNs that differ, so a policy whose
// root ARNs are outside the "aws" partition gives [ErrNoCanonicalForm] unless
// Partition is set.
func (r IAMPolicy) Canonical(s string) (string, error) {
	return document.Reader(func(a *document.Arena, s string) (document.Node, error) {
		policy, err := iam.Options(r).Read(a, s)
		if r.Partition == "" && policy.Partition != "" && policy.Partition != "aws" {
			err = ErrNoCanonicalForm
		}
		return policy.Tree, err
	}).Canonical(s, document.AppendJSON)
}

// hash leaves out the partition, so it serves where Canonical cannot.
func (r IAMPolicy) hash(s string) string {
	if form, err := document.Reader(iam.Options(r).Tree).Canonical(s, document.AppendJSON); err == nil {
		return form
	}
	return s
}
