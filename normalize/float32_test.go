package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestFloat32(t *testing.T) {
	checkPairs(t, normalize.Float32{}, []pair[string]{
		{"widened", "0.1", "0.10000000149", same},
		{"widened to 64 bits", "0.1", "0.10000000149011612", same},
		{"zeros", "-0.0", "0", same},
		{"the next float", "0.1", "0.10000001", differs},
		{"stored as zero", "0.01", "0.0", differs},
	})
	checkUnreadable(t, normalize.Float32{}, []unreadable{
		{"too large", "1e39", "32 bits"},
		{"larger", "1e40", "32 bits"},
		{"too small", "1e-50", "32 bits"},
		{"not a number", "NaN", "decimal number"},
	})
}

func ExampleFloat32() {
	rule := normalize.Float32{}
	fmt.Println(rule.Satisfied("0.1", "0.10000000149"), rule.Satisfied("0.1", "0.1000001"))
	// Output: true false
}
