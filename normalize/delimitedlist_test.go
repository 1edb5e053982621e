package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

var delimitedListCases = []pair[string]{
	{"space around elements", "tcp, 22 ,22\n", "tcp,22,22", same},
	{"blank and empty", " ", "", same},
	{"quoted elements", `"a", "b"`, `"a","b"`, same},
	{"order counts by default", "a,b", "b,a", differs},
	{"an empty element counts", "a,,b", "a,b", differs},
	{"a final separator counts", "a,", "a", differs},
	{"space inside an element", "a b,c", "ab,c", differs},
	{"space inside single quotes", `'a, b'`, `'a,b'`, differs},
	{"space inside a quoted setting", `sep=', ',x=1`, `sep=',',x=1`, differs},
	{"an apostrophe is no quote", `O'Neil, 'self'`, `O'Neil,'self'`, same},
	{"space inside quotes", `"a, b"`, `"a,b"`, differs},
}

func TestDelimitedList(t *testing.T) {
	checkPairs(t, normalize.DelimitedList{}, delimitedListCases)
	checkPairs(t, normalize.DelimitedList{Unordered: true}, []pair[string]{
		{"any order", "b, a", "a,b", same},
		{"repeats count", "a,a,b", "a,b,b", differs},
	})
	checkPairs(t, normalize.DelimitedList{Separator: " "}, []pair[string]{
		{"runs of spaces", " openid  email", "openid email", same},
	})
	checkPairs(t, normalize.DelimitedList{Separator: "\n"}, []pair[string]{
		{"lines", "a\r\nb\r\n", "a\nb", same},
	})
	checkPairs(t, normalize.DelimitedList{Separator: "||", Unordered: true, Element: normalize.CIDR{}}, []pair[string]{
		{"elements by a rule", "10.1.2.3/8||::0/0", "::/0 ||10.0.0.0/8", oneWay},
		{"another network", "10.0.0.0/8||::/0", "::/0||10.0.0.0/9", differs},
	})
	checkUnreadable(t, normalize.DelimitedList{}, []unreadable{
		{"a byte order mark", "\uFEFFa,b", "byte order mark"},
	})
	checkValid(t, normalize.DelimitedList{}, `x,"a,b"`, `x,"a, b"`, `a\,b`, `a\, b`)
}

func FuzzDelimitedList(f *testing.F) {
	fuzzRule(f, normalize.DelimitedList{}, delimitedListCases, func(t *testing.T, want, have string) {
		for _, separator := range []string{" ", "\n", "\t", ",,"} {
			require.NoError(t, laws.Check(normalize.DelimitedList{Separator: separator, Unordered: true}, want, have))
		}
	})
}

func ExampleDelimitedList() {
	rule := normalize.DelimitedList{Unordered: true}
	fmt.Println(rule.Satisfied("sg-2, sg-1", "sg-1,sg-2"))
	fmt.Println(rule.Satisfied("sg-2", "sg-1,sg-2"))
	// Output:
	// true
	// false
}

func TestDelimitedListWithASeparatorOfSeveralBytes(t *testing.T) {
	form, err := normalize.DelimitedList{Separator: "、", Unordered: true}.Canonical("b、 a")
	require.NoError(t, err)
	require.Equal(t, "a、b", form)
	checkPairs(t, normalize.DelimitedList{Separator: "\r\n"}, []pair[string]{
		{"a final line break", "a\r\nb\r\n", "a\r\nb", same},
		{"one line", "a b", "a\r\nb", differs},
	})
}
