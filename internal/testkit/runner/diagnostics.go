package runner

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type diagnosticJSON struct{ Severity, Summary, Detail string }

// kinds holds the summaries of the errors that a CLI raises itself.
var kinds = map[string]plantest.Kind{
	"Missing required argument":                           plantest.InvalidConfig,
	"Unsupported argument":                                plantest.InvalidConfig,
	"Unsupported attribute":                               plantest.InvalidConfig,
	"Unsupported block type":                              plantest.InvalidConfig,
	"Incorrect attribute value type":                      plantest.InvalidConfig,
	"Invalid data source":                                 plantest.InvalidConfig,
	"Provider produced null object":                       plantest.InvalidResult,
	"Invalid resource type":                               plantest.InvalidConfig,
	"Resource instance managed by newer provider version": plantest.InvalidState,
	"Provider produced invalid plan":                      plantest.InvalidPlan,
	"Provider produced inconsistent final plan":           plantest.InconsistentPlan,
	"Provider produced inconsistent result after apply":   plantest.InconsistentResult,
	"Provider returned invalid result object after apply": plantest.InvalidResult,
	"Provider produced invalid object":                    plantest.InvalidResult,
	"Invalid provider response":                           plantest.InvalidResult,
	"Cannot import non-existent remote object":            plantest.NotFound,
}

var blockCount = regexp.MustCompile(`^(Insufficient|Too many|Duplicate) \S+ blocks?$`)

func (d diagnosticJSON) classify() plantest.Diagnostic {
	kind, known := kinds[d.Summary]
	switch {
	case strings.EqualFold(d.Severity, "warning"):
		kind = plantest.Warning
	case blockCount.MatchString(d.Summary):
		kind = plantest.InvalidConfig
	case !known:
		kind = plantest.ProviderError
	}
	return plantest.Diagnostic{Kind: kind, Summary: d.Summary, Detail: d.Detail}
}

// streamDiagnostics reads the output of plan -json and apply -json.
func streamDiagnostics(output []byte) []diagnosticJSON {
	var diagnostics []diagnosticJSON
	for line := range bytes.Lines(output) {
		var message struct{ Diagnostic *diagnosticJSON }
		if json.Unmarshal(line, &message) == nil && message.Diagnostic != nil {
			diagnostics = append(diagnostics, *message.Diagnostic)
		}
	}
	return diagnostics
}

// validateDiagnostics reads the output of validate -json.
func validateDiagnostics(output []byte) []diagnosticJSON {
	var report struct{ Diagnostics []diagnosticJSON }
	_ = decodeJSON(output, &report) // If it is not JSON the command has failed, and its error shows the output.
	return report.Diagnostics
}

var heading = regexp.MustCompile(`(?m)^(Error|Warning): (.*)$`)

// textDiagnostics reads the output of import, which has no -json.
func textDiagnostics(output []byte) []diagnosticJSON {
	var diagnostics []diagnosticJSON
	details := heading.Split(string(output), -1)
	for i, match := range heading.FindAllStringSubmatch(string(output), -1) {
		diagnostics = append(diagnostics, diagnosticJSON{match[1], match[2], strings.Join(strings.Fields(details[i+1]), " ")})
	}
	return diagnostics
}
