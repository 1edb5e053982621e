package graph_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

type (
	values  = plantest.Values
	list    = []any
	fields  = served.Schema
	table   = settleserver.Attributes
	changes = map[string]plantest.Action
)

// thing is the address of the resource under test.
const thing = remote.TypeName + ".test"

// mask is the service's. It is longer than the stand-in that release 907fee1 wrote into state.
const mask = "******"

var (
	with = plantest.With

	text      = served.Attribute{Kind: served.String}
	replacing = served.Attribute{Kind: served.String, Replaces: true}
	secret    = served.Attribute{Kind: served.String, Sensitive: true}
	number    = served.Attribute{Kind: served.Int}
	boolean   = served.Attribute{Kind: served.Bool}
	textMap   = served.Attribute{Kind: served.Map}

	masked  = planmodifiers.UseStateIfSatisfied(normalize.Masked{})
	atLeast = planmodifiers.UseStateIfSatisfied(normalize.AtLeast{})
	ignored = planmodifiers.IgnoreAnswer()

	errTimeout = errors.New("the service timed out")
)

// resource is a schema, what is declared on it, and how its service behaves.
type resource struct {
	schema        fields
	declared      table
	store, answer func(values)
	// patches makes Update send only what it sees changed.
	patches bool
	// ways limits the ways in which the resource is served.
	ways []served.Way
	// editSDK changes the SDKv2 resource before it is served.
	editSDK func(*schema.Resource)
}

var (
	onSDK       = []served.Way{served.SDKTable}
	onFramework = []served.Way{served.InSchema, served.FrameworkTable}
)

// scene is a resource, served in one way on one engine.
type scene struct {
	*runner.Session
	*remote.Service
	t      *testing.T
	engine runner.Engine
	way    served.Way
	target plantest.Target
}

func (r resource) start(t *testing.T, way served.Way, e runner.Engine) scene {
	service := &remote.Service{Store: r.store, Answer: r.answer, Patches: r.patches, Directory: directory()}
	target := way.Target(r.schema, service, r.declared)
	if way == served.SDKTable && r.editSDK != nil {
		edited := r.schema.SDK(service)
		r.editSDK(edited)
		provider := served.SDKProvider(service, map[string]*schema.Resource{remote.TypeName: edited})
		target.Server5 = settleserver.Wrap5(provider.GRPCProvider(), settleserver.Resources{remote.TypeName: r.declared})
	}
	return scene{e.Start(t, target), service, t, e, way, target}
}

func (r resource) servedWays() []served.Way {
	if r.ways != nil {
		return r.ways
	}
	return r.schema.Ways()
}

// story plays in every way on plantest, and once for each SDK under the CLIs.
func (r resource) story(t *testing.T, play func(*testing.T, scene)) {
	t.Parallel()
	for _, way := range r.servedWays() {
		t.Run(string(way), func(t *testing.T) {
			runner.EachEvenIfShort(t, func(t *testing.T, e runner.Engine) { play(t, r.start(t, way, e)) },
				func(e runner.Engine) bool { return !e.IsCLI() || way != served.FrameworkTable })
		})
	}
}

// underCLIs plays a story that needs a CLI: in the resource's ways, or else once for each SDK.
func (r resource) underCLIs(t *testing.T, play func(*testing.T, scene)) {
	t.Parallel()
	if r.ways == nil {
		r.ways = []served.Way{served.InSchema, served.SDKTable}
	}
	for _, way := range r.ways {
		t.Run(string(way), func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) { play(t, r.start(t, way, e)) }, runner.NeedsCLI)
		})
	}
}

// created starts a story with the resource in state. plantest creates it, which costs no command of a CLI.
func (s scene) created(config values) {
	s.t.Helper()
	s.SetState(runner.Plantest().Start(s.t, s.target).Apply(config).State)
}

// imported starts a story with an object that was made outside Terraform.
func (s scene) imported(held values) {
	s.t.Helper()
	s.Held = with(held, values{"id": "thing"})
	s.Import("thing")
}

func (s scene) configuref(format string, args ...any) {
	s.t.Helper()
	s.Configure(fmt.Sprintf(format, args...))
}

func (s scene) plans(want plantest.Action, why string, config values) plantest.Result {
	s.t.Helper()
	result := s.Plan(config)
	assert.Equal(s.t, want, result.Action, "%s\n%s", why, result)
	return result
}

func (s scene) quiet(why string, config values) {
	s.t.Helper()
	assert.Empty(s.t, s.plans(plantest.NoOp, why, config).Warnings(), why)
}

// holds checks attributes of the service's object.
func (s scene) holds(want values) {
	s.t.Helper()
	for name, value := range want {
		assert.Equal(s.t, value, s.Held[name], "the service's %s", name)
	}
}

// timesOut applies config, which reaches the service and then fails.
func (s scene) timesOut(config values) {
	s.t.Helper()
	s.Err = errTimeout
	require.ErrorContains(s.t, s.Try().Apply(config).Err(), errTimeout.Error())
	s.Err = nil
}

// refusing runs an apply whose update fails before it takes effect.
func (s scene) refusing(apply func(*runner.Session) plantest.Result) {
	s.t.Helper()
	s.Admit = func(_, _ values) error { return errTimeout }
	require.ErrorContains(s.t, apply(s.Try()).Err(), errTimeout.Error())
	s.Admit = nil
}

func applyHCL(s *runner.Session) plantest.Result { return s.Run("apply").Result }

func warnings(result plantest.Result) string { return fmt.Sprint(result.Warnings()) }

// hides returns an answer that masks the password and leaves out the attributes named.
func hides(omitted ...string) func(values) {
	return func(held values) {
		if held["password"] != nil {
			held["password"] = mask
		}
		for _, name := range omitted {
			delete(held, name)
		}
	}
}

const account = "210987654321"

func directory() map[string]string { return map[string]string{"account": account} }

// afterLookUp returns a modifier that reads the account from a data source, and then picks a declaration.
func afterLookUp(pick func(account string, s planmodifiers.Scope) planmodifiers.Declaration) planmodifiers.Declaration {
	return planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		entry, err := s.DataSource(ctx, "test_lookup", map[string]any{"key": "account"})
		if err != nil {
			return nil, err
		}
		return pick(entry.At("value").String(), s), nil
	})
}

// function has three arguments that no read can check. Its password is not Sensitive, so that an output may show it.
var function = resource{
	schema:   fields{"password": text, "bundle": text, "days": number, "note": text},
	declared: table{"password": {masked}, "bundle": {ignored}, "days": {ignored}},
	answer:   hides("bundle", "days"),
	patches:  true,
}

var (
	firstRelease  = values{"password": "first", "bundle": "v1.zip", "days": 7}
	secondRelease = values{"password": "second", "bundle": "v2.zip", "days": 30}
)

// withoutTimestamp returns r with no computed attribute that an update makes unknown.
func (r resource) withoutTimestamp() resource {
	r.schema = maps.Clone(r.schema)
	r.schema["updated_at"] = text
	r.store = func(held values) { delete(held, "updated_at") }
	return r
}

// volume has iops only while its type is "fast". For any other type the service answers 100.
func volume(iops served.Attribute) resource {
	return resource{
		schema:   fields{"type": text, "iops": iops},
		declared: table{"iops": {planmodifiers.CountsOnlyWhile("type", "fast")}},
		answer: func(held values) {
			if held["type"] != "fast" {
				held["iops"] = 100
			}
		},
	}
}

// allowList has a list whose order means nothing, and which the service sorts.
var allowList = resource{
	schema:   fields{"hosts": {Kind: served.List}, "note": text},
	declared: table{"hosts": {planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.Exact]{})}},
	answer: func(held values) {
		hosts, _ := held["hosts"].(list)
		slices.SortFunc(hosts, func(a, b any) int { return cmp.Compare(a.(string), b.(string)) })
	},
}
