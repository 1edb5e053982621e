package reported_test

import (
	"net/url"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type ownedJSON struct {
	normalize.Configured[string, ownedJSON]
}

func (ownedJSON) Rule() normalize.Rule[string] {
	return normalize.JSON{
		IgnoredKeys:     []string{"_createdAt"},
		OmittedKeys:     []string{"/properties/password"},
		NullKeys:        []string{"*"},
		ManagedKeysOnly: []string{"/metadata/annotations"},
	}
}

// Each edit shows, even where it spells the answer.
func TestDocumentsInPlans(t *testing.T) {
	policy := func(elements string) string {
		return `{"Version":"2012-10-17","Statement":[{"Effect":"Allow",` + elements + `}]}`
	}
	checkAnswersAndEdits(t, map[string]answered{
		"number":  {typeOf[normalize.JSON](), `{"n": 300}`, `{"n":300.0}`, `{"n":300.0}`, `{"n":301}`},
		"stamp":   {typeOf[ownedJSON](), `{"f":{"on":true}}`, `{"f":{"_createdAt":1,"on":true}}`, `{"f":{"_createdAt":1,"on":true}}`, `{"f":{"_createdAt":1}}`},
		"secret":  {typeOf[ownedJSON](), `{"properties":{"password":"1"}}`, `{"properties":{}}`, `{"properties":{"password":"2"}}`, `{"properties":{"user":"u"}}`},
		"dropped": {typeOf[ownedJSON](), `{"properties":{"password":"1"}}`, `{"properties":{}}`, `{"properties":{}}`, `{}`},
		"nulls":   {typeOf[ownedJSON](), `{"a":1}`, `{"a":1,"b":null}`, `{"a":null}`, `{"a":1,"b":2}`},
		"managed": {typeOf[ownedJSON](), `{"metadata":{"annotations":{"team":"a"}}}`, `{"metadata":{"annotations":{"ctl":"x","team":"a"}}}`,
			`{"metadata":{"annotations":{}}}`, `{"metadata":{"annotations":{"ctl":"x"}}}`},
		"release": {typeOf[normalize.YAML](), "v: 1.10", "v: 1.1\n", "v: 1.1", "v: 1.2"},
		"handler": {typeOf[normalize.YAML](), "a: [b]", "a:\n- b\n", "#cloud-config\na: [b]", "#cloud-config\na: [b]"},
		"policy": {typeOf[normalize.IAMPolicy](), policy(`"Action":["a:b"],"NotResource":[]`),
			url.PathEscape(policy(`"Action":"a:b"`)), policy(`"Action":"a:b"`), policy(`"Action":"a:*"`)},
		"task": {typeOf[normalize.ECSContainerDefinitions](), `[{"name":"b","firelensConfiguration":{}},{"name":"a"}]`,
			`[{"Name":"a"},{"Name":"b","FirelensConfiguration":{},"User":"0"}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"}]`},
	})
}

// Read passes Reconcile an empty prior value after an import.
func TestAnImportLeavesOutWhatTheServiceAdded(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{
			Attributes: echo.Attributes{"body": schema.StringAttribute{Required: true, CustomType: typeOf[ownedJSON]()}},
			Answer: map[string]func(string) string{
				"body": func(answer string) string { return normalize.Reconcile(ownedJSON{}, "", answer) },
			},
		}
		config := plantest.Values{"body": `{"on": true}`}
		s := e.Start(t, echo.Served(r))
		s.Apply(config)
		r.Drift("body", types.StringValue(`{"_createdAt":1,"metadata":{"annotations":{"ctl":"x"}},"off":null,"on":true}`))
		s.Import("id")
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action)
		assert.Equal(t, plantest.Update, s.Plan(plantest.Values{"body": `{"on": false}`}).Action)
	})
}
