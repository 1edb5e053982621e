package plan

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Reset makes removing an Optional and Computed attribute a change.
type Reset struct {
	// DefaultIs points to the service's default as a Go value. DefaultFrom names an
	// attribute that holds it. With neither, the default is unknown.
	DefaultIs   *any
	DefaultFrom *shape.Path
	// ManagedElsewhere names a Boolean that turns the reset off.
	ManagedElsewhere *shape.Path

	fixedDefault tftypes.Value
}

// Declaration returns r as one.
func (r Reset) Declaration() Declaration {
	return Declaration{
		Name: "ResetOnRemoval", Description: "Removing the value from the configuration restores the service's default.",
		bind: func(sc *Schema, n *shape.Node, b *behavior) (err error) {
			bound := r
			switch {
			case sc.SDK && n.Block: // SDKv2 does not tell Terraform that a block is Computed.
				return errors.New("a block cannot be reset. Say what its absence means with AbsentIs")
			case !n.Optional || !n.Computed:
				return errors.New("the attribute must be Optional and Computed")
			case r.DefaultIs != nil && r.DefaultFrom != nil:
				return errors.New("it takes DefaultIs or DefaultFrom, and not both")
			case r.DefaultIs != nil:
				bound.fixedDefault, err = fromGo(n, *r.DefaultIs)
			case sc.SDK && r.DefaultFrom == nil:
				return errNoDefault
			}
			b.reset = &bound
			return errors.Join(err, sc.readsFrom(n, r.DefaultFrom, n.Type), sc.readsFrom(n, r.ManagedElsewhere, tftypes.Bool))
		},
	}
}

// readsFrom checks that path, if it is not nil, names another attribute of type typ.
func (sc *Schema) readsFrom(n *shape.Node, path *shape.Path, typ tftypes.Type) error {
	if path == nil {
		return nil
	}
	other, err := n.ResolveOne(*path)
	switch {
	case err != nil:
		return err
	case other == n.Original || other.WriteOnly || !other.Type.Equal(typ):
		return fmt.Errorf("%s must be another stored attribute, of type %s", other, typ)
	}
	if n == n.Original { // What a chooser returns must leave the shared schema alone.
		sc.edit(other).isSource = true
	}
	return nil
}

func (r *Reset) hasFixedDefault() bool { return r.DefaultIs != nil }

// resetValue returns what the open site s must be reset to. valueOf says what another site
// will hold.
func (c *Call) resetValue(s *shape.Site, b *behavior, valueOf func(*shape.Site) tftypes.Value) (value tftypes.Value, due, certain bool) {
	if s.Up.Have.IsNull() {
		return value, false, false
	}
	// While the service chooses the value, it would never come back as the default.
	isTheServices := b.idle || judge{c, planning}.isFilled(s, b)
	if b.absent != nil && b.reset == nil { // Computed would hide the removal.
		due = !s.Up.Open && !isTheServices && !c.standsForAbsent(s.Node, b, s.Have)
		return b.absent.explicit, due, due
	}
	if b.reset == nil {
		return value, false, false
	}
	value, known := c.resetDefault(s, b.reset, valueOf)
	switch {
	case known:
		certain = value.IsFullyKnown()
		due = !isTheServices && (!certain || !c.isDefault(s.Node, value, s.Have))
	case !c.SDK:
		due, certain = c.Records.Configured.Has(s), true
	}
	if !due || b.reset.ManagedElsewhere == nil {
		return value, due, certain
	}
	leaveIt := valueOf(s.Find(*b.reset.ManagedElsewhere))
	if !leaveIt.IsKnown() {
		return tfvalue.Unknown(s.Type), true, false
	}
	return value, !tfvalue.True(leaveIt), certain
}

func (c *Call) resetDefault(s *shape.Site, r *Reset, valueOf func(*shape.Site) tftypes.Value) (value tftypes.Value, known bool) {
	if r.hasFixedDefault() {
		return r.fixedDefault, true
	}
	if r.DefaultFrom != nil {
		if source := s.Find(*r.DefaultFrom); !source.Have.IsNull() {
			return valueOf(source), true
		}
	}
	return tfvalue.Unknown(s.Type), false
}

// resetIsDue is [Call.resetValue] before anything is planned.
func (c *Call) resetIsDue(s *shape.Site, b *behavior) (due, certain bool) {
	_, due, certain = c.resetValue(s, b, wantOrHave)
	return due, certain
}

func wantOrHave(s *shape.Site) tftypes.Value {
	if s.Open {
		return s.Have
	}
	return s.Want
}
