package normalize_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleIAMPolicy_Explain() {
	configured := `{"Statement": [{"Sid": "Read", "Action": "s3:Get*"}, {"Sid": "Write", "Action": ["s3:Put*", "s3:Delete*"]}]}`
	answer := `{"Statement":[{"Sid":"Write","Action":"s3:Put*"},{"Sid":"Read","Action":"s3:Get*"}]}`
	fmt.Println(normalize.Explain(normalize.IAMPolicy{}, configured, answer))
	// Output:
	// at /Statement/1/Action (held at /Statement/0/Action), the wanted value has an element that the other lacks
}

func TestDocumentsExplain(t *testing.T) {
	var (
		json, yaml, xml = normalize.JSON{}, normalize.YAML{}, normalize.XML{}
		policy, ecs     = normalize.IAMPolicy{}, normalize.ECSContainerDefinitions{}
	)
	const onlyInPlans = "; a read passes over this, and a plan does not"
	principal := func(partition string) string {
		return docPolicy(`"Principal":{"AWS":` + docRoot(partition, "111122223333") + `}`)
	}
	for _, row := range []struct {
		rule             normalize.Explainer[string]
		want, have, line string
	}{
		{json, `{"a":1}`, `{ "a": 1 }`, ""},
		{json, `{`, `{}`, ""},
		{json, `"s3cret"`, `"other"`, "the values differ at the root"},
		{json, `{"z":1,"a/b":[0,{"c":"s3cret"}]}`, `{"z":2,"a/b":[0,{"c":"x"}]}`, "the values differ at /a~1b/1/c"},
		{json, `{"a":1}`, `{"a":"1"}`, "at /a, an unquoted value is wanted and a string is held"},
		{json, `{"a":{"b":1}}`, `{"a":{}}`, "only the wanted value has /a/b"},
		{json, `[1,3]`, `[1,2,3]`, "only the held value has /1"},
		{json, `{"a":1.0,"b":1}`, `{"a":1,"b":2}`, "the values differ at /b"},
		{ownedJSON, `{"password":"s3cret","z":1}`, `{"_at":1,"z":2}`, "the values differ at /z"},
		{ownedJSON, `{"set":[{"u":1},{"u":2,"v":1}]}`, `{"set":[{"u":2,"v":2},{"u":1}]}`, "the values differ at /set/1/v (held at /set/0/v)"},
		{ownedJSON, `{"set":[1]}`, `{"set":[1,1]}`, "at /set, the held value has an element that the other lacks"},
		{yaml, "a: 1\n---\nb: [s3cret]", "a: 1\n---\nb: [x]", "the values differ at /1/b/0"},
		{json, `{"a":1.0}`, `{"a":1}`, "the values differ at /a" + onlyInPlans},
		{ownedJSON, `{"password":"s3cret"}`, `{}`, "only the wanted value has /password" + onlyInPlans},
		{yaml, "#mine\na: 1", "a: 1", "the first lines differ, and one may be more than a comment" + onlyInPlans},
		{yaml, "{a:}", "a:", "parsers disagree on one of the texts, so every character counts" + onlyInPlans},
		{xml, docSignature, docSignature + "\n", "a signed document is laid out differently" + onlyInPlans},
		{policy, docPolicy(`"NotAction":[]`), docPolicy(), "only the wanted value has /Statement/0/NotAction" + onlyInPlans},
		{yaml, "1: !a x", "1: !b x", "the tags differ at /1"},
		{yaml, "#cloud-config\na: 1", "a: 1", "the first lines differ, and they pick the program that reads the text"},
		{yaml, "#!/bin/sh\nls", "#!/bin/sh\nls ", "the first line starts a script or a template, so every character counts"},
		{normalize.CloudFormationTemplate{}, "V: !GetAtt a.b", `{"V":{"Fn::GetAtt":["a","c"]}}`, "the values differ at /V/Fn::GetAtt/1"},
		{xml, `<a><b/><b c="s3cret"/></a>`, `<a><b/><b c="x"/></a>`, "the values differ at /a[1]/b[2]/@c"},
		{xml, `<a c="1">x</a>`, `<a b="1" c="1">y</a>`, "only the held value has /a[1]/@b"},
		{xml, `<a>s3cret</a>`, `<a>x</a>`, "the values differ at /a[1]/text()"},
		{xml, `<a><b/></a>`, `<a><c/></a>`, "/a[1]/b[1] is wanted where /a[1]/c[1] is held"},
		{policy, docPolicy(`"Sid":"a"`), docPolicy(`"Sid":"b"`, `"Sid":"a"`), "only the held value has /Statement/0"},
		{policy, `{"Statement":{"Effect":"Allow"}}`, `{"Statement":{"Effect":"Deny"}}`, "the values differ at /Statement/Effect"},
		{policy, principal("aws"), principal("aws-cn"), "an account's root ARN is in another partition"},
		{ecs, `[{"name":"a"},{"name":"b","cpu":1}]`, `[{"name":"b"},{"name":"a"}]`, "only the wanted value has /1/cpu"},
		{ecs, `[{"environment":[{"name":"A","value":"s3cret"},{"name":"B"}]}]`, `[{"environment":[{"name":"B"},{"name":"A","value":"x"}]}]`,
			"the values differ at /0/environment/0/value (held at /0/environment/1/value)"},
	} {
		assert.Equal(t, row.line, row.rule.Explain(row.want, row.have), "%s and %s", row.want, row.have)
	}
}

func TestEveryChangeToAPolicyIsExplained(t *testing.T) {
	for seed := range uint64(100) {
		r := &docRandom{Rand: rand.New(rand.NewPCG(seed, 0))}
		statements := r.statements()
		policy := r.policy(statements)
		require.Empty(t, normalize.IAMPolicy{}.Explain(policy, r.policy(statements)))
		require.Contains(t, normalize.IAMPolicy{}.Explain(policy, r.policy(r.changeStatements(statements))), "/Statement")
	}
}
