package lifecycle

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// wordsOf returns the words in the first stories of every way.
func wordsOf(stories uint64, off ...Feature) map[Feature]bool {
	seen := map[Feature]bool{}
	for _, way := range Ways() {
		for seed := range stories {
			for _, word := range strings.FieldsFunc(Generate(way, seed, off...).String(), func(r rune) bool { return strings.ContainsRune(" \n=!", r) }) {
				seen[Feature(word)] = true
			}
		}
	}
	return seen
}

func TestEveryFeatureIsGenerated(t *testing.T) {
	seen := wordsOf(300)
	assert.Empty(t, slices.DeleteFunc(Features(), func(f Feature) bool { return seen[f] }))
}

func TestAFeatureThatIsOffIsLeftOut(t *testing.T) {
	off := []Feature{set, defaulted, writeOnly, maskRule, byKey, fromPlan, importing, unknownValues, ignoreChanges, failAfter}
	seen := wordsOf(100, off...)
	for _, feature := range off {
		assert.False(t, seen[feature], feature)
	}
}

func TestAPrintedStoryReadsBack(t *testing.T) {
	for _, way := range Ways() {
		for seed := range uint64(100) {
			printed := Generate(way, seed).String()
			require.Equal(t, printed, Generate(way, seed).String(), "a seed has one story")
			for _, source := range []string{printed, strings.ReplaceAll(printed, "\n", "\r\n")} {
				parsed, err := Parse(source)
				require.NoError(t, err, printed)
				require.Equal(t, printed, parsed[0].String())
			}
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	const start = "way server\nschema\n  id string computed use-state\n"
	for source, want := range map[string]string{
		"way sideways":             `line 1: there is no way "sideways"`,
		start:                      "needs a way and a step",
		start + "  a string\n":     "line 4: an attribute needs a name, a kind and a mode",
		start + "destroy\n":        "line 4: a step is",
		start + "apply twice {}\n": `no option "twice"`,
		start + "apply {a: b}\n":   `"apply {a: b}" does not fit the schema`,
		start + "  a string optional reset\napply {}": `"a string optional reset" cannot stand there`,
	} {
		_, err := Parse(source)
		assert.ErrorContains(t, err, want)
	}
}
