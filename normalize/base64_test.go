package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var base64Cases = []pair[string]{
	{"wrapped lines", "aGVs\r\nbG8=\r\n", "aGVsbG8=", same},
	{"a byte order mark", "\uFEFFaGVsbG8=", "aGVsbG8=", same},
	{"an encoded byte order mark", "77u/aGVsbG8=", "aGVsbG8=", differs},
	{"no padding", "aGVsbG8", "aGVsbG8=", same},
	{"URL alphabet", "-_8=", "+/8=", same},
	{"decoded answer", "aGVsbG8=", "hello", consistentOnly},
	{"decoded answer that is itself Base64", "YUdrPQ==", "aGk=", consistentOnly},
	{"encoded answer", "hello", "aGVsbG8=", differs},
	{"decoded answer with another ending", "aGVsbG8=", "hello\n", differs},
	{"case counts", "aGVsbG8=", "AGVsbG8=", differs},
	{"words that differ in unused bits", "secret1", "secret2", differs},
	{"inner space", "echo done", "echodone", differs},
}

func TestBase64(t *testing.T) {
	checkPairs(t, normalize.Base64{}, base64Cases)
	checkUnreadable(t, normalize.Base64{}, []unreadable{
		{"plain text", "#!/bin/sh", "byte 0"},
		{"indented lines", "  aGVs\n  bG8=\n", "indentation"},
		{"mixed alphabets", "+_8=", "not Base64"},
	})
}

func FuzzBase64(f *testing.F) { fuzzRule(f, normalize.Base64{}, base64Cases) }

func ExampleBase64() {
	rule := normalize.Base64{}
	fmt.Println(rule.Satisfied("aGVsbG8=\n", "aGVsbG8"))
	fmt.Println(rule.Consistent("aGVsbG8=", "hello"), rule.Satisfied("aGVsbG8=", "hello"))
	// Output:
	// true
	// true false
}
