package normalize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

func TestExplain(t *testing.T) {
	type (
		networks = normalize.Unordered[normalize.CIDR]
		settings = normalize.MapOf[normalize.CaseInsensitive, normalize.Number]
	)
	list := strings.Fields
	policy := entries{reference: "ELBSecurityPolicy-TLS-1-2-2017-01"}
	for _, row := range []struct{ expected, actual string }{
		{"", normalize.Explain(normalize.Duration{}, "90m", "1h30m")},
		{"the values differ", normalize.Explain(normalize.Duration{}, "90m", "2h")},
		{"the held value is masked, so it may not be the wanted one", normalize.Explain(normalize.Masked{}, "secret", "****")},
		{"a read accepts the held value, but it is not certainly the wanted one", normalize.Explain(normalize.AtLeast{}, "1", "2")},
		{"the wanted value cannot be read: the port must be a number", normalize.Explain(normalize.URL{}, "http://h:x", "http://h")},
		{"the held value cannot be read: the host is missing", normalize.Explain(normalize.URL{}, "http://h", "http://")},
		{"line 3 differs", normalize.Explain(normalize.Text{Trim: " "}, "\na\nb", "a\nc")},
		{"only the line endings differ", normalize.Explain(normalize.Text{}, "a\r\nb", "a\nb")},
		{"the space at the start differs", normalize.Explain(normalize.Text{}, " a", "a")},
		{"element 2: the values differ", normalize.Explain(normalize.ListOf[normalize.Number]{}, list("1.0 2"), list("1 3"))},
		{"the number of elements differs: 1 wanted, 2 held", normalize.Explain(normalize.DelimitedList{}, "a", "a, b")},
		{"wanted element 2 matches no held element", normalize.Explain(networks{}, list("::0/0 ::/1"), list("::/2 ::/0"))},
		{"held element 1 matches no wanted element", normalize.Explain(networks{}, list("::0/0"), list("::/2 ::/0"))},
		{`key "B": the values differ`, normalize.Explain(settings{}, entries{"A": "1.0", "B": "2"}, entries{"a": "1", "b": "3"})},
		{`key "a" is wanted and not held`, normalize.Explain(normalize.MaskedMap{}, entries{"a": "1"}, nil)},
		{`key "b" is held and not wanted`, normalize.Explain(normalize.ServiceKeys{Reserved: true}, nil, entries{"aws:a": "1", "b": "1"})},
		{`key "RC4-MD5": the values differ`, normalize.Explain(normalize.ELBPolicy{}, policy, withEntry(normalize.ELBPolicy{}.Expand(policy), "RC4-MD5", "true"))},
		{"the values differ; or line 1 differs", normalize.Explain(normalize.AnyOf[string]{normalize.Exact{}, normalize.Masked{}, normalize.Text{}}, "a", "b")},
	} {
		assert.Equal(t, row.expected, row.actual)
	}
}

func TestExplainWithoutPositionNamesNoKey(t *testing.T) {
	rule := normalize.MapOf[normalize.Exact, normalize.Number]{}
	want := entries{"alice": "1"}
	assert.Empty(t, normalize.ExplainWithoutPosition(rule, want, entries{"alice": "1.0"}))
	assert.Equal(t, "the values differ", normalize.ExplainWithoutPosition(rule, want, entries{"alice": "2"}))
	assert.Equal(t, "the held value cannot be read", normalize.ExplainWithoutPosition(rule, want, entries{"alice": "x"}))
}

type talkative struct{ normalize.Exact }

func (talkative) Explain(want, have string) string { return want + " is not " + have }

type forgetful struct{ normalize.Exact }

func (forgetful) Reconcile(want, _ string) string { return want }

func TestLawsCoverExplainAndReconcile(t *testing.T) {
	require.ErrorContains(t, laws.Check(talkative{}, "a"), "Explain prints a value")
	require.ErrorContains(t, laws.Check(forgetful{}, "a"), "Reconcile hides the drift")
}

func ExampleExplain() {
	rule := normalize.MapOf[normalize.Exact, normalize.Duration]{}
	want := map[string]string{"idle": "90m", "read": "30s"}
	have := map[string]string{"idle": "1h30m0s", "read": "45s"}
	fmt.Println(normalize.Explain(rule, want, have))
	fmt.Println(normalize.ExplainWithoutPosition(rule, want, have))
	// Output:
	// key "read": the values differ
	// the values differ
}
