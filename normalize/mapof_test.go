package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func TestMapOf(t *testing.T) {
	checkPairs(t, normalize.MapOf[normalize.CaseInsensitive, normalize.Masked]{}, []pair[entries]{
		{"respelled keys", entries{"User": "me", "Port": "1"}, entries{"user": "me", "Port": "1"}, same},
		{"a mask under a respelled key", entries{"Password": "s"}, entries{"password": "****"}, consistentOnly},
		{"values keep their case", entries{"User": "Me"}, entries{"user": "me"}, differs},
		{"another key", entries{"User": ""}, entries{"name": ""}, differs},
		{"keys that collide are kept apart", entries{"a": "1", "A": "2"}, entries{"a": "2", "A": "1"}, differs},
		{"two candidates", entries{"Ab": "1", "aB": "1"}, entries{"ab": "1", "AB": "1"}, differs},
		{"two claims on one key", entries{"Ab": "1", "aB": "1"}, entries{"ab": "1", "c": "1"}, differs},
	})
}

func TestMapOfValidate(t *testing.T) {
	rule := normalize.MapOf[normalize.DNSName, normalize.IPAddress]{}
	require.NoError(t, rule.Validate(entries{"a": "::1"}))
	require.ErrorContains(t, rule.Validate(entries{"a": "::1", "b..": "::1"}), "the key of entry 2")
	require.ErrorContains(t, rule.Validate(entries{"a": "x", "b": "::1"}), "the value of entry 1")
}

func ExampleMapOf() {
	rule := normalize.MapOf[normalize.CaseInsensitive, normalize.Masked]{}
	prior := map[string]string{"Host": "a", "Password": "secret"}
	answer := map[string]string{"host": "b", "password": "****"}
	fmt.Println(rule.Reconcile(prior, answer))
	// Output:
	// map[Host:b Password:secret]
}
