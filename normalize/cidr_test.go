package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestCIDR(t *testing.T) {
	checkPairs(t, normalize.CIDR{}, []pair[string]{
		{"host bits are cleared", "10.1.2.0/16", "10.1.0.0/16", oneWay},
		{"the two ends of a link", "169.254.255.1/30", "169.254.255.2/30", differs},
		{"an interface's address respelled", "2001:db8::1/64", "2001:0DB8:0::1/64", same},
		{"long IPv6 spelling", "2001:db8:12::/48", "2001:0DB8:0012:0:0:0:0:0/48", same},
		{"another length", "10.1.0.0/24", "10.1.0.0/16", differs},
		{"everything in two families", "0.0.0.0/0", "::/0", differs},
		{"mapped form", "10.0.0.0/8", "::ffff:10.0.0.0/104", differs},
		{"an address is no network", "10.0.0.1", "10.0.0.1/32", differs},
		{"two unparsable prefixes, which nettypes equates", "nonsense", "other", differs},
	})
	checkPairs(t, normalize.CIDR{IgnoreHostBits: true}, []pair[string]{
		{"any host bits", "169.254.255.1/30", "169.254.255.2/30", same},
		{"the next network", "169.254.255.1/30", "169.254.255.5/30", differs},
	})
	checkUnreadable(t, normalize.CIDR{}, []unreadable{
		{"no length", "10.0.0.0", "prefix length after"},
		{"perhaps octal", "010.0.0.0/8", "leading zeros"},
		{"zone", "fe80::%eth0/64", "zone"},
		{"length out of range", "10.0.0.0/33", "0 to 32"},
	})
}

func ExampleCIDR() {
	rule := normalize.CIDR{}
	fmt.Println(rule.Satisfied("10.1.2.0/16", "10.1.0.0/16"))
	fmt.Println(rule.Satisfied("10.1.2.0/24", "10.1.0.0/16"))
	// Output:
	// true
	// false
}
