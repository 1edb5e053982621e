package normalize

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// ELBPolicy compares the attributes of a Classic Load Balancer's SSL negotiation
// policy. It is a [Preset] with AWS's nine predefined policies:
// Reference-Security-Policy equals the protocols and ciphers that it turns on, and
// an attribute that is "false" equals one that is left out.
type ELBPolicy struct{}

var elbPreset = sync.OnceValue(func() Preset {
	switches := func(names, value string) map[string]string {
		entries := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			entries[name] = value
		}
		return entries
	}
	preset := Preset{
		Key:      "Reference-Security-Policy",
		Table:    map[string]map[string]string{},
		Defaults: switches(elbAttributes, "false"),
		Off:      "false",
	}
	for name, enabled := range elbPolicies() {
		preset.Table[name] = switches(enabled, "true")
	}
	return preset
})

// Satisfied implements [Rule].
func (ELBPolicy) Satisfied(want, have map[string]string) bool {
	return elbPreset().Satisfied(want, have)
}

// Consistent implements [Rule].
func (ELBPolicy) Consistent(want, have map[string]string) bool {
	return elbPreset().Consistent(want, have)
}

// Validate implements [Validator]. It refuses spellings that would never equal AWS's answer.
func (ELBPolicy) Validate(attributes map[string]string) error {
	preset := elbPreset()
	if isPadded(attributes[preset.Key]) {
		return fmt.Errorf("%s: %w", preset.Key, errPadded)
	}
	for name, value := range attributes {
		if _, isSwitch := preset.Defaults[name]; isSwitch && value != "true" && value != "false" {
			return errors.New(`a protocol or cipher must be "true" or "false", in lower case and without space`)
		}
	}
	return nil
}

// Explain implements [Explainer].
func (ELBPolicy) Explain(want, have map[string]string) string { return elbPreset().Explain(want, have) }

// Expand returns the attributes that AWS reports for a policy. See [Preset.Expand].
func (ELBPolicy) Expand(attributes map[string]string) map[string]string {
	return elbPreset().Expand(attributes)
}

// Collapse returns the shortest spelling of AWS's answer. See [Preset.Collapse].
func (ELBPolicy) Collapse(attributes map[string]string) map[string]string {
	return elbPreset().Collapse(attributes)
}
