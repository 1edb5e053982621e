package planmodifiers

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// planner plans an update in the framework's two stages, a proposal and then the
// modifiers, but keeps satisfied state first and pairs elements by identity.
type planner struct {
	ctx context.Context
	*session
	config  tfsdk.Config
	state   tfsdk.State
	private PrivateState
	// frameworkPlan is what the framework planned, once it has: that is, within Settle.
	frameworkPlan *tftypes.Value
	// marked: something changes, so what the provider decides starts out unknown.
	marked bool

	// asking holds the sites of which it is being asked whether they change.
	asking []*site

	diags diag.Diagnostics
	// lateWarnings are those that the framework's run of the modifiers cannot give.
	lateWarnings diag.Diagnostics
	replacements path.Paths
}

// perMarking holds a result for the unmarked plan and one for the marked.
type perMarking[T any] [2]*T

func (m *perMarking[T]) slot(marked bool) **T {
	if marked {
		return &m[1]
	}
	return &m[0]
}

// fork returns a planner for the same plan that collects its own findings.
func (p *planner) fork(marked bool) *planner {
	forked := *p
	forked.marked, forked.diags, forked.lateWarnings, forked.replacements = marked, nil, nil, nil
	return &forked
}

// plan returns the planned value of s.
func (p *planner) plan(s *site) tftypes.Value { return p.modify(s, p.propose(s)) }

// modify runs the modifiers of s on value, and then those of its parts.
func (p *planner) modify(s *site, value tftypes.Value) tftypes.Value {
	if p.edited(s) {
		return value
	}
	value = p.run(s, value, s.modifiers...)
	if !s.nested || !s.hasModifier || s.rule != nil {
		return value
	}
	p.warnOfUnknownObjects(s)
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value { return p.modify(s.field(name), field) })
	asProposed := s.isSet() && !s.unconfigured() && slices.EqualFunc(tfvalue.Elements(value), tfvalue.Elements(p.propose(s)), tfvalue.Equal)
	value = tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value {
		if asProposed {
			return p.modify(s.pairedItems()[i], element)
		}
		return p.modify(s.itemFor(i, element), element)
	})
	p.replaceForResetParts(s, value)
	return value
}

// run applies steps, which are some or all of the modifiers of s.
func (p *planner) run(s *site, value tftypes.Value, steps ...step) tftypes.Value {
	forced, isForced := p.forcedValue(s)
	for _, step := range steps {
		if isForced {
			value = forced
			step.modify(p, s, value) // It may still ask for a replacement.
		} else {
			value = step.modify(p, s, value)
		}
	}
	return value
}

// forcedValue returns what a modifier of s insists on. An unknown beats a value.
func (p *planner) forcedValue(s *site) (value tftypes.Value, isForced bool) {
	if p.marked && s.followsKey && s.unconfigured() && !s.up.byKey && !s.up.config.IsNull() || p.unrepeatableUnknown(s) {
		value, isForced = tfvalue.Unknown(s.typ), true
	}
	for _, step := range s.modifiers {
		if f, ok := step.(forcer); ok {
			if forced, ok := f.forced(p, s); ok && value.IsKnown() {
				value, isForced = forced, true
			}
		}
	}
	return value, isForced
}

func (p *planner) proposedPlan() tfsdk.Plan {
	return tfsdk.Plan{Schema: p.config.Schema, Raw: p.propose(p.root)}
}

// path returns where s is in the proposed plan.
func (p *planner) path(s *site) path.Path {
	switch {
	case s.up == nil:
		return path.Empty()
	case s.isItem():
		return s.up.pathToElement(p.ctx, p.path(s.up), s.index, p.propose(s))
	}
	return s.up.pathToMember(p.path(s.up), s.key)
}

// replace marks s as forcing a replacement.
func (p *planner) replace(s *site) {
	// Terraform drops a mark where the value is the one that was in the same position, so
	// where elements move it goes on their collection.
	for up := s.up; up != nil; up = up.up {
		if up.pairsByIdentity() {
			s = up
		}
	}
	p.replacements = append(p.replacements, p.path(s))
}
