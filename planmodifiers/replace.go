package planmodifiers

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// RequiresReplaceIfKnownChange replaces the resource only when the value certainly
// differs, whatever its unknown parts become: a known element, a length or a key
// differs. Another spelling under the attribute's rule is no change.
//
// Where an unknown configured value may or may not differ, it plans an update with a
// warning. If the value then turns out different, Terraform stops the apply before it
// touches the resource, and the next plan shows the replacement. So do not use it where
// an unknown nearly always means a new value, as for the ID of something that is itself
// being replaced: every such change would take two runs.
//
// State that is only Consistent with the configuration, such as an imported mask, also
// plans an update with a warning.
func RequiresReplaceIfKnownChange(options ...ReplaceOption) Modifier {
	var m replaceIfKnownChange
	for _, option := range options {
		option(&m)
	}
	return modifier{m}
}

// ReplaceOption is an option of [RequiresReplaceIfKnownChange].
type ReplaceOption func(*replaceIfKnownChange)

// OnlyIf makes a change force replacement only if condition holds; otherwise it is an
// ordinary update. The plan may hold unknown values.
func OnlyIf(condition func(ctx context.Context, state tfsdk.State, plan tfsdk.Plan) (bool, diag.Diagnostics)) ReplaceOption {
	return func(m *replaceIfKnownChange) { m.condition = condition }
}

// NullEqualsEmpty makes a change between null and "" or an empty collection an update,
// since Terraform does not let a plan hide it.
func NullEqualsEmpty() ReplaceOption {
	return func(m *replaceIfKnownChange) { m.nullIsEmpty = true }
}

type replaceIfKnownChange struct {
	condition   func(context.Context, tfsdk.State, tfsdk.Plan) (bool, diag.Diagnostics)
	nullIsEmpty bool
}

func (replaceIfKnownChange) name() string { return "RequiresReplaceIfKnownChange" }

func (replaceIfKnownChange) description() string {
	return "A value that is known to differ replaces the resource."
}

func (replaceIfKnownChange) bind(_ context.Context, n *node) error {
	if n.writeOnly {
		return errors.New("a write-only attribute has no prior value to compare with")
	}
	return nil
}

func (m replaceIfKnownChange) modify(p *planner, s *site, value tftypes.Value) tftypes.Value {
	if tfvalue.Equal(value, s.prior) {
		return value
	}
	want := s.desired
	if s.unconfigured() {
		// In the framework's run an earlier modifier may have copied a neighbour's state.
		if _, forced := p.forcedValue(s); !forced && p.frameworkPlan == nil && s.pairedByIdentity() {
			return value
		}
		want = value
	}
	matches := func(possibly bool) bool {
		return s.matchesAPrior(question{possibly: possibly, nullIsEmpty: m.nullIsEmpty}, want)
	}
	if matches(false) {
		return value
	}
	differs := !matches(true)
	if !differs && s.config.IsNull() || !m.applies(p) {
		return value
	}
	switch {
	case differs:
		p.replace(s)
	case p.frameworkPlan != nil: // The framework's run has warned.
	case !s.config.IsFullyKnown():
		p.diags.Append(p.unknownWarning(s))
	default:
		p.diags.Append(p.warning(s, "Cannot tell whether the value changed",
			"is hidden or incomplete in state, as after an import, so this plan updates the resource. "+
				"If the value really differs, replace the resource with -replace."))
	}
	return value
}

func (m replaceIfKnownChange) applies(p *planner) bool {
	if m.condition == nil {
		return true
	}
	holds, diags := m.condition(p.ctx, p.state, p.proposedPlan())
	p.diags.Append(diags...)
	return holds && !diags.HasError()
}

// replaceForResetParts judges s again once its parts are planned, since a part that is
// reset to a known default changes it.
func (p *planner) replaceForResetParts(s *site, planned tftypes.Value) {
	m, ok := modifierOf[replaceIfKnownChange](s.node)
	if ok && s.hasReset && !s.matchesAPrior(question{possibly: true, nullIsEmpty: m.nullIsEmpty}, planned) && m.applies(p) {
		p.replace(s)
	}
}

// warnOfUnknownObjects stands in for the modifiers inside a nested value that is unknown
// as a whole, such as dynamic blocks, which the framework does not run.
func (p *planner) warnOfUnknownObjects(s *site) {
	if s.nested && !s.config.IsKnown() && !p.replacesAt(s.node) {
		replaces := false
		s.walk(func(n *node) { replaces = replaces || p.replacesAt(n) })
		if replaces {
			p.lateWarnings.Append(p.unknownWarning(s))
		}
	}
}

func (p *planner) replacesAt(n *node) bool {
	m, ok := modifierOf[replaceIfKnownChange](n)
	return ok && m.applies(p)
}

func (p *planner) unknownWarning(s *site) diag.Diagnostic {
	return p.warning(s, "Replacement may turn out to be needed",
		"is not known yet, so this plan does not replace the resource. If it turns out different, "+
			"the apply will stop without changing the resource, and planning again will show the replacement.")
}

// warning names s by its place in the schema, since a path into a set holds values.
func (p *planner) warning(s *site, summary, predicate string) diag.Diagnostic {
	at := s
	for at.insideSet() {
		at = at.up
	}
	return diag.NewAttributeWarningDiagnostic(p.path(at), summary, s.String()+" "+predicate)
}
