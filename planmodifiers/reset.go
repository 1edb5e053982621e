package planmodifiers

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// ResetOnRemoval makes removing an Optional and Computed attribute from the
// configuration plan a change, to "known after apply". Update must then restore the
// service's default. It needs [Remember], which records that the attribute was
// configured, and [Settle] if the resource has other computed attributes.
//
// An attribute with no such record keeps its prior value, in unrelated updates too, so
// in Update an unknown always means "reset". There is no record if the attribute was
// never configured, after an import, or in state written without Remember, until an
// update makes one. [DefaultFrom] needs no record.
func ResetOnRemoval(options ...ResetOption) Modifier {
	var m resetOnRemoval
	for _, option := range options {
		option(&m)
	}
	return modifier{m}
}

// ResetOption is an option of [ResetOnRemoval].
type ResetOption func(*resetOnRemoval)

// DefaultFrom names a Computed attribute of the same type, in which Create, Read and
// Update store the service's default. Absence from the configuration then means that
// default: the plan shows its real value, a removal is seen after an import too, and a
// value set outside Terraform shows as drift. While the default is null, ResetOnRemoval
// works as it does without this option.
func DefaultFrom(attribute path.Expression) ResetOption {
	return func(m *resetOnRemoval) { m.defaultFrom = new(newTarget(attribute)) }
}

// ManagedElsewhereIf names a boolean attribute by which a user says that the value is
// managed elsewhere. While it is true nothing is reset.
func ManagedElsewhereIf(attribute path.Expression) ResetOption {
	return func(m *resetOnRemoval) { m.managedElsewhere = new(newTarget(attribute)) }
}

type resetOnRemoval struct{ defaultFrom, managedElsewhere *target }

func (resetOnRemoval) name() string { return "ResetOnRemoval" }

func (resetOnRemoval) description() string {
	return "Removing the value from the configuration restores the service's default."
}

func (m resetOnRemoval) bind(ctx context.Context, n *node) error {
	if !n.optional || !n.computed {
		return errors.New("the attribute must be Optional and Computed")
	}
	n.resets = true
	if m.defaultFrom == nil {
		probe.Note(ctx, probe.NeedsRemember, func() string { return m.name() + " on " + n.String() })
	}
	return errors.Join(n.expectType(m.defaultFrom, n.typ), n.expectType(m.managedElsewhere, tftypes.Bool))
}

func (n *node) expectType(expression *target, typ tftypes.Type) error {
	if expression == nil {
		return nil
	}
	other, err := n.resolveOne(*expression)
	switch {
	case err != nil:
		return err
	case other == n || other.writeOnly || !other.typ.Equal(typ):
		return fmt.Errorf("%s must be another stored attribute, of type %s", other, typ)
	}
	return nil
}

func (m resetOnRemoval) forced(p *planner, s *site) (tftypes.Value, bool) {
	if !s.unconfigured() || !s.existed() {
		// An edited element of a set is a new one, and must not inherit what was removed.
		return tfvalue.Unknown(s.typ), s.guessed && s.unconfigured()
	}
	value, due := m.resetValue(p, s)
	if !due || m.managedElsewhere == nil {
		return value, due
	}
	leaveIt := p.fork(false).planned(s.find(*m.managedElsewhere))
	if !leaveIt.IsKnown() {
		return tfvalue.Unknown(s.typ), true
	}
	return value, !tfvalue.True(leaveIt)
}

func (m resetOnRemoval) resetValue(p *planner, s *site) (value tftypes.Value, due bool) {
	if m.defaultFrom != nil {
		source := s.find(*m.defaultFrom)
		if !source.prior.IsNull() {
			// It is unknown if a modifier says that the default is about to change.
			value = p.fork(false).planned(source)
			return value, !s.matches(question{planned: true}, value, s.prior)
		}
	}
	return tfvalue.Unknown(s.typ), p.records.wasConfigured(p.ctx, p.private, s)
}

func (resetOnRemoval) modify(_ *planner, s *site, value tftypes.Value) tftypes.Value {
	if s.leftOut() && !value.IsKnown() {
		return s.prior
	}
	return value
}

// leftOut reports whether s is absent from an object that is configured and exists.
func (s *site) leftOut() bool { return s.unconfigured() && s.existed() && !s.up.config.IsNull() }
