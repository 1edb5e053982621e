package normalize_test

import (
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

func pemBlock(label, body string) string {
	return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n"
}

var pemCases = []pair[string]{
	{"CRLF and no final newline", pemBlock("A", "aGVsbG8="), "-----BEGIN A-----\r\naGVsbG8=\r\n-----END A-----", same},
	{"line length and indentation", pemBlock("A", "aGVsbG8="), "  -----BEGIN A-----\n  aGV\n\tsbG8=\n  -----END A-----\n", same},
	{"joined into one line", pemBlock("A", "aGVsbG8="), "-----BEGIN A----- aGVs bG8= -----END A-----", same},
	{"a blank line in a chain", pemBlock("A", "YQ==") + pemBlock("A", "Yg=="), pemBlock("A", "YQ==") + "\n" + pemBlock("A", "Yg=="), same},
	{"line endings in headers and text", "note\n" + pemBlock("A", "K: v\n\nYQ=="), "note\r\n" + pemBlock("A", "K: v\r\n\r\nYQ=="), same},
	{"a chain of files with byte order marks", "\uFEFF" + pemBlock("A", "YQ==") + "\uFEFF" + pemBlock("A", "Yg=="), pemBlock("A", "YQ==") + pemBlock("A", "Yg=="), same},
	{"other bytes", pemBlock("A", "YQ=="), pemBlock("A", "Yg=="), differs},
	{"another label", pemBlock("A", "YQ=="), pemBlock("B", "YQ=="), differs},
	{"another header", pemBlock("A", "DEK-Info: 1\n\nYQ=="), pemBlock("A", "DEK-Info: 2\n\nYQ=="), differs},
	{"the order of a chain", pemBlock("A", "YQ==") + pemBlock("A", "Yg=="), pemBlock("A", "Yg==") + pemBlock("A", "YQ=="), differs},
	{"a longer chain", pemBlock("A", "YQ=="), pemBlock("A", "YQ==") + pemBlock("A", "Yg=="), differs},
	{"a damaged block is not skipped", pemBlock("A", "YQ=="), pemBlock("A", "!") + pemBlock("A", "YQ=="), differs},
	{"text after the block", pemBlock("A", "YQ=="), pemBlock("A", "YQ==") + "more", differs},
}

func TestPEM(t *testing.T) {
	checkPairs(t, normalize.PEM{}, pemCases)
	checkPairs(t, normalize.PEM{IgnoreText: true}, []pair[string]{
		{"text is ignored on request", "subject=CN=a\n" + pemBlock("A", "YQ==") + "end", pemBlock("A", "YQ=="), same},
		{"a damaged block is not text", pemBlock("A", "YQ==") + "----BEGIN A-----\nYg==\n-----END A-----", pemBlock("A", "YQ=="), differs},
	})
	checkUnreadable(t, normalize.PEM{}, []unreadable{
		{"no block", "YQ==", "no PEM block"},
		{"another label at the end", "-----BEGIN A-----\nYQ==\n-----END B-----", "block 1: there is no END line"},
		{"cut short", pemBlock("A", "YQ==") + "-----BEGIN A-----\nYQ==", "block 2: there is no END line"},
		{"no first line", pemBlock("A", "YQ==") + "YQ==\n-----END A-----", "block 2: the BEGIN line"},
		{"not Base64", pemBlock("A", "!"), "block 1: not Base64"},
	})
}

func FuzzPEM(f *testing.F) {
	fuzzRule(f, normalize.PEM{}, pemCases, func(t *testing.T, want, have string) {
		require.NoError(t, laws.Check(normalize.PEM{IgnoreText: true}, want, have))
		// Any bytes are equal only to themselves, as encoding/pem writes them.
		encode := func(s string) string { return string(pem.EncodeToMemory(&pem.Block{Type: "A", Bytes: []byte(s)})) }
		assert.Equal(t, want == have, normalize.PEM{}.Satisfied(encode(want), encode(have)+"\n"))
	})
}

func ExamplePEM() {
	rule := normalize.PEM{}
	key := "-----BEGIN PUBLIC KEY-----\naGVsbG8=\n-----END PUBLIC KEY-----\n"
	fmt.Println(rule.Satisfied(key, strings.ReplaceAll(key, "\n", "\r\n")))
	fmt.Println(rule.Satisfied(key, key+key))
	// Output:
	// true
	// false
}
