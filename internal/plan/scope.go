package plan

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// ErrBadLookup marks a look-up that can never work, unlike one that the service has refused.
var ErrBadLookup = errors.New("it cannot be read")

// Scope is what a [Chooser] can read.
type Scope struct {
	judge      judge
	site       *shape.Site
	sawUnknown bool
}

func (sc *Scope) ask(choose Chooser) (d *Declaration, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = Panicked(recovered)
		}
	}()
	return choose(sc.judge.Context, sc)
}

// Current returns the value at path: as configured in a plan, as planned in an apply, and as
// answered in a read. A Computed attribute that is not configured has its value from state.
func (sc *Scope) Current(path shape.Path) tftypes.Value {
	n, err := sc.site.ResolveOne(path)
	if err != nil {
		sc.judge.Mistake(fmt.Errorf("From on %s: %w", sc.site, err))
		return tftypes.Value{}
	}
	// Not Find, which would run the choosers of the sites on the way, and perhaps this one.
	origin, steps := sc.site.Origin(path)
	wanted, _ := shape.Lookup(origin.Want, steps)
	held := sc.held(path)
	computed := n.Computed || n.Inside(func(up *shape.Node) bool { return up.Computed })
	switch pass := sc.judge.pass; {
	case pass == sending && (held.IsKnown() || !computed), pass == answering && !origin.Have.IsNull():
		return sc.note(held)
	case computed && (wanted.IsNull() || pass == comparing && !wanted.IsKnown()):
		return sc.note(held)
	}
	return sc.note(wanted)
}

// IsLeftOut reports whether this is a plan whose configuration does not set the attribute.
func (sc *Scope) IsLeftOut() bool {
	return sc.judge.pass == planning && sc.site.IsAbsent(sc.site.Written)
}

// Prior returns the value at path in the state from before the call.
func (sc *Scope) Prior(path shape.Path) tftypes.Value {
	return sc.Within(sc.judge.prior, path)
}

// Provider returns the value at path in the provider's configuration.
func (sc *Scope) Provider(path shape.Path) tftypes.Value {
	return sc.Within(sc.judge.Provider.Config(), path)
}

// DataSource reads one of the provider's data sources.
func (sc *Scope) DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error) {
	value, err := sc.judge.Provider.DataSource(ctx, typeName, config)
	if errors.Is(err, ErrBadLookup) {
		sc.judge.Mistake(fmt.Errorf("From on %s: %w", sc.site, err))
	}
	return value, err
}

// Within returns what value holds at path.
func (sc *Scope) Within(value tftypes.Value, path shape.Path) tftypes.Value {
	found, ok := shape.Lookup(value, path.Steps)
	if !ok {
		sc.judge.Mistake(fmt.Errorf("From on %s: the path %q matches nothing", sc.site, path))
		return tftypes.Value{}
	}
	return sc.note(found)
}

func (sc *Scope) note(value tftypes.Value) tftypes.Value {
	sc.sawUnknown = sc.sawUnknown || !value.IsFullyKnown()
	return value
}

func (sc *Scope) held(path shape.Path) tftypes.Value {
	origin, steps := sc.site.Origin(path)
	held, _ := shape.Lookup(origin.Have, steps)
	return held
}
