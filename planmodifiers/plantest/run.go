package plantest

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/normalize"
)

// run is one step in progress. Its methods add what goes wrong to the result.
type run struct {
	*connection
	stored *record
	result Result
	// mismatch is set by a plan, for the advice that a broken promise gives.
	mismatch mismatch
	// calledProvider is set once an apply has reached the provider's Create, Update or Delete.
	calledProvider bool
}

func (r *run) failed() bool { return r.result.Failure() != "" }

func (r *run) fail(kind Kind, summary, detail string) {
	if diagnostic := (Diagnostic{kind, summary, detail}); !slices.Contains(r.result.Diagnostics, diagnostic) {
		r.result.Diagnostics = append(r.result.Diagnostics, diagnostic)
	}
}

func (r *run) failIf(err error, kind Kind, summary string) bool {
	if err != nil {
		r.fail(kind, summary, err.Error())
	}
	return err != nil
}

// reject fails if a check of the provider's answer found problems.
func (r *run) reject(kind Kind, summary string, problems []string) {
	if len(problems) > 0 {
		r.fail(kind, summary, strings.Join(problems, "\n"))
	}
}

// report adds the provider's diagnostics, and tells whether the step can go on.
func (r *run) report(diagnostics []*tfprotov6.Diagnostic) bool {
	for _, diagnostic := range diagnostics {
		kind := ProviderError
		if diagnostic.Severity == tfprotov6.DiagnosticSeverityWarning {
			kind = Warning
		}
		r.fail(kind, diagnostic.Summary, diagnostic.Detail)
	}
	return !r.failed()
}

// emptyExplanation is what any rule can say of two values. The values themselves say more.
var emptyExplanation = normalize.Explain(normalize.Exact{}, "a", "b")

// describe puts a plan in the result.
func (r *run) describe(action Action, before, after tftypes.Value, replacing []tfschema.Path, explanations map[string]string) {
	result := &r.result
	result.Action, result.Replacing, result.Planned = action, tfschema.SortedPaths(replacing), tfschema.Plain(after)
	explanations = maps.Clone(explanations)
	maps.DeleteFunc(explanations, func(_, line string) bool { return line == emptyExplanation })
	diff := r.schema.Diff(before, after, result.Replacing, explanations)
	result.Changed, result.Unknown, result.Diff = diff.Changed, diff.Unknown, diff.Text
}
