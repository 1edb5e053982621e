package sdkv2

import (
	"fmt"

	"github.com/tfsettle/tfsettle/normalize"
)

// ToSend returns the value to send for key in Create or Update. Where a diff was suppressed,
// d.Get returns the service's spelling, which the service may refuse. ToSend returns the
// configured spelling if the planned value satisfies it, and otherwise the planned value,
// so that nothing which ignore_changes kept out of the plan is sent.
//
// It fails if key does not have the rule's shape, or holds blocks that repeat a name.
func ToSend[D resource[V], T Content, V rawValue[V, Y], Y rawType[Y]](d D, key string, rule normalize.Rule[T]) (T, error) {
	planned, ok := contentOf[T](d.Get(key))
	if !ok {
		return planned, fmt.Errorf("%q cannot be read as a %T: it has another shape, a null element or a repeated name", key, planned)
	}
	if d.GetRawConfig().IsNull() {
		return planned, nil
	}
	config := valueOf(d.GetRawConfig())
	if c, err := (change{prior: config, planned: config}).at(key); err == nil && !isBlank(c.planned) {
		if configured, ok := contentOf[T](c.planned.plain()); ok && rule.Satisfied(configured, planned) {
			return configured, nil
		}
	}
	return planned, nil
}
