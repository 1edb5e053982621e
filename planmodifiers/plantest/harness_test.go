package plantest_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// spy is a test that keeps its failure.
type spy struct{ failure string }

func (*spy) Helper()                             {}
func (s *spy) Fatalf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }

func TestAFailurePrintsTheDiffWithoutSecrets(t *testing.T) {
	user := attributes{"login": schema.StringAttribute{Required: true}, "password": schema.StringAttribute{Required: true, Sensitive: true}}
	f := withAttributes(attributes{
		"keys":  schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"users": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: user}},
	}).answering("keys", values{"hidden key": "secret 5"})
	var test spy
	h := plantest.New(&test, f.target())
	h.Apply(values{"name": "a", "keys": values{"hidden key": "secret 1"}, "users": []values{{"login": "u", "password": "secret 2"}}})
	assert.Empty(t, test.failure)

	edited := values{"name": "b", "keys": values{"hidden key": "secret 3"}, "users": []values{{"login": "u", "password": "secret 4"}}}
	before := h.State()
	assert.Equal(t, plantest.InconsistentResult, h.Try().Apply(edited).Failure())
	assert.Empty(t, test.failure, "Try only returns errors")

	h.SetState(before)
	h.Apply(edited)
	assert.Equal(t, `plantest: Apply failed:
update
  ~ keys = (sensitive value) -> (sensitive value)
  ~ name = "a" -> "b"
  ~ users = [{login = "u", password = (sensitive value)}] -> [{login = "u", password = (sensitive value)}]
inconsistent result: Provider produced inconsistent result after apply
keys: was (sensitive value), but now (sensitive value)`, test.failure)
}

func TestMistakesInATestAreNamed(t *testing.T) {
	f := withAttributes(attributes{
		"size":  schema.NumberAttribute{Optional: true},
		"names": schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"any":   schema.DynamicAttribute{Optional: true},
	})
	tests := []struct {
		reason  string
		edits   values
		ignored string
		message string
	}{
		{"an attribute that does not exist", values{"title": "a"}, "name", "the schema has no title"},
		{"a wrong type, whose value may be a secret", values{"size": "hunter2"}, "name", "size must be a Number"},
		{"a wrong element", values{"names": []any{"a", values{}}}, "name", "names[1] must be a String"},
		{"a framework value", values{"name": types.StringValue("a")}, "name", "name is a basetypes.StringValue"},
		{"NaN", values{"size": math.NaN()}, "name", "size is not a finite number"},
		{"infinity", values{"size": math.Inf(1)}, "name", "size is not a finite number"},
		{"an ignored path in another syntax", nil, "names/0", "is not a path"},
		{"an ignored element of a set", nil, "names[0]", "the schema has no names[0]"},
		{"an ignored part of a dynamic attribute", nil, "any.a", "the schema has no any.a"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			result := plantest.New(nil, f.target()).Plan(plantest.With(named, test.edits), plantest.IgnoreChanges(test.ignored))
			assert.Equal(t, plantest.InvalidConfig, result.Failure())
			assert.ErrorContains(t, result.Err(), test.message)
			assert.NotContains(t, result.String(), "hunter2")
		})
	}

	target := f.target()
	target.TypeName = "fake"
	assert.ErrorContains(t, plantest.New(nil, target).Plan(named).Err(), `no "fake", only ["test_fake"]`)
	assert.ErrorContains(t, plantest.New(nil, plantest.Target{}).Plan(named).Err(), "no Server")
}

func TestCheckNamesEachBrokenPromise(t *testing.T) {
	f := withAttributes(attributes{"text": schema.StringAttribute{Optional: true}, "deaf": schema.StringAttribute{Optional: true}})
	f.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		var deaf types.String
		if req.State.GetAttribute(t.Context(), root("deaf"), &deaf); !deaf.IsNull() {
			resp.Plan.Raw = with(resp.Plan.Raw, "deaf", deaf.ValueString())
		}
	}
	h := plantest.New(nil, f.target())
	result := h.Check(plantest.Promise{
		Config:    values{"name": "a", "text": "a", "deaf": "a"},
		ImportID:  func(state values) string { return state["name"].(string) },
		Same:      []values{{"text": "A"}},
		Different: []values{{"name": "b"}, {"deaf": "b"}, {"title": "b"}},
	})
	var summaries []string
	for _, diagnostic := range result.Diagnostics {
		summaries = append(summaries, diagnostic.Summary)
	}
	assert.Equal(t, []string{
		"Same[0] plans a change after apply",
		"Different[1] plans nothing after apply",
		"Different[2] cannot be planned after apply",
		"Config plans a change after import",
	}, summaries)
	assert.Equal(t, plantest.BrokenPromise, result.Failure())
	assert.ErrorContains(t, result.Err(), `~ text = "a" -> "A"`)
	assert.Equal(t, "a", h.State().Values["text"], "the import was only a trial")
}

func TestAt(t *testing.T) {
	state := values{"rule": []values{{"port": 80}}}
	assert.Equal(t, 80, plantest.At(state, "rule", 0, "port"))
	assert.Nil(t, plantest.At(state, "rule", 1, "port"))
	assert.Nil(t, plantest.At(state, 0))
}
