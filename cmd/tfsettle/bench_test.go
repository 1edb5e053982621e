package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func repeat(n int, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(parts, ",")
}

func asString(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func oneValue(before, after string) []instance {
	return []instance{drifted(`{"v": `+before+`}`, `{"v": `+after+`}`)}
}

// shapes are plans of n resources, and of one value with n parts.
var shapes = map[string]func(n int) []instance{
	// Each has a secret, three kinds of noise, and a real difference, which every finder tries.
	"resources": func(n int) (instances []instance) {
		const values = `{"id": "r-%d", "password": "secret-%[1]d", "note": "%[2]s %[1]d", "ttl": %[3]q, "labels": {"app": "a%[1]d"%[4]s}, "policy": %[5]s}`
		policy := `{"Statement":[{"Effect":"Allow","Action":[%s],"Resource":"arn:aws:s3:::bucket-%d"}]}`
		for i := range n {
			instance := drifted(
				fmt.Sprintf(values, i, "old", "1h30m0s", `, "team": "b"`, asString(fmt.Sprintf(policy, `"s3:Put*","s3:Get*"`, i))),
				fmt.Sprintf(values, i, "new", "90m", "", asString(fmt.Sprintf(policy, `"s3:Get*","s3:Put*"`, i))))
			instance.typeName, instance.sensitive = fmt.Sprint("test_", i%50), `{"password": true}`
			instances = append(instances, instance)
		}
		return instances
	},
	"respelled blocks": func(n int) []instance {
		blocks := strings.Split(repeat(n, `{"name": "n#"; "ttl": "#s"}`), ",")
		slices.Reverse(blocks)
		return oneValue("["+strings.ReplaceAll(strings.Join(blocks, ","), ";", ",")+"]", "["+repeat(n, `{"name": "N#", "ttl": "#000ms"}`)+"]")
	},
	"unrelated elements": func(n int) []instance { return oneValue("["+repeat(n, `"a#"`)+"]", "["+repeat(n, `"b#"`)+"]") },
	"added elements":     func(n int) []instance { return oneValue("["+repeat(n, `"a#"`)+"]", `["a0"]`) },
	"added keys": func(n int) []instance {
		return oneValue("{"+repeat(n, `"k#": "#s", "x#": ""`)+"}", "{"+repeat(n, `"k#": "#000ms"`)+"}")
	},
	"added members": func(n int) []instance {
		return oneValue(asString("{"+repeat(n, `"k#": {"a": 1, "b": #}`)+"}"), asString("{"+repeat(n, `"k#": {"a": 1}`)+"}"))
	},
	"reordered members": func(n int) []instance {
		return oneValue(asString("{"+repeat(n, `"k#": [1, 2]`)+"}"), asString("{"+repeat(n, `"k#": [2, 1]`)+"}"))
	},
	"keys that replace": func(n int) []instance {
		blocks := `}, "b": [` + repeat(n, `{"a": #}`) + "]}"
		i := edited(`{"v": {`+repeat(n, `"k#": "a"`)+blocks, `{"v": {`+repeat(n, `"k#": "A"`)+blocks)
		i.replace = "[" + repeat(n, `["v", "k#"]`) + "]"
		return []instance{i}
	},
	"edited text": func(n int) []instance {
		return oneValue(asString(repeat(n, "line #\n")), asString(repeat(n, "row #\n")))
	},
}

func BenchmarkSuggest(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, n := range []int{10, 1_000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				plan := jsonFile(b, planOf(b, shapes[name](n)...))
				info, err := os.Stat(plan)
				require.NoError(b, err)
				b.SetBytes(info.Size())
				b.ReportAllocs()
				for b.Loop() {
					require.NoError(b, suggest("", []string{plan}, io.Discard))
				}
			})
		}
	}
}

func TestMemoryGrowsWithThePlan(t *testing.T) {
	for name, shape := range shapes {
		allocated := func(n int) float64 {
			plan := jsonFile(t, planOf(t, shape(n)...))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			require.NoError(t, suggest("", []string{plan}, io.Discard))
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, allocated(1000)/allocated(100), 20.0, name)
	}
}
