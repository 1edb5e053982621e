package settleserver_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	version6         = regexp.MustCompile(`([a-z])6\b`)
	nestedAttributes = regexp.MustCompile(`(?s)\t\tif a.NestedType != nil \{.*?\}\n`)
)

func TestProtocol5IsMadeFromProtocol6(t *testing.T) {
	source, err := os.ReadFile("protocol6.go")
	require.NoError(t, err)
	want := "// Code generated from protocol6.go by go generate. DO NOT EDIT.\n\n" +
		nestedAttributes.ReplaceAllString(version6.ReplaceAllString(string(source), "${1}5"), "")
	want = strings.ReplaceAll(want, "ValidateResourceConfig", "ValidateResourceTypeConfig")
	got, err := os.ReadFile("protocol5.go")
	require.NoError(t, err)
	require.Equal(t, strings.Fields(want), strings.Fields(string(got)), "run go generate")
}
