package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSearchPrintsCounts(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(strings.Fields("-way server -from 5 -n 3 -off set,write-only,defaulted"), &out))
	assert.Contains(t, out.String(), " 3 stories\n")
}

func TestReplayShowsWhatTheServiceHolds(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(strings.Fields("-v -way server ../../lifecycle/testdata/failed-rotation-rolled-back.story"), &out))
	assert.Contains(t, out.String(), "password: secret-new")
	assert.Contains(t, out.String(), "way server: ok\n")
}

func TestAMisspelledFeatureIsNamed(t *testing.T) {
	assert.ErrorContains(t, run([]string{"-off", "sets"}, &strings.Builder{}), `there is no feature "sets"`)
}
