// Package docs checks the manual against the repository.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	repository = os.DirFS("..")
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	code       = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	elision    = regexp.MustCompile(`(?m)^\s*// \.\.\.$`)
	link       = regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9_ -]`)
)

func read(t *testing.T, extension string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != extension {
			return err
		}
		data, err := fs.ReadFile(repository, name)
		files[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// Every Go block stands in a file that is compiled. A line "// ..." skips ahead in it.
func TestGoBlocksAreCompiled(t *testing.T) {
	var sources []string
	for _, source := range read(t, ".go") {
		sources = append(sources, withoutSpace(source))
	}
	for page, text := range read(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			found := slices.ContainsFunc(sources, func(source string) (found bool) {
				for _, part := range elision.Split(block[1], -1) {
					if _, source, found = strings.Cut(source, withoutSpace(part)); !found {
						break
					}
				}
				return found
			})
			assert.True(t, found, "%s has code that is in no Go file:\n%s", page, block[1])
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, ".md")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := page
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			_, err := fs.Stat(repository, target)
			assert.NoError(t, err, "a link in %s", page)
			assert.Contains(t, anchors(pages[target]), match[2], "a link in %s", page)
		}
	}
}

func anchors(page string) []string {
	anchors := []string{""}
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, "#"+strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}
