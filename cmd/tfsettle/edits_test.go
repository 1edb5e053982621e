package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// assertOnlyAsks also holds that the table has no entry: an empty one would exempt its type from the patterns beside it.
func assertOnlyAsks(t *testing.T, output, reason string) {
	t.Helper()
	assert.Contains(t, output, "// Question: ", reason)
	assert.NotRegexp(t, `(?m)^\s*"\S+":`, output, reason)
}

func TestWhatAPersonMayHaveDoneGetsNoLine(t *testing.T) {
	const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl "
	const allow, deny = `{"action": "allow", "to": "all"}`, `{"action": "deny", "to": "ann"}`
	for reason, instances := range map[string][]instance{
		"one empty block for another": {edited(`{"allow": [{"a": null}], "deny": []}`, `{"allow": [], "deny": [{"a": null}]}`)},
		"that, by hand":               {drifted(`{"allow": [{"a": null}], "deny": []}`, `{"allow": [], "deny": [{"a": null}]}`)},
		"the case of two names":       {edited(`{"name": "web"}`, `{"name": "Web"}`), edited(`{"name": "app"}`, `{"name": "App"}`)},
		"the case of one variable":    slices.Repeat([]instance{edited(`{"stage": "prod"}`, `{"stage": "Prod"}`)}, 5),
		"a password's final dot":      {edited(`{"password": "correct.horse"}`, `{"password": "correct.horse."}`)},
		"a password's padding":        {edited(`{"password": "Zm9vYmFyYg"}`, `{"password": "Zm9vYmFyYg=="}`)},
		"two words that decode alike": {edited(`{"name": "team_one"}`, `{"name": "team/one"}`)},
		"a tag's value":               {edited(`{"tags": {"backup": "1"}}`, `{"tags": {"backup": "true"}}`)},
		"a variable's value":          {edited(`{"env": [{"name": "WAIT", "value": "60s"}]}`, `{"env": [{"name": "WAIT", "value": "1m"}]}`)},
		"a key's comment":             {edited(`{"key": "`+key+`ann"}`, `{"key": "`+key+`bob"}`)},
		"an interface's address":      {edited(`{"address": "10.1.0.0/16"}`, `{"address": "10.1.2.3/16"}`)},
		"a list that was sorted":      {edited(`{"servers": ["a", "b", "c", "d"]}`, `{"servers": ["b", "a", "c", "d"]}`)},
		"a text that was sorted":      {edited(`{"ciphers": "a,b,c,d"}`, `{"ciphers": "d,a,b,c"}`)},
		"the order of rules, by hand": {drifted(`{"rule": [`+allow+`, `+deny+`]}`, `{"rule": [`+deny+`, `+allow+`]}`)},
		"a tag, by hand":              {drifted(`{"tags": {"env": "a", "owner": "ann"}}`, `{"tags": {"env": "a"}}`)},
		"a member like a stamp":       {edited(`{"body": "{\"a\":1,\"timestamp_field\":\"t\"}"}`, `{"body": "{\"a\":1}"}`)},
	} {
		assertOnlyAsks(t, suggestion(t, nil, planOf(t, instances...)), reason)
	}
}

func TestOneBlockIsOneWitness(t *testing.T) {
	set := drifted(`{"level": "Debug"}`, `{"level": null}`)
	set.config = `{}`
	assertOnlyAsks(t, suggestion(t, nil, planOf(t, set), planOf(t, set)), "two plans of one resource")

	inModules := func(sources ...string) string {
		calls, changes := object{}, []any{}
		for i, name := range []string{"a", "b", "c"} {
			plan := planOf(t, edited(`{"name": "`+name+`"}`, `{"name": "`+strings.ToUpper(name)+`"}`))
			change := plan["resource_changes"].([]any)[0].(object)
			change["address"] = "module." + name + ".test_thing.r0"
			changes, calls[name] = append(changes, change), object{"source": sources[i], "module": json.RawMessage(`{"resources": [{"address": "test_thing.r0"}]}`)}
		}
		return suggestion(t, nil, object{"format_version": "1.2", "resource_changes": changes, "configuration": object{"root_module": object{"module_calls": calls}}})
	}
	assertOnlyAsks(t, inModules("./a", "./a", "./a"), "three calls of one module")
	assert.Equal(t, []string{"name Use(CaseInsensitive{})"}, summary(inModules("./a", "./b", "./c")))
}

func TestAResourceThatIsCreatedAndForgottenHasNoAttributeToBlame(t *testing.T) {
	plan := planOf(t, edited(`{"note": ""}`, `{"note": null}`))
	assert.NotEmpty(t, summary(suggestion(t, nil, plan)))
	plan["resource_changes"].([]any)[0].(object)["change"].(object)["actions"] = []string{"create", "forget"}
	assert.Empty(t, summary(suggestion(t, nil, plan)))
}

func TestNoLineListsThousandsOfKeys(t *testing.T) {
	assert.Equal(t, []string{"real v"}, summary(suggestion(t, nil, planOf(t, shapes["reordered members"](101)...))))
	assert.Equal(t, []string{"real v"}, summary(suggestion(t, nil, planOf(t, oneValue(`{"a": "1"}`, `{"a": "1", `+repeat(101, `"token_#": "x"`)+`}`)...))))
	assert.Contains(t, suggestion(t, nil, planOf(t, shapes["reordered members"](100)...)), "UnorderedKeys")
}
