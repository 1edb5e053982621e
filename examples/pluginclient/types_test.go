package pluginclient

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseType(t *testing.T) {
	for _, text := range []string{
		`"dynamic"`, `["map",["set","number"]]`, `["tuple",[]]`, `["tuple",["bool",["list","string"]]]`,
		`["object",{}]`, `["object",{"a":"string","b":["list","bool"]},["b"]]`,
	} {
		parsed, err := parseType([]byte(text))
		require.NoError(t, err, text)
		again, err := parsed.MarshalJSON() //nolint:staticcheck // It is what the server sends.
		require.NoError(t, err)
		assert.JSONEq(t, text, string(again))
	}
	for _, text := range []string{``, `"text"`, `["list"]`, `["list",1]`, `["object",[]]`, `["object",{},[1]]`, `[["list"],"bool"]`} {
		_, err := parseType([]byte(text))
		assert.Error(t, err, text)
	}
}
