package plantest_test

import (
	"context"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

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
	{"another case", "text", "Web", "web", []string{use("text", "CaseInsensitive")}},
	{"another value", "text", "a", "b", nil},
	{"a zero value for nothing", "flag", nil, false, []string{line("flag", "AbsentIsZero()")}},
	{"nothing for a zero value", "list", []string{}, nil, []string{line("list", "AbsentIsZero()")}},
	{"a default", "text", nil, "auto", []string{line("text", `AbsentIs("auto")`)}},
	{"a secret default", "secret", nil, "hunter2", []string{line("secret", "IgnoreAnswer()")}},
	{"no answer", "secret", "hunter2", nil, []string{line("secret", "IgnoreAnswer()")}},
	{"a default block", "rule", nil, []values{{"id": "all"}},
		[]string{line("rule", `AbsentIs([]any{map[string]any{"id": "all"}})`)}},
	{"an added key", "tags", values{"a": "1"}, values{"a": "1", "b": "2"}, []string{line("tags", "ManagedKeysOnly()")}},
	{"a reserved key", "tags", values{"a": "1"}, values{"a": "1", "aws:b": "2"}, []string{use("tags", "ServiceKeys")}},
	{"an added element", "set", []string{"a"}, []string{"a", "b"}, []string{line("set", "ManagedElementsOnly()")}},
	{"a changed key beside it", "tags", values{"a": "1"}, values{"a": "2", "aws:b": "2"}, nil},
	{"keys in lower case", "tags", values{"A": "x"}, values{"a": "x"}, []string{use("tags", "MapOf[normalize.CaseInsensitive, normalize.Exact]")}},
	{"values of a map", "tags", values{"a": "90m"}, values{"a": "1h30m"}, []string{use("tags", "Duration")}},
	{"another order", "list", []string{"a", "b"}, []string{"b", "a"}, []string{use("list", "Unordered[normalize.Exact]")}},
	{"elements of a set", "set", []string{"90m", "1s"}, []string{"1h30m", "1s"}, []string{use("set", "Duration")}},
	{"reordered and respelled blocks", "rule",
		[]values{{"id": "a", "protocol": "6"}, {"id": "b"}}, []values{{"id": "b"}, {"id": "a", "protocol": "tcp"}},
		[]string{line("rule", `UseStateByKey("id")`), use("rule[*].protocol", "IPProtocol")}},
	{"inside a set", "rules",
		[]values{{"id": "a", "protocol": "6"}, {"id": "b", "protocol": "6"}}, []values{{"id": "a", "protocol": "tcp"}, {"id": "b", "protocol": "tcp"}},
		[]string{use("rules[*].protocol", "IPProtocol")}},
}

var suggestion = regexp.MustCompile(`"(\S+)": \{planmodifiers\.(.*)\},`)

// resources returns a resource that stores the answer in Create, and one that does in Read.
func (m misanswer) resources() (inCreate, inRead fake) {
	inCreate, inRead = adviceSubject(), adviceSubject()
	inCreate.create = func(_ context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
		resp.State.Raw = with(resp.State.Raw, m.attribute, m.answer)
	}
	inRead.read = func(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.State.Raw = with(resp.State.Raw, m.attribute, m.answer)
	}
	return inCreate, inRead
}

// declarations holds what each suggested modifier compiles to.
var declarations = map[string]planmodifiers.Declaration{
	`UseStateIfSatisfied(normalize.Duration{})`:                   planmodifiers.UseStateIfSatisfied(normalize.Duration{}),
	`UseStateIfSatisfied(normalize.CaseInsensitive{})`:            planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{}),
	`UseStateIfSatisfied(normalize.ServiceKeys{})`:                planmodifiers.UseStateIfSatisfied(normalize.ServiceKeys{}),
	`UseStateIfSatisfied(normalize.Masked{})`:                     planmodifiers.UseStateIfSatisfied(normalize.Masked{}),
	`UseStateIfSatisfied(normalize.IPProtocol{})`:                 planmodifiers.UseStateIfSatisfied(normalize.IPProtocol{}),
	`UseStateIfSatisfied(normalize.Unordered[normalize.Exact]{})`: planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.Exact]{}),
	`UseStateIfSatisfied(normalize.MapOf[normalize.CaseInsensitive, normalize.Exact]{})`: planmodifiers.UseStateIfSatisfied(
		normalize.MapOf[normalize.CaseInsensitive, normalize.Exact]{}),

	`AbsentIsZero()`:   planmodifiers.AbsentIsZero(),
	`AbsentIs("auto")`: planmodifiers.AbsentIs("auto"),
	`AbsentIs([]any{map[string]any{"id": "all"}})`: planmodifiers.AbsentIs([]any{map[string]any{"id": "all"}}),
	`IgnoreAnswer()`:        planmodifiers.IgnoreAnswer(),
	`ManagedKeysOnly()`:     planmodifiers.ManagedKeysOnly(),
	`ManagedElementsOnly()`: planmodifiers.ManagedElementsOnly(),
	`UseStateByKey("id")`:   planmodifiers.UseStateByKey("id"),
}

func TestTheSuggestedLinesEndTheDiff(t *testing.T) {
	for _, test := range misanswers {
		if test.lines == nil {
			continue
		}
		t.Run(test.reason, func(t *testing.T) {
			t.Parallel()
			table := settleserver.Attributes{}
			for _, text := range test.lines {
				parts := suggestion.FindStringSubmatch(text)
				require.Contains(t, declarations, parts[2])
				table[parts[1]] = []planmodifiers.Declaration{declarations[parts[2]]}
			}
			f, inRead := test.resources()
			f.read = inRead.read
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				target, config := f.target(), values{"name": "a", test.attribute: test.configured}
				target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{target.TypeName: table})
				s := e.Start(t, target)
				s.Apply(config)
				plan := s.Plan(config)
				assert.Equal(t, plantest.NoOp, plan.Action, plan)
			})
		})
	}
}

func TestAdviceSaysWhatItGivesUp(t *testing.T) {
	_, f := misanswer{attribute: "secret"}.resources()
	result := plantest.New(t, f.target()).Try().Check(plantest.Promise{Config: values{"name": "a", "secret": "hunter2"}})
	require.ErrorContains(t, result.Err(), "// Gives up: any change made outside Terraform goes unseen.")
}

func TestABrokenPromiseNamesTheLineToAdd(t *testing.T) {
	for _, test := range misanswers {
		t.Run(test.reason, func(t *testing.T) {
			inCreate, inRead := test.resources()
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

func TestAValueThatAnImportLacksIsNotTakenForADefault(t *testing.T) {
	result := plantest.New(nil, adviceSubject().target()).Check(plantest.Promise{
		Config:   values{"name": "a", "text": "shop", "tags": values{"env": "prod"}},
		ImportID: func(values) string { return "a" },
	})
	assert.ErrorContains(t, result.Err(), "add its path to ImportIgnore")
	assert.Empty(t, suggestion.FindAllString(result.String(), -1))
}

func TestAnotherOrderThatNoModifierHidesGetsNoLine(t *testing.T) {
	a, b := values{"id": "a"}, values{"id": "b"}
	result := plantest.New(nil, adviceSubject().target()).Check(plantest.Promise{
		Config: values{"name": "a", "rule": []values{a, b}},
		Same:   []values{{"rule": []values{b, a}}},
	})
	assert.ErrorContains(t, result.Err(), "rule has its elements in another order, and order counts in a list. Make it a set.")
	assert.Empty(t, suggestion.FindAllString(result.String(), -1))
}

func TestAFailedApplyNamesTheLineToAdd(t *testing.T) {
	f, _ := misanswer{attribute: "text", answer: "1h30m0s"}.resources()
	result := plantest.New(nil, f.target()).Apply(values{"name": "a", "text": "90m"})
	assert.Equal(t, plantest.InconsistentResult, result.Failure())
	assert.Equal(t, []string{use("text", "Duration")}, suggestion.FindAllString(result.String(), -1))
}

func TestAdviceQuotesNoSensitiveVariable(t *testing.T) {
	_, f := misanswer{attribute: "text", answer: "org/hunter2"}.resources()
	promise := plantest.Promise{Config: values{"name": "a", "text": "hunter2"}}
	assert.Contains(t, plantest.New(nil, f.target()).Check(promise).String(), `QualifiedName{Prefix: "org/"}`)
	assert.NotContains(t, plantest.New(nil, f.target()).Check(promise, plantest.MarkSensitive("text")).String(), "QualifiedName")
}
