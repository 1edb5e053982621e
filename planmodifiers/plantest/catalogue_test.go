package plantest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdviceKnowsEveryRuleForStrings(t *testing.T) {
	// These equate nothing without options.
	known := []string{
		"normalize.Exact", "normalize.CanonicalFunc", "normalize.Aliases", "normalize.GCPResource",
		"normalize.QualifiedName", "normalize.Reference", "normalize.Rounded",
	}
	for _, rule := range stringRules {
		known = append(known, fmt.Sprintf("%T", rule))
	}
	method := regexp.MustCompile(`(?m)^func \((?:\w+ )?([A-Z]\w*)\) Satisfied\(\w+, \w+ string\)`)
	files, err := filepath.Glob("../../normalize/*.go")
	require.NoError(t, err)
	var declared []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range method.FindAllSubmatch(source, -1) {
			declared = append(declared, "normalize."+string(match[1]))
		}
	}
	assert.ElementsMatch(t, declared, known, "list each new rule in catalogue.go")
}
