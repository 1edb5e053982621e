package structure_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

type (
	values = plantest.Values
	list   = []any
	fields = served.Schema
	table  = settleserver.Attributes
)

var (
	text      = served.Attribute{Kind: served.String}
	replacing = served.Attribute{Kind: served.String, Replaces: true}
	number    = served.Attribute{Kind: served.Int}
	flag      = served.Attribute{Kind: served.Bool}
	texts     = served.Attribute{Kind: served.List}
)

var (
	onFramework = []served.Way{served.InSchema, served.FrameworkTable}
	everyWay    = append(slices.Clone(onFramework), served.SDKTable)
)

func blocks(of fields) served.Attribute { return served.Attribute{Kind: served.ListBlock, Of: of} }
func set(of fields) served.Attribute    { return served.Attribute{Kind: served.SetBlock, Of: of} }

func rule(r normalize.Rule[string]) []planmodifiers.Declaration {
	return []planmodifiers.Declaration{planmodifiers.UseStateIfSatisfied(r)}
}

// fix is a resource, and the declarations that end its diff.
type fix struct {
	schema   fields
	declared table
	// importLoses: the answer does not say what was configured, so one update follows an import.
	importLoses bool
	// storesAfterImport holds the ways in which one update follows an import, and calls nothing.
	storesAfterImport []served.Way
	// drift is an answer that must show. If it is nil, the near miss is that.
	drift values
	// hidesDrift: no answer can tell a change made outside Terraform.
	hidesDrift bool
}

// sample is a configuration, what the service makes of it, and a real edit.
type sample struct{ config, answer, nearMiss values }

func (f fix) service(answer values) *remote.Service {
	return &remote.Service{
		Directory: map[string]string{"proj-a": "111", "proj-b": "222", "account": "111122223333"},
		Store: func(sent values) {
			for name := range f.schema {
				delete(sent, name)
			}
			maps.Copy(sent, answer)
		},
	}
}

func (f fix) target(way served.Way, service *remote.Service) plantest.Target {
	target := way.Target(f.schema, service, f.declared)
	target.ProviderConfig = values{"region": "us-east-1"}
	return target
}

// eachWay plays a story on plantest in every way, and under the CLIs in one.
func (f fix) eachWay(t *testing.T, underCLI served.Way, story func(*testing.T, served.Way, runner.Engine)) {
	t.Parallel()
	for _, way := range f.schema.Ways() {
		t.Run(string(way), func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) { story(t, way, e) }, func(e runner.Engine) bool { return !e.IsCLI() || way == underCLI })
		})
	}
}

func assertPlans(t *testing.T, want plantest.Action, result plantest.Result, why string) {
	t.Helper()
	assert.Equal(t, want, result.Action, "%s\n%s", why, result)
}

func assertShows(t *testing.T, result plantest.Result, why string) {
	t.Helper()
	assert.Contains(t, []plantest.Action{plantest.Update, plantest.Replace}, result.Action, why)
}

// endsTheDiff checks that the diff is real without f and gone with it, and that changes still show.
func (f fix) endsTheDiff(t *testing.T, underCLI served.Way, c sample) {
	f.eachWay(t, underCLI, func(t *testing.T, way served.Way, e runner.Engine) {
		service := f.service(c.answer)
		s := e.Start(t, f.target(way, service))
		s.Apply(c.config)
		assertPlans(t, plantest.NoOp, s.Plan(c.config), "after an apply")
		assertShows(t, s.Plan(c.nearMiss), "the near miss")
		if e.IsCLI() {
			return
		}

		s.Import("thing")
		if onlyStores := slices.Contains(f.storesAfterImport, way); onlyStores || f.importLoses {
			writes := service.Writes
			assertPlans(t, plantest.Update, s.Apply(c.config), "the first run after an import")
			if onlyStores {
				assert.Equal(t, writes, service.Writes, "requests to the service")
			}
		}
		assertPlans(t, plantest.NoOp, s.Plan(c.config), "after an import")
		assertShows(t, s.Plan(c.nearMiss), "the near miss after an import")

		if !f.hidesDrift {
			drift := f.drift
			if drift == nil {
				drift = c.nearMiss
			}
			service.Held = plantest.With(drift, values{"id": "thing"})
			assertShows(t, s.Plan(c.config), "drift")
		}

		stock := e.Start(t, way.Unwrapped(f.schema, f.service(c.answer)))
		stock.Try().Apply(c.config)
		assertShows(t, stock.Plan(c.config), "without the fix")
	})
}
