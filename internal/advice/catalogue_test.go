package advice

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sources(t *testing.T, pattern string) string {
	names, err := filepath.Glob(pattern)
	require.NoError(t, err)
	var all strings.Builder
	for _, name := range filter(names, func(name string) bool { return !strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		all.Write(source)
	}
	return all.String()
}

func TestEveryRuleCanBeSuggested(t *testing.T) {
	needsAnAuthor := []string{"CanonicalFunc", "Preset"}
	rules := regexp.MustCompile(`(?m)^func \((?:\w+ )?([A-Z]\w*)\) Satisfied\(`).FindAllStringSubmatch(sources(t, "../../normalize/*.go"), -1)
	require.NotEmpty(t, rules)
	finders := sources(t, "*.go")
	for _, rule := range rules {
		isBuilt := regexp.MustCompile(`normalize\.` + rule[1] + `[{(]`).MatchString(finders)
		isKnown := isBuilt || slices.Contains(needsAnAuthor, rule[1])
		assert.True(t, isKnown, "add %s to the spellings, or give it a finder", rule[1])
	}
}
