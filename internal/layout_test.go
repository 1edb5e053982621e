// Package internal holds the test of the repository's layout.
package internal

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/tfsettle/tfsettle/"

const (
	terraform = "github.com/hashicorp/terraform-plugin-"
	tftypes   = terraform + "go/tftypes"
)

var (
	// values is what it takes to compare two values, and step what every step of the engine starts from.
	values = []string{tftypes, "internal/tfvalue", "internal/semantic", "internal/shape", "internal/message"}
	step   = with(values, "internal/declare", "internal/records", "internal/pair")
)

func with(packages []string, more ...string) []string { return slices.Concat(packages, more) }

// mayImport lists, by prefix, the packages of ours and of Terraform's that each package may
// import. CONTRIBUTING.md says why. The test kit may import anything.
var mayImport = map[string][]string{
	"normalize":         {"normalize"},
	"internal/tfvalue":  {tftypes},
	"internal/semantic": {tftypes, "normalize", "internal/tfvalue"},
	"internal/shape":    {tftypes, "internal/semantic", "internal/tfvalue"},
	"internal/message":  {tftypes},
	"internal/handover": {},
	"internal/fwschema": with(values, terraform),
	"internal/serving":  with(values, "internal/fwschema"),
	"internal/ordinary": with(values, terraform, "internal/fwschema"),

	"internal/records": values,
	"internal/dialect": values,
	"internal/declare": with(values, "internal/dialect"),
	"internal/pair":    with(values, "internal/declare", "internal/records"),
	"internal/promise": with(values, "internal/records"),
	"internal/plan":    with(step, "internal/promise"),
	"internal/send":    with(step, "internal/dialect"),
	"internal/restore": with(step, "internal/send"),
	"internal/legacy":  step,

	"internal/advice": {"normalize"},
	"cmd/tfsettle":    {"internal/advice"},

	"types":                      with(values, terraform, "normalize", "internal/serving", "internal/probe"),
	"planmodifiers":              with(values, terraform, "normalize", "internal/fwschema", "internal/serving", "internal/ordinary", "internal/declare"),
	"planmodifiers/settleserver": {terraform, "planmodifiers", "internal/"},
	"planmodifiers/sdkv2":        {"normalize"},
}

// engine is what plantest must not reach, even through another package.
var engine = []string{"internal/shape", "internal/records", "internal/declare", "internal/fwschema", "internal/semantic", "planmodifiers", "types"}

// list returns the packages of ours and of Terraform's in a field of "go list", by package.
func list(t *testing.T, field string) map[string][]string {
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	require.NoError(t, err)
	listed := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		names := slices.DeleteFunc(strings.Fields(line), func(name string) bool {
			return !strings.HasPrefix(name, module) && !strings.HasPrefix(name, terraform)
		})
		for i, name := range names {
			names[i] = strings.TrimPrefix(name, module)
		}
		listed[names[0]] = names[1:]
	}
	return listed
}

func TestPackagesImportOnlyWhatTheirLayerMay(t *testing.T) {
	imports := list(t, "Imports")
	for name := range mayImport {
		require.Contains(t, imports, name)
	}
	for name, imported := range imports {
		allowed, isLayer := mayImport[name]
		if strings.HasPrefix(name, "normalize/") {
			allowed, isLayer = mayImport["normalize"], true
		}
		for _, other := range imported {
			isAllowed := slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(other, prefix) })
			assert.True(t, !isLayer || isAllowed, "%s imports %s", name, other)
		}
	}
}

func TestPlantestSharesNoCodeWithTheEngine(t *testing.T) {
	reached := list(t, "Deps")["planmodifiers/plantest"]
	require.NotEmpty(t, reached)
	for _, name := range engine {
		assert.NotContains(t, reached, name)
	}
}

func TestOnlyTheCommandLinksTerraformJSON(t *testing.T) {
	output, err := exec.Command("go", "list", "-f", `{{range .Deps}}{{if eq . "github.com/hashicorp/terraform-json"}}{{$.ImportPath}}{{end}}{{end}}`, module+"...").Output()
	require.NoError(t, err)
	assert.Equal(t, []string{module + "cmd/tfsettle"}, strings.Fields(string(output)))
}
