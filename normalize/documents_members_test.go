package normalize_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleJSON_Reconcile() {
	rule := normalize.JSON{IgnoredKeys: []string{"_updatedAt"}, OmittedKeys: []string{"/login/password"}}
	applied := `{"login": {"user": "ann", "password": "s3cret"}}`
	fmt.Println(rule.Reconcile(applied, `{"login":{"user":"ann"},"_updatedAt":1}`))
	fmt.Println(rule.Reconcile(applied, `{"login":{"user":"bob"},"_updatedAt":2}`))
	fmt.Println(rule.Reconcile("", `{"login":{"user":"ann"},"_updatedAt":2}`))
	// Output:
	// {"login": {"user": "ann", "password": "s3cret"}}
	// {"login":{"password":"s3cret","user":"bob"}}
	// {"login":{"user":"ann"}}
}

func ExampleYAML_managedKeysOnly() {
	rule := normalize.YAML{ManagedKeysOnly: []string{"/metadata/annotations"}}
	applied := "metadata:\n  annotations:\n    team: a\n"
	fmt.Println(rule.Consistent(applied, "metadata: {annotations: {team: a, restartedAt: now}}"))
	fmt.Println(rule.Consistent(applied, "metadata: {annotations: {restartedAt: now}}"))
	// Output:
	// true
	// false
}

var ownedJSON = normalize.JSON{
	IgnoredKeys:     []string{"_at", "/meta/uid", "/flags/*/made"},
	OmittedKeys:     []string{"password"},
	NullKeys:        []string{"/options/*"},
	ManagedKeysOnly: []string{"/meta/notes", "/groups/*", "/limits"},
	UnorderedKeys:   []string{"set"},
	Defaults:        `{"limits":{"cpu":1}}`,
	Masks:           normalize.Masked{},
}

var ownedPairs = []pair[string]{
	{"stamps at any depth", `{"a":[{"b":1}]}`, `{"_at":1,"a":[{"_at":{"c":2},"b":1}]}`, consistentOnly},
	{"a stamp that overwrites what was sent", `{"_at":1}`, `{"_at":2}`, consistentOnly},
	{"an ignored member that is left out", `{"_at":1}`, `{}`, consistentOnly},
	{"an object that only holds a stamp", `{}`, `{"meta":{"uid":"u"}}`, consistentOnly},
	{"drift beside a stamp", `{"a":1}`, `{"a":2,"_at":1}`, differs},
	{"a stamp at another path", `{}`, `{"uid":"u"}`, differs},
	{"a new flag with nothing but its stamp", `{"flags":{}}`, `{"flags":{"f":{"made":1}}}`, differs},
	{"a new object with nothing but a stamp", `{}`, `{"a":{"_at":1}}`, differs},
	{"a new element with nothing but a stamp", `[]`, `[{"_at":1}]`, differs},

	{"an omitted secret", `{"user":"u","password":"p"}`, `{"user":"u"}`, consistentOnly},
	{"a secret answered with null", `{"password":"p"}`, `{"password":null}`, consistentOnly},
	{"secrets in a reordered set", `{"set":[{"u":1,"password":"b"},{"u":2,"password":"a"},{"u":3}]}`, `{"set":[{"u":3},{"u":2},{"u":1,"_at":1}]}`, consistentOnly},
	{"another secret", `{"password":"p"}`, `{"password":"q"}`, differs},
	{"a secret that was not sent", `{}`, `{"password":"q"}`, differs},
	{"the object around a secret is gone", `{"login":{"password":"p"}}`, `{}`, differs},
	{"secrets in a reordered array", `[{"u":1,"password":"a"},{"u":2,"password":"b"}]`, `[{"u":2},{"u":1}]`, differs},

	{"an added null", `{"options":{"a":1}}`, `{"options":{"a":1,"b":null}}`, consistentOnly},
	{"a dropped null", `{"options":{"b":null}}`, `{"options":{}}`, consistentOnly},
	{"a value that became null", `{"options":{"a":1}}`, `{"options":{"a":null}}`, differs},
	{"a null that became a value", `{"options":{"a":null}}`, `{"options":{"a":1}}`, differs},
	{"a null elsewhere", `{}`, `{"a":null}`, differs},

	{"a controller's member", `{"meta":{"notes":{"a":1}}}`, `{"meta":{"notes":{"a":1,"b":2}}}`, consistentOnly},
	{"where the user manages none", `{}`, `{"meta":{"notes":{"b":2}}}`, consistentOnly},
	{"where the user wrote null", `{"meta":{"notes":null}}`, `{"meta":{"notes":{"b":2}}}`, consistentOnly},
	{"an empty object that is dropped", `{"meta":{"notes":{}}}`, `{"meta":{}}`, consistentOnly},
	{"a managed member changed", `{"meta":{"notes":{"a":1}}}`, `{"meta":{"notes":{"a":2,"b":2}}}`, differs},
	{"a managed member removed", `{"meta":{"notes":{"a":1}}}`, `{"meta":{"notes":{"b":2}}}`, differs},
	{"an addition inside a managed member", `{"meta":{"notes":{"a":{}}}}`, `{"meta":{"notes":{"a":{"b":2}}}}`, differs},
	{"a new group", `{"groups":{}}`, `{"groups":{"g":{"a":1}}}`, differs},
	{"a managed member that left its default", `{"limits":{"cpu":1}}`, `{"limits":{"cpu":2}}`, differs},
}

func TestJSONServiceOwnedMembers(t *testing.T) {
	checkPairs(t, ownedJSON, ownedPairs)
	for _, row := range ownedPairs {
		stored := ownedJSON.Reconcile(row.want, row.have)
		assert.Equal(t, row.verdict != differs, ownedJSON.Satisfied(row.want, stored), "a plan after reading %s", row.reason)
	}
}

func TestJSONReconcileKeepsOnlyTheDrift(t *testing.T) {
	for _, row := range []struct{ reason, want, have, stored string }{
		{"a mask", `{"h":"a","p":"s"}`, `{"h":"b","p":"****"}`, `{"h":"b","p":"s"}`},
		{"a number's spelling", `{"h":1,"n":1.0}`, `{"h":2,"n":1,"m":3.0,"_at":1}`, `{"h":2,"m":3.0,"n":1.0}`},
		{"nothing to undo", `{"h":1}`, "{ \"h\": 2 }\n", "{ \"h\": 2 }\n"},
		{"an unreadable answer", `{"password":"p"}`, `{`, `{`},
		{"an import", ``, `{"meta":{"uid":"u","notes":{"b":1}},"options":{"a":null},"p":"****"}`, `{"p":"****"}`},
		{"an element inserted before a secret's", `[{"u":1,"password":"a"}]`, `[{"u":0},{"u":1}]`, `[{"u":0},{"password":"a","u":1}]`},
		{"an element removed before a mask's", `[{"u":1,"p":"a"},{"u":2,"p":"b"}]`, `[{"u":2,"p":"****"}]`, `[{"p":"b","u":2}]`},
		{"drift in a secret's element", `[{"u":1,"password":"a"},{"u":2,"password":"b"}]`, `[{"u":1},{"u":3}]`, `[{"password":"a","u":1},{"password":"b","u":3}]`},
		{"drift in a set with masks", `{"set":[{"u":"a","p":"1"},{"u":"b","p":"2"},{"u":"c","p":"3"}]}`,
			`{"set":[{"u":"c","p":"****"},{"u":"x","p":"****"},{"u":"a","p":"****"}]}`, `{"set":[{"p":"1","u":"a"},{"p":"2","u":"x"},{"p":"3","u":"c"}]}`},
	} {
		assert.Equal(t, row.stored, ownedJSON.Reconcile(row.want, row.have), row.reason)
	}
}

func TestJSONKeysForEveryMember(t *testing.T) {
	checkPairs(t, normalize.JSON{ManagedKeysOnly: []string{"/", "*"}}, []pair[string]{
		{"members added at any depth", `{"a":[{"b":1}]}`, `{"id":1,"a":[{"b":1,"c":2}]}`, consistentOnly},
		{"an added element", `{"a":[1]}`, `{"a":[1,2]}`, differs},
	})
}

func TestYAMLServiceOwnedMembers(t *testing.T) {
	rule := normalize.YAML{IgnoredKeys: []string{"/status", "/a/at"}, OmittedKeys: []string{"token"}, NullKeys: []string{"*"}}
	checkPairs(t, rule, []pair[string]{
		{"each document of a stream", "k: 1\ntoken: t\n---\nk: 2", "{k: 1, status: up}\n---\n{k: 2, status: up, made: }", consistentOnly},
		{"under a tag", "!t {token: t}", "!t {}", consistentOnly},
		{"an alias leads to another path", "a: {}\nb: {}", "a: &x {at: 1}\nb: *x", differs},
		{"drift", "k: 1", "k: 2\nstatus: up", differs},
	})
	assert.Equal(t, "#cloud-config\n"+`{"k":2,"token":"t"}`, rule.Reconcile("#cloud-config\nk: 1\ntoken: t", "#cloud-config\nk: 2\nstatus: up"))
}

func TestYAMLKeysThatAreNoStrings(t *testing.T) {
	for _, key := range []string{"on", "1", "true", "1.10", "2030-01-01", "null"} {
		for _, keys := range [][]string{{key}, {"/a/" + key}} {
			at := func(members string) string { return "a: {" + strings.ReplaceAll(members, "KEY", key) + "}" }
			checkPairs(t, normalize.YAML{IgnoredKeys: keys}, []pair[string]{
				{"ignored", at("KEY: p"), at("KEY: q"), consistentOnly},
				{"ignored, and answered in quotes", at("KEY: p"), at("'KEY': q"), consistentOnly},
				{"another key", at("off: p"), at("off: q"), differs},
			})
			checkPairs(t, normalize.YAML{OmittedKeys: keys, ManagedKeysOnly: []string{"/a"}}, []pair[string]{
				{"omitted", at("KEY: p"), at(""), consistentOnly},
				{"not omitted, but changed and in quotes", at("KEY: p"), at("'KEY': q"), differs},
			})
			checkPairs(t, normalize.YAML{NullKeys: keys}, []pair[string]{
				{"an added null", at(""), at("KEY: null"), consistentOnly},
				{"an added value", at(""), at("KEY: p"), differs},
			})
			checkPairs(t, normalize.YAML{ManagedKeysOnly: keys}, []pair[string]{
				{"another's member", at("KEY: {p: 1}"), at("KEY: {p: 1, q: 2}"), consistentOnly},
				{"our member", at("KEY: {p: 1}"), at("KEY: {p: 2, q: 2}"), differs},
			})
		}
	}
	checkPairs(t, normalize.YAML{IgnoredKeys: []string{"/on/push/at"}}, []pair[string]{
		{"on the way to a stamp", "k: 1", "{k: 1, on: {push: {at: 1}}}", consistentOnly},
		{"beside it", "k: 1", "{k: 1, on: {push: {by: 1}}}", differs},
	})
}

func TestYAMLKeepsASecretWithItsTaggedElement(t *testing.T) {
	rule := normalize.YAML{OmittedKeys: []string{"/*/pw"}}
	assert.Equal(t, `[!<!t> {"pw":"q","u":2}]`, rule.Reconcile("[!t {u: 1, pw: p}, !t {u: 2, pw: q}]", "[!t {u: 2}]"))
}

// Each value of one member is answered with each other, under each set of options. Absent stands
// for the default, and otherwise an answer is quiet only if one of the options alone says so.
func TestJSONOptionsTogetherHideNoMoreThanEachAlone(t *testing.T) {
	const absent, null, byDefault, mask = "", "null", `"d"`, `"****"`
	values := []string{absent, null, byDefault, mask, `"x"`, `"y"`}
	for _, around := range []string{`{%s}`, `{"login":{%s}}`, `{"users":[{%s}]}`} {
		write := func(value string) string {
			if value != absent {
				value = `"pw":` + value
			}
			return fmt.Sprintf(around, value)
		}
		for chosen := range 1 << 5 {
			has := func(bit int) bool { return chosen>>bit&1 == 1 }
			keysIf := func(bit int, keys ...string) []string {
				if !has(bit) {
					return nil
				}
				return keys
			}
			omits, masks := has(0), has(1)
			rule := normalize.JSON{
				Defaults:    `{"pw":"d","login":{"pw":"d"},"users":{"*":{"pw":"d"}}}`,
				OmittedKeys: keysIf(0, "pw"), NullKeys: keysIf(2, "pw"), UnorderedKeys: keysIf(3, "users"),
				ManagedKeysOnly: keysIf(4, "login", "/users/*"),
			}
			if masks {
				rule.Masks = normalize.Masked{}
			}
			for _, want := range values {
				for _, have := range values {
					isSame := cmp.Or(want, byDefault) == cmp.Or(have, byDefault)
					isOmitted := omits && want != absent && (have == absent || have == null)
					isMasked := masks && have == mask && want != absent && want != null && (want != byDefault || omits)
					wanted, held := write(want), write(have)
					quiet := isSame || isOmitted || isMasked
					require.Equal(t, quiet, rule.Consistent(wanted, held), "%+v: %s answered as %s", rule, wanted, held)
					require.Equal(t, quiet, rule.Satisfied(wanted, rule.Reconcile(wanted, held)), "%+v: %s after %s", rule, wanted, held)
				}
			}
		}
	}
}

func TestJSONOmittedKeysWithDefaults(t *testing.T) {
	rule := normalize.JSON{Defaults: `{"ttl":60,"login":{"mode":"a"},"tls":{"mode":"a"}}`, OmittedKeys: []string{"ttl", "password", "tls"}}
	checkPairs(t, rule, []pair[string]{
		{"omitted", `{"ttl":5}`, `{}`, consistentOnly},
		{"reset", `{"ttl":5}`, `{"ttl":60}`, differs},
		{"reset, in another spelling", `{"ttl":5}`, `{"ttl":60.0}`, differs},
		{"an object is reset", `{"tls":{"mode":"b"}}`, `{"tls":{"mode":"a"}}`, differs},
		{"only defaults beside a secret", `{"login":{"password":"p"}}`, `{"login":{"mode":"a"}}`, consistentOnly},
		{"a reset beside a secret", `{"login":{"mode":"b","password":"p"}}`, `{"login":{"mode":"a"}}`, differs},
	})
	assert.JSONEq(t, `{"ttl":60}`, rule.Reconcile(`{"ttl":5}`, `{"ttl":60}`))
	assert.Equal(t, "only the wanted value has /ttl", rule.Explain(`{"ttl":5}`, `{"ttl":60}`))
}

// A service stamps every object, withholds every password and shuffles the set.
func TestJSONReconcileProperties(t *testing.T) {
	rule := normalize.JSON{IgnoredKeys: []string{"_at"}, OmittedKeys: []string{"password"}, UnorderedKeys: []string{"set"}, NumbersByValue: true}
	for seed := range uint64(300) {
		r := &docRandom{Rand: rand.New(rand.NewPCG(seed, 0))}
		settings := make([]any, 1+r.IntN(30))
		for i := range settings {
			settings[i] = r.nested(2)
		}
		write := func(settings []any, member string) string {
			var users []any
			for i, setting := range settings {
				users = append(users, docObject{"name": fmt.Sprint("user", i), "setting": setting, member: fmt.Sprint("of user", i)})
			}
			return r.json(docObject{"set": docShuffled(r, users), member: "x"})
		}
		applied, drifted, at := write(settings, "password"), slices.Clone(settings), r.IntN(len(settings))
		drifted[at] = r.change(drifted[at])
		require.Equal(t, applied, rule.Reconcile(applied, write(settings, "_at")))
		stored := rule.Reconcile(applied, write(drifted, "_at"))
		require.True(t, rule.Satisfied(write(drifted, "password"), stored), "a password has moved or gone:\n%s\n%s", applied, stored)
		require.False(t, rule.Satisfied(applied, stored), "drift is hidden:\n%s\n%s", applied, stored)
	}
}

// Whatever the answer, a plan is empty after a read exactly when the answer was consistent.
func FuzzJSONReconcile(f *testing.F) {
	docFuzz(f, ownedJSON, ownedPairs, func(t *testing.T, want, have string) {
		stored := ownedJSON.Reconcile(want, have)
		require.Equal(t, ownedJSON.Consistent(want, have), ownedJSON.Satisfied(want, stored), stored)
	})
}
