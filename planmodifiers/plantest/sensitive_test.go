package plantest_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// withSecrets returns a resource in which the attribute named by sensitive is Sensitive.
func withSecrets(sensitive string) fake {
	element := func(name string) schema.NestedAttributeObject {
		return schema.NestedAttributeObject{Attributes: attributes{"key": schema.StringAttribute{Optional: true, Sensitive: name == sensitive}}}
	}
	return withAttributes(attributes{
		"text": schema.StringAttribute{Optional: true, Sensitive: sensitive == "text"},
		"list": schema.ListNestedAttribute{Optional: true, NestedObject: element("list")},
		"set":  schema.SetNestedAttribute{Optional: true, NestedObject: element("set")},
	})
}

func TestLosingSensitiveIsAnUpdate(t *testing.T) {
	one := []values{{"key": "a"}}
	for _, test := range []struct {
		reason, attribute string
		value             any
		options           []plantest.Option
		want              plantest.Action
	}{
		{"a string", "text", "a", nil, plantest.Update},
		{"without a refresh", "text", "a", []plantest.Option{plantest.NoRefresh()}, plantest.Update},
		{"a null", "text", nil, nil, plantest.Update},
		{"in a list", "list", one, nil, plantest.Update},
		{"in a set", "set", one, nil, plantest.Update},
		{"in no element", "set", []values{}, nil, plantest.NoOp},
		{"under ignore_changes", "list", one, []plantest.Option{plantest.IgnoreChanges("list")}, plantest.NoOp},
	} {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				config, plain := values{"name": "a", test.attribute: test.value}, withSecrets("")
				plain.update = func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) { t.Error("Update was called") }
				s := e.Start(t, withSecrets(test.attribute).target())
				s.Apply(config)
				assert.Equal(t, plantest.NoOp, s.Plan(config).Action)

				s.Switch(plain.target())
				assert.Equal(t, plantest.NoOp, s.Refresh().Action)
				assert.Equal(t, test.want, s.Apply(config, test.options...).Action)
				assert.Equal(t, plantest.NoOp, s.Plan(config, test.options...).Action)
			}, runner.NeedsCurrentTerraform)
		})
	}
}

func TestBecomingSensitiveIsNoChange(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		config := values{"name": "a", "text": "a"}
		s := e.Start(t, withSecrets("").target())
		s.Apply(config)
		s.Switch(withSecrets("text").target())
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action)
		assert.Equal(t, `  ~ text = (sensitive value) -> (sensitive value)`+"\n", s.Plan(values{"name": "a", "text": "b"}).Diff)
		if runner.NeedsCurrentTerraform(e) {
			assert.Equal(t, plantest.Update, s.Apply(config, plantest.NoRefresh()).Action, "it is the refresh that adds the mark")
			assert.Equal(t, plantest.NoOp, s.Plan(config, plantest.NoRefresh()).Action)
		}
	})
}

func TestAChangeOfMarksAloneIsPlannedTwiceAndNotApplied(t *testing.T) {
	marked, ignoring := plantest.MarkSensitive("text"), plantest.IgnoreChanges("text")
	type options = []plantest.Option
	for _, test := range []struct {
		reason, inSchema string
		before, after    options
		want             plantest.Action
	}{
		{"a new mark", "", nil, options{marked}, plantest.Update},
		{"a dropped mark", "", options{marked}, nil, plantest.Update},
		{"the same mark", "", options{marked}, options{marked}, plantest.NoOp},
		{"a mark that the schema has too", "text", nil, options{marked}, plantest.NoOp},
		{"a new mark under ignore_changes", "", nil, options{marked, ignoring}, plantest.NoOp},
		{"a dropped mark under ignore_changes", "", options{marked}, options{ignoring}, plantest.NoOp},
	} {
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				var plans atomic.Int32
				config, f := values{"name": "a", "text": "a"}, withSecrets(test.inSchema)
				f.update = func(context.Context, resource.UpdateRequest, *resource.UpdateResponse) { t.Error("Update was called") }
				f.modifyPlan = func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) { plans.Add(1) }
				s := e.Start(t, f.target())
				s.Apply(config, test.before...)

				plans.Store(0)
				assert.Equal(t, test.want, s.Apply(config, test.after...).Action)
				assert.Equal(t, test.want == plantest.Update, plans.Load() == 2)
				assert.Equal(t, plantest.NoOp, s.Plan(config, test.after...).Action)
			}, func(e runner.Engine) bool { return test.inSchema == "" || runner.NeedsCurrentTerraform(e) }) // Terraform 1.5 stores no marks of the schema.
		})
	}
}

func TestMarkSensitiveNeedsAnAttribute(t *testing.T) {
	result := plantest.New(nil, withSecrets("").target()).Plan(named, plantest.MarkSensitive("txet"))
	assert.ErrorContains(t, result.Err(), `no top-level attribute "txet"`)
}
