package pair

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// scope is the [declare.Scope] of one site.
type scope struct {
	judge judge
	site  *shape.Site
	// sawUnknown: a chooser has read an unknown. awaitsProvider: that was in the provider's configuration.
	sawUnknown, awaitsProvider bool
}

// ask drops what a chooser has made of an unknown region or account, since that is not what the apply will find.
func (sc *scope) ask(choose declare.Chooser) (d *declare.Declaration, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			d, err = nil, message.Panicked(recovered)
		}
	}()
	d, err = choose(sc.judge.Context, sc)
	if sc.awaitsProvider {
		err = declare.ErrProviderUnknown
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (sc *scope) mistake(err error) {
	sc.judge.Report(message.Mistake(fmt.Errorf("From on %s: %w", sc.site, err))) //nolint:staticcheck // From is a name.
}

func (sc *scope) Current(path shape.Path) tftypes.Value {
	n, err := sc.site.ResolveOne(path)
	if err != nil {
		sc.mistake(err)
		return tftypes.Value{}
	}
	// Not Find, which would run the choosers of the sites on the way, and perhaps this one.
	origin, steps := sc.site.Origin(path)
	wanted, _ := shape.Lookup(origin.Want, steps)
	if wanted.IsNull() {
		if byDefault, found := sc.unseenDefault(n, origin, steps); found {
			return byDefault
		}
	}
	held := n.InNFC(sc.Held(path))
	isComputed := n.Computed || n.Inside(func(up *shape.Node) bool { return up.Computed })
	switch pass := sc.judge.pass; {
	case pass == Sending && (held.IsKnown() || !isComputed), pass == Answering && !origin.Have.IsNull():
		return sc.note(held)
	case isComputed && (wanted.IsNull() || pass == Comparing && !wanted.IsKnown()):
		return sc.note(held)
	}
	return sc.note(wanted)
}

// unseenDefault returns what the provider plans for the argument n, which is left out. A table
// cannot see a Default, and nobody can see what a hand-written modifier will do.
func (sc *scope) unseenDefault(n *shape.Node, origin *shape.Site, steps []shape.Step) (value tftypes.Value, found bool) {
	j := sc.judge
	mayHaveDefault := n.Optional && (!j.SeesModifiers || n.Others.HandWritten)
	mayBeANeighbours := n.Computed && n.MayMove() && j.KeepsComputed
	if j.pass != Planning || j.OwnPlan == nil || !mayHaveDefault || mayBeANeighbours {
		return value, false
	}
	own := j.OwnPlan()
	if own == nil {
		return value, false
	}
	value, _ = shape.Lookup(origin.Twin(own).Have, steps)
	return value, value.IsFullyKnown() && !j.MayBeUnset(n, value)
}

func (sc *scope) Meant(sibling shape.Path) (*shape.Node, tftypes.Value) {
	j, s, value := sc.judge, sc.site.Find(sibling), sc.Current(sibling)
	switch {
	case j.pass == Planning && s.Open:
		if reset := j.ResetAt(s, (*shape.Site).WantOrHave); reset.Due {
			value = sc.note(reset.Value)
		}
	case j.pass == Answering && j.Behavior(s).IgnoreAnswer && j.Records.Origin != records.Importing:
		value = s.Want
	}
	return s.Node, j.SpelledOut(s, value)
}

func (sc *scope) Changes(sibling shape.Path) bool {
	if sc.judge.pass != Planning {
		return false
	}
	n, meant := sc.Meant(sibling)
	return !n.Satisfies(meant, sc.judge.SpelledOut(sc.site.Find(sibling), sc.Held(sibling)))
}

func (sc *scope) Held(path shape.Path) tftypes.Value {
	origin, steps := sc.site.Origin(path)
	held, _ := shape.Lookup(origin.Have, steps)
	return held
}

func (sc *scope) IsLeftOut() bool {
	return sc.judge.pass == Planning && sc.site.IsAbsent(sc.site.Written)
}

func (sc *scope) Prior(path shape.Path) tftypes.Value { return sc.Within(sc.judge.Prior, path) }

func (sc *scope) Provider(path shape.Path) tftypes.Value {
	value := sc.Within(sc.judge.Provider.Config(), path)
	sc.awaitsProvider = sc.awaitsProvider || !value.IsFullyKnown()
	return value
}

// DataSource does not ask a provider that is only configured in part. It may answer for another region.
func (sc *scope) DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error) {
	if !sc.judge.Provider.Config().IsFullyKnown() {
		sc.awaitsProvider = true
		return tfvalue.Unknown(tftypes.DynamicPseudoType), declare.ErrProviderUnknown
	}
	value, err := sc.judge.Provider.DataSource(ctx, typeName, config)
	if errors.Is(err, declare.ErrBadLookup) {
		sc.mistake(err)
	}
	return value, err
}

func (sc *scope) Within(value tftypes.Value, path shape.Path) tftypes.Value {
	found, ok := shape.Lookup(value, path.Steps)
	if !ok {
		sc.mistake(fmt.Errorf("the path %q matches nothing", path))
		return tftypes.Value{}
	}
	return sc.note(found)
}

func (sc *scope) note(value tftypes.Value) tftypes.Value {
	sc.sawUnknown = sc.sawUnknown || !value.IsFullyKnown()
	return value
}
