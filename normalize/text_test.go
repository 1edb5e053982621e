package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestText(t *testing.T) {
	checkPairs(t, normalize.Text{}, []pair[string]{
		{"line endings", "a\r\nb\rc\r\n", "a\nb\nc", same},
		{"surrounding space", "\n\t a ", "a", same},
		{"indentation", "a\n  b", "a\nb", differs},
		{"space at the end of an inner line", "a \nb", "a\nb", differs},
		{"blank line", "a\n\nb", "a\r\nb", differs},
		{"a no-break space is content", "a\u00a0", "a", differs},
	})
}

func ExampleText() {
	rule := normalize.Text{}
	fmt.Println(rule.Satisfied("one\r\ntwo\r\n", "one\ntwo"))
	fmt.Println(rule.Satisfied("one\n  two", "one\ntwo"))
	// Output:
	// true
	// false
}
