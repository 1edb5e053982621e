// Package agreement checks that plantest and the real CLIs treat a provider alike.
package agreement

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// SeedsVariable sets how many random sequences [Random] runs.
const SeedsVariable = "TFSETTLE_SEEDS"

const (
	defaultSeeds  = 3
	movesPerStory = 12
)

// outcome is what the engines must agree on after a move.
type outcome struct {
	Calls                       []string
	Failure                     plantest.Kind
	Action                      plantest.Action
	Changed, Replacing, Unknown []string
	Planned                     plantest.Values
	State                       plantest.State
}

// Random takes a resource through seeded sequences of edits, drift and provider
// faults. At every move each CLI must make plantest's calls and reach its result.
// The resource must keep nothing outside its state. ignorable lists paths for ignore_changes.
func Random(t *testing.T, newTarget func(*testing.T) plantest.Target, ignorable ...string) {
	seeds := defaultSeeds
	if testing.Short() {
		seeds = 1
	}
	if setting := os.Getenv(SeedsVariable); setting != "" {
		var err error
		seeds, err = strconv.Atoi(setting)
		require.NoError(t, err, SeedsVariable)
	}
	target := newTarget(t)
	schemas, err := target.Server.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)
	schema := tfschema.New(schemas.ResourceSchemas[target.TypeName])

	runner.Each(t, func(t *testing.T, e runner.Engine) {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
				t.Parallel()
				want, got := start(t, runner.Plantest(), newTarget(t), schema), start(t, e, newTarget(t), schema)
				for i, m := range randomMoves(rand.New(rand.NewPCG(seed, 0)), schema, ignorable) {
					wanted, wantedResult := want.play(m)
					found, foundResult := got.play(m)
					require.Equal(t, wanted, found, "move %d: %+v\n\nplantest: %s\n\n%s: %s", i, m, wantedResult, e.Name(), foundResult)
					t.Logf("%s: %s %s", m.step, found.Action, found.Failure)
				}
			})
		}
	}, runner.NeedsCLI)
}

type player struct {
	session *runner.Session
	server  *meddler
}

func start(t *testing.T, e runner.Engine, target plantest.Target, schema *tfschema.Node) player {
	server := &meddler{ProviderServer: target.Server, schema: schema}
	target.Server = server
	return player{e.Start(t, target).Try(), server}
}

func (p player) play(m move) (outcome, plantest.Result) {
	p.server.begin(m.fault, m.seed)
	options := []plantest.Option{plantest.IgnoreChanges(m.ignored...)}
	if m.noRefresh {
		options = append(options, plantest.NoRefresh())
	}
	var r plantest.Result
	switch m.step {
	case apply:
		r = p.session.Apply(m.config, options...)
	case plan:
		r = p.session.Plan(m.config, options...)
	case refresh:
		r = p.session.Refresh()
	case reimport:
		r = p.session.Import("a")
	case destroy:
		r = p.session.Destroy()
	}
	calls := p.server.end()
	if m.step == refresh || m.step == destroy {
		// The CLIs differ among themselves in how often they plan a deletion here.
		calls = slices.DeleteFunc(calls, func(call string) bool { return strings.HasPrefix(call, "plan") })
	}
	// A CLI also configures providers that it then has nothing to ask.
	calls = slices.CompactFunc(calls, func(a, b string) bool { return a == configureCall && b == configureCall })
	if last := len(calls) - 1; last >= 0 && calls[last] == configureCall {
		calls = calls[:last]
	}
	return outcome{append([]string(nil), calls...), r.Failure(), r.Action, r.Changed, r.Replacing, r.Unknown, r.Planned, r.State}, r
}
