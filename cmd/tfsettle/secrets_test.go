package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// quoting holds differences of an attribute whose line quotes the text "hunter".
var quoting = map[string]instance{
	"a default":         edited(`{"v": "hunter"}`, `{"v": null}`),
	"a default block":   edited(`{"v": [{"a": "hunter", "b": 1}]}`, `{"v": []}`),
	"a scope":           edited(`{"v": "hunter/a"}`, `{"v": "a"}`),
	"a zone":            edited(`{"v": "www.hunter.com"}`, `{"v": "www"}`),
	"a collection":      edited(`{"v": "projects/hunter/topics/a"}`, `{"v": "a"}`),
	"an account":        edited(`{"v": "arn:aws:sqs:us-east-1:hunter:a"}`, `{"v": "a"}`),
	"an alias":          edited(`{"v": "hunter"}`, `{"v": "DEFAULT"}`),
	"a key":             edited(`{"v": {"a": "1", "hunter": "2"}}`, `{"v": {"a": "1"}}`),
	"an omitted key":    edited(`{"v": {"a": "1"}}`, `{"v": {"a": "1", "hunter_token": "2"}}`),
	"an element":        edited(`{"v": ["a", "hunter"]}`, `{"v": ["a"]}`),
	"a member's name":   edited(`{"v": "{\"a\":1,\"hunter\":null}"}`, `{"v": "{\"a\":1}"}`),
	"a member's value":  edited(`{"v": "{\"a\":1,\"b\":\"hunter\"}"}`, `{"v": "{\"a\":1}"}`),
	"a name in a value": edited(`{"v": {"hunter": {"a": "1m0s"}, "n": 1}}`, `{"v": {"hunter": {"a": "1m"}, "n": 1}}`),
}

func TestNoSensitiveValueIsPrinted(t *testing.T) {
	for reason, i := range quoting {
		t.Run(reason, func(t *testing.T) {
			require.Contains(t, suggestion(t, nil, planOf(t, i)), "hunter")

			marked := i
			marked.sensitive = `{"v": true}`
			assert.NotContains(t, suggestion(t, nil, planOf(t, marked)), "hunter", "the configuration marks it")

			other := instance{typeName: "test_other", after: `{"password": "hunter"}`, sensitive: `{"password": true}`}
			assert.NotContains(t, suggestion(t, nil, planOf(t, i), planOf(t, other)), "hunter", "another resource marks it")

			withVariable := planOf(t, i)
			withVariable["variables"] = object{"password": object{"value": "hunter"}}
			withVariable["configuration"] = object{"root_module": object{"variables": object{"password": object{"sensitive": true}}}}
			assert.NotContains(t, suggestion(t, nil, withVariable), "hunter", "a variable is sensitive")
		})
	}
}

func TestTheSchemaMarksASecretToo(t *testing.T) {
	schemas := func(sensitive bool) object {
		block := object{"attributes": object{"v": object{"type": "string", "optional": true, "sensitive": sensitive}}}
		return object{"format_version": "1.0", "provider_schemas": object{provider: object{"resource_schemas": object{"test_thing": object{"block": block}}}}}
	}
	assert.Contains(t, suggestion(t, schemas(false), planOf(t, quoting["a default"])), "hunter")
	assert.NotContains(t, suggestion(t, schemas(true), planOf(t, quoting["a default"])), "hunter")
}

func TestASecretFromAnywhereInThePlan(t *testing.T) {
	const secret, marks = `{"s": "hunter"}`, `{"s": true}`
	beside := func(values string) func(object) {
		return func(plan object) {
			other := planOf(t, instance{typeName: "test_other", before: values, sensitive: marks})
			plan["resource_changes"] = append(plan["resource_changes"].([]any), other["resource_changes"].([]any)...)
		}
	}
	for source, add := range map[string]func(plan object){
		"a key of a sensitive map": beside(`{"s": {"hunter": "value"}}`),
		"another letter case":      beside(`{"s": "Hunter"}`),
		"a member of a document":   beside(`{"s": "{\"db\": {\"password\": \"hunter\"}}"}`),
		"a data source in a module": func(plan object) {
			plan["prior_state"] = json.RawMessage(`{"format_version": "1.0", "values": {"root_module": {"child_modules": [{"resources": [
				{"address": "module.m.data.test_a.a", "mode": "data", "values": ` + secret + `, "sensitive_values": ` + marks + `}]}]}}}`)
		},
		"a resource that is gone": func(plan object) {
			plan["resource_drift"] = json.RawMessage(`[{"address": "test_a.a", "change": {"before": ` + secret + `, "before_sensitive": ` + marks + `}}]`)
		},
	} {
		for reason, i := range quoting {
			plan := planOf(t, i)
			add(plan)
			assert.NotContains(t, suggestion(t, nil, plan), "hunter", "%s, as %s", source, reason)
		}
	}
}

func TestASecretThatOnlyTheSchemaMarks(t *testing.T) {
	schema := func(flag string) object {
		return object{"block": object{"attributes": object{"s": object{"type": "string", flag: true}}}}
	}
	schemas := object{"format_version": "1.0", "provider_schemas": object{provider: object{
		"provider":            schema("sensitive"),
		"resource_schemas":    object{"test_a": schema("write_only")},
		"data_source_schemas": object{"test_a": schema("sensitive")},
	}}}
	configuration := func(ofProvider, ofResource object) object {
		return object{
			"provider_config": object{"test": object{"full_name": provider, "expressions": object{"s": ofProvider}}},
			"root_module":     object{"resources": []object{{"type": "test_a", "provider_config_key": "test", "expressions": object{"s": ofResource}}}},
		}
	}
	constant, data := object{"constant_value": "hunter"}, object{"mode": "data", "type": "test_a", "provider_name": provider, "values": object{"s": "hunter"}}
	for source, members := range map[string]object{
		"the provider's token":    {"configuration": configuration(constant, nil)},
		"a variable that is that": {"configuration": configuration(object{"references": []string{"var.a"}}, nil), "variables": object{"a": object{"value": "hunter"}}},
		"a write-only argument":   {"configuration": configuration(nil, constant)},
		"a data source":           {"prior_state": object{"format_version": "1.0", "values": object{"root_module": object{"resources": []object{data}}}}},
	} {
		plan := planOf(t, quoting["a default"])
		maps.Copy(plan, members)
		assert.Contains(t, suggestion(t, nil, plan), "hunter", source)
		assert.NotContains(t, suggestion(t, schemas, plan), "hunter", source)
	}
}

func TestNoPieceOfAnUnmarkedCopyIsPrinted(t *testing.T) {
	long := `"a":"` + strings.Repeat("x", 600) + `"`
	for have, want := range map[string]string{
		"hunter:abc":                           "abc",
		"projects/hunter/topics/a":             "a",
		`{"a":1,"b":"hunter"}`:                 `{"a":1}`,
		"{" + long + `,"b":"hunter"}`:          "{" + long + "}",
		"arn:aws:sqs:hunter:111122223333:jobs": "jobs",
	} {
		i := edited(`{"v": `+asString(have)+`}`, `{"v": `+asString(want)+`}`)
		require.Contains(t, suggestion(t, nil, planOf(t, i)), "hunter")
		original := instance{typeName: "test_other", after: i.before, sensitive: `{"v": true}`}
		assert.NotContains(t, suggestion(t, nil, planOf(t, i, original)), "hunter")
	}
}

func TestNoScopeIsTakenFromASensitiveARN(t *testing.T) {
	const own = `{"arn": "arn:aws:sqs:hunter:111122223333:a", "v": `
	i := edited(own+`"arn:aws:iam::111122223333:role/app"}`, own+`"app"}`)
	require.Contains(t, suggestion(t, nil, planOf(t, i)), "hunter")
	i.sensitive = `{"arn": true}`
	assert.NotContains(t, suggestion(t, nil, planOf(t, i)), "hunter")
}

func TestASensitiveNumberOfTheConfiguration(t *testing.T) {
	plan := planOf(t, edited(`{"v": 1234567890}`, `{"v": null}`))
	require.Contains(t, suggestion(t, nil, plan), "1234567890")
	plan["configuration"] = json.RawMessage(`{"root_module": {"module_calls": {"m": {
		"expressions": {"pin": {"constant_value": 1234567890}}, "module": {"variables": {"pin": {"sensitive": true}}}}}}}`)
	assert.NotContains(t, suggestion(t, nil, plan), "1234567890")
}

func TestASecretInAnAddressOrASibling(t *testing.T) {
	i := edited(`{"type": "hun\"ter", "value": "1m0s"}`, `{"type": "hun\"ter", "value": "1m"}`)
	i.name = `a["the hun\"ter"]`
	assert.Equal(t, 2, strings.Count(suggestion(t, nil, planOf(t, i)), "hun"))
	i.sensitive = `{"type": true}`
	output := suggestion(t, nil, planOf(t, i))
	assert.NotContains(t, output, "hun")
	assert.Contains(t, output, "test_thing.a[*]")
}

func TestAValueStaysText(t *testing.T) {
	for _, text := range []string{"a\"},b`", "a\r\tpanic(1)//", "*/\x00\ufeff\u2028"} {
		quoted, err := json.Marshal(text)
		require.NoError(t, err)
		i := edited(`{"v": `+string(quoted)+`, "m": {"a": "1", "x\ny": "2"}}`, `{"v": null, "m": {"a": "1"}}`)
		i.stored, i.name = i.after, "a\nfunc init() {}\n//"+text
		output := suggestion(t, nil, planOf(t, i))
		output = answered(output)
		parsed, err := parser.ParseFile(token.NewFileSet(), "", output, 0)
		require.NoError(t, err, output)
		assert.Len(t, parsed.Decls, 2, "the imports and the table")
		var texts []string
		for node := range ast.Preorder(parsed.Decls[1]) {
			if literal, ok := node.(*ast.BasicLit); ok {
				unquoted, _ := strconv.Unquote(literal.Value)
				texts = append(texts, unquoted)
			}
		}
		assert.Equal(t, []string{"test_thing", "m", "x\ny", "v", text}, texts)
	}
}
