package normalize_test

import (
	"maps"
	"net/url"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type docOwned struct {
	normalize.Configured[string, docOwned]
}

func (docOwned) Rule() normalize.Rule[string] {
	return normalize.JSON{
		IgnoredKeys:     []string{"_createdAt"},
		OmittedKeys:     []string{"/properties/password"},
		NullKeys:        []string{"*"},
		ManagedKeysOnly: []string{"/metadata/annotations"},
	}
}

func docType[R normalize.Rule[string]]() basetypes.StringTypable { return settletypes.StringType[R]{} }

// Each answer is quiet after an apply. Each edit shows, even where it spells the answer.
func TestDocumentsInPlans(t *testing.T) {
	policy := docPolicy(`"Action":["a:b"],"NotResource":[]`)
	rows := map[string]struct {
		typ                         basetypes.StringTypable
		config, answer, edit, drift string
	}{
		"number":  {docType[normalize.JSON](), `{"n": 300}`, `{"n":300.0}`, `{"n":300.0}`, `{"n":301}`},
		"stamp":   {docType[docOwned](), `{"f":{"on":true}}`, `{"f":{"_createdAt":1,"on":true}}`, `{"f":{"_createdAt":1,"on":true}}`, `{"f":{"_createdAt":1}}`},
		"secret":  {docType[docOwned](), `{"properties":{"password":"1"}}`, `{"properties":{}}`, `{"properties":{"password":"2"}}`, `{"properties":{"user":"u"}}`},
		"dropped": {docType[docOwned](), `{"properties":{"password":"1"}}`, `{"properties":{}}`, `{"properties":{}}`, `{}`},
		"nulls":   {docType[docOwned](), `{"a":1}`, `{"a":1,"b":null}`, `{"a":null}`, `{"a":1,"b":2}`},
		"managed": {docType[docOwned](), `{"metadata":{"annotations":{"team":"a"}}}`, `{"metadata":{"annotations":{"ctl":"x","team":"a"}}}`,
			`{"metadata":{"annotations":{}}}`, `{"metadata":{"annotations":{"ctl":"x"}}}`},
		"release": {docType[normalize.YAML](), "v: 1.10", "v: 1.1\n", "v: 1.1", "v: 1.2"},
		"handler": {docType[normalize.YAML](), "a: [b]", "a:\n- b\n", "#cloud-config\na: [b]", "#cloud-config\na: [b]"},
		"policy":  {docType[normalize.IAMPolicy](), policy, url.PathEscape(docPolicy(`"Action":"a:b"`)), docPolicy(`"Action":"a:b"`), docPolicy(`"Action":"a:*"`)},
		"task": {docType[normalize.ECSContainerDefinitions](), `[{"name":"b","firelensConfiguration":{}},{"name":"a"}]`,
			`[{"Name":"a"},{"Name":"b","FirelensConfiguration":{},"User":"0"}]`, `[{"name":"b"},{"name":"a"}]`, `[{"name":"a"}]`},
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{Attributes: echo.Attributes{}}
		config, edits := plantest.Values{}, plantest.Values{}
		for name, row := range rows {
			r.Attributes[name] = schema.StringAttribute{Required: true, CustomType: row.typ, Validators: []validator.String{settletypes.Valid()}}
			config[name], edits[name] = row.config, row.edit
		}
		all := slices.Sorted(maps.Keys(rows))
		s := e.Start(t, plantest.Resource(r, nil))
		s.Apply(config)
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.answer))
		}
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action, "after apply")
		assert.Equal(t, all, s.Plan(edits).Changed, "edits")
		for name, row := range rows {
			r.Drift(name, types.StringValue(row.drift))
		}
		assert.Equal(t, all, s.Plan(config).Changed, "drift")
	})
}

// Read passes Reconcile an empty prior value after an import.
func TestAnImportLeavesOutWhatTheServiceAdded(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := &echo.Resource{
			Attributes: echo.Attributes{"body": schema.StringAttribute{Required: true, CustomType: docType[docOwned]()}},
			Answer: map[string]func(string) string{
				"body": func(answer string) string { return normalize.Reconcile(docOwned{}, "", answer) },
			},
		}
		config := plantest.Values{"body": `{"on": true}`}
		s := e.Start(t, plantest.Resource(r, nil))
		s.Apply(config)
		r.Drift("body", types.StringValue(`{"_createdAt":1,"metadata":{"annotations":{"ctl":"x"}},"off":null,"on":true}`))
		s.Import("id")
		assert.Equal(t, plantest.NoOp, s.Plan(config).Action)
		assert.Equal(t, plantest.Update, s.Plan(plantest.Values{"body": `{"on": false}`}).Action)
	})
}
