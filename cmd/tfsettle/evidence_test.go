package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// instance is one resource of a plan, with its values as JSON. Its block sets nothing unless config says so.
type instance struct {
	typeName, name        string
	before, after, stored string
	replace, sensitive    string
	config                string
}

func planOf(t testing.TB, instances ...instance) object {
	decode := func(text string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(cmp.Or(text, "null")))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&value), text)
		return value
	}
	var changes, drift, blocks []any
	for n, i := range instances {
		typeName := cmp.Or(i.typeName, "test_thing")
		address := typeName + "." + cmp.Or(i.name, fmt.Sprint("r", n))
		resource := func(before, after string, actions ...string) object {
			change := object{"actions": actions, "before": decode(before), "after_sensitive": decode(i.sensitive), "replace_paths": decode(i.replace)}
			change["after"], change["after_unknown"] = splitUnknowns(decode(after))
			return object{"address": address, "mode": "managed", "type": typeName, "provider_name": provider, "change": change}
		}
		switch {
		case i.after == "":
			changes = append(changes, resource(i.before, i.before, "no-op"))
		case i.before == "":
			changes = append(changes, resource(i.before, i.after, "create"))
		case i.replace != "":
			changes = append(changes, resource(i.before, i.after, "delete", "create"))
		default:
			changes = append(changes, resource(i.before, i.after, "update"))
		}
		if i.stored != "" {
			drift = append(drift, resource(i.stored, i.before, "update"))
		}
		if i.config != "" {
			blocks = append(blocks, object{"address": withoutKeys(address), "expressions": decode(i.config)})
		}
	}
	return object{
		"format_version": "1.2", "resource_changes": changes, "resource_drift": drift,
		"configuration": object{"root_module": object{"resources": blocks}},
	}
}

// edited may be the user's edit. drifted is not: the refresh has brought it.
func edited(before, after string) instance { return instance{before: before, after: after} }
func drifted(before, after string) instance {
	return instance{before: before, after: after, stored: after}
}
func quiet(values string) instance { return instance{before: values} }

// summary returns the lines of an output, with "?" before a question, and "real" with each real difference.
func summary(output string) (lines []string) {
	short := strings.NewReplacer("planmodifiers.", "", "normalize.", "", "UseStateIfSatisfied", "Use")
	for _, e := range entry.FindAllStringSubmatch(output, -1) {
		lines = append(lines, strings.Replace(e[1], "// ", "? ", 1)+e[2]+" "+short.Replace(e[3][1:len(e[3])-1]))
	}
	for line := range strings.Lines(output) {
		if rest, ok := strings.CutPrefix(line, "//\t"); ok {
			lines = append(lines, "real "+strings.Fields(rest)[0])
		}
	}
	return lines
}

func TestEvidence(t *testing.T) {
	const unknownSubnet, oldSubnet = `{"subnet": "(unknown)"}`, `{"subnet": "subnet-1"}`
	fromNetwork := instance{before: oldSubnet, after: unknownSubnet, replace: `[["subnet"]]`, config: `{"subnet": {"references": ["test_net.n.id", "test_net.n"]}}`}
	for reason, test := range map[string]struct {
		instances []instance
		lines     []string
	}{
		"PostgreSQL's timestamp": {
			[]instance{edited(`{"valid_until": "2099-01-01 00:00:00+00"}`, `{"valid_until": "2099-01-01T00:00:00Z"}`)},
			[]string{"valid_until Use(Timestamp{})"}},
		"a region in another case": {
			[]instance{drifted(`{"region": "EU-WEST"}`, `{"region": "eu-west"}`)},
			[]string{"region Use(CaseInsensitive{})"}},
		"a region by its display name": {
			[]instance{drifted(`{"region": "westeurope"}`, `{"region": "West Europe"}`)},
			[]string{"region Use(AzureLocation{})"}},
		"a date for a time": {
			[]instance{drifted(`{"valid_until": "2099-01-01 00:00:00+00"}`, `{"valid_until": "2099-01-01"}`)},
			[]string{`valid_until Use(Timestamp{Layouts: "2006-01-02", Zone: time.UTC})`}},
		"an encoding, and another": {
			[]instance{edited(`{"encoding": "UTF8"}`, `{"encoding": "UTF-8"}`), edited(`{"encoding": "UTF8"}`, `{"encoding": "LATIN1"}`)},
			[]string{`encoding Use(Aliases{"UTF-8", "UTF8"})`, "real encoding"}},
		"a word for the default": {
			[]instance{edited(`{"lc_collate": "C.UTF-8"}`, `{"lc_collate": "DEFAULT"}`)},
			[]string{`? lc_collate Use(Aliases{"DEFAULT", "C.UTF-8"})`}},
		"a word for two defaults": {
			[]instance{edited(`{"lc_collate": "C"}`, `{"lc_collate": "DEFAULT"}`), edited(`{"lc_collate": "de"}`, `{"lc_collate": "DEFAULT"}`)},
			[]string{`? lc_collate Use(Reference{Prefix: "DEFAULT"})`}},
		"quantities in a map in blocks": {
			[]instance{edited(`{"limit": [{"type": "Pod", "max": {"cpu": "2", "pods": "1"}}]}`, `{"limit": [{"type": "Pod", "max": {"cpu": "2000m", "pods": "1.0"}}]}`)},
			[]string{"limit[*].max Use(KubernetesQuantity{})"}},
		"labels that others added, which need a key": {
			[]instance{drifted(`{"metadata": [{"name": "a", "labels": {"app": "a", "team": "b"}}]}`, `{"metadata": [{"name": "a", "labels": {"app": "a"}}]}`)},
			[]string{`metadata UseStateByKey("name")`, "metadata[*].labels ManagedKeysOnly()"}},
		"labels in blocks that have no key": {
			[]instance{drifted(`{"part": [{"labels": {"a": "1", "b": "2"}, "n": 1}, {"labels": null, "n": 1}]}`, `{"part": [{"labels": {"a": "1"}, "n": 1}, {"labels": null, "n": 1}]}`)},
			[]string{"real part[*].labels"}},
		"a label that the user may have removed": {
			[]instance{edited(`{"labels": {"app": "a", "team": "b"}}`, `{"labels": {"app": "a"}}`)},
			[]string{"? labels ManagedKeysOnly()"}},
		"an edit beside drift": {
			[]instance{{before: `{"name": "web"}`, after: `{"name": "WEB"}`, stored: `{"name": "db"}`}},
			[]string{"real name"}},
		"edits that only look like spellings": {
			[]instance{edited(
				`{"user": "bob", "tag": "1.1", "zip": "01234", "prefix": "logs", "password": "a", "public": false, "rules": "[1,2]", "body": "{\"b\":false}"}`,
				`{"user": "Bob", "tag": "1.10", "zip": "1234", "prefix": "logs/", "password": "a\n", "public": null, "rules": "[2,1]", "body": "{}"}`)},
			[]string{
				"? body Use(JSON{Defaults: `{\"b\":false}`})", "? password Use(Text{})", "? prefix Use(FinalSlash{})", "? public AbsentIsZero()",
				`? rules Use(JSON{UnorderedKeys: []string{"/"}})`, "? tag Use(Number{})", "? user Use(CaseInsensitive{})", "? zip Use(Number{})",
			}},
		"lower case in three resources": {
			[]instance{edited(`{"name": "web"}`, `{"name": "Web"}`), edited(`{"name": "app"}`, `{"name": "App"}`), edited(`{"name": "a"}`, `{"name": "A"}`)},
			[]string{"name Use(CaseInsensitive{})"}},
		"lower case, where another instance keeps its case": {
			[]instance{edited(`{"name": "web"}`, `{"name": "Web"}`), edited(`{"name": "app"}`, `{"name": "App"}`), edited(`{"name": "a"}`, `{"name": "A"}`), quiet(`{"name": "Db"}`)},
			[]string{"? name Use(CaseInsensitive{})"}},
		"the case of prose": {
			[]instance{edited(`{"description": "web"}`, `{"description": "Web"}`)},
			[]string{"? description Use(CaseInsensitive{})"}},
		"an order that the user may have changed": {
			[]instance{edited(`{"servers": ["a", "b"], "ciphers": "a,b"}`, `{"servers": ["b", "a"], "ciphers": "b,a"}`)},
			[]string{"? ciphers Use(DelimitedList{Unordered: true})", "? servers Use(Unordered[Exact]{})"}},
		"an order that counts by its name": {
			[]instance{drifted(`{"command": ["a", "b"]}`, `{"command": ["b", "a"]}`)},
			[]string{"? command Use(Unordered[Exact]{})"}},
		"another order and spelling": {
			[]instance{drifted(`{"hosts": ["b.example.com.", "a.example.com."]}`, `{"hosts": ["a.example.com", "b.example.com"]}`)},
			[]string{"hosts Use(Unordered[DNSName]{})"}},
		"a record of one type": {
			[]instance{edited(`{"type": "CNAME", "value": "example.com."}`, `{"type": "CNAME", "value": "Example.com"}`), quiet(`{"type": "TXT", "value": "A."}`)},
			[]string{`value RuleBy("type", map[string]Rule[string]{"CNAME": DNSName{}})`}},
		"a version, and the end of one": {
			[]instance{edited(`{"version": "1.1"}`, `{"version": "1.10"}`)},
			[]string{"real version"}},
		"a default that two resources get": {
			[]instance{drifted(`{"level": "Off"}`, `{"level": null}`), drifted(`{"level": "Off"}`, `{"level": null}`)},
			[]string{`level AbsentIs("Off")`}},
		"an argument that the user may have removed from two": {
			[]instance{edited(`{"level": "Debug"}`, `{"level": null}`), edited(`{"level": "Debug"}`, `{"level": null}`)},
			[]string{`? level AbsentIs("Debug")`}},
		"no default, since another instance has none": {
			[]instance{drifted(`{"level": "Debug"}`, `{"level": null}`), quiet(`{"level": null}`)},
			[]string{"real level"}},
		"a new argument": {
			[]instance{edited(`{"level": "", "debug": false, "public": false}`, `{"level": "Debug", "debug": true, "public": false}`)},
			[]string{"real debug", "real level"}},
		"a flag that is set to false": {
			[]instance{edited(`{"public": null}`, `{"public": false}`)},
			[]string{"? public AbsentIsZero()"}},
		"a value that another instance gets back": {
			[]instance{drifted(`{"source": null}`, `{"source": "a.zip"}`), quiet(`{"source": "b.zip"}`)},
			[]string{"real source"}},
		"a value that only one type has": {
			[]instance{drifted(`{"type": "gp2", "iops": 100}`, `{"type": "gp2", "iops": 3000}`), drifted(`{"type": "gp2", "iops": 300}`, `{"type": "gp2", "iops": 4000}`),
				quiet(`{"type": "io1", "iops": 3000}`)},
			[]string{`? iops CountsUnless("type", "gp2")`}},
		"rounding": {
			[]instance{edited(`{"memory": 128}`, `{"memory": 100}`), edited(`{"memory": 256}`, `{"memory": 200}`)},
			[]string{"? memory Use(Rounded{Step: 64, Direction: RoundUp})"}},
		"a number that the user has lowered": {
			[]instance{edited(`{"size": 128}`, `{"size": 100}`)},
			[]string{"real size"}},
		"a disk that has grown": {
			[]instance{drifted(`{"size": 25}`, `{"size": 20}`)},
			[]string{"? size Use(AtLeast{})"}},
		"digits that a float would lose": {
			[]instance{edited(`{"n": 9007199254740993}`, `{"n": 9007199254740992}`)},
			[]string{"real n"}},
		"a membership that another resource manages": {
			[]instance{drifted(`{"name": "app", "roles": ["readers"]}`, `{"name": "app", "roles": []}`), {typeName: "test_grant", before: `{"role": "app", "grant_role": "readers"}`}},
			[]string{"roles ManagedElementsOnly()"}},
		"a membership that nothing accounts for": {
			[]instance{drifted(`{"name": "app", "roles": ["admins"]}`, `{"name": "app", "roles": []}`)},
			[]string{"? roles ManagedElementsOnly()"}},
		"an owner's grant": {
			[]instance{edited(`{"grant": [{"level": "READ", "to": "a"}, {"level": "OWNER", "to": "x"}]}`, `{"grant": [{"level": "READ", "to": "a"}]}`),
				edited(`{"grant": [{"level": "READ", "to": "b"}, {"level": "OWNER", "to": "y"}]}`, `{"grant": [{"level": "READ", "to": "b"}]}`)},
			[]string{`? grant ServiceAdds(map[string]any{"level": "OWNER"})`}},
		"an element with a name of its own": {
			[]instance{drifted(`{"secret": [{"name": "own"}, {"name": "generated"}]}`, `{"secret": [{"name": "own"}]}`)},
			[]string{`? secret ManagedElementsOnly(), UseStateByKey("name")`}},
		"an element that came with the resource": {
			[]instance{edited(`{"env": [{"name": "A", "value": "1"}, {"name": "INJECTED", "value": "yes"}]}`, `{"env": [{"name": "A", "value": "1"}]}`)},
			[]string{`? env ServiceAdds(map[string]any{"name": "INJECTED"})`}},
		"a copy of a sibling, and of another that is not configured": {
			[]instance{{before: `{"default": {"cpu": "2"}, "computed": {"cpu": "2"}, "max": {"cpu": "2"}}`,
				after: `{"default": null, "computed": {"cpu": "2"}, "max": {"cpu": "2"}}`, config: `{"max": {"constant_value": {"cpu": "2"}}}`}},
			[]string{`? default FilledWhileSet("max")`}},
		"a member that differs between instances": {
			[]instance{drifted(`{"body": "{\"a\":1,\"shard\":1}"}`, `{"body": "{\"a\":1}"}`), drifted(`{"body": "{\"a\":1,\"shard\":2}"}`, `{"body": "{\"a\":1}"}`)},
			[]string{`? body Use(JSON{IgnoredKeys: []string{"/shard"}})`}},
		"a tag with a tool's prefix": {
			[]instance{drifted(`{"tags": {"a": "1", "backup:plan": "2"}}`, `{"tags": {"a": "1"}}`)},
			[]string{"tags ManagedKeysOnly()"}},
		"an empty block that two resources get": {
			[]instance{drifted(`{"retry": [{"n": 0}]}`, `{"retry": []}`), drifted(`{"retry": [{"n": 0}]}`, `{"retry": []}`)},
			[]string{"retry AbsentIsZero()"}},
		"an empty answer beside a spelling, in one element": {
			[]instance{drifted(`{"rule": [{"ttl": "1m0s", "note": ""}]}`, `{"rule": [{"ttl": "1m", "note": null}]}`)},
			[]string{"rule[*].note AbsentIsZero()", "rule[*].ttl Use(Duration{})"}},
		"the by-products of an edit in what may be a set": {
			[]instance{edited(`{"rule": [{"port": 22, "note": "", "groups": []}]}`, `{"rule": [{"port": 23, "note": null, "groups": null}]}`)},
			[]string{"real rule[*].port"}},
		"a port, which nothing rounds": {
			[]instance{drifted(`{"port": 8192}`, `{"port": 8080}`)},
			[]string{"real port"}},
		"a stamp in YAML": {
			[]instance{drifted(`{"body": "a: 1\ncreatedAt: now\n"}`, `{"body": "a: 1\n"}`)},
			[]string{`body Use(YAML{IgnoredKeys: []string{"/createdAt"}})`}},
		"the by-products of a replacement": {
			[]instance{{before: `{"id": "1", "name": "web", "note": "", "tags": {}, "zone": "a"}`,
				after: `{"id": "(unknown)", "name": "Web", "note": null, "tags": null, "zone": null}`, replace: `[["name"]]`}},
			[]string{"? name Use(CaseInsensitive{})"}},
		"a tainted resource": {
			[]instance{{before: `{"note": ""}`, after: `{"note": null}`, replace: `[]`}},
			nil},
		"an unknown from a resource that stays": {
			[]instance{fromNetwork, {typeName: "test_net", name: "n", before: `{}`}},
			[]string{"subnet UnknownDoesNotReplace()"}},
		"an unknown from a new resource": {
			[]instance{fromNetwork, {typeName: "test_net", name: "n", after: `{}`}},
			[]string{"real subnet"}},
		"an unknown that only updates, where a change replaces": {
			[]instance{{before: oldSubnet, after: unknownSubnet, config: fromNetwork.config}, {before: oldSubnet, after: `{"subnet": "subnet-2"}`, replace: `[["subnet"]]`}},
			[]string{"? subnet UnknownReplaces()", "real subnet"}},
	} {
		t.Run(reason, func(t *testing.T) {
			assert.Equal(t, test.lines, summary(suggestion(t, nil, planOf(t, test.instances...))))
		})
	}
}

func TestWhatReplacesComesFirstAndPlansAddUp(t *testing.T) {
	update := instance{typeName: "test_a", before: `{"ttl": "1m0s"}`, after: `{"ttl": "1m"}`}
	replace := instance{typeName: "test_b", before: `{"ttl": "1m0s", "zone": "a."}`, after: `{"ttl": "1m", "zone": "A."}`, replace: `[["zone"]]`}
	output := suggestion(t, nil, planOf(t, update, replace), planOf(t, update))
	assert.Regexp(t, `(?s)"test_b".*Forces replacement\. 1 instance: test_b\.r1\..*"zone".*"ttl".*"test_a".*2 instances, such as test_a\.r0\.`, output)
}
