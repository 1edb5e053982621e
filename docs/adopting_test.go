package docs

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachPrivateDetailHasItsTest(t *testing.T) {
	sources := strings.Join(slices.Collect(maps.Values(read(t, ".go"))), "\n")
	_, section, _ := strings.Cut(read(t, ".md")["docs/adopting.md"], "## What it costs and touches")
	named := regexp.MustCompile("`(Test\\w+)`").FindAllStringSubmatch(section, -1)
	require.NotEmpty(t, named)
	for _, match := range named {
		assert.True(t, strings.Contains(sources, "\nfunc "+match[1]+"("), "there is no %s", match[1])
	}
}
