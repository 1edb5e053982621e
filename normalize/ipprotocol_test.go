package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestIPProtocol(t *testing.T) {
	checkPairs(t, normalize.IPProtocol{}, []pair[string]{
		{"name and number", "TCP", "6", same},
		{"every protocol", "-1", "All", same},
		{"two names of ICMP for IPv6", "icmpv6", "IPv6-ICMP", same},
		{"beyond the four that EC2 names", "esp", "50", same},
		{"the common name of OSPFIGP", "ospf", "89", same},
		{"a name that the rule does not know", "TCP_UDP", "tcp_udp", same},
		{"ipip to Linux", "ipip", "4", consistentOnly},
		{"ipip to IANA", "94", "IPIP", consistentOnly},
		{"the two numbers of ipip", "4", "94", differs},
		{"ICMP of two families", "icmp", "58", differs},
		{"the sign counts", "1", "-1", differs},
		{"zero is a protocol", "0", "all", differs},
	})
	checkUnreadable(t, normalize.IPProtocol{}, []unreadable{
		{"past a byte", "262", "0 to 255"},
		{"perhaps octal", "017", "leading zeros"},
		{"empty", "", "name"},
	})
	checkValid(t, normalize.IPProtocol{}, "ipip", "ospf", "3pc", "TCP_UDP", "any", "*", "all")
}

func ExampleIPProtocol() {
	rule := normalize.IPProtocol{}
	fmt.Println(rule.Satisfied("6", "TCP"))
	fmt.Println(rule.Satisfied("1", "all"))
	// Output:
	// true
	// false
}
