package plantest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestImportIgnore(t *testing.T) {
	f := withAttributes(nil)
	f.schema.Blocks = map[string]schema.Block{
		"timeouts": schema.SingleNestedBlock{Attributes: attributes{"create": schema.StringAttribute{Optional: true}}},
	}
	promise := plantest.Promise{
		Config:    values{"name": "a", "timeouts": values{"create": "1m"}},
		ImportID:  func(values) string { return "a" },
		Different: []values{{"name": "b"}, {"timeouts": nil}},
	}
	broken := plantest.New(nil, f.target()).Check(promise)
	assert.ErrorContains(t, broken.Err(), "Config plans a change after import")
	assert.NotContains(t, broken.String(), "IgnoreAnswer", "it would not help")
	promise.ImportIgnore = []string{"timeouts"}
	plantest.New(t, f.target()).Check(promise)

	deaf := f.planning("name", "a")
	promise.Different = []values{{"name": "b", "timeouts": nil}}
	assert.ErrorContains(t, plantest.New(nil, deaf.target()).Check(promise).Err(), "Different[0] plans nothing after import")

	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, f.target())
		s.Import("a")
		assert.Equal(t, plantest.Update, s.Plan(promise.Config).Action)
		assert.Equal(t, plantest.NoOp, s.Plan(promise.Config, plantest.IgnoreChanges(promise.ImportIgnore...)).Action)
	})
}

// caseless has a name that ignores case, a size that updates and a zone that replaces.
func caseless() fake {
	return withAttributes(attributes{
		"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})}},
		"size": schema.StringAttribute{Optional: true},
		"zone": schema.StringAttribute{Optional: true, PlanModifiers: replaces},
	})
}

func summaries(result plantest.Result) (all []string) {
	for _, diagnostic := range result.Diagnostics {
		all = append(all, diagnostic.Summary)
	}
	return all
}

func TestInPlace(t *testing.T) {
	promise := plantest.Promise{
		Config:       named,
		ImportID:     func(values) string { return "a" },
		ImportIgnore: []string{"size"},
		Same:         []values{{"name": "A"}},
		InPlace:      []values{{"size": "large"}, {"name": "b"}},
	}
	target := plantest.Served(settleserver.NewProtocol6, caseless(), nil)
	plantest.New(t, target).Check(promise)

	promise.InPlace = []values{{"zone": "b"}, {"name": "A"}, {"colour": "red"}}
	assert.Equal(t, []string{
		"InPlace[0] plans a replacement after apply", "InPlace[1] plans nothing after apply", "InPlace[2] cannot be planned after apply",
		"InPlace[0] plans a replacement after import", "InPlace[1] plans nothing after import", "InPlace[2] cannot be planned after import",
	}, summaries(plantest.New(nil, target).Check(promise)))
}

func TestReplaces(t *testing.T) {
	target := plantest.Served(settleserver.NewProtocol6, caseless(), nil)
	promise := plantest.Promise{Config: named, Replaces: []values{{"zone": "b"}, {"size": "large"}, {"name": "A"}}}
	assert.Equal(t, []string{"Replaces[1] plans no replacement after apply", "Replaces[2] plans nothing after apply"},
		summaries(plantest.New(nil, target).Check(promise)))
}

func TestImportIgnoreNamesEveryElement(t *testing.T) {
	f := adviceSubject()
	f.read = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		var tags types.Map
		if resp.State.GetAttribute(ctx, path.Root("tags"), &tags); tags.IsNull() {
			resp.State.SetAttribute(ctx, path.Root("tags"), map[string]string{"team": "lost", "tier": "lost"})
		}
	}
	promise := plantest.Promise{
		Config:    values{"name": "a", "tags": values{"team": "web", "tier": "1"}},
		ImportID:  func(values) string { return "a" },
		Different: []values{{"name": "b"}},
	}
	check := func(ignored ...string) plantest.Result {
		promise.ImportIgnore = ignored
		return plantest.New(nil, f.target()).Check(promise)
	}
	assert.NoError(t, check("tags[*]", "rule[*].protocol").Err())
	assert.ErrorContains(t, check(`tags["team"]`).Err(), "add its path to ImportIgnore")
	assert.ErrorContains(t, check("rules[*].id").Err(), "rules is neither")
	assert.ErrorContains(t, check("rule[*].port").Err(), "the schema has no rule[0].port")
	assert.NoError(t, check("tags[*]", `tags["[*]"]`).Err())
	assert.ErrorContains(t, check("tag[*]").Err(), "the schema has no tag")
}

func TestAPromiseAllowsARespellingThatNoPlanCanHide(t *testing.T) {
	unordered := planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.CaseInsensitive]{})
	f := withAttributes(attributes{
		"size":  schema.StringAttribute{Optional: true},
		"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{unordered}},
	})
	config, respelled := values{"name": "a", "zones": []string{"x", "y"}}, values{"zones": []string{"Y", "x"}}
	h := plantest.New(t, plantest.Served(settleserver.NewProtocol6, f, nil))
	h.Check(plantest.Promise{Config: config, Same: []values{respelled}, InPlace: []values{{"size": "large"}}})
	both := h.Plan(plantest.With(plantest.With(config, respelled), values{"size": "large"}))
	assert.Equal(t, []string{"size", "zones[0]", "zones[1]"}, both.Changed)
	assert.Contains(t, both.Diff, "zones: only the spelling differs")
	assert.NotContains(t, h.Plan(values{"name": "a", "zones": []string{"z", "x"}}).Diff, "only the spelling")
}

// Each resource drops its whole plan if only the case of its name differs. That is quiet for a
// respelling alone, and not beside a real edit.
func TestARespellingBesideARealEdit(t *testing.T) {
	promise := plantest.Promise{Config: named, Same: []values{{"name": "A"}}, InPlace: []values{{"size": "large"}}}
	for action, modifiers := range map[plantest.Action][]planmodifier.String{plantest.Update: nil, plantest.Replace: replaces} {
		f := withAttributes(attributes{
			"name": schema.StringAttribute{Required: true, PlanModifiers: modifiers},
			"size": schema.StringAttribute{Optional: true},
		})
		f.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			if strings.EqualFold(req.Plan.Raw.String(), req.State.Raw.String()) {
				resp.Plan.Raw = req.State.Raw
			}
		}
		broken := plantest.New(nil, f.target()).Check(promise)
		assert.Equal(t, []string{"InPlace[0] beside Same[0] plans something else after apply"}, summaries(broken))
		assert.ErrorContains(t, broken.Err(), string(action)+"\n  ~ name = ")

		runner.Each(t, func(t *testing.T, e runner.Engine) {
			s := e.Start(t, f.target())
			s.Apply(named)
			assert.Equal(t, plantest.NoOp, s.Plan(values{"name": "A"}).Action)
			both := s.Plan(values{"name": "A", "size": "large"})
			assert.Equal(t, action, both.Action)
			assert.Equal(t, []string{"name", "size"}, both.Changed)
		})
	}
}

// Create stores another tier than every plan asks for, and only Read puts that right.
func TestAPromiseWithoutRefresh(t *testing.T) {
	f := withAttributes(attributes{"tier": schema.StringAttribute{Computed: true}}).planning("tier", "basic")
	f.read = func(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.State.Raw = with(resp.State.Raw, "tier", "basic")
	}
	promise := plantest.Promise{Config: named, ImportID: func(values) string { return "a" }}
	plantest.New(t, f.target()).Check(promise)
	broken := plantest.New(nil, f.target()).Check(promise, plantest.NoRefresh())
	assert.Equal(t, []string{"Config plans a change after apply"}, summaries(broken))
}

func TestIgnoreChangesExcusesNoRealChangeOfAPromise(t *testing.T) {
	promise := plantest.Promise{Config: named, ImportID: func(values) string { return "a" }, Different: []values{{"name": "b"}}}
	broken := plantest.New(nil, withAttributes(nil).target()).Check(promise, plantest.IgnoreChanges("name"))
	assert.Equal(t, []string{"Different[0] plans nothing after apply", "Different[0] plans nothing after import"}, summaries(broken))
}

func TestAnExplanationStandsInForTheValues(t *testing.T) {
	f := adviceSubject()
	f.modifyPlan = func(ctx context.Context, _ resource.ModifyPlanRequest, _ *resource.ModifyPlanResponse) {
		probe.Explain(ctx, "text", "the documents differ at /a")
		probe.Explain(ctx, "name", "the values differ")
		probe.Explain(ctx, "tags", `the key "a" differs`)
		probe.Explain(ctx, "list", "this did not change")
	}
	before := values{"name": "a", "text": `{"a":1}`, "tags": values{"a": "x"}}
	after := values{"name": "A", "text": `{"a": 1}`, "tags": values{"a": "X"}}
	h := plantest.New(t, f.target())
	h.Apply(before)
	assert.Equal(t, `  ~ name = "a" -> "A"
  ~ tags["a"] = "x" -> "X"
  ~ text: the documents differ at /a
  # tags: the key "a" differs
`, h.Plan(after).Diff)

	broken := h.Try().Check(plantest.Promise{Config: before, Same: []values{after}})
	assert.ErrorContains(t, broken.Err(), "differ at /a")
	assert.NotContains(t, broken.String(), "planmodifiers.", "these attributes have rules")
}

func TestARuleExplainsItsDiff(t *testing.T) {
	byJSON := []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.JSON{})}
	f := withAttributes(attributes{
		"policy": schema.StringAttribute{Optional: true, PlanModifiers: byJSON},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true, PlanModifiers: byJSON},
	})
	f.schema.Blocks = map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
		Attributes: attributes{"policy": schema.StringAttribute{Optional: true, PlanModifiers: byJSON}},
	}}}
	config := func(text string) values {
		return values{"name": "a", "policy": `{"Limit":` + text + `}`, "secret": `{"Hidden":` + text + `}`, "rule": []values{{"policy": `{"Port":` + text + `}`}}}
	}
	h := plantest.New(t, plantest.Served(settleserver.NewProtocol6, f, nil))
	h.Apply(config(`"before"`))
	diff := h.Plan(config(`"after"`)).Diff
	assert.Regexp(t, `~ policy: .*/Limit`, diff)
	assert.Regexp(t, `~ rule\[0\]\.policy: .*/Port`, diff)
	assert.NotRegexp(t, "before|after|Hidden", diff)
}
