package normalize

import "errors"

// AccountPrincipal equates an AWS account ID with that account's root ARN,
// "arn:aws:iam::111122223333:root". An ID does not say which partition it is in, so
// it equals the ARN in any; ARNs in two partitions differ. Any other principal equals
// only itself.
type AccountPrincipal struct{}

// Satisfied implements [Rule].
func (AccountPrincipal) Satisfied(want, have string) bool {
	return want == have || accountOfRoot(want) == have || accountOfRoot(have) == want
}

// Consistent implements [Rule].
func (r AccountPrincipal) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (AccountPrincipal) Validate(s string) error {
	if consistsOf(s, isDigit) && !isAccountID(s) {
		return errors.New("an account ID must have 12 digits, including any leading zeros")
	}
	return validateIfARN(s)
}

func (AccountPrincipal) hash(s string) string { return accountOfRoot(s) }

// accountOfRoot returns the account ID if s is a root ARN, and otherwise s.
func accountOfRoot(s string) string {
	if !isARN(s) {
		return s
	}
	root, err := parseARN(s)
	if err != nil || root.service != "iam" || root.region != "" || root.resource != "root" ||
		!isAccountID(root.account) || !root.inPartitionOf("") {
		return s
	}
	return root.account
}
