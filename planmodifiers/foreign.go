package planmodifiers

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// foreign is a plan modifier that is not ours.
type foreign func(*planner, *site, invocation) outcome

type invocation struct {
	planned, prior tftypes.Value
	// plan, if set, is shown to the modifier in place of the proposed one.
	plan *tftypes.Value
	// emptyPrivate gives the modifier a private state of its own, to see what it does with one.
	emptyPrivate bool
}

func (p *planner) planFor(in invocation) tfsdk.Plan {
	if in.plan == nil {
		return p.proposedPlan()
	}
	return tfsdk.Plan{Schema: p.config.Schema, Raw: *in.plan}
}

type outcome struct {
	value                 tftypes.Value
	replace, wrotePrivate bool
	diags                 diag.Diagnostics
}

func (call foreign) modify(p *planner, s *site, value tftypes.Value) tftypes.Value {
	in := invocation{planned: value, prior: s.positional}
	if s.config.IsNull() && !s.guessed {
		in.prior = s.prior
	}
	out := call(p, s, in)
	p.diags.Append(out.diags...)
	if !s.unconfigured() {
		return out.value // The framework's own run has judged whether it replaces.
	}
	if call.copiedNoState(p, s, in, out) || call.readItsOwnWrite(p, s, in, out) {
		return tfvalue.Unknown(s.typ)
	}
	if out.replace {
		// Where elements move, an unknown is no reason for a replacement unless it is forced.
		if _, forced := p.forcedValue(s); !s.pairedByIdentity() || forced && s.existed() && (!s.followsKey || s.up.byKey) {
			p.replace(s)
		}
	}
	return out.value
}

// copiedNoState reports whether the modifier gave a new element the null that stands for
// its state, as UseStateForUnknown does, and no apply can honour. One that copies the
// state shows itself by copying an unknown too.
func (call foreign) copiedNoState(p *planner, s *site, in invocation, out outcome) bool {
	if !s.pairedByIdentity() || s.existed() || in.planned.IsKnown() || !out.value.IsNull() {
		return false
	}
	in.prior = tfvalue.Unknown(s.typ)
	return !call(p, s, in).value.IsKnown()
}

// readItsOwnWrite reports whether the unknown in the framework's plan may be one that the
// modifier planned on purpose and will not plan again, since it has updated its private state.
func (call foreign) readItsOwnWrite(p *planner, s *site, in invocation, out outcome) bool {
	if p.frameworkPlan == nil || !out.value.IsKnown() || s.valueIn(*p.frameworkPlan).IsKnown() {
		return false
	}
	in.emptyPrivate = true
	afresh := call(p, s, in)
	return afresh.wrotePrivate && !afresh.value.IsKnown()
}

// unrepeatableUnknown reports whether the modifiers of s made it unknown for the framework,
// and given the same plan no longer do, as when one has cleared a flag in private state.
func (p *planner) unrepeatableUnknown(s *site) bool {
	if p.frameworkPlan == nil || len(s.modifiers) == 0 || !s.unconfigured() || s.pairedByIdentity() {
		return false
	}
	if s.valueIn(*p.frameworkPlan).IsKnown() || !s.up.valueIn(*p.frameworkPlan).IsKnown() {
		return false // Inside an unknown object the framework runs no modifier.
	}
	if p.unsettled == nil {
		p.unsettled = new(p.root.asFrameworkProposes(p.root.desired))
	}
	value := tfvalue.Unknown(s.typ)
	for _, modifier := range s.modifiers {
		call, ok := modifier.(foreign)
		if !ok {
			return false
		}
		value = call(p, s, invocation{planned: value, prior: s.positional, plan: p.unsettled}).value
	}
	return value.IsKnown()
}

// asFrameworkProposes returns desired as the framework plans it when something differs.
func (n *node) asFrameworkProposes(desired tftypes.Value) tftypes.Value {
	switch {
	case n.writeOnly:
		return tfvalue.Null(n.typ)
	case desired.IsNull() && n.decidedByProvider():
		return tfvalue.Unknown(n.typ)
	case !n.nested:
		return desired
	}
	return n.mapParts(desired, desired, func(part *node, desired, _ tftypes.Value) tftypes.Value { return part.asFrameworkProposes(desired) })
}

// foreignWouldReplace reports whether a modifier of s that is not ours asks for a
// replacement when planned is compared with prior.
func (p *planner) foreignWouldReplace(s *site, planned, prior tftypes.Value) bool {
	return !tfvalue.Equal(planned, prior) && slices.ContainsFunc(s.modifiers, func(modifier step) bool {
		call, ok := modifier.(foreign)
		return ok && call(p, s, invocation{planned: planned, prior: prior, emptyPrivate: true}).replace
	})
}
