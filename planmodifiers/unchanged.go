package planmodifiers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// UseStateUnlessChanged keeps the prior value of a Computed attribute unless one of the
// triggers changes, and then makes it unknown.
//
// Another spelling under a trigger's rule is no change. An unknown trigger is one, and
// so is a change that the trigger's own modifiers plan. An expression may be relative,
// as in path.MatchRelative().AtParent().AtName("port"), and may name any element of a
// collection. For a write-only secret, name the attribute that has
// [UnknownOnSecretChange].
func UseStateUnlessChanged(triggers ...path.Expression) Modifier {
	var m useStateUnlessChanged
	for _, trigger := range triggers {
		m.triggers = append(m.triggers, newTarget(trigger))
	}
	return modifier{m}
}

type useStateUnlessChanged struct{ triggers []target }

func (useStateUnlessChanged) name() string { return "UseStateUnlessChanged" }

func (m useStateUnlessChanged) description() string {
	return fmt.Sprintf("The value stays the same unless one of %s changes.", m.triggers)
}

func (m useStateUnlessChanged) bind(_ context.Context, n *node) error {
	if !n.computed {
		return errors.New("the attribute must be Computed")
	}
	if len(m.triggers) == 0 {
		return errors.New("it names no attribute")
	}
	for _, expression := range m.triggers {
		trigger, err := n.resolve(expression)
		if err != nil {
			return err
		}
		if trigger.writeOnly {
			return fmt.Errorf("%s is write-only and never shows a change; name an attribute that has UnknownOnSecretChange", trigger)
		}
	}
	return nil
}

func (m useStateUnlessChanged) forced(p *planner, s *site) (tftypes.Value, bool) {
	if s.unconfigured() && s.existed() {
		for i := range m.triggers {
			if p.triggered(s.origin(m.triggers[i]), &m.triggers[i]) {
				return tfvalue.Unknown(s.typ), true
			}
		}
	}
	return tftypes.Value{}, false
}

// trigger is a question that many elements may ask, about any number of values.
type trigger struct {
	origin *site
	target *target
	marked bool
}

func (p *planner) triggered(origin *site, expression *target) bool {
	key := trigger{origin, expression, p.marked}
	changed, ok := p.triggers[key]
	if !ok {
		circular := p.circular
		changed = slices.ContainsFunc(origin.appendFound(nil, expression.steps[expression.climbs:]), p.changes)
		if changed || circular == p.circular || len(p.asking) == 0 {
			p.triggers[key] = changed
		}
	}
	return changed
}

func (useStateUnlessChanged) modify(_ *planner, s *site, value tftypes.Value) tftypes.Value {
	if s.unconfigured() && s.existed() && !value.IsKnown() {
		return s.prior
	}
	return value
}

// changes reports whether the plan changes s, or may.
func (p *planner) changes(s *site) bool {
	slot := s.changed.slot(p.marked)
	if *slot != nil {
		return **slot
	}
	if slices.Contains(p.asking, s) {
		// A value is no reason for its own change.
		p.circular++
		return false
	}
	circular := p.circular
	plan := func(marked bool) tftypes.Value {
		trial := p.fork(marked)
		trial.asking = append(slices.Clip(p.asking), s)
		return trial.planned(s)
	}
	// Computed parts of s are unknown in every update, and do not count. s itself does.
	changed := p.marked && s.config.IsNull() && !plan(true).IsKnown() || !s.matches(question{planned: true}, plan(false), s.prior)
	if changed || circular == p.circular || len(p.asking) == 0 {
		*slot = &changed
	}
	return changed
}

// planned is plan for any site, also a part of a value that is planned as a whole.
func (p *planner) planned(s *site) tftypes.Value {
	switch {
	case s.up.nested && s.up.rule == nil && tfvalue.Present(s.up.desired):
		return p.plan(s)
	case !s.isItem():
		return s.in(p.planned(s.up), s.key)
	case s.up.isSet():
		return s.desired
	}
	return s.at(p.planned(s.up), s.index)
}
