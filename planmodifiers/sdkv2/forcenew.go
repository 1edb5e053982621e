package sdkv2

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// ForceNewIfKnownChange replaces the resource only when the value at key certainly
// differs, whatever its unknown parts become. Call it in CustomizeDiff, after any
// [ResetOnRemoval] of the same key, and take ForceNew out of the key's schema.
//
// None of these replaces: a change that a DiffSuppressFunc hides, null against a zero
// value, and a mask of asterisks in state, as after an import. Nor does a partly
// unknown collection whose schema has a DiffSuppressFunc, StateFunc or Set function,
// since the SDK does not ask those until the whole is known; see [WithRule].
//
// If an unknown value then turns out different, Terraform stops the apply before it
// touches the resource, and the next plan shows the replacement. SDKv2 cannot warn of
// that in the plan. So do not use it where an unknown nearly always means a new value,
// as for the ID of something that is itself being replaced.
func ForceNewIfKnownChange[D resourceDiff[V], V rawValue[V, Y], Y rawType[Y]](d D, key string, options ...ForceNewOption) error {
	root, hasRaw := changeOf(resource[V](d))
	if !hasRaw {
		if d.Id() == "" || len(d.GetChangedKeysPrefix(key)) == 0 || !d.NewValueKnown(key) {
			return nil
		}
		return force(d, key)
	}
	c, err := root.at(key)
	if err != nil {
		return fmt.Errorf("ForceNewIfKnownChange: %w", err)
	}
	if root.prior.null {
		return nil
	}
	// Unlike HasChange, the changed keys leave out what a suppressor hides.
	name, _, _ := strings.Cut(key, ".")
	changed := d.GetChangedKeysPrefix(name)
	if len(changed) == 0 {
		// SetNew, as in a reset, shows neither there nor in the raw plan.
		isSetByProvider := slices.Contains(d.UpdatedKeys(), name) && isBlank(valueOf(d.GetRawConfig()).member(name))
		if !isSetByProvider || !d.NewValueKnown(key) {
			return nil
		}
		return force(d, key)
	}
	slices.Sort(changed)
	s := search{d: d, changed: changed, touched: withParents(changed), strings: comparison{rule: normalize.Masked{}}}
	for _, option := range options {
		option.applyTo(&s)
	}
	keys := s.keysToForce(root, c)
	if s.err != nil {
		return s.err
	}
	return force(d, keys...)
}

type forcer interface {
	changeReader
	HasChange(key string) bool
	ForceNew(key string) error
}

// force passes over a key in which the SDK sees no change, on which ForceNew fails.
func force(d forcer, keys ...string) error {
	for _, key := range keys {
		if err := d.ForceNew(key); err != nil && d.HasChange(key) {
			return err
		}
	}
	return nil
}

// ForceNewOption is an option of [ForceNewIfKnownChange].
type ForceNewOption interface{ applyTo(*search) }

type forceNewOption func(*search)

func (o forceNewOption) applyTo(chosen *search) { o(chosen) }

// WithRule names the key's rule. Give it whenever the key has one. These then plan an
// update and no replacement:
//
//   - state that hides the value, as a mask or an omitted secret does after an import;
//   - a value that only says more than state, as 5.7.44 does when state has 5.7.
//
// It also lets a partly unknown collection of suppressed strings be judged while planning.
func WithRule[T Content](rule normalize.Rule[T]) ForceNewOption {
	return forceNewOption(func(s *search) {
		if rule, ok := rule.(normalize.Rule[string]); ok {
			s.strings, s.hasStringRule = comparison{rule: rule, allowsStandIn: true}, true
			return
		}
		s.mayHold = func(c change) bool {
			return !c.planned.isWhollyKnown() || holds(mayBeSame(rule), c.planned.plain(), c.prior.plain())
		}
	})
}
