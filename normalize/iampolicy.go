package normalize

import (
	"errors"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
	"github.com/tfsettle/tfsettle/normalize/internal/iam"
)

// IAMPolicy compares AWS policy documents. An answer may be percent-encoded.
//
// These do not count: JSON's layout; the order and repeats of statements and of
// values; one value against a list of one; the case of actions, condition keys
// and the keys of policy variables; quotes around numbers and Booleans; an
// account ID against its root ARN as a principal; /32 on an IPv4 address under
// the IP operators; ArnEquals against ArnLike; an empty Sid or Condition.
//
// Everything else does, including Version, a renamed Sid, the case of Effect,
// operators, resources and condition values, and keys that the rule does not know.
//
// A service may answer "{}" for "", or drop an empty list. That is consistent, but an
// edit from one to the other shows.
type IAMPolicy struct {
	// FoldEveryone equates the principals "*", {"AWS":"*"} and {"*":"*"}, as S3
	// does. Leave it off for trust policies, which accept only the second.
	FoldEveryone bool
	// Partition, such as "aws-cn", is the only one whose root ARNs equal account
	// IDs. If it is empty, an ID equals its root ARN in any partition, but the
	// root ARNs of two partitions still differ.
	Partition string
	// LikeAWSProvider also equates in plans what the AWS provider's suppressor does,
	// where that grants nothing: "" and "{}"; an empty or null element, such as
	// "NotAction": [], and none; the case of Effect; a policy and a list of that one policy.
	LikeAWSProvider bool
}

var errEncodedPolicy = errors.New("the policy is percent-encoded, and AWS accepts only plain JSON")

func (r IAMPolicy) options() iam.Options {
	return iam.Options{FoldEveryone: r.FoldEveryone, Partition: r.Partition, DropEmpty: r.LikeAWSProvider, Forgiving: r.LikeAWSProvider}
}

// readOptions are the options for a service's answer.
func (r IAMPolicy) readOptions() iam.Options {
	options := r.options()
	options.DropEmpty = true
	return options
}

// Satisfied implements [Rule].
func (r IAMPolicy) Satisfied(want, have string) bool { return r.options().Equal(want, have) }

// Consistent is Satisfied, except that the service may add or drop what is empty.
func (r IAMPolicy) Consistent(want, have string) bool { return r.readOptions().Equal(want, have) }

// Reconcile returns what Read should store: want, the value last applied, if have is
// consistent with it, and otherwise have without its percent-encoding.
func (r IAMPolicy) Reconcile(want, have string) string {
	if r.Consistent(want, have) {
		return want
	}
	if decoded, err := DecodeIAMPolicy(have); err == nil && !iam.IsEncoded(decoded) {
		return decoded
	}
	return have
}

// DecodeIAMPolicy undoes the percent-encoding in which IAM returns a policy. It returns
// plain JSON as it is, so Read can call it whether or not the SDK has decoded the answer.
func DecodeIAMPolicy(s string) (string, error) { return iam.Decode(s) }

// Validate implements [Validator]. It refuses a percent-encoded policy, which only an answer may be.
func (r IAMPolicy) Validate(s string) error {
	err := document.Reader(r.options().Tree).Validate(s)
	if err == nil && iam.IsEncoded(s) {
		return errEncodedPolicy
	}
	return err
}

// Explain names the first statement that has no equal, and where it differs from the one most like it.
func (r IAMPolicy) Explain(want, have string) string {
	if r.Consistent(want, have) {
		return document.OnlyInPlans(r.options().Explain(want, have))
	}
	return r.readOptions().Explain(want, have)
}

// Canonical returns compact JSON in which statements and values are sorted
// lists. One account ID cannot stand for root ARNs that differ, so a policy whose
// root ARNs are outside the "aws" partition gives [ErrNoCanonicalForm] unless
// Partition is set.
func (r IAMPolicy) Canonical(s string) (string, error) {
	return document.Reader(func(a *document.Arena, s string) (document.Node, error) {
		policy, err := r.options().Read(a, s)
		if r.Partition == "" && policy.Partition != "" && policy.Partition != "aws" {
			err = ErrNoCanonicalForm
		}
		return policy.Tree, err
	}).Canonical(s, document.AppendJSON)
}

// hash leaves out the partition, so it serves where Canonical cannot.
func (r IAMPolicy) hash(s string) string {
	if form, err := document.Reader(r.options().Tree).Canonical(s, document.AppendJSON); err == nil {
		return form
	}
	return s
}
