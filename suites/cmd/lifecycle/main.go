// Command lifecycle searches for stories in which the library breaks a promise, and
// replays the story files that it is given. See package lifecycle.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/suites/lifecycle"
)

var errBroken = errors.New("a promise was broken")

func main() {
	debug.SetGCPercent(1600)    // Stories keep little, and allocate much.
	debug.SetMaxStack(64 << 20) // An endless recursion should end soon.
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "lifecycle:", err)
		os.Exit(1)
	}
}

type command struct {
	out     io.Writer
	ways    []lifecycle.Way
	search  lifecycle.Search
	engine  runner.Engine
	show    int
	verbose bool
	shrink  bool
	stock   bool
	broken  bool
}

func run(args []string, out io.Writer) error {
	c := &command{out: out, ways: lifecycle.Ways(), engine: runner.Plantest()}
	flags := c.flags()
	flags.SetOutput(out)
	if err := flags.Parse(args); err != nil {
		return err
	}
	for _, file := range flags.Args() {
		if err := c.replayFile(file); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if flags.NArg() == 0 {
		for _, c.search.Way = range c.ways {
			c.searchWay()
		}
	}
	if c.broken {
		return errBroken
	}
	return nil
}

func (c *command) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("lifecycle [flags] [story files]", flag.ContinueOnError)
	flags.Uint64Var(&c.search.From, "from", 1, "the first `seed`")
	flags.Uint64Var(&c.search.N, "n", 1000, "how many stories to search, for each way")
	flags.DurationVar(&c.search.Limit, "for", 0, "search each way for at most this `time`")
	flags.IntVar(&c.show, "show", 2, "how many stories to shrink and print, for each fault")
	flags.BoolVar(&c.verbose, "v", false, "print each story, and each plan, the state and what the service holds")
	flags.BoolVar(&c.shrink, "shrink", false, "shrink the story files that break a promise")
	flags.BoolVar(&c.stock, "stock", false, "print the stories that also break a promise without the library, and not the others")
	flags.Func("way", "only the way of this `name`", func(name string) error {
		way, err := lifecycle.WayNamed(name)
		c.ways = []lifecycle.Way{way}
		return err
	})
	flags.Func("cli", "run under the terraform or tofu at this `path`", func(path string) (err error) {
		c.engine, err = runner.CLI(path)
		return err
	})
	flags.Func("off", "leave out these `features`, separated by commas", func(names string) error {
		for name := range strings.SplitSeq(names, ",") {
			if !slices.Contains(lifecycle.Features(), lifecycle.Feature(name)) {
				return fmt.Errorf("there is no feature %q, only %s", name, lifecycle.Features())
			}
			c.search.Off = append(c.search.Off, lifecycle.Feature(name))
		}
		return nil
	})
	return flags
}

func (c *command) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }

func (c *command) searchWay() {
	s := c.search
	if c.verbose || c.engine.IsCLI() {
		for seed := s.From; seed < s.From+s.N; seed++ {
			c.replay(fmt.Sprint("seed ", seed), lifecycle.Generate(s.Way, seed, s.Off...))
		}
		return
	}
	findings, counts := s.Run()
	shown := map[lifecycle.Fault]int{}
	for _, finding := range findings {
		if c.broken = c.broken || finding.Failed(); finding.Stock != c.stock {
			continue
		}
		if shown[finding.Breach.Fault]++; shown[finding.Breach.Fault] <= c.show {
			c.printf("%s\n", finding.Shrunk())
		}
	}
	c.printf("way %s\n%s\n", s.Way.Name, counts)
}

func (c *command) replayFile(file string) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	stories, err := lifecycle.Parse(string(source))
	for _, story := range stories {
		if len(c.ways) == 1 && c.ways[0].Name != story.Way.Name {
			continue
		}
		c.replay(file, story)
	}
	return err
}

func (c *command) replay(name string, story lifecycle.Story) {
	name += ", way " + story.Way.Name
	if story.NeedsWriteOnly() && !c.engine.WriteOnly() {
		c.printf("%s: not run, since %s has no write-only attributes\n", name, c.engine.Name())
		return
	}
	var log io.Writer
	if c.verbose {
		log = c.out
		c.printf("%s", story)
	}
	outcome := lifecycle.Run(story, c.engine, log)
	c.broken = c.broken || outcome.Failed()
	switch {
	case outcome.Breach == nil:
		c.printf("%s: ok\n", name)
	case outcome.Stock:
		c.printf("%s: also without the library, %s\n", name, outcome.Breach)
	default:
		c.printf("%s: %s\n", name, outcome.Breach)
	}
	if c.shrink && outcome.Failed() {
		shrunk, _ := lifecycle.Shrink(story, outcome)
		c.printf("%s", shrunk)
	}
}
