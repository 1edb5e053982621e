package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestAccountPrincipal(t *testing.T) {
	checkPairs(t, normalize.AccountPrincipal{}, []pair[string]{
		{"ID and root", "111122223333", "arn:aws:iam::111122223333:root", same},
		{"root in China", "111122223333", "arn:aws-cn:iam::111122223333:root", same},
		{"roots in two partitions", "arn:aws:iam::111122223333:root", "arn:aws-cn:iam::111122223333:root", differs},
		{"another account", "111122223333", "arn:aws:iam::444455556666:root", differs},
		{"a user called root", "111122223333", "arn:aws:iam::111122223333:user/root", differs},
		{"another service", "111122223333", "arn:aws:sts::111122223333:root", differs},
		{"no such partition", "111122223333", "arn:other:iam::111122223333:root", differs},
		{"everyone is no account", "*", "arn:aws:iam::*:root", differs},
	})
	checkUnreadable(t, normalize.AccountPrincipal{}, []unreadable{
		{"a leading zero was lost", "11122223333", "12 digits"},
		{"cut short", "arn:aws:iam::111122223333", "must have the form"},
		{"empty", "", "empty"},
	})
}

func ExampleAccountPrincipal() {
	rule := normalize.AccountPrincipal{}
	fmt.Println(rule.Satisfied("111122223333", "arn:aws:iam::111122223333:root"))
	fmt.Println(rule.Satisfied("111122223333", "arn:aws:iam::111122223333:role/admin"))
	// Output:
	// true
	// false
}
