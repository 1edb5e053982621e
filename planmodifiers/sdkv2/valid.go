package sdkv2

import (
	"fmt"

	"github.com/tfsettle/tfsettle/normalize"
)

// Valid returns a ValidateFunc, for a string or a map, that refuses a configured value which
// rule cannot read. The message names the cause and never the value. It accepts "", which
// the SDK takes for an attribute that is not set.
func Valid[T string | map[string]string](rule normalize.Rule[T]) func(value any, key string) (warnings []string, errs []error) {
	return func(value any, key string) ([]string, []error) {
		content, ok := contentOf[T](value)
		if !ok || value == "" {
			return nil, nil
		}
		if err := normalize.Validate(rule, content); err != nil {
			return nil, []error{fmt.Errorf("invalid %s: %w", key, err)}
		}
		return nil, nil
	}
}
