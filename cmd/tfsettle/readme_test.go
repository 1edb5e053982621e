package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheREADMEShowsWhatTheCommandPrints(t *testing.T) {
	exitCode, output, stderr := command("suggest", "testdata/postgresql.json")
	require.Zero(t, exitCode, stderr)
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	_, table, found := strings.Cut(output, "var fixes")
	require.True(t, found)
	assert.Contains(t, strings.ReplaceAll(string(readme), "\r\n", "\n"), table)
}
