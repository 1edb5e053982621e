package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestIPAddress(t *testing.T) {
	checkPairs(t, normalize.IPAddress{}, []pair[string]{
		{"zeros written out", "2001:db8:a::1", "2001:DB8:A:0:0:0:0:0001", same},
		{"dotted tail", "::ffff:192.0.2.1", "::ffff:c000:201", same},
		{"zero run elsewhere", "2001:db8::a:1", "2001:db8:a::1", differs},
		{"mapped form", "192.0.2.1", "::ffff:192.0.2.1", differs},
		{"another zone", "fe80::1%eth0", "fe80::1%ETH0", differs},
		{"perhaps octal", "192.0.2.010", "192.0.2.10", differs},
	})
	checkUnreadable(t, normalize.IPAddress{}, []unreadable{
		{"prefix", "192.0.2.1/32", "prefix length"},
		{"short form", "127.1", "not an IPv6 address"},
	})
}

func ExampleIPAddress() {
	rule := normalize.IPAddress{}
	fmt.Println(rule.Satisfied("2001:db8::1", "2001:DB8:0:0:0:0:0:1"))
	fmt.Println(rule.Satisfied("2001:db8::1", "2001:db8::10"))
	// Output:
	// true
	// false
}
