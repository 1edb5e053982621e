package main

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func randomValue(random *rand.Rand, depth int) any {
	scalars := []any{nil, "", "a", "A", "DEFAULT", "****", "1m", "60s", "{}", `{"a":[1]}`, "x/a", 0, 1, 128, true, false, unknown}
	switch random.IntN(2 + min(depth, 2)) {
	case 2:
		elements := []any{}
		for range random.IntN(3) {
			elements = append(elements, randomValue(random, depth-1))
		}
		return elements
	case 3:
		return randomObject(random, depth-1)
	}
	return scalars[random.IntN(len(scalars))]
}

func randomObject(random *rand.Rand, depth int) object {
	fields := object{}
	for _, name := range []string{"name", "type", "value", "labels"} {
		fields[name] = randomValue(random, depth)
	}
	return fields
}

// A schema file may be of another version of the provider than the plan.
func TestValuesThatFitNoSchema(t *testing.T) {
	attributes := func(value any) object {
		return object{"name": object{"type": "string"}, "value": object{"type": value, "optional": true, "computed": true}}
	}
	block := object{"attributes": attributes([]any{"list", []any{"object", object{"type": "dynamic", "value": []any{"set", "number"}}}}), "block_types": object{
		"type":   object{"nesting_mode": "set", "block": object{"attributes": attributes([]any{"map", "string"})}},
		"labels": object{"nesting_mode": "single", "block": object{"attributes": attributes([]any{"tuple", []any{"bool"}})}},
	}}
	schemas := object{"format_version": "1.0", "provider_schemas": object{provider: object{"resource_schemas": object{"test_thing": object{"block": block}}}}}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		encoded, err := json.Marshal(randomObject(random, 4))
		require.NoError(t, err)
		return string(encoded)
	}
	for range 200 {
		plan := planOf(t, edited(text(), text()), drifted(text(), text()), instance{before: text(), after: text(), stored: text(), replace: `[["type", 0, "name"]]`})
		for _, schemas := range []object{schemas, nil} {
			assert.Equal(t, suggestion(t, schemas, plan), suggestion(t, schemas, plan), "the output is always the same")
		}
	}
}
