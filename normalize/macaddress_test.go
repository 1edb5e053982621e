package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestMACAddress(t *testing.T) {
	checkPairs(t, normalize.MACAddress{}, []pair[string]{
		{"hyphens and case", "00:00:5e:00:53:01", "00-00-5E-00-53-01", same},
		{"dots", "00:00:5e:00:53:01", "0000.5e00.5301", same},
		{"no separator", "00:00:5e:00:53:01", "00005E005301", same},
		{"last byte", "00:00:5e:00:53:01", "00:00:5e:00:53:10", differs},
		{"eight bytes", "00:00:5e:00:53:01", "00:00:00:00:5e:00:53:01", differs},
		{"two unparsable addresses, which nettypes equates", "nonsense", "other", differs},
	})
	checkUnreadable(t, normalize.MACAddress{}, []unreadable{
		{"too short", "00:00:5e", "6, 8 or 20 bytes"},
		{"mixed separators", "00:00-5e:00:53:01", "one kind of separator"},
	})
}

func ExampleMACAddress() {
	rule := normalize.MACAddress{}
	fmt.Println(rule.Satisfied("00:00:5e:00:53:01", "0000.5E00.5301"))
	fmt.Println(rule.Satisfied("00:00:5e:00:53:01", "0000.5E00.5302"))
	// Output:
	// true
	// false
}
