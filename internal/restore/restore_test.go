package restore_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/restore"
	"github.com/tfsettle/tfsettle/internal/send"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

const (
	keyedUsers = "u blocks key=name; u.name string; u.role string; u.pw string masked"
	users      = "u blocks; u.name string; u.role string; u.pw string masked"
	annAndBob  = "u: [{name: ann, pw: a}, {name: bob, pw: b}]"
	tags       = "tags map:string; all map:string readonly merges=tags"
	twins      = "w string; v list:string answered-in=w"
	iops       = "on bool; v number counts-while=on"
	importing  = `"origin": "importing"`
	imported   = `"origin": "imported"`
	updated    = `"origin": "updated"`
	created    = `"origin": "created"`
)

func TestRead(t *testing.T) {
	for _, row := range []struct {
		why                                            string
		dialect                                        dialect.Dialect
		schema, prior, stored, answer, state, recorded string
	}{
		{"a respelling is undone", e.FW, "v string caseless", "v: Web", "", "v: web", "v: Web", ""},
		{"drift shows", e.FW, "v string caseless", "v: Web", "", "v: db", "v: db", ""},
		{"an answer that says more is recorded", e.FW, "v string version", "v: 5.7", "", "v: 5.7.44", "v: 5.7", `"answers": {"v=<3:5.7>": ["5.7.44"]}`},
		{"a secret answer is not", e.FW, "v string version sensitive", "v: 5.7", "", "v: 5.7.44", "v: 5.7", `"answers": {"v=": []}`},
		{"an old answer is forgotten", e.FW, "v string version", "v: 5.7", `"answers": {"v=<3:5.7>": ["5.7.44"]}`, "v: 8.0", "v: 8.0", ""},
		{"what a reference stands for can be recognised", e.FW, "v string reference", "v: ref-a", "", "v: x", "v: ref-a", `"answers": {"v=<5:ref-a>=<1:x>": []}`},
		{"a mask gives way to the secret", e.FW, "v string masked", "v: s", "", "v: ****", "v: s", ""},
		{"a secret that is left out is put back", e.FW, "v string omitted", "v: s", "", "", "v: s", ""},
		{"a secret that was cleared shows", e.FW, "v string masked", "v: s", "", "", "", ""},
		{"doubt outlasts a read", e.FW, "v string masked", "v: s", `"doubts": {"v": []}`, "v: ****", "v: s", `"doubts": {"v": []}`},
		{"an ignored answer is ignored", e.FW, "v string ignored", "v: a", "", "v: b", "v: a", `"answers": {"v=<1:a>=<1:b>": []}`},
		{"an import has nothing else to store", e.FW, "v string ignored", "", importing, "v: b", "v: b", imported},

		{"a secret follows its key, in the user's order", e.FW, keyedUsers, annAndBob, "",
			"u: [{name: bob, role: x, pw: ****}, {name: ann, pw: ****}]", "u: [{name: ann, pw: a}, {name: bob, role: x, pw: b}]", ""},
		{"a stranger gets no secret, and goes last", e.FW, keyedUsers + " sensitive", annAndBob, "",
			"u: [{name: eve, pw: ****}, {name: bob, pw: ****}]", "u: [{name: bob, pw: b}, {name: eve, pw: ****}]", ""},
		{"without a key an unchanged element gets its secret", e.FW, users + " sensitive", annAndBob, "",
			"u: [{name: bob, pw: ****}, {name: ann, pw: ****}]", "u: [{name: bob, pw: b}, {name: ann, pw: a}]", ""},
		{"but not at another index, where a plan could print it", e.FW, users, annAndBob, "",
			"u: [{name: bob, pw: ****}, {name: ann, pw: ****}]", "u: [{name: bob, pw: ****}, {name: ann, pw: ****}]", ""},
		{"nor after a gap in a keyed list", e.FW, keyedUsers, annAndBob, "", "u: [{name: bob, pw: ****}]", "u: [{name: bob, pw: ****}]", ""},
		{"before the gap it does", e.FW, keyedUsers, annAndBob, "", "u: [{name: ann, pw: ****}]", "u: [{name: ann, pw: a}]", ""},
		{"without a key a changed element may be another", e.FW, users, annAndBob, "",
			"u: [{name: ann, pw: ****}, {name: eve, pw: ****}]", "u: [{name: ann, pw: a}, {name: eve, pw: ****}]", ""},
		{"nothing visible tells two elements apart", e.FW, users, "u: [{name: x, pw: a}, {name: x, pw: b}]", "", "u: [{name: x, pw: ****}]", "u: [{name: x, pw: ****}]", ""},
		{"an ignored value that cannot be restored is a loss", e.FW, "u blocks; u.name string; u.v string ignored", "u: [{name: ann, v: a}]", "",
			"u: [{name: eve}]", "u: [{name: eve}]", `"losses": {"u[*].v=<~>": []}`},

		{"a rise is the service's", e.FW, "v number minimum", "v: 20", `"tried": {"v": [30]}`, "v: 25", "v: 20", `"answers": {"v=<#0x.ap+5;>=<#0x.c8p+5;>": []}`},
		{"unless a failed update sent it", e.FW, "v number minimum", "v: 20", `"tried": {"v": [30]}`, "v: 30", "v: 30", ""},
		{"any rise of a secret may be the failed update's", e.FW, "v number minimum sensitive", "v: 20", `"tried": {"v": [null]}`, "v: 25", "v: 25", ""},
		{"a fall is drift", e.FW, "v number minimum", "v: 20", "", "v: 10", "v: 10", ""},
		{"others' keys stay out, and drift in ours shows", e.FW, "v map:string managed", "v: {a: 1}", "", "v: {a: 2, b: 3}", "v: {a: 2}", `"answers": {"v=<{1:a1:2}>=<{1:a1:21:b1:3}>": []}`},
		{"a key that a failed update added is the user's", e.FW, "v map:string managed", "v: {a: 1}", `"doubts": {"v[<b>]": []}`, "v: {a: 1, b: 3}", "v: {a: 1, b: 3}", `"doubts": {"v[<b>]": []}`},
		{"others' elements stay out, and are remembered", e.FW, "v set:string managed-elements", "v: [a, b]", "", "v: [x, a]", "v: [a]", `"answers": {"v=elements": ["x"]}`},
		{"but not their secrets", e.FW, "u blocks key=name managed-elements; u.name string; u.role string; u.pw string sensitive", "", "", "u: [{name: bob, pw: b}]", "", `"answers": {"u=elements": [{"name": "bob", "pw": null, "role": null}]}`},
		{"an element that a failed update added is the user's", e.FW, "v set:string caseless managed-elements", "v: [a]", `"tried": {"v=elements": ["N"]}`, "v: [a, n]", "v: [a, n]", ""},
		{"only what the service adds stays out", e.FW, "v set:string service-adds=read", "v: [a]", "", "v: [a, read, admin]", "v: [a, admin]", `"answers": {"v=elements": ["read"]}`},
		{"the twin's answer is the attribute's", e.FW, twins, "v: [a]", "", "w: b", "v: [b]", `"answers": {"v=<[1:b]>twin": []}`},
		{"unless the twin was configured", e.FW, twins, "w: a", "", "w: b", "w: b", ""},
		{"a twin that is emptied shows, though Read repeats state", e.FW, twins, "v: [a]", `"answers": {"v=<[1:a]>twin": []}`, "v: [a]", "", ""},
		{"the service may fill in a member of its default", e.FW, `b block absent=[{"m":"x"}]; b.m string; b.id string ignored`, "", "", "b: [{m: x, id: 1}]", "", ""},
		{"a default tag is not the resource's own", e.FW, tags, "all: {env: dev}", "", "all: {env: dev, a: 1}", "tags: {a: 1}, all: {env: dev, a: 1}", ""},
		{"unless the user has set it", e.FW, tags, "tags: {env: dev}, all: {env: dev}", "", "all: {env: dev}", "tags: {env: dev}, all: {env: dev}", ""},

		{"the default stands for what was left out", e.FW, "v number absent=5432", "", "", "v: 5432", "", ""},
		{"another value does not", e.FW, "v number absent=5432", "", "", "v: 1", "v: 1", ""},
		{"a configured default does not become null", e.FW, "v number absent=5432", "v: 5432", "", "", "v: 5432", ""},
		{"an import on SDKv2 stores the default", e.SDK, "v number absent=5432", "", importing, "v: 5432", "v: 5432", imported},
		{"a value that does not count stays as applied", e.FW, iops, "on: false, v: 3000", "", "on: false, v: 100", "on: false, v: 3000",
			`"answers": {"v=<#0x.bb8p+12;>=<#0x.c8p+7;>": [], "v=<#0x.bb8p+12;>idle": []}`},
		{"one that counts shows drift", e.FW, iops, "on: true, v: 3000", "", "on: true, v: 100", "on: true, v: 100", ""},
		{"what the service fills in stays out", e.FW, "a string; v string filled-while=a", "a: x", "", "a: x, v: y", "a: x", `"answers": {"v=#7ace431cb61584cb=<1:y>": []}`},
		{"unless its sibling is gone", e.FW, "a string; v string filled-while=a", "a: x", "", "v: y", "v: y", ""},

		{"a failed look-up hides no drift", e.FW, "v string failing", "v: Web", "", "v: web", "v: web", `"losses": {"v=<3:web>": ["Web"]}`},
		{"the next read puts back what was applied", e.FW, "v string from=caseless", "v: web", `"losses": {"v=<3:web>": ["Web"]}`, "v: web", "v: Web", ""},
		{"what a failed update tried waits for the look-up", e.FW, "v number failing", "v: 20", `"tried": {"v": [30]}`, "v: 20", "v: 20", `"tried": {"v": [30]}`},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, row.dialect, row.schema)
			state, next := restore.Read(r.Call(row.prior, row.stored), r.Value(row.answer))
			r.Expect(row.state, state, "state")
			r.ExpectRecords(row.recorded, next)
		})
	}
}

// No record may hold a secret, so state keeps it, and the read must say that it may hide drift.
func TestASecretThatAReadCannotJudge(t *testing.T) {
	for lookUp, severity := range map[string]string{"failing": "error", "awaiting": "warning"} {
		r := e.New(t, e.FW, "v string sensitive "+lookUp)
		c := r.Call("v: Web", "")
		state, next := restore.Read(c, r.Value("v: web"))
		r.Expect("v: Web", state, lookUp)
		r.ExpectRecords("", next)
		r.ExpectSaid(severity+": Cannot tell whether a value has drifted", c)
	}
}

// pending is what the plan of any update leaves for its apply.
const pending = `"pending": {"current": true}`

func TestApplied(t *testing.T) {
	for _, row := range []struct{ why, schema, prior, stored, config, planned, answer, state, recorded string }{
		{"the plan's spelling is stored, with the computed values", "v string caseless; id string readonly", e.None, "", "v: Web", "v: Web, id: ?", "v: web, id: 1", "v: Web, id: 1", created},
		{"another value is left for Terraform to report", "v string caseless", e.None, "", "v: Web", "v: Web", "v: db", "v: db", created},
		{"an update ends the doubt, also that of an import", "v string masked", "v: s", pending + `, "doubts": {"v": []}, ` + imported, "v: s", "v: s", "v: ****", "v: s", updated},
		{"what a failed update tried waits for a read", "v number minimum", "v: 1", pending + `, "tried": {"v": [3]}`, "v: 1", "v: 1", "v: 1", "v: 1", updated + `, "tried": {"v": [3]}`},
		{"a value that can be reset is noted", "v string computed reset", "v: a", pending, "v: b", "v: b", "v: b", "v: b", updated + `, "configured": ["v"]`},
		{"until it has been reset", "v string computed reset", "v: a", pending + `, "configured": ["v"]`, "", "v: ?", "v: d", "v: d", updated},
		{"which ignore_changes prevents", "v string computed reset", "v: a", `"pending": {"current": true, "configured": ["v"]}`, "", "v: a", "v: a", "v: a", updated + `, "configured": ["v"]`},
		{"what the service chose under a failed look-up is not the user's", "v set:string computed failing", e.None, "", "", "v: ?", "v: [x]", "v: [x]", created + `, "losses": {"v=<[1:x]>": [null]}`},
		{"objects that are left out are the service's again", `v objects computed service-adds={"n":"x"}; v.n string`, "v: [{n: x}]", pending, "", "v: ?", "v: [{n: x}]", "v: []", updated + `, "answers": {"v=elements": [{"n": "x"}]}`},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			c := r.Call(row.prior, row.stored)
			c.Planned = r.Value(row.planned)
			state, next := restore.Applied(c, r.Value(row.config), send.Request{Sent: c.Planned}, r.Value(row.answer), nil)
			r.Expect(row.state, state, "state")
			r.ExpectRecords(row.recorded, next)
		})
	}
}

func TestAppliedKeepsADigestOfASecretAndTheDoubtThatWasNotSent(t *testing.T) {
	r := e.New(t, e.FW, "v string writeonly; at string readonly follows-secret=v")
	c, config, unsent := r.Call(e.None, ""), r.Value("v: hunter"), records.Doubts{"other": {}}
	c.Planned = r.Value("at: ?")
	_, next := restore.Applied(c, config, send.Request{Sent: c.Planned, Unsent: unsent}, r.Value("at: 1"), nil)
	assert.True(t, next.Secrets["v"].IsOf(r.Node("v"), r.Node("v").In(config, "v")))
	assert.NotContains(t, r.Saved(next), "hunter")
	assert.Equal(t, unsent, next.Doubts)
}

func TestStoredKeepsDoubtAndCarriesTheAnswerToTheNewSpelling(t *testing.T) {
	r := e.New(t, e.FW, "v list:string version")
	const doubt = `, "doubts": {"tags[<k>]": []}`
	c := r.Call("v: [5.7.44]", pending+doubt)
	c.Planned = r.Value("v: [5.7]")
	r.ExpectRecords(updated+doubt+`, "answers": {"v[*]=<3:5.7>": ["5.7.44"]}`, restore.Stored(c, c.Planned))
}

func TestFailed(t *testing.T) {
	for _, row := range []struct {
		why                                             string
		dialect                                         dialect.Dialect
		schema, prior, planned, answer, state, recorded string
	}{
		{"a masked secret keeps its old value, and is in doubt", e.FW, "v string masked", "v: a", "v: b", "v: a", "v: a", `"doubts": {"v": []}`},
		{"so is one that was being removed", e.FW, "v string masked", "v: a", "", "v: a", "v: a", `"doubts": {"v": []}`},
		{"one that was not changing is not", e.FW, "v string masked; n number", "v: a, n: 1", "v: a, n: 2", "v: a, n: 1", "v: a, n: 1", ""},
		{"an ignored value is in doubt between two", e.FW, "v number ignored", "v: 1", "v: 2", "v: 1", "v: 1", `"doubts": {"v": [1, 2]}`},
		{"an element that was being added is recorded", e.FW, "v set:string managed-elements", "v: [a]", "v: [a, n]", "v: [a]", "v: [a]", `"tried": {"v=elements": ["n"]}`},
		{"a read will tell of any other", e.FW, "v string caseless", "v: a", "v: b", "v: a", "v: a", ""},
		{"unless its rule takes the new value for an answer to the old", e.FW, "v string reference", "v: ref-a", "v: x", "v: ref-a", "v: ref-a", `"doubts": {"v": ["ref-a", "x"]}`},
		{"an edited element without a key may be another, with another secret", e.FW, users, "u: [{name: ann, pw: a}]", "u: [{name: bob, pw: a}]",
			"u: [{name: ann, pw: a}]", "u: [{name: ann, pw: a}]", `"doubts": {"u[*].pw": []}`},
		{"doubt goes to the element that was changing", e.FW, keyedUsers, annAndBob, "u: [{name: bob, pw: c}, {name: ann, pw: a}]", annAndBob, annAndBob, `"doubts": {"u[<3:bob>].pw": []}`},
		{"a rise that was tried is recorded", e.FW, "v number minimum", "v: 20", "v: 30", "v: 20", "v: 20", `"tried": {"v": [30]}`},
		{"so is a key that was being added", e.FW, "v map:string managed", "v: {a: 1}", "v: {a: 2, b: 2}", "v: {a: 1}", "v: {a: 1}", `"doubts": {"v[<b>]": []}`},
		{"what Update has stored stays", e.FW, "v string masked; n number", "v: a, n: 1", "v: a, n: 2", "v: ****, n: 2", "v: a, n: 2", ""},
		{"a failed create may be untainted", e.FW, "v string masked", e.None, "v: a", "v: ****", "v: a", created + `, "doubts": {"v": []}`},
		{"SDKv2 answers with the plan", e.SDK, "v string masked; n number", "v: a, n: 1", "v: b, n: 2", "v: b, n: 2", "v: a, n: 1", `"doubts": {"v": []}`},
		{"a key that SDKv2's Update was told once stays", e.SDK, "v string caseless; key string readonly", "v: a, key: k1", "v: b, key: k1", "v: b, key: k2", "v: a, key: k2", ""},
		{"but not its mask", e.SDK, "v string; key string readonly masked", "v: a, key: k1", "v: b, key: k1", "v: b, key: ****", "v: a, key: k1", ""},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, row.dialect, row.schema)
			c := r.Call(row.prior, "")
			c.Planned = r.Value(row.planned)
			state, next := restore.Failed(c, c.Planned, send.Request{Sent: c.Planned, ShownPrior: c.Prior}, r.Value(row.answer), nil)
			r.Expect(row.state, state, "state")
			r.ExpectRecords(row.recorded, next)
			r.ExpectSaid("", c)
		})
	}
}

// The provider is shown a prior value that nobody wrote, so that it sends one again, and then answers with it.
func TestFailedNeverStoresWhatTheProviderWasOnlyShown(t *testing.T) {
	const doubt = `, "doubts": {"v": []}`
	for _, row := range []struct {
		why                                                  string
		dialect                                              dialect.Dialect
		schema, prior, stored, config, planned, shown, state string
		// answer is shown, but for what Update has stored.
		answer string
	}{
		{"the framework answers with it", e.FW, "v number ignored sensitive", "v: 1", doubt, "v: 1", "v: 1", "v: 2", "v: 1", "v: 2"},
		{"SDKv2 does so after d.Partial", e.SDK, "v string ignored sensitive", "v: a", doubt, "v: a", "v: a", "v: ****", "v: a", "v: ****"},
		{"also for a Computed argument that is left out", e.SDK, "v string computed ignored sensitive; n number", "v: a, n: 1", doubt,
			"n: 2", "v: a, n: 2", "v: ****, n: 1", "v: a, n: 1", "v: ****, n: 1"},
		{"Update has stored another part of the block", e.FW, "b block; b.on bool; b.v number counts-while=on", "b: [{on: false, v: 3000}]", "",
			"b: [{on: true, v: 3000}]", "b: [{on: true, v: 3000}]", "b: [{on: false, v: 3001}]", "b: [{on: true, v: 3000}]", "b: [{on: true, v: 3001}]"},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, row.dialect, row.schema)
			c := r.Call(row.prior, pending+row.stored)
			c.Planned = r.Value(row.planned)
			request := send.Prepare(c, r.Value(row.config), func() tftypes.Value { return c.Prior })
			r.Expect(row.shown, request.ShownPrior, "what the provider is shown")
			state, next := restore.Failed(c, r.Value(row.config), request, r.Value(row.answer), nil)
			r.Expect(row.state, state, "state")
			assert.Subset(t, next.Doubts, c.Records.Doubts, "a second failure ends no doubt")
		})
	}
}

func TestFailedClaimsTheSecretElementsThatArrived(t *testing.T) {
	r := e.New(t, e.FW, "v set:string sensitive managed-elements")
	c := r.Call("v: [a]", pending)
	c.Planned = r.Value("v: [a, b, c, taken]")
	request := send.Request{Sent: c.Planned, ShownPrior: c.Prior, Fresh: r.Value("v: [a, taken, x]")}
	state, next := restore.Failed(c, c.Planned, request, c.Prior, func(tftypes.Value) tftypes.Value { return r.Value("v: [a, b, taken, x]") })
	r.Expect("v: [a, b]", state, "state")
	r.ExpectRecords("", next)
	r.ExpectSaid("warning: The service may hold another value", c)
}

func TestFailedWarnsWhereNoRecordCanBeKept(t *testing.T) {
	r := e.New(t, e.Hand, "v string masked")
	c := r.Call("v: a", "")
	c.Planned = r.Value("v: b")
	restore.Failed(c, c.Planned, send.Request{Sent: c.Planned, ShownPrior: c.Prior}, c.Prior, nil)
	r.ExpectSaid("warning: The service may hold another value", c)
}

func TestVerify(t *testing.T) {
	for _, row := range []struct {
		why, planned, read, said string
		taken                    bool
	}{
		{"the change was taken", "v: d", "v: d", "", true},
		{"the change was not taken", "v: d", "v: a", "did not take the change", false},
		{"a reset has brought another value", "v: ?", "v: d", "", true},
		{"a reset has not, which may be right", "v: ?", "v: a", "The reset changed nothing", true},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, "v string computed reset")
			c := r.Call("v: a", `"pending": {"current": true, "verify": ["v"]}`)
			c.Planned = r.Value(row.planned)
			require.Equal(t, row.taken, restore.Verify(c, r.Value(row.read)))
			r.ExpectSaid(row.said, c)
		})
	}
}
