package normalize_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

type awxSecret struct {
	normalize.Configured[string, awxSecret]
}

func (awxSecret) Rule() normalize.Rule[string] { return normalize.Masked{Mask: "$encrypted$"} }

type issuerURL struct {
	normalize.Configured[string, issuerURL]
}

func (issuerURL) Rule() normalize.Rule[string] { return normalize.URL{DefaultScheme: "https"} }

func TestConfigured(t *testing.T) {
	checkPairs(t, awxSecret{}, []pair[string]{{"the options apply", "secret", "$encrypted$", consistentOnly}})
	_, err := awxSecret{}.Canonical("secret")
	require.ErrorIs(t, err, normalize.ErrNoCanonicalForm)

	checkPairs(t, issuerURL{}, []pair[string]{{"the canonical form is kept", "https://example.com/", "example.com", same}})
	checkUnreadable(t, issuerURL{}, []unreadable{{"validation is kept", "example.com:x", "port"}})
}

func ExampleConfigured() {
	// awxSecret embeds Configured, and its Rule method returns Masked{Mask: "$encrypted$"}.
	// Its zero value has that option, so it can be a type argument.
	rule := normalize.ListOf[awxSecret]{}
	fmt.Println(rule.Consistent([]string{"secret"}, []string{"$encrypted$"}))
	// Output: true
}
