package declare

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Absence is the value that the service takes an absent attribute for.
type Absence struct {
	// Explicit is that value, as a configuration would spell it out.
	Explicit tftypes.Value
	// Zero: any value that is false, 0 or empty throughout will do.
	Zero bool
}

// AbsentIs says that an absent attribute means plain, a Go value.
func AbsentIs(plain any) Declaration {
	return absentIs("AbsentIs", func(n *shape.Node) (Absence, error) {
		value, err := defaultOf(n, plain)
		return Absence{Explicit: value}, err
	})
}

// AbsentIsZero says that an absent attribute means false, 0, empty or a block of those.
func AbsentIsZero() Declaration {
	return absentIs("AbsentIsZero", func(n *shape.Node) (Absence, error) { return Absence{n.Zero(), true}, nil })
}

func absentIs(name string, of func(*shape.Node) (Absence, error)) Declaration {
	return onStored(name, "Leaving the value out means the service's default.", func(n *shape.Node, b *Behavior) error {
		if n.IsReadOnly() || n.Name == "" {
			return errors.New("it must be on an attribute or a block that can be configured")
		}
		absent, err := of(n)
		if err == nil {
			b.Absent, n.Loose = &absent, true
		}
		return err
	})
}

// defaultOf converts a default that an author gives.
func defaultOf(n *shape.Node, plain any) (tftypes.Value, error) {
	value, err := n.FromGo(plain)
	if err != nil {
		return value, fmt.Errorf("the default does not fit the attribute: %w", err)
	}
	return n.InNFC(value), nil
}

// Reset makes removing an Optional and Computed attribute a change.
type Reset struct {
	// DefaultIs points to the service's default as a Go value. DefaultFrom names an
	// attribute that holds it. With neither, the default is unknown.
	DefaultIs   *any
	DefaultFrom *shape.Path
	// ManagedElsewhere names a Boolean that turns the reset off.
	ManagedElsewhere *shape.Path

	// Fixed is DefaultIs as a value of the attribute, once the reset has its place.
	Fixed tftypes.Value
}

// Declaration returns r as one.
func (r Reset) Declaration() Declaration {
	return Declaration{
		Name: "ResetOnRemoval", Description: "Removing the value from the configuration restores the service's default.",
		bind: func(sc *Schema, n *shape.Node, b *Behavior) (err error) {
			bound := r
			switch {
			case sc.HidesComputedBlocks && n.Block:
				return errors.New("a block cannot be reset. Say what its absence means with AbsentIs")
			case !n.Optional || !n.Computed:
				return errors.New("the attribute must be Optional and Computed")
			case r.DefaultIs != nil && r.DefaultFrom != nil:
				return errors.New("it takes DefaultIs or DefaultFrom, and not both")
			case r.DefaultIs != nil:
				bound.Fixed, err = defaultOf(n, *r.DefaultIs)
			case sc.KeepsComputed && r.DefaultFrom == nil:
				return errors.New("SDKv2 does not act on an unknown that is put into its plan, so ResetOnRemoval needs " +
					"the service's default here. Give it with DefaultIs or DefaultFrom")
			}
			b.Reset = &bound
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
		sc.edit(other).IsSource = true
	}
	return nil
}
