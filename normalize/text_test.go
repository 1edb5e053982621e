package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var textCases = []pair[string]{
	{"space at the end", "a\nb \r\n\n", "a\nb", same},
	{"a script's final newline", "#!/bin/sh\nls\n", "#!/bin/sh\nls", same},
	{"line endings", "a\r\nb\rc\r\n", "a\nb\nc", consistentOnly},
	{"the service writes CRLF", "a\nb", "a\r\nb", consistentOnly},
	{"the service repairs a script", "\n #!/bin/sh\r\nls\r\n", "#!/bin/sh\nls", consistentOnly},
	{"an edit takes CRLF out of a script", "#!/bin/sh\nls\n", "#!/bin/sh\r\nls\r\n", differs},
	{"an edit takes the last CR out of a script", "#!/bin/sh\nls\n", "#!/bin/sh\nls\r\n", differs},
	{"an edit takes space from before a script", "#!/bin/sh\nls", " #!/bin/sh\nls", differs},
	{"the service removes space from the start", "\n  a: 1\n  b: 2", "a: 1\n  b: 2", consistentOnly},
	{"an edit takes indentation from the first line", "a: 1\nb: 2", "  a: 1\nb: 2", differs},
	{"text is removed from the start", "ab", "b", differs},
	{"indentation", "a\n  b", "a\nb", differs},
	{"space at the end of an inner line", "a \nb", "a\nb", differs},
	{"blank line", "a\n\nb", "a\r\nb", differs},
	{"a no-break space is content", "a\u00a0", "a", differs},
}

func TestText(t *testing.T) {
	checkPairs(t, normalize.Text{}, textCases)
	checkPairs(t, normalize.Text{IgnoreLineEndings: true}, []pair[string]{
		{"line endings", "#!/bin/sh\r\na\rb\r\n", "#!/bin/sh\na\nb", same},
		{"space at the start", " a", "a", consistentOnly},
	})
	checkPairs(t, normalize.Text{Trim: ";"}, []pair[string]{
		{"a statement", "  COPY INTO t FROM @s\n  ;\n", "COPY INTO t FROM @s", same},
		{"another statement", "COPY INTO u FROM @s;", "COPY INTO t FROM @s", differs},
		{"the character inside", "a;b", "ab", differs},
	})
}

func FuzzText(f *testing.F) { fuzzRule(f, normalize.Text{Trim: ";"}, textCases) }

func ExampleText() {
	rule := normalize.Text{}
	fmt.Println(rule.Satisfied("one\ntwo\n", "one\ntwo"))
	fmt.Println(rule.Satisfied("one\r\ntwo", "one\ntwo"), rule.Consistent("one\r\ntwo", "one\ntwo"))
	fmt.Println(normalize.Text{Trim: ";"}.Satisfied("  SELECT 1;\n", "SELECT 1"))
	// Output:
	// true
	// false true
	// true
}
