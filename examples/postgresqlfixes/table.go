// Package postgresqlfixes holds fixes for cyrilgdn/terraform-provider-postgresql. A fork passes
// [Table] to settleserver.Wrap5 in its main, and edits no resource.
package postgresqlfixes

import (
	"regexp"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
	pm "github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Table was written for release 1.26.0. docs/real-providers.md says what each line ends.
var Table = settleserver.Resources{
	"postgresql_role": {
		"valid_until": {pm.UseStateIfSatisfied(normalize.Timestamp{})},
		"roles":       {pm.ManagedElementsOnly()},
	},
	// https://github.com/cyrilgdn/terraform-provider-postgresql/issues/90
	"postgresql_database": {
		"encoding":        {orDefault(normalize.CanonicalFunc(encodingName))},
		"lc_collate":      {orDefault(normalize.Aliases{"C", "POSIX"})},
		"lc_ctype":        {orDefault(normalize.Aliases{"C", "POSIX"})},
		"tablespace_name": {pm.UseStateIfSatisfied(normalize.Aliases{"pg_default", "DEFAULT", "default"})},
	},
}

// orDefault compares by rule, and takes DEFAULT for whatever the database has. The word asks
// for the template's setting at creation, so afterwards it says no more than leaving the argument out.
func orDefault(rule normalize.Rule[string]) pm.Declaration {
	isDefault := func(want, _ string) bool { return strings.EqualFold(want, "DEFAULT") }
	return pm.UseStateIfSatisfied(normalize.AnyOf[string]{rule, normalize.SatisfiedFunc[string](isDefault)})
}

var punctuation = regexp.MustCompile(`[^A-Za-z0-9]`)

// encodingName reads a name as PostgreSQL does, by its letters and digits in any case.
func encodingName(name string) (string, error) {
	return strings.ToUpper(punctuation.ReplaceAllString(name, "")), nil
}
