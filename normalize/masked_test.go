package normalize_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

var maskedCases = []pair[string]{
	{"four asterisks", "secret", "****", consistentOnly},
	{"more asterisks", "secret", "**********", consistentOnly},
	{"an imported mask", "****", "****", same},
	{"three asterisks", "secret", "***", differs},
	{"a partial mask is opt-in", "secret", "****et", differs},
	{"a mask in a URL is opt-in", "https://u:pw@h", "https://u:****@h", differs},
	{"an empty answer is opt-in", "secret", "", differs},
	{"a mask in state hides no drift", "****", "secret", differs},
}

func TestMasked(t *testing.T) {
	checkPairs(t, normalize.Masked{}, maskedCases)
	checkPairs(t, normalize.Masked{Mask: "$encrypted$", Prefix: "2.0$", Omitted: true}, []pair[string]{
		{"another mask", "secret", "$encrypted$", consistentOnly},
		{"it replaces the asterisks", "secret", "****", differs},
		{"ciphertext", "secret", "2.0$0a1b", consistentOnly},
		{"omitted", "secret", "", consistentOnly},
	})
	checkPairs(t, normalize.Masked{Partial: true}, []pair[string]{
		{"visible tail", "0000abcd", "************abcd", consistentOnly},
		{"visible ends", "sk_0000cd", "sk_****cd", consistentOnly},
		{"two masks", "u=me;p=pw;x", "u=****;p=****;x", consistentOnly},
		{"another tail", "0000abcd", "****1234", differs},
		{"another head", "pk_0000cd", "sk_****cd", differs},
		{"the ends overlap", "abc", "ab****bc", differs},
		{"nothing is hidden", "abcd", "****abcd", differs},
	})
	checkPairs(t, normalize.Masked{Mask: "x", Partial: true}, []pair[string]{
		{"another filler", "0000abcd", "xxxxxxabcd", consistentOnly},
	})
	checkPairs(t, normalize.Masked{InURL: true}, []pair[string]{
		{"password", "https://u:p@ss:w@h/hook", "https://u:****@h/hook", consistentOnly},
		{"path segment and query value", "https://h/T0/abc?key=k&v=1", "https://h/T0/****?key=****&v=1", consistentOnly},
		{"another user", "https://u:pw@h/hook", "https://v:****@h/hook", differs},
		{"another host", "https://u:pw@h/hook", "https://u:****@g/hook", differs},
		{"another path", "https://u:pw@h/hook", "https://u:****@h/other", differs},
		{"a mask hides no host", "https://u:pw@g/x@h/", "https://u:****@h/", differs},
		{"a mask hides no further parameter", "https://h/?key=k&v=1", "https://h/?key=****", differs},
		{"a parameter without a value", "https://u:pw@h/?v", "https://u:****@h/?v=", differs},
		{"an empty fragment", "https://h/#", "https://h/", differs},
		{"no URL", "u:pw@h", "u:****@h", differs},
	})
}

func FuzzMasked(f *testing.F) {
	fuzzRule(f, normalize.Masked{}, maskedCases, func(t *testing.T, want, have string) {
		for _, rule := range []normalize.Masked{{Partial: true}, {InURL: true}, {Mask: "ab", Partial: true}} {
			require.NoError(t, laws.Check(rule, want, have))
			if want != have && rule.Consistent(want, have) {
				assert.True(t, rule.IsMask(have), "only a mask may differ from what was sent")
			}
		}
		if isPrintable := regexp.MustCompile(`^[ -~]{0,200}$`).MatchString; isPrintable(want) && isPrintable(have) && want != "" {
			pattern := regexp.MustCompile(`(\\\*){4,}`).ReplaceAllString(regexp.QuoteMeta(have), ".+")
			assert.Equal(t, regexp.MustCompile("^"+pattern+"$").MatchString(want), normalize.Masked{Partial: true}.Consistent(want, have))
		}
	})
}

func ExampleMasked() {
	rule := normalize.Masked{}
	state := normalize.Reconcile(rule, "old-secret", "****") // Read
	fmt.Println(state)
	fmt.Println(rule.Satisfied("old-secret", state), rule.Satisfied("new-secret", state))
	fmt.Println(rule.IsMask("****"))
	// Output:
	// old-secret
	// true false
	// true
}

func TestMaskedWithAFillerOfSeveralBytes(t *testing.T) {
	checkPairs(t, normalize.Masked{Mask: "•", Partial: true}, []pair[string]{
		{"all of it", "pässword", "••••", consistentOnly},
		{"one letter", "pässword", "p•ssword", consistentOnly},
		{"nothing is hidden", "pässword", "pä•ssword", differs},
		{"a character that starts with the same bytes", "pässword", "…word", differs},
	})
}
