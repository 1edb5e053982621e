package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/cloud"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// These tests run what the tutorial says about plans, on plantest and on the CLIs.

type scene struct {
	*runner.Session
	t         *testing.T
	cloudFile string
}

// tell starts story with shop applied, under the default tag env = "prod".
func tell(t *testing.T, story func(*testing.T, scene)) {
	t.Parallel()
	runner.EachEvenIfShort(t, func(t *testing.T, e runner.Engine) {
		file := filepath.Join(t.TempDir(), "cloud.json")
		s := scene{e.Start(t, target(file, values{"env": "prod"})), t, file}
		s.converges(plantest.Create, nil)
		story(t, s)
	})
}

func (s scene) plans(want plantest.Action, edits values) plantest.Result {
	s.t.Helper()
	result := s.Plan(plantest.With(shop, edits))
	assert.Equal(s.t, want, result.Action, "%v\n%s", edits, result)
	return result
}

// converges applies the edits, and checks that the next plan is empty.
func (s scene) converges(want plantest.Action, edits values) plantest.Result {
	s.t.Helper()
	result := s.Apply(plantest.With(shop, edits))
	require.Equal(s.t, want, result.Action, "%v\n%s", edits, result)
	s.plans(plantest.NoOp, edits)
	return result
}

func (s scene) held() cloud.Endpoint {
	held, err := cloud.Open(s.cloudFile).DescribeEndpoint(s.t.Context(), "shop")
	require.NoError(s.t, err)
	return held
}

func (s scene) editInTheConsole(edit func(*cloud.Endpoint)) {
	held := s.held()
	edit(&held)
	_, err := cloud.Open(s.cloudFile).UpdateEndpoint(s.t.Context(), held)
	require.NoError(s.t, err)
}

func TestSpellings(t *testing.T) {
	tell(t, func(t *testing.T, s scene) {
		assert.Equal(t, "shop", s.held().Name)
		assert.Equal(t, "Shop", s.State().Values["name"])
		s.plans(plantest.NoOp, values{"name": "SHOP", "policy": `{"Statement": {"Resource": "*", "Effect": "Allow", "Action": "shop:Get"}}`})
		s.plans(plantest.Replace, values{"name": "shop2"})
		edit := s.plans(plantest.Update, values{"policy": `{"Statement": {"Resource": "*", "Effect": "Allow", "Action": "shop:*"}}`})
		assert.Equal(t, []string{"updated_at"}, edit.Unknown)
	})
}

func TestListeners(t *testing.T) {
	listeners := func(blocks ...values) values { return values{"listener": blocks} }
	with := func(block values, name string, value any) values { return plantest.With(block, values{name: value}) }
	tell(t, func(t *testing.T, s scene) {
		s.plans(plantest.NoOp, listeners(with(web, "source", "2001:db8::/48"), admin))
		s.plans(plantest.Update, listeners(with(web, "source", "2001:db8::/64"), admin))

		moved, api := with(web, "port", 444), with(admin, "name", "api")
		edit := s.converges(plantest.Update, listeners(moved, admin, api))
		assert.ElementsMatch(t, []values{
			with(moved, "id", "lsn-web"), with(admin, "id", "lsn-admin"), with(api, "id", plantest.KnownAfterApply),
		}, edit.Planned["listener"])

		s.editInTheConsole(func(e *cloud.Endpoint) { e.Listeners[0].Port = 22 })
		s.converges(plantest.Update, listeners(moved, admin, api))
		assert.EqualValues(t, 8443, s.held().Listeners[0].Port)
		s.converges(plantest.Update, listeners())
	})
}

func TestLogging(t *testing.T) {
	level := func(name string) values { return values{"logging": values{"level": name}} }
	tell(t, func(t *testing.T, s scene) {
		assert.Equal(t, "OFF", s.held().Logging.Level)
		s.converges(plantest.Update, level("ERROR"))
		s.converges(plantest.Update, nil)
		assert.Equal(t, "OFF", s.held().Logging.Level)

		s.editInTheConsole(func(e *cloud.Endpoint) { e.Logging.Level = "ERROR" })
		s.converges(plantest.Update, nil)
		s.converges(plantest.Update, level("OFF"))

		s.converges(plantest.Update, level("ERROR"))
		s.converges(plantest.Update, values{"logging": values{}})
		assert.Equal(t, "OFF", s.held().Logging.Level)
	})
}

func TestTags(t *testing.T) {
	type tags = map[string]string
	tell(t, func(t *testing.T, s scene) {
		assert.Equal(t, tags{"env": "prod", "team": "web"}, s.held().Tags)
		assert.Equal(t, values{"team": "web"}, s.State().Values["tags"])

		s.editInTheConsole(func(e *cloud.Endpoint) { e.Tags["owner"] = "ann" })
		assert.Equal(t, []string{`tags["owner"]`, `tags_all["owner"]`, "updated_at"}, s.converges(plantest.Update, nil).Changed)

		s.converges(plantest.Update, values{"tags": values{"env": "test"}})
		assert.Equal(t, tags{"env": "test"}, s.held().Tags)
		s.converges(plantest.Update, values{"tags": values{"env": "prod"}})
		s.converges(plantest.Update, values{"tags": nil})
		assert.Equal(t, tags{"env": "prod"}, s.held().Tags)

		s.Apply(plantest.With(shop, values{"tags": values{"team": plantest.Unknown("web")}}))
		assert.Equal(t, tags{"env": "prod", "team": "web"}, s.held().Tags)
	})
}

func TestDefaultTags(t *testing.T) {
	tell(t, func(t *testing.T, s scene) {
		s.Switch(target(s.cloudFile, values{"env": "test"}))
		assert.Equal(t, []string{`tags_all["env"]`, "updated_at"}, s.converges(plantest.Update, nil).Changed)
		assert.Equal(t, "test", s.held().Tags["env"])

		bare := target(s.cloudFile, nil)
		delete(bare.ProviderConfig, "default_tags")
		s.Switch(bare)
		s.converges(plantest.Update, values{"tags": nil})
		assert.Empty(t, s.held().Tags)
	})
}

func TestDefaultTagsUnderIgnoredTags(t *testing.T) {
	tell(t, func(t *testing.T, s scene) {
		s.Switch(target(s.cloudFile, values{"env": "test"}))
		assert.Equal(t, plantest.Update, s.Apply(shop, plantest.IgnoreChanges("tags")).Action)
		assert.Equal(t, "test", s.held().Tags["env"])
	})
}

func TestTimeouts(t *testing.T) {
	tell(t, func(t *testing.T, s scene) {
		late := s.Try().Apply(plantest.With(shop, values{"timeouts": values{"update": "0s"}, "tags": nil}))
		assert.ErrorContains(t, late.Err(), "deadline exceeded")
		s.converges(plantest.Update, values{"timeouts": values{"update": "5m"}, "tags": nil})

		s.Destroy()
		_, err := cloud.Open(s.cloudFile).DescribeEndpoint(t.Context(), "shop")
		assert.ErrorIs(t, err, cloud.ErrNotFound)
	})
}

func TestImport(t *testing.T) {
	tell(t, func(t *testing.T, s scene) {
		imported := s.Import("shop").State.Values
		assert.Equal(t, values{"team": "web"}, imported["tags"])
		assert.Nil(t, imported["logging"])
		s.plans(plantest.NoOp, values{"timeouts": nil})
		s.plans(plantest.Update, values{"timeouts": nil, "listener": []values{web}})
		s.converges(plantest.Update, nil)
	})
}
