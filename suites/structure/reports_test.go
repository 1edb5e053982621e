package structure_test

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func projectIDOrNumber(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
	project, err := s.DataSource(ctx, "test_lookup", values{"key": "proj-a"})
	return planmodifiers.UseStateIfSatisfied(normalize.Aliases{project.At("key").String(), project.At("value").String()}), err
}

// fixes holds, by provider and report, the fix of each diff that is no real difference. A
// report on a single value has it in the attribute "value".
var fixes = map[string]fix{
	"aws 19942": {
		schema:            fields{"hooks": blocks(fields{"before_token": text})},
		declared:          table{"hooks": {planmodifiers.AbsentIsZero()}},
		storesAfterImport: everyWay,
	},
	"aws 33124": {
		schema:   fields{"rule": set(fields{"name": text, "group": blocks(fields{"version": text})})},
		declared: table{"rule[*].group[*].version": {planmodifiers.AbsentIs("v2")}},
	},
	"aws 44847": {
		schema:   fields{"value": text},
		declared: table{"value": rule(normalize.JSON{IgnoredKeys: []string{"_createdAt", "_updatedAt"}})},
	},
	"aws 43364": {
		schema:      fields{"value": replacing},
		declared:    table{"value": rule(normalize.Reference{Prefix: "resolve:ssm:", AnswerPrefix: "ami-"})},
		importLoses: true, hidesDrift: true,
	},
	"aws 30392": {
		schema:   fields{"units": blocks(fields{"access": text})},
		declared: table{"units": {planmodifiers.AbsentIs([]any{values{"access": "hours"}})}},
	},
	"google 23717": {
		schema:   fields{"value": text},
		declared: table{"value": rule(normalize.GCPResource{Collection: "projects/p1/locations/r1/services"})},
	},
	"google 5587": {
		schema: fields{"template": blocks(fields{"image": text, "meta": blocks(fields{"name": text, "annotations": {Kind: served.Map}})})},
		declared: table{
			"template":                        {planmodifiers.UseStateByKey("image")},
			"template[*].meta":                {planmodifiers.UseStateByKey("name"), planmodifiers.AbsentIsZero()},
			"template[*].meta[*].annotations": {planmodifiers.ManagedKeysOnly()},
		},
		drift: values{"template": list{values{"image": "other"}}},
	},
	"google 11383": {
		schema:            fields{"value": text},
		declared:          table{"value": {planmodifiers.From(projectIDOrNumber)}},
		storesAfterImport: onFramework,
	},
	"azurerm 30073": {
		schema:   fields{"pool": blocks(fields{"size": number}), "space": texts},
		declared: table{"space": {planmodifiers.FilledWhileSet("pool")}},
	},
	"azapi 88": {
		schema:      fields{"value": text},
		declared:    table{"value": rule(normalize.JSON{OmittedKeys: []string{"/properties/password"}})},
		importLoses: true,
	},
	"cloudflare 5472": {
		schema:   fields{"value": text},
		declared: table{"value": rule(normalize.DNSName{Zone: "example.com"})},
	},
	"kubernetes 2941": {
		schema:      fields{"value": {Kind: served.Dynamic}},
		declared:    table{"value": rule(normalize.JSON{ManagedKeysOnly: []string{"/metadata/annotations"}})},
		importLoses: true,
	},
	"grafana 2226": {
		schema:   fields{"value": set(fields{"team": text, "level": text})},
		declared: table{"value[*].team": rule(normalize.QualifiedName{Prefix: "1:"})},
	},
	"github 881": {
		schema:      fields{"value": text},
		declared:    table{"value": rule(normalize.AtLeast{Levels: []string{"pull", "push", "admin"}})},
		importLoses: true, drift: values{"value": "none"},
	},
	"snowflake 408": {
		schema:   fields{"value": replacing},
		declared: table{"value": rule(normalize.Text{Trim: ";"})},
	},
	"vault 533": {
		schema:   fields{"token_policies": texts, "policies": texts},
		declared: table{"policies": {planmodifiers.FilledWhileSet("token_policies")}},
	},
}

// faults holds the reports of a real difference, each with the declaration that comes nearest to hiding it.
var faults = map[string]fix{
	"aws 44378":    {schema: fields{"days": number, "marker": flag}, declared: table{"marker": {planmodifiers.AbsentIsZero()}}},
	"aws 40182":    {schema: fields{"fs": blocks(fields{"id": text})}, declared: table{"fs": {planmodifiers.AbsentIsZero()}}},
	"aws 40015":    {schema: fields{"guard": blocks(fields{"version": text})}, declared: table{"guard": {planmodifiers.AbsentIsZero()}}},
	"datadog 3360": {schema: fields{"value": text}, declared: table{"value": rule(normalize.Rounded{Step: 1})}},
	"datadog 2119": {schema: fields{"value": flag}, declared: table{"value": {planmodifiers.AbsentIsZero()}}},
	"github 3501":  {schema: fields{"scan": blocks(fields{"status": text})}, declared: table{"scan": {planmodifiers.AbsentIsZero()}}},
	"vault 1277":   {schema: fields{"value": text}, declared: table{"value": {planmodifiers.AbsentIsZero()}}},
}

// stories holds the reports that are about more than one answer.
var stories = map[string]func(*testing.T, report){"aws 43516": newAttribute, "aws 12829": vanishes}

type report struct {
	Source, SDK    string
	Config, Remote any
	NearMiss       any `json:"near_miss"`
	Same           bool
}

func (r report) name() string {
	parts := strings.Split(r.Source, "/")
	return strings.TrimPrefix(parts[4], "terraform-provider-") + " " + parts[6]
}

func (r report) way() served.Way {
	if r.SDK == "SDKv2" {
		return served.SDKTable
	}
	return served.InSchema
}

func (r report) sample(f fix) sample {
	object := func(value any) values {
		if _, isSingle := f.schema["value"]; isSingle {
			return values{"value": value}
		}
		return value.(values)
	}
	return sample{object(r.Config), object(r.Remote), object(r.NearMiss)}
}

func TestReports(t *testing.T) {
	data, err := os.ReadFile("testdata/reports.jsonl")
	require.NoError(t, err)
	var names []string
	for line := range strings.Lines(string(data)) {
		var r report
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		names = append(names, r.name())
		t.Run(r.name(), func(t *testing.T) {
			if story := stories[r.name()]; story != nil {
				story(t, r)
			} else if f := fixes[r.name()]; r.Same {
				f.endsTheDiff(t, r.way(), r.sample(f))
			} else {
				staysVisible(t, r, faults[r.name()])
			}
		})
	}
	assert.ElementsMatch(t, names, slices.Concat(slices.Collect(maps.Keys(fixes)), slices.Collect(maps.Keys(faults)), slices.Collect(maps.Keys(stories))))
}

func staysVisible(t *testing.T, r report, f fix) {
	c := r.sample(f)
	f.eachWay(t, r.way(), func(t *testing.T, way served.Way, e runner.Engine) {
		service := f.service(c.config)
		s := e.Start(t, f.target(way, service))
		s.Apply(c.config)
		service.Held = plantest.With(c.answer, values{"id": "thing"})
		assertPlans(t, plantest.Update, s.Plan(c.config), "the service holds something else")
	})
}

// newAttribute plans, without a refresh, state that is older than an attribute.
func newAttribute(t *testing.T, r report) {
	f := fix{
		schema:   fields{"value": text},
		declared: table{"value": {planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())}},
	}
	c := r.sample(f)
	f.eachWay(t, r.way(), func(t *testing.T, way served.Way, e runner.Engine) {
		service := f.service(c.config)
		service.Held = plantest.With(c.config, values{"id": "thing"})
		s := e.Start(t, f.target(way, service))
		s.SetState(plantest.State{Values: plantest.With(c.answer, values{"id": "thing"})})
		assertPlans(t, plantest.NoOp, s.Plan(c.config), "with a refresh")
		assertPlans(t, plantest.Update, s.Apply(c.config, plantest.NoRefresh()), "Terraform lets no plan keep a null for a value")
		assertPlans(t, plantest.Replace, s.Plan(c.nearMiss, plantest.NoRefresh()), "the near miss")
	})
}

// vanishes reads nothing after a create.
func vanishes(t *testing.T, r report) {
	f := fix{schema: fields{"exists": flag}, declared: table{"exists": {planmodifiers.IgnoreAnswer()}}}
	f.eachWay(t, r.way(), func(t *testing.T, way served.Way, e runner.Engine) {
		config := r.Config.(values)
		service := f.service(config)
		s := e.Start(t, f.target(way, service))
		s.Apply(config)
		service.Gone = true
		assertPlans(t, plantest.Create, s.Plan(config), "it is gone")
	})
}
