package sdkv2

import (
	"errors"
	"fmt"
	"strings"
)

// ErrDefaultUnknown is what the function given to [ResetOnRemoval] returns when the
// default depends on a value that is not known yet. The attribute is then planned as
// unknown, and the function is called again during the apply.
var ErrDefaultUnknown = errors.New("the default is not known yet")

// ResetOnRemoval plans the service's default for a top-level Optional and Computed
// attribute that the configuration leaves out. Call it in CustomizeDiff. Update then sees
// an ordinary change, unless the default is empty: see [ResetsToEmpty].
//
// serviceDefault returns a value that d.Set would take, spelled as Read stores it. It may
// call the API, and runs in every plan in which an existing resource lacks the attribute.
//
// SDKv2 has no private state in which to remember that the attribute was once configured,
// so absence always means the default. A value set elsewhere shows as drift, unless the
// user opts out: see [ManagedElsewhereIf].
func ResetOnRemoval[D resourceDiff[V], T any, V rawValue[V, Y], Y rawType[Y]](d D, key string, serviceDefault func() (T, error), options ...ResetOption) error {
	var r reset
	for _, option := range options {
		option.applyTo(&r)
	}
	root, hasRaw := changeOf(resource[V](d))
	if !hasRaw {
		return nil
	}
	if err := r.apply(d, root, valueOf(d.GetRawConfig()), key, func() (any, error) { return serviceDefault() }); err != nil {
		return fmt.Errorf("ResetOnRemoval of %q: %w", key, err)
	}
	return nil
}

// ResetOption is an option of [ResetOnRemoval].
type ResetOption interface{ applyTo(*reset) }

type resetOption func(*reset)

func (o resetOption) applyTo(chosen *reset) { o(chosen) }

// ManagedElsewhereIf names a bool attribute by which the user says "leave it": while that
// is true, an attribute that is not configured keeps whatever value it has.
func ManagedElsewhereIf(key string) ResetOption {
	return resetOption(func(r *reset) { r.optOutKey = key })
}

type reset struct{ optOutKey string }

type resettable interface {
	Get(key string) any
	HasChange(key string) bool
	GetChangedKeysPrefix(prefix string) []string
	SetNew(key string, value any) error
	SetNewComputed(key string) error
}

func (r reset) apply(d resettable, root change, config *value, key string, serviceDefault func() (any, error)) error {
	if strings.Contains(key, ".") {
		return errors.New("the SDK can plan a new value only for a top-level attribute")
	}
	c, err := root.at(key)
	if err != nil {
		return err
	}
	optedOut, mayOptOut, err := r.optOut(d, root)
	if err != nil {
		return err
	}
	// The SDK also takes "" and no blocks for "not configured", and keeps the old value.
	configured := config.member(key)
	isIgnored := isBlank(configured) && !c.prior.isEmpty() && len(d.GetChangedKeysPrefix(key)) == 0
	switch {
	case optedOut || !configured.null && !isIgnored:
		return nil
	case root.prior.null:
		return d.SetNewComputed(key) // as it is already; this reports a key that is not Computed
	}
	target, err := serviceDefault()
	switch {
	case errors.Is(err, ErrDefaultUnknown):
		return d.SetNewComputed(key)
	case err != nil:
		return fmt.Errorf("looking up the default: %w", err)
	}
	if err := d.SetNew(key, target); err != nil || !mayOptOut || !d.HasChange(key) {
		return err
	}
	return d.SetNewComputed(key)
}

func (r reset) optOut(d resettable, root change) (isTrue, isUnknown bool, err error) {
	if r.optOutKey == "" {
		return false, false, nil
	}
	flag, err := root.at(r.optOutKey)
	switch {
	case err != nil:
		return false, false, fmt.Errorf("ManagedElsewhereIf: %w", err)
	case flag.planned.kind != boolKind:
		return false, false, fmt.Errorf("ManagedElsewhereIf: %q is not a bool", r.optOutKey)
	}
	return !flag.planned.unknown && d.Get(r.optOutKey) == true, flag.planned.unknown, nil
}

// isBlank reports whether v is null, "" or an empty collection. False and 0 are values.
func isBlank(v *value) bool {
	return v.null || v.kind != boolKind && v.kind != numberKind && v.isEmpty()
}

// ResetsToEmpty reports, in Update, whether [ResetOnRemoval] has planned an empty default
// for key that d.HasChange misses. The SDK takes "" or no blocks in a Computed attribute for
// "keep the old value", so d.Get returns that value too.
func ResetsToEmpty[D resource[V], V rawValue[V, Y], Y rawType[Y]](d D, key string) bool {
	root, hasRaw := changeOf(resource[V](d))
	if !hasRaw {
		return false
	}
	c, err := root.at(key)
	return err == nil && !d.HasChange(key) && !c.prior.isEmpty() && (c.planned.unknown || isBlank(c.planned))
}
