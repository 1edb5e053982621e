package lifecycle

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
)

// Search is a run of generated stories on plantest.
type Search struct {
	Way     Way
	From, N uint64 // the first seed, and how many
	Off     []Feature
	Limit   time.Duration // if not zero, no story starts after this long
}

// Finding is a story in which the library, or the stock framework or SDK, broke a promise.
type Finding struct {
	Seed  uint64
	Story Story
	Outcome
}

// Shrunk returns the finding with its story made as small as it gets.
func (f Finding) Shrunk() Finding {
	f.Story, f.Outcome = Shrink(f.Story, f.Outcome)
	return f
}

// String returns the story under a comment that says what went wrong, so that [Parse] reads all of it.
func (f Finding) String() string {
	return fmt.Sprintf("# seed %d: %s\n%s", f.Seed, strings.ReplaceAll(f.Breach.String(), "\n", "\n#   "), f.Story)
}

// Run runs the stories on every core, and returns the findings in the order of their seeds.
func (s Search) Run() ([]Finding, Counts) {
	var (
		findings []Finding
		counts   = Counts{}
		start    = time.Now()
		taken    atomic.Uint64
		mutex    sync.Mutex
		workers  sync.WaitGroup
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := taken.Add(1); i <= s.N && (s.Limit == 0 || time.Since(start) < s.Limit); i = taken.Add(1) {
				seed := s.From + i - 1
				story := Generate(s.Way, seed, s.Off...)
				outcome := Run(story, runner.Plantest(), nil)
				mutex.Lock()
				if counts.add(outcome); outcome.Breach != nil {
					findings = append(findings, Finding{seed, story, outcome})
				}
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Seed, b.Seed) })
	return findings, counts
}

func (c Counts) add(outcome Outcome) {
	c["stories"]++
	for name, n := range outcome.Counts {
		c[name] += n
	}
	c[outcome.label()]++
}

// String returns a line for each count.
func (c Counts) String() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintf(&lines, "%8d %s\n", c[name], name)
	}
	return lines.String()
}
