package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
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
		output := suggestion(t, nil, planOf(t, i, i))
		output = strings.ReplaceAll(output, `// "m"`, `"m"`)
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
