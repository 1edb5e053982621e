package normalize_test

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleNumber() {
	fmt.Println(normalize.Number{}.Satisfied("24000000", "2.4E+7"))
	fmt.Println(normalize.Number{}.Satisfied("24000001", "2.4E+7"))
	// Output:
	// true
	// false
}

var numberPairs = []pair[string]{
	{"trailing zeros", "1.50", "1.5", same},
	{"a plus sign and leading zeros", "+007", "7", same},
	{"a point with digits on one side", ".5e1", "5.", same},
	{"the sign of zero", "-0.0", "0e5", same},
	{"beyond float64", "1e400", "0.1E+401", same},
	{"the largest exponent", "1e100000000", "10e99999999", same},
	{"zeros before the point count", "100", "1", differs},
	{"zeros after the point count", "0.01", "0.1", differs},
	{"the sign", "-1", "1", differs},
	{"2^53+1 and 2^53", "9007199254740993", "9007199254740992", differs},
	{"the fortieth digit", "0.1", "0.1000000000000000000000000000000000000001", differs},
	{"another base", "0x10", "16", differs},
	{"exponents that overflow alike", "1e18446744073709551617", "1e1", differs},
}

func TestNumber(t *testing.T) {
	checkPairs(t, normalize.Number{}, numberPairs)
	checkUnreadable(t, normalize.Number{}, []unreadable{
		{"nothing", "", "not a decimal number"},
		{"a point alone", ".", "not a decimal number"},
		{"an empty exponent", "1e+", "not a decimal number"},
		{"a separator", "1,000", "not a decimal number"},
		{"infinity", "Inf", "not a decimal number"},
		{"a huge exponent", "1e999999999", "limit of 100000000"},
		{"a huge exponent once the point has moved", "10e100000000", "limit of 100000000"},
	})
	for s, expected := range map[string]string{
		"1e20": "100000000000000000000", "1000000000000000000000": "1e+21", "1e-6": "0.000001", "-0.00000012": "-1.2e-7",
	} {
		form, err := normalize.Number{}.Canonical(s)
		require.NoError(t, err)
		assert.Equal(t, expected, form)
	}
}

func TestNumberProperties(t *testing.T) {
	type number struct{ digits, exponent int }
	generate := func(r *docRandom) number { return number{1 + r.IntN(5000), r.IntN(60) - 30} }
	change := func(r *docRandom, n number) number {
		return docPick(r, number{n.digits + 1, n.exponent}, number{n.digits, n.exponent + 1})
	}
	write := func(r *docRandom, n number) string {
		zeros := strings.Repeat("0", 30)
		digits := zeros + strconv.Itoa(n.digits) + zeros
		if r.sometimes() {
			point := len(digits) - 30 + n.exponent
			return strings.TrimSuffix(strings.Trim(digits[:point]+"."+digits[point:], "0"), ".")
		}
		point := r.IntN(len(digits))
		return fmt.Sprintf("%s.%se%d", digits[:point], digits[point:], n.exponent+len(digits)-point-30)
	}
	docProperties(t, normalize.Number{}, generate, change, write, slowNumberEqual)
}

func FuzzNumber(f *testing.F) {
	docFuzz(f, normalize.Number{}, numberPairs, func(t *testing.T, want, have string) {
		form, err := normalize.Number{}.Canonical(want)
		if err != nil || docHasHugeExponent.MatchString(want+" "+have) {
			return
		}
		require.True(t, slowNumberEqual(want, form), "the form is another number")
		if normalize.Validate(normalize.Number{}, have) == nil {
			require.Equal(t, slowNumberEqual(want, have), normalize.Number{}.Satisfied(want, have))
		}
	})
}

func slowNumberEqual(a, b string) bool {
	x, _ := new(big.Rat).SetString(a)
	y, _ := new(big.Rat).SetString(b)
	return x.Cmp(y) == 0
}
