package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var accountPrefixedIDCases = []pair[string]{
	{"owner on one side", "111122223333/sg-0123456789abcdef0", "sg-0123456789abcdef0", same},
	{"the load balancers' owner", "amazon-elb/sg-0123abcd", "sg-0123abcd", same},
	{"another ID", "111122223333/sg-0123abcd", "sg-0123abce", differs},
	{"a longer ID", "111122223333/sg-0123abcd", "sg-0123abcd0", differs},
	{"two owners", "111122223333/sg-0123abcd", "444455556666/sg-0123abcd", differs},
	{"a name is not unique", "111122223333/default", "default", differs},
	{"a name that looks like an ID", "111122223333/web-0123abcd", "web-0123abcd", differs},
	{"no owner before the slash", "team/sg-0123abcd", "sg-0123abcd", differs},
}

func TestAccountPrefixedID(t *testing.T) {
	checkPairs(t, normalize.AccountPrefixedID{}, accountPrefixedIDCases)
	checkPairs(t, normalize.AccountPrefixedID{IDPrefix: "vpc-"}, []pair[string]{
		{"another kind of ID", "111122223333/vpc-0123abcd", "vpc-0123abcd", same},
	})
	checkUnreadable(t, normalize.AccountPrefixedID{}, []unreadable{
		{"short owner", "11122223333/sg-0123abcd", "12-digit"},
		{"empty owner", "/sg-0123abcd", "12-digit"},
		{"owner alone", "111122223333/", "missing"},
		{"three parts", "111122223333/sg-0123abcd/web", "nothing else"},
		{"final newline", "sg-0123abcd\n", "line break"},
	})
}

func FuzzAccountPrefixedID(f *testing.F) {
	fuzzRule(f, normalize.AccountPrefixedID{}, accountPrefixedIDCases)
}

func ExampleAccountPrefixedID_Parse() {
	for _, reference := range []string{"111122223333/sg-0123abcd", "sg-0123abcd", "amazon-elb/amazon-elb-sg", "team/web"} {
		parsed, err := normalize.AccountPrefixedID{}.Parse(reference)
		fmt.Printf("%+v %v\n", parsed, err)
	}
	// Output:
	// {Owner:111122223333 ID:sg-0123abcd IsName:false} <nil>
	// {Owner: ID:sg-0123abcd IsName:false} <nil>
	// {Owner:amazon-elb ID:amazon-elb-sg IsName:true} <nil>
	// {Owner: ID:team/web IsName:true} <nil>
}

func ExampleAccountPrefixedID() {
	rule := normalize.AccountPrefixedID{}
	fmt.Println(rule.Satisfied("111122223333/sg-0123abcd", "sg-0123abcd"))
	fmt.Println(rule.Satisfied("111122223333/sg-0123abcd", "444455556666/sg-0123abcd"))
	// Output:
	// true
	// false
}
