package sdkv2

import (
	"fmt"
	"strings"
)

// change is one place in a resource, in state and in the plan.
type change struct {
	key            string // "" for the whole resource
	prior, planned *value
}

// changeOf returns the whole resource's change. There is none outside a plan or an
// apply: during a refresh, or when a unit test calls the SDK without raw values.
func changeOf[V rawValue[V, Y], Y rawType[Y]](d resource[V]) (change, bool) {
	planned := d.GetRawPlan()
	if planned.IsNull() || d.GetRawConfig().IsNull() {
		return change{}, false
	}
	c := change{planned: valueOf(planned)}
	if prior := d.GetRawState(); prior.IsNull() {
		c.prior = newValue(prior, planned.Type(), true, false)
	} else {
		c.prior = valueOf(prior)
	}
	return c, true
}

func (c change) child(step string) change {
	child := change{key: step, prior: c.prior.child(step), planned: c.planned.child(step)}
	if c.key != "" {
		child.key = c.key + "." + step
	}
	return child
}

// descend follows key until it ends or arrived says so. It fails if key leaves the schema.
func (c change) descend(key string, arrived func(change) bool) (change, bool) {
	for c.key != key && !arrived(c) {
		step := key
		if c.key != "" {
			step = key[len(c.key)+1:]
		}
		if c.planned.kind != mapKind { // a map's keys may hold dots
			step, _, _ = strings.Cut(step, ".")
		}
		if c = c.child(step); c.planned == nil {
			return c, false
		}
	}
	return c, true
}

// at returns the place that a provider's key names.
func (c change) at(key string) (change, error) {
	found, ok := c.descend(key, func(c change) bool { return c.planned.kind == setKind })
	switch {
	case !ok || key == "":
		return found, fmt.Errorf("the resource has no attribute %q", key)
	case found.key != key:
		return found, fmt.Errorf("%q is inside a set, whose elements have no lasting keys: name the set, %q", key, found.key)
	}
	return found, nil
}
