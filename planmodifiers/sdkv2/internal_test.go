package sdkv2

import (
	"go/build"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestItImportsOnlyNormalizeAndTheStandardLibrary(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	for _, path := range pkg.Imports {
		if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") {
			assert.Equal(t, "github.com/tfsettle/tfsettle/normalize", path)
		}
	}
}

func TestPerCallIsNeverStaleAndForgets(t *testing.T) {
	type data struct{ _ [4]*int }
	var cache perCall[data, int]
	for i := range 1000 {
		d := new(data)
		require.Equal(t, i, cache.get(d, func() int { return i }), "a new call, perhaps at an old address")
		require.Equal(t, i, cache.get(d, func() int { return -1 }), "the same call")
		if i%100 == 0 {
			runtime.GC()
		}
	}
	assert.Eventually(t, func() bool {
		runtime.GC()
		for range cache.entries.Range {
			return false
		}
		return true
	}, 30*time.Second, 10*time.Millisecond)
}

func TestPairs(t *testing.T) {
	block := func(name string, value any) any { return map[string]any{"name": name, "value": value} }
	for _, tc := range []struct {
		reason string
		blocks []any
		want   map[string]string
	}{
		{"names and values", []any{block("a", "x"), block("b", 1)}, map[string]string{"a": "x", "b": "1"}},
		{"any word for the name", []any{map[string]any{"key": "a", "value": "x"}}, map[string]string{"a": "x"}},
		{"a repeated name", []any{block("a", "x"), block("a", "y")}, nil},
		{"an unknown value", []any{block("a", nil)}, nil},
		{"a third attribute", []any{map[string]any{"name": "a", "value": "x", "when": "now"}}, nil},
		{"no value", []any{map[string]any{"name": "a", "text": "x"}}, nil},
		{"strings", []any{"a"}, nil},
	} {
		pairs, ok := contentOf[map[string]string](tc.blocks)
		if assert.Equal(t, tc.want != nil, ok, tc.reason) && ok {
			assert.Equal(t, tc.want, pairs, tc.reason)
		}
	}
}

func TestASchemaThatCannotBeReadMayHideChanges(t *testing.T) {
	type renamed struct{ Suppress func() }
	assert.True(t, mayHideChanges(&struct{}{}, "a"), "no schema")
	assert.True(t, mayHideChanges(&struct{ schema map[string]*renamed }{map[string]*renamed{"a": {}}}, "a"), "other fields")
}
