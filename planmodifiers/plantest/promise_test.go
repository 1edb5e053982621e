package plantest_test

import (
	"context"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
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

// adviceSubject has an attribute of each kind, and none has a rule.
func adviceSubject() fake {
	rule := attributes{"id": schema.StringAttribute{Required: true}, "protocol": schema.StringAttribute{Optional: true}}
	f := withAttributes(attributes{
		"text":   schema.StringAttribute{Optional: true},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
		"flag":   schema.BoolAttribute{Optional: true},
		"list":   schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"set":    schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"rules":  schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: rule}},
	})
	f.schema.Blocks = map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule}}}
	return f
}

// misanswer is an attribute for which a service answers with another value.
type misanswer struct {
	reason, attribute  string
	configured, answer any
	lines              []string // all that plantest must suggest
}

func use(path, rule string) string {
	return `"` + path + `": {planmodifiers.UseStateIfSatisfied(normalize.` + rule + `{})},`
}

func line(path, modifier string) string { return `"` + path + `": {planmodifiers.` + modifier + `},` }

var misanswers = []misanswer{
	{"a duration", "text", "90m", "1h30m0s", []string{use("text", "Duration")}},
	{"a mask", "secret", "hunter2", "****", []string{use("secret", "Masked")}},
	{"another value", "text", "a", "b", nil},
	{"a zero value for nothing", "flag", nil, false, []string{line("flag", "AbsentIsZero()")}},
	{"nothing for a zero value", "list", []string{}, nil, []string{line("list", "AbsentIsZero()")}},
	{"a default", "text", nil, "auto", []string{line("text", `AbsentIs("auto")`), line("text", "IgnoreAnswer()")}},
	{"a secret default", "secret", nil, "hunter2", []string{line("secret", "IgnoreAnswer()")}},
	{"no answer", "secret", "hunter2", nil, []string{line("secret", "IgnoreAnswer()")}},
	{"a default block", "rule", nil, []values{{"id": "all"}},
		[]string{line("rule", `AbsentIs([]any{map[string]any{"id": "all"}})`), line("rule", "IgnoreAnswer()")}},
	{"an added key", "tags", values{"a": "1"}, values{"a": "1", "aws:b": "2"}, []string{line("tags", "ManagedKeysOnly()")}},
	{"a changed key beside it", "tags", values{"a": "1"}, values{"a": "2", "aws:b": "2"}, nil},
	{"keys in lower case", "tags", values{"A": "x"}, values{"a": "x"}, []string{use("tags", "MapOf[normalize.CaseInsensitive, normalize.Exact]")}},
	{"values of a map", "tags", values{"a": "90m"}, values{"a": "1h30m"}, []string{use("tags", "Duration")}},
	{"another order", "list", []string{"a", "b"}, []string{"b", "a"}, []string{use("list", "Unordered[normalize.Exact]")}},
	{"elements of a set", "set", []string{"90m", "1s"}, []string{"1h30m", "1s"}, []string{use("set", "Unordered[normalize.Duration]")}},
	{"reordered and respelled blocks", "rule",
		[]values{{"id": "a", "protocol": "6"}, {"id": "b"}}, []values{{"id": "b"}, {"id": "a", "protocol": "tcp"}},
		[]string{line("rule", `UseStateByKey("id")`), use("rule[*].protocol", "IPProtocol")}},
	{"inside a set", "rules",
		[]values{{"id": "a", "protocol": "6"}, {"id": "b", "protocol": "6"}}, []values{{"id": "a", "protocol": "tcp"}, {"id": "b", "protocol": "tcp"}},
		[]string{use("rules[*].protocol", "IPProtocol")}},
}

var suggestion = regexp.MustCompile(`"\S+": \{planmodifiers.*`)

func TestABrokenPromiseNamesTheLineToAdd(t *testing.T) {
	for _, test := range misanswers {
		t.Run(test.reason, func(t *testing.T) {
			inRead, inCreate := adviceSubject(), adviceSubject()
			inRead.read = func(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
				resp.State.Raw = with(resp.State.Raw, test.attribute, test.answer)
			}
			inCreate.create = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
				resp.State.Raw = with(resp.State.Raw, test.attribute, test.answer)
			}
			for _, f := range []fake{inRead, inCreate} {
				result := plantest.New(nil, f.target()).Check(plantest.Promise{Config: values{"name": "a", test.attribute: test.configured}})
				assert.Error(t, result.Err())
				assert.Equal(t, test.lines, suggestion.FindAllString(result.String(), -1))
				assert.NotContains(t, result.String(), "hunter2")
			}
		})
	}
}

func TestAnEditGetsNoAdviceThatHelpsOnlyReads(t *testing.T) {
	result := plantest.New(nil, adviceSubject().target()).Check(plantest.Promise{
		Config: values{"name": "a", "secret": "****", "text": "auto", "tags": values{"a": "1", "b": "2"}},
		Same:   []values{{"secret": "hunter2", "text": nil, "tags": values{"a": "1"}}},
	})
	assert.Equal(t, []string{line("text", `AbsentIs("auto")`)}, suggestion.FindAllString(result.String(), -1))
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
