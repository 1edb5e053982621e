package adapter

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/probe"
)

// Diagnostics converts the engine's.
func (sc *Schema) Diagnostics(ctx context.Context, diagnostics []plan.Diagnostic) (diags diag.Diagnostics) {
	for _, d := range diagnostics {
		var converted diag.Diagnostic = diag.NewErrorDiagnostic(d.Summary, d.Detail)
		if d.Warning {
			converted = diag.NewWarningDiagnostic(d.Summary, d.Detail)
		}
		if d.Path != nil {
			converted = diag.WithPath(sc.Path(ctx, d.Path), converted)
		}
		diags = append(diags, converted)
	}
	return diags
}

// FromFramework converts the framework's diagnostics, without their paths.
func FromFramework(diags diag.Diagnostics) (diagnostics []plan.Diagnostic) {
	for _, d := range diags {
		diagnostics = append(diagnostics, plan.Diagnostic{Warning: d.Severity() == diag.SeverityWarning, Summary: d.Summary(), Detail: d.Detail()})
	}
	return diagnostics
}

// Explain logs why each rule that did not hold in a plan did not.
func Explain(ctx context.Context, result *plan.Result) {
	say := func(path, line string) {
		tflog.Debug(ctx, "tfsettle: "+path+" is still a diff: "+line)
		probe.Explain(ctx, path, line)
	}
	result.Explain(say, func(path string) { say(path, probe.OnlyRespelled) })
}
