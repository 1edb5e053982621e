package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var dnsNameCases = []pair[string]{
	{"case and final dot", "Example.COM", "example.com.", same},
	{"escaped wildcard", "*.example.com", `\052.example.com.`, same},
	{"escaped punctuation", "0/26.2.0.192.in-addr.arpa", `0\05726.2.0.192.in-addr.arpa`, same},
	{"escaped capital", `\101.com`, "a.com", same},
	{"escapes are octal", "*.example.com", `\042.example.com`, differs},
	{"digits without a backslash", "*.example.com", "052.example.com", differs},
	{"an escaped dot is inside a label", `a\056b.com`, "a.b.com", differs},
	{"an escaped backslash starts no escape", `\134052.com`, `\052.com`, differs},
	{"the root is a name", ".", "", differs},
	{"only one final dot", "example.com..", "example.com", differs},
	{"dualstack is another name", "dualstack.lb.example.com", "lb.example.com", differs},
	{"only ASCII has case", "É.com", "é.com", differs},
}

func TestDNSName(t *testing.T) {
	checkPairs(t, normalize.DNSName{}, dnsNameCases)
	checkUnreadable(t, normalize.DNSName{}, []unreadable{
		{"empty", "", "empty"},
		{"empty label", "a..b", "doubled dot"},
		{"short escape", `a\52`, "three digits"},
		{"final backslash", `a\`, "three digits"},
	})
	checkValid(t, normalize.DNSName{}, `john\.doe.example.com`, "john.doe.example.com", `a\092b.com`, `a\.`, "a.")
}

func TestDNSNameInAZone(t *testing.T) {
	checkPairs(t, normalize.DNSName{Zone: "Example.com."}, []pair[string]{
		{"relative and in full", "www", "WWW.example.com", same},
		{"two labels", "*.dev", `\052.dev.example.com.`, same},
		{"the apex", "@", "example.com", same},
		{"another name", "api", "www.example.com", differs},
		{"another zone", "www", "www.example.net", differs},
		{"a final dot leaves the zone", "www.", "www.example.com", differs},
		{"the zone twice", "www.example.com", "www.example.com.example.com", differs},
		{"a name that only ends like the zone", "myexample.com", "myexample.com.", differs},
	})
	checkPairs(t, normalize.DNSName{}, []pair[string]{{"no zone", "www", "www.example.com", differs}})
	checkUnreadable(t, normalize.DNSName{Zone: "example..com"}, []unreadable{{"a broken zone", "www", "zone"}})
}

func ExampleDNSName_zone() {
	rule := normalize.DNSName{Zone: "example.com"}
	fmt.Println(rule.Satisfied("www", "www.example.com"), rule.Satisfied("www", "www.example.net"))
	// Output: true false
}

func FuzzDNSName(f *testing.F) { fuzzRule(f, normalize.DNSName{}, dnsNameCases) }

func ExampleDNSName() {
	rule := normalize.DNSName{}
	fmt.Println(rule.Satisfied("*.Example.com", `\052.example.com.`))
	fmt.Println(rule.Satisfied("lb.example.com", "dualstack.lb.example.com"))
	// Output:
	// true
	// false
}
