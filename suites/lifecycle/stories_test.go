package lifecycle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

func load(t *testing.T, file string) []Story {
	t.Helper()
	source, err := os.ReadFile(file)
	require.NoError(t, err)
	stories, err := Parse(string(source))
	require.NoError(t, err)
	return stories
}

// requireKept takes no excuse from the stock framework: these stories must work.
func requireKept(t *testing.T, story Story, engine runner.Engine) {
	t.Helper()
	var log strings.Builder
	outcome := Run(story, engine, &log)
	if outcome.Breach != nil {
		t.Fatalf("%s\n\n%s", outcome.Breach, log.String())
	}
	assert.Equal(t, len(story.steps), outcome.Counts["steps"])
}

func TestNamedStoriesKeepEveryPromise(t *testing.T) {
	files, err := filepath.Glob("testdata/*.story")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		for _, story := range load(t, file) {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".story")+"/"+story.Way.Name, func(t *testing.T) {
				requireKept(t, story, runner.Plantest())
			})
		}
	}
}

func TestStoriesUnderEachCLI(t *testing.T) {
	for _, name := range []string{
		"failed-rotation-rolled-back", "twins-respelled", "unknown-spelling-in-a-replacement", "blank-block-in-a-removed-set-element",
		"others-act-on-a-saved-plan", "an-untainted-create-sends-the-rest", "an-import-with-a-sensitive-variable",
		"a-list-is-taken-over-in-another-order", "the-service-chooses-a-shared-set", "an-unknown-may-pick-a-rule",
		"a-failed-update-adds-a-secret-element", "a-zero-stays-beside-an-unknown-element", "an-unknown-element-may-get-a-zero", "a-takeover-right-after-a-create",
	} {
		for _, story := range load(t, filepath.Join("testdata", name+".story")) {
			t.Run(name+"/"+story.Way.Name, func(t *testing.T) {
				runner.Each(t, func(t *testing.T, engine runner.Engine) { requireKept(t, story, engine) })
			})
		}
	}
}

func TestRandomStoriesKeepEveryPromise(t *testing.T) {
	stories := 200
	if testing.Short() {
		stories = 50
	}
	for _, way := range Ways() {
		t.Run(way.Name, func(t *testing.T) {
			findings, counts := Search{Way: way, From: 1, N: uint64(stories)}.Run()
			t.Logf("\n%s", counts)
			for _, finding := range findings {
				if finding.Failed() {
					t.Fatalf("save this, and replay it with go run ./cmd/lifecycle -v FILE\n%s", finding.Shrunk())
				}
			}
			if testing.Short() { // Too few to judge the generator by.
				return
			}
			// A generator that tests little, or an oracle that is seldom sure, would pass too.
			for _, often := range []string{"plans: no-op", "plans: update", "verdicts: same", "verdicts: different"} {
				assert.Greater(t, counts[often], stories/2, often)
			}
			for _, sometimes := range []string{"plans: replace", "imports", "drifts", "failed requests", "untainted creates", "updates of sensitivity alone", "bare plans: replace"} {
				assert.Greater(t, counts[sometimes], stories/20, sometimes)
			}
			if way.server {
				assert.Greater(t, counts["takeovers"], stories/20)
			}
			assert.Less(t, counts["verdicts: unsure"], counts["verdicts: different"]/2)
			assert.Greater(t, counts["promises kept"], stories*3/4)
		})
	}
}
