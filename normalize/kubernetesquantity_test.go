package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var quantityCases = []pair[string]{
	{"thousandths", "0.5", "500m", same},
	{"binary units", "1.5Gi", "1536Mi", same},
	{"exponent", "129e6", "129M", same},
	{"E is a suffix and an exponent", "1E", "1E18", same},
	{"zero", "0Gi", "-0", same},
	{"a fraction of a byte", "0.1Gi", "107374182400m", same},
	{"finer than a thousandth", "0.1m", "1m", consistentOnly},
	{"finer than a billionth", "1.5n", "2n", consistentOnly},
	{"a negative is rounded away from zero", "-1.5m", "-2m", consistentOnly},
	{"also below a billionth", "-0.5n", "-1n", consistentOnly},
	{"and not toward it", "-1.5m", "-1m", differs},
	{"the cap on binary quantities", "8Ei", "9223372036854775807", same},
	{"the cap below zero", "-9Ei", "-9223372036854775807", same},
	{"a decimal quantity has no cap", "8Ei", "9223372036854775808", differs},
	{"below the cap", "7Ei", "8Ei", differs},
	{"an edit below a thousandth", "0.1m", "0.2m", differs},
	{"binary and decimal", "1Gi", "1G", differs},
	{"mega and milli", "400M", "400m", differs},
	{"one byte in an exbibyte", "1Ei", "1152921504606846977", differs},
}

func TestKubernetesQuantity(t *testing.T) {
	checkPairs(t, normalize.KubernetesQuantity{}, quantityCases)
	checkUnreadable(t, normalize.KubernetesQuantity{}, []unreadable{
		{"a capital K", "1K", "suffixes"},
		{"bytes", "1GB", "suffixes"},
		{"no number", "Gi", "must be a number"},
		{"an exponent and a suffix", "1e3k", "suffixes"},
		{"too large", "1e99999999", "limit"},
	})
}

func FuzzKubernetesQuantity(f *testing.F) { fuzzRule(f, normalize.KubernetesQuantity{}, quantityCases) }

func ExampleKubernetesQuantity() {
	rule := normalize.KubernetesQuantity{}
	fmt.Println(rule.Satisfied("0.5", "500m"), rule.Satisfied("1Gi", "1G"))
	// Output: true false
}
