package normalize_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestUnordered(t *testing.T) {
	checkPairs(t, normalize.Unordered[normalize.CIDR]{}, []pair[[]string]{
		{"reordered and respelled", []string{"10.1.2.3/8", "::0/0"}, []string{"::/0", "10.0.0.0/8"}, oneWay},
		{"nil and empty", nil, []string{}, same},
		{"identical unparsable elements", []string{"x", "::/0"}, []string{"::/0", "x"}, same},
		{"different unparsable elements", []string{"x", "::/0"}, []string{"::/0", "y"}, differs},
		{"another count", []string{"::/0", "::0/0"}, []string{"::/0"}, differs},
		{"other repeats", []string{"::/0", "::/0", "::/1"}, []string{"::/0", "::/1", "::/1"}, differs},
	})
	checkPairs(t, normalize.Unordered[normalize.VersionPrefix]{}, []pair[[]string]{
		{"the first pair that fits is the wrong one", []string{"5", "5.7"}, []string{"5.7.44", "5.8.1"}, oneWay},
		{"two wishes and one fit", []string{"5.7", "5.7.x"}, []string{"5.7.44", "5.8.1"}, differs},
	})
	checkPairs(t, normalize.Unordered[normalize.Masked]{}, []pair[[]string]{
		{"a mask that can hide only one value", []string{"user", "secret"}, []string{"****", "user"}, consistentOnly},
		{"masks that could hide either", []string{"a", "b"}, []string{"****", "****"}, differs},
		{"drift beside a mask", []string{"user", "secret"}, []string{"****", "other"}, differs},
	})
	checkPairs(t, normalize.Unordered[normalize.Base64]{}, []pair[[]string]{
		{"decoded answers", []string{"YQ==", "Yg=="}, []string{"b", "a"}, consistentOnly},
	})
}

// Any relation between six elements is a rule, and trying every permutation says what a matching should.
func TestUnorderedAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	outcomes := map[bool]int{}
	for range 3000 {
		relation := random.Uint64() & random.Uint64()
		element := normalize.SatisfiedFunc[string](func(want, have string) bool { return relation>>((want[0]-'0')*6+have[0]-'0')&1 == 1 })
		var want, have []string
		for range random.IntN(7) {
			want, have = append(want, strconv.Itoa(random.IntN(6))), append(have, strconv.Itoa(random.IntN(6)))
		}
		expected := somePermutationFits(element, want, have)
		outcomes[expected]++
		rule := normalize.Unordered[normalize.SatisfiedFunc[string]]{Element: element}
		require.Equal(t, expected, rule.Satisfied(want, have), "%v and %v under %b", want, have, relation)
	}
	assert.Greater(t, min(outcomes[true], outcomes[false]), 500)
}

func somePermutationFits(rule normalize.Rule[string], want, have []string) bool {
	for i := range have {
		if rule.Satisfied(want[0], have[i]) && somePermutationFits(rule, want[1:], slices.Concat(have[:i], have[i+1:])) {
			return true
		}
	}
	return len(want) == 0
}

func TestUnorderedReadsEachElementAFewTimes(t *testing.T) {
	const size = 2000
	calls := 0
	rule := normalize.Unordered[normalize.CanonicalFunc]{Element: func(s string) (string, error) {
		calls++
		return strings.ToLower(s), nil
	}}
	for _, distinct := range []int{1, 2, size} {
		var want, have []string
		for i := range size {
			want, have = append(want, fmt.Sprint("A", i%distinct)), append(have, fmt.Sprint("a", (size-1-i)%distinct))
		}
		for _, last := range []string{have[size-1], "other"} {
			calls, have[size-1] = 0, last
			assert.Equal(t, last != "other", rule.Consistent(want, have))
			assert.Less(t, calls, 10*size, "%d distinct elements, the last %q", distinct, last)
		}
	}
}

func TestUnorderedValidate(t *testing.T) {
	require.ErrorContains(t, normalize.Unordered[normalize.CIDR]{}.Validate([]string{"::/0", "::"}), "element 2: a CIDR block")
}

func ExampleUnordered() {
	rule := normalize.Unordered[normalize.CIDR]{}
	fmt.Println(rule.Satisfied([]string{"10.1.2.0/16", "::/0"}, []string{"::/0", "10.1.0.0/16"}))
	fmt.Println(rule.Satisfied([]string{"::/0", "::/0"}, []string{"::/0"}))
	// Output:
	// true
	// false
}

// maskCounter counts the strings that a JSON rule's masks are asked about.
type maskCounter struct {
	normalize.Masked
	calls *int
}

func (c maskCounter) Consistent(want, have string) bool {
	*c.calls++
	return c.Masked.Consistent(want, have)
}

func TestUnorderedWithMasksDoesNotTryEveryPair(t *testing.T) {
	const n = 200
	var calls int
	rule := normalize.Unordered[normalize.JSON]{Element: normalize.JSON{Masks: maskCounter{calls: &calls}}}
	want, respelled, drifted := []string{`["secret"]`}, []string{`["****"]`}, []string{`["other"]`}
	for i := range n {
		want = append(want, fmt.Sprintf(`["%d"]`, i))
		respelled = append(respelled, fmt.Sprintf(`[ "%d" ]`, n-1-i))
		drifted = append(drifted, fmt.Sprintf(`["new %d"]`, i))
	}
	assert.True(t, rule.Consistent(want, respelled), "the mask can hide only the element that is left")
	assert.False(t, rule.Consistent(want, drifted))
	assert.Less(t, calls, 4*n)
}
