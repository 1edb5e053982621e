package normalize_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleECSContainerDefinitions() {
	configured := `[{"name": "app", "portMappings": [{"containerPort": 80}]}]`
	answer := `[{"name":"app","cpu":0,"essential":true,"environment":[],"portMappings":[{"containerPort":80,"hostPort":80,"protocol":"tcp"}]}]`
	fmt.Println(normalize.ECSContainerDefinitions{NetworkMode: "awsvpc"}.Satisfied(configured, answer))
	fmt.Println(normalize.ECSContainerDefinitions{NetworkMode: "bridge"}.Satisfied(configured, answer))
	// Output:
	// true
	// false
}

func docContainerPair(reason, want, have string, expected verdict) pair[string] {
	return pair[string]{reason, "[{" + want + "}]", "[{" + have + "}]", expected}
}

var containerPairs = func() []pair[string] {
	row := docContainerPair
	return []pair[string]{
		row("what ECS adds", ``, `"cpu":0,"essential":true,"environment":[],"mountPoints":[],"portMappings":[],"systemControls":[],"volumesFrom":[]`, same),
		row("a health check's defaults", `"healthCheck":{"command":["CMD"]}`, `"healthCheck":{"command":["CMD"],"interval":30,"retries":3,"timeout":5.0}`, same),
		row("a port's defaults", `"portMappings":[{"containerPort":80}]`, `"portMappings":[{"containerPort":80,"hostPort":0,"protocol":"tcp"}]`, same),
		row("a mount's default", `"mountPoints":[{"sourceVolume":"v"}]`, `"mountPoints":[{"sourceVolume":"v","readOnly":false}]`, same),
		row("null at any depth", `"essential":null,"user":null,"logConfiguration":{"secretOptions":null}`, `"logConfiguration":{}`, same),
		row("empty maps, and those that hold only empties", `"dockerLabels":{},"linuxParameters":{"capabilities":{"add":[],"drop":null}}`, ``, same),
		row("the order of variables", `"environment":[{"name":"B","value":"1"},{"name":"A","value":"2"}]`, `"environment":[{"value":"2","name":"A"},{"name":"B","value":"1"}]`, same),
		row("the order of secrets", `"secrets":[{"name":"B"},{"name":"A"}]`, `"secrets":[{"name":"A"},{"name":"B"}]`, same),
		row("the order under one name", `"environment":[{"name":"A","value":"1"},{"name":"A","value":"2"}]`, `"environment":[{"name":"A","value":"2"},{"name":"A","value":"1"}]`, differs),
		row("a variable set to nothing", `"environment":[{"name":"A","value":""}]`, `"environment":[]`, differs),
		row("an empty value and none", `"environment":[{"name":"A","value":""}]`, `"environment":[{"name":"A"}]`, differs),
		row("a container that is not essential", ``, `"essential":false`, differs),
		row("a default in quotes", ``, `"essential":"true"`, differs),
		row("UDP", `"portMappings":[{}]`, `"portMappings":[{"protocol":"udp"}]`, differs),
		row("another interval", `"healthCheck":{}`, `"healthCheck":{"interval":5}`, differs),
		row("a health check and none", `"healthCheck":{"interval":30}`, ``, differs),
		row("a fixed host port", `"portMappings":[{"containerPort":80}]`, `"portMappings":[{"containerPort":80,"hostPort":80}]`, differs),
		row("a default at another place", ``, `"protocol":"tcp"`, differs),
		row("a default among labels", `"dockerLabels":{"a":"b"}`, `"dockerLabels":{"a":"b","essential":true,"cpu":0}`, differs),
		row("an empty option", `"logConfiguration":{"options":{"tag":""}}`, `"logConfiguration":{}`, differs),
		row("zero that turns swap off", `"linuxParameters":{"maxSwap":0}`, ``, differs),
		row("an entry point that clears the image's", `"entryPoint":[""]`, ``, differs),
		row("a device with no permissions", `"linuxParameters":{"devices":[{"permissions":[]}]}`, `"linuxParameters":{"devices":[{}]}`, differs),
		row("the order of a command", `"command":["a","b"]`, `"command":["b","a"]`, differs),
		row("the order of environment files", `"environmentFiles":[{"value":"a"},{"value":"b"}]`, `"environmentFiles":[{"value":"b"},{"value":"a"}]`, differs),
		row("an unknown field that is null", `"future":null`, ``, differs),
		row("an unknown field that is empty", `"future":[]`, ``, differs),
		row("root for FireLens", `"firelensConfiguration":{"type":"fluentbit"}`, `"firelensConfiguration":{"type":"fluentbit"},"user":"0"`, same),
		row("another user for FireLens", `"firelensConfiguration":{"type":"fluentbit"}`, `"firelensConfiguration":{"type":"fluentbit"},"user":"0:1"`, differs),
		row("root for another container", `"name":"a","firelensConfiguration":null`, `"name":"a","user":"0"`, differs),
		row("lists of nothing", `"name":"a","environment":[{}],"mountPoints":[null],"secrets":[{"name":"A"},{"name":null}]`, `"name":"a","secrets":[{"name":"A"}]`, same),
		row("null in a command", `"command":[null]`, `"command":[]`, differs),
		row("the AWS SDK's structs", `"name":"a","portMappings":[{"containerPort":80}],"dockerLabels":{"A":"b"}`,
			`"Command":null,"Cpu":0,"DockerLabels":{"A":"b"},"Name":"a","PortMappings":[{"AppProtocol":"","ContainerPort":80,"Protocol":""}],"VersionConsistency":""`, same),
		row("the case of a label", `"dockerLabels":{"Name":"a"}`, `"dockerLabels":{"name":"a"}`, differs),
		row("the case of an unknown field", `"Future":1`, `"future":1`, differs),
		{"a byte order mark", "\uFEFF[]", `[]`, same},
		{"the order of containers", `[{"name":"a"},{"name":"b"}]`, `[{"name":"b"},{"name":"a"}]`, same},
		{"images swapped between containers", `[{"name":"a","image":"x"},{"name":"b","image":"y"}]`, `[{"name":"b","image":"x"},{"name":"a","image":"y"}]`, differs},
	}
}()

func TestECSContainerDefinitions(t *testing.T) {
	checkPairs(t, normalize.ECSContainerDefinitions{}, containerPairs)
	checkUnreadable(t, normalize.ECSContainerDefinitions{}, []unreadable{
		{"a whole task definition", `{"containerDefinitions":[]}`, "must be a JSON array"},
		{"a key in two spellings", `[{"Cpu":1,"cpu":0}]`, "once with a capital"},
		{"a repeated key", `[{"cpu":1,"cpu":0}]`, "a key is repeated"},
	})
	for _, mode := range []string{"awsvpc", "host"} {
		checkPairs(t, normalize.ECSContainerDefinitions{NetworkMode: mode}, []pair[string]{
			docContainerPair("the container port", `"portMappings":[{"containerPort":80}]`, `"portMappings":[{"containerPort":80,"hostPort":80}]`, same),
			docContainerPair("another port", `"portMappings":[{"containerPort":80}]`, `"portMappings":[{"containerPort":80,"hostPort":81}]`, differs),
			docContainerPair("ports at another place", `"containerPort":80`, `"containerPort":80,"hostPort":80`, differs),
		})
	}
}

func FuzzECSContainerDefinitions(f *testing.F) {
	docFuzz(f, normalize.ECSContainerDefinitions{NetworkMode: "awsvpc"}, containerPairs)
}

func TestECSContainerDefinitionsProperties(t *testing.T) {
	defaults := docObject{"cpu": json.Number("0"), "essential": true, "command": []any{}, "environment": []any{}, "dockerLabels": docObject{}}
	settings := docObject{"cpu": json.Number("256"), "essential": false, "command": []any{"b", "a"}, "dockerLabels": docObject{"cpu": "0"},
		"environment": []any{docObject{"name": "A", "value": ""}, docObject{"name": "B", "value": "x"}, docObject{"name": "C", "value": "x"}}}
	names := slices.Sorted(maps.Keys(defaults))

	// The model says which fields are set.
	generate := func(r *docRandom) uint { return r.UintN(1 << len(names)) }
	change := func(r *docRandom, set uint) uint { return set ^ 1<<r.IntN(len(names)) }
	write := func(r *docRandom, set uint) string {
		container := docObject{"name": "app"}
		for i, name := range names {
			switch {
			case set&(1<<i) != 0 && name == "environment":
				container[name] = docShuffled(r, settings[name].([]any))
			case set&(1<<i) != 0:
				container[name] = settings[name]
			case !r.sometimes():
				container[name] = docPick(r, nil, defaults[name])
			}
		}
		return r.json([]any{container})
	}
	// The slow implementation adds what the rule removes.
	complete := func(s string) docObject {
		container := docDecode(s).([]any)[0].(docObject)
		for name, byDefault := range defaults {
			if container[name] == nil {
				container[name] = byDefault
			}
		}
		variables := docObject{}
		for _, variable := range container["environment"].([]any) {
			variables[variable.(docObject)["name"].(string)] = variable
		}
		container["environment"] = variables
		return container
	}
	docProperties(t, normalize.ECSContainerDefinitions{}, generate, change, write, func(a, b string) bool {
		return slowValuesEqual(complete(a), complete(b))
	})
}
