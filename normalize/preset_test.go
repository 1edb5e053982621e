package normalize_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/laws"
	"github.com/tfsettle/tfsettle/normalize"
)

var tiers = normalize.Preset{
	Key:      "tier",
	Table:    map[string]entries{"small": {"cpu": "1", "disk": "ssd"}, "basic": {"cpu": "1", "disk": "ssd"}},
	Defaults: entries{"cpu": "4", "disk": "hdd", "zone": "a"},
}

func TestPreset(t *testing.T) {
	checkPairs(t, tiers, []pair[entries]{
		{"a name and its expansion", entries{"tier": "small"}, entries{"tier": "small", "cpu": "1", "disk": "ssd", "zone": "a"}, same},
		{"without the defaults", entries{"tier": "small"}, entries{"tier": "small", "cpu": "1", "disk": "ssd"}, same},
		{"without the name", entries{"tier": "small"}, entries{"cpu": "1", "disk": "ssd"}, same},
		{"an override that took effect", entries{"tier": "small", "cpu": "2"}, entries{"tier": "small", "cpu": "2", "disk": "ssd"}, oneWay},
		{"an override that did not", entries{"tier": "small", "cpu": "2"}, entries{"tier": "small", "cpu": "1", "disk": "ssd"}, differs},
		{"an override that the user removed", entries{"tier": "small"}, entries{"tier": "small", "cpu": "2"}, differs},
		{"another name for the same settings", entries{"tier": "small"}, entries{"tier": "basic", "cpu": "1", "disk": "ssd"}, differs},
		{"a setting that no table has", entries{"cpu": "1"}, entries{"cpu": "1", "gpu": ""}, differs},
		{"the user removed the name", entries{"cpu": "1"}, entries{"tier": "small", "cpu": "1"}, consistentOnly},
	})
	checkPairs(t, normalize.Preset{}, []pair[entries]{
		{"the zero value is exact", entries{"a": "1"}, entries{"a": "1", "b": ""}, differs},
	})
}

// Over every small map: equal maps expand to the same settings, and Collapse loses nothing.
func TestPresetAgreesWithExpand(t *testing.T) {
	all := []entries{{}}
	for key, values := range map[string][]string{"tier": {"small", "basic", "new"}, "cpu": {"1", "4"}, "disk": {"ssd", "hdd"}, "zone": {"a", "b"}} {
		for _, base := range all {
			for _, value := range values {
				extended := maps.Clone(base)
				extended[key] = value
				all = append(all, extended)
			}
		}
	}
	effect := func(m entries) entries {
		expanded := tiers.Expand(m)
		if expanded["tier"] != "new" {
			delete(expanded, "tier")
		}
		return expanded
	}
	for _, want := range all {
		answer := tiers.Expand(want)
		assert.True(t, tiers.Consistent(want, answer), "%v", want)
		assert.Equal(t, want["tier"] != "new" || maps.Equal(want, answer), tiers.Satisfied(want, answer), "%v", want)
		assert.True(t, tiers.Consistent(tiers.Collapse(answer), answer), "%v", want)
		for _, have := range all {
			if tiers.Satisfied(want, have) {
				assert.Equal(t, effect(want), effect(have), "%v and %v", want, have)
			}
		}
	}
	require.NoError(t, laws.Check(tiers, all...))
}

func ExamplePreset() {
	rule := normalize.Preset{
		Key:      "tier",
		Table:    map[string]map[string]string{"small": {"cpu": "1"}},
		Defaults: map[string]string{"cpu": "4", "zone": "a"},
	}
	answer := map[string]string{"tier": "small", "cpu": "1", "zone": "a"}
	fmt.Println(rule.Satisfied(map[string]string{"tier": "small"}, answer), rule.Collapse(answer))
	// Output:
	// true map[tier:small]
}
