package plantest

import (
	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

// CheckRule fails the test if the samples show that rule breaks a law of
// [normalize.Rule]. It tries every ordered pair of them, and adds the zero value and
// some unparsable ones. Give it respellings, near misses, invalid values and masks.
// A failure prints the samples at fault, so use no real secrets.
//
// It cannot know which values should be equal, nor see I/O. Under -race it also finds
// a rule that is not safe for concurrent use.
func CheckRule[V any](t T, rule normalize.Rule[V], samples ...V) {
	t.Helper()
	if len(samples) < 2 {
		t.Fatalf("CheckRule needs at least two samples")
	} else if err := laws.Check(rule, samples...); err != nil {
		t.Fatalf("%T breaks the laws of a rule:\n%v", rule, err)
	}
}
