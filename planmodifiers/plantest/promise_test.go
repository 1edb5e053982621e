package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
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
	assert.ErrorContains(t, plantest.New(nil, f.target()).Check(promise).Err(), "Config plans a change after import")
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
	settled := f
	settled.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		planmodifiers.Settle(ctx, req, resp)
	}
	config := func(text string) values {
		return values{"name": "a", "policy": `{"Limit":` + text + `}`, "secret": `{"Hidden":` + text + `}`, "rule": []values{{"policy": `{"Port":` + text + `}`}}}
	}
	for _, target := range []plantest.Target{plantest.Served(settleserver.NewProtocol6, f, nil), settled.target()} {
		h := plantest.New(t, target)
		h.Apply(config(`"before"`))
		diff := h.Plan(config(`"after"`)).Diff
		assert.Regexp(t, `~ policy: .*/Limit`, diff)
		assert.Regexp(t, `~ rule\[0\]\.policy: .*/Port`, diff)
		assert.NotRegexp(t, "before|after|Hidden", diff)
	}
}
