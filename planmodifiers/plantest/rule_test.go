package plantest_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// ruleVerdict is a [plantest.T] that keeps the failure.
type ruleVerdict struct{ failure string }

func (*ruleVerdict) Helper() {}

func (v *ruleVerdict) Fatalf(format string, args ...any) { v.failure = fmt.Sprintf(format, args...) }

func ruleFailure[V any](rule normalize.Rule[V], samples ...V) string {
	var verdict ruleVerdict
	plantest.CheckRule(&verdict, rule, samples...)
	return verdict.failure
}

// rawRule obeys no law of its own accord.
type rawRule struct{ satisfied, consistent func(want, have string) bool }

func (r rawRule) Satisfied(want, have string) bool  { return r.satisfied(want, have) }
func (r rawRule) Consistent(want, have string) bool { return r.consistent(want, have) }

type ruleWithForm struct {
	normalize.Rule[string]
	normalize.Canonicalizer
}

type trustingMask struct{ normalize.Masked }

func (m trustingMask) Satisfied(want, have string) bool { return m.Consistent(want, have) }

type widenedID struct{ normalize.AccountPrefixedID }

func (widenedID) Satisfied(want, have string) bool { return strings.EqualFold(want, have) }

type echoingValidator struct {
	normalize.ListOf[normalize.Exact]
}

func (echoingValidator) Validate(elements []string) error { return fmt.Errorf("invalid: %q", elements) }

func TestCheckRule(t *testing.T) {
	type (
		canonical = normalize.CanonicalFunc
		satisfied = normalize.SatisfiedFunc[string]
	)
	identical := normalize.Exact{}.Satisfied
	sameNumber := satisfied(func(want, have string) bool {
		wanted, _ := strconv.Atoi(want)
		held, _ := strconv.Atoi(have)
		return wanted == held
	})
	number := canonical(func(s string) (string, error) {
		if n, err := strconv.Atoi(s); err == nil {
			return strconv.Itoa(n), nil
		}
		return "", errors.New("not a number")
	})
	var calls atomic.Int32
	for _, row := range []struct{ reason, failure, breach string }{
		{"unparsable values do not equal themselves", ruleFailure(rawRule{
			func(want, have string) bool { return want == have && want == "1" }, identical}, "1", "2"), "law 1"},
		{"a read is stricter than a plan", ruleFailure(rawRule{strings.EqualFold, identical}, "a", "A"), "law 2"},
		{"parse errors are ignored", ruleFailure(ruleWithForm{sameNumber, number}, "1", "01"), "law 3"},
		{"a mask satisfies", ruleFailure(trustingMask{}, "secret", "****"), "law 3"},
		{"the value is sorted in place", ruleFailure(normalize.SatisfiedFunc[[]string](func(want, have []string) bool {
			slices.Sort(want)
			return slices.Equal(want, have)
		}), []string{"b", "a"}, []string{"a", "b"}), "law 4"},
		{"each call trims one more slash", ruleFailure(canonical(func(s string) (string, error) {
			return strings.TrimSuffix(s, "/"), nil
		}), "a", "a//"), "law 5: Canonical is not idempotent"},
		{"the form folds more than the rule", ruleFailure(ruleWithForm{normalize.Exact{}, number}, "1", "01"), "law 5: Canonical and Satisfied disagree"},
		{"an embedded rule is widened", ruleFailure(widenedID{}, "sg-a", "sg-A"), "hashes differ"},
		{"the empty string panics", ruleFailure(satisfied(func(want, have string) bool { return want[1:] == have }), "ab", "b"), "law 6: the rule panicked"},
		{"the parser's error is passed on", ruleFailure(canonical(func(s string) (string, error) {
			n, err := strconv.Atoi(s)
			return strconv.Itoa(n), err
		}), "1", "01"), "law 6: an error holds the value"},
		{"validation prints the elements", ruleFailure(echoingValidator{}, []string{"a"}, []string{"b"}), "law 6: an error holds the value"},
		{"the rule keeps state", ruleFailure(satisfied(func(_, _ string) bool { return calls.Add(1) == 1 }), "a", "b"), "law 6: the rule's answers changed"},
		{"there is nothing to compare", ruleFailure(number, "1"), "at least two samples"},
	} {
		assert.Contains(t, row.failure, row.breach, row.reason)
	}
	assert.Empty(t, ruleFailure(number, "1", "01", "2", "x"), "a lawful rule passes")
}

func ExampleCheckRule() {
	t := &ruleVerdict{} // in a test, its *testing.T
	directory := normalize.CanonicalFunc(func(s string) (string, error) {
		return strings.TrimSuffix(s, "/"), nil
	})
	plantest.CheckRule(t, directory, "/srv", "/srv/", "/srv//")
	fmt.Println(t.failure)
	// Output:
	// normalize.CanonicalFunc breaks the laws of a rule:
	// law 5: Canonical is not idempotent on "/srv//", whose form is "/srv/"
}
