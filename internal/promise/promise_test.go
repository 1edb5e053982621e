package promise_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/promise"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

// expectBroken asserts that err holds want, or is nil if want is "". No error may hold a value.
func expectBroken(t *testing.T, want string, err error) {
	t.Helper()
	if want == "" {
		assert.NoError(t, err)
	} else if assert.ErrorContains(t, err, want) {
		assert.NotContains(t, err.Error(), "hunter")
	}
}

func TestPlan(t *testing.T) {
	for _, row := range []struct{ why, schema, config, planned, broken string }{
		{"another spelling reads the same", "v string caseless", "v: HUNTER", "v: hunter", ""},
		{"another value does not", "v string caseless", "v: HUNTER", "v: hunter2", "another value"},
		{"either side may be the shorter spelling", "v string version", "v: 5.7.44", "v: 5.7", ""},
		{"a configured default must not read as null", "v number absent=5432", "v: 5432", "", "planned as null"},
		{"what is left out may read as its default", "v number absent=5432", "", "v: 5432", ""},
		{"a list keeps its order", "v list:string unordered", "v: [A, B]", "v: [a, b]", ""},
		{"another order would print a secret", "v list:string unordered", "v: [A, B]", "v: [b, a]", "another order"},
		{"the service fills in a default block", "v block absent-zero; v.on bool", "v: [{}]", "v: [{on: false}]", ""},
		{"a configured block must not vanish", "v block absent-zero; v.on bool", "v: [{}]", "", "planned as null"},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			s := r.Call(row.planned, "").Configured(pair.Planning, r.Value(row.config), r.Value(row.planned)).Field("v")
			expectBroken(t, row.broken, promise.Plan([]promise.Kept{{Site: s, Planned: s.Have}}))
		})
	}
}

func TestState(t *testing.T) {
	const blocks = "v blocks; v.a number; v.b number"
	for _, row := range []struct{ why, schema, written, answered, earlier, state, broken string }{
		{"what was written", "v number", "v: 1", "v: 2", "v: 3", "v: 1", ""},
		{"what was answered", "v number", "v: 1", "v: 2", "v: 3", "v: 2", ""},
		{"what state had before", "v number", "v: 1", "v: 2", "v: 3", "v: 3", ""},
		{"an invented number", "v number", "v: 1", "v: 2", "v: 3", "v: -9999999", "nobody wrote"},
		{"an invented string", "v string", "v: a", "v: b", "v: c", "v: hunter", "nobody wrote"},
		{"a rule may merge two documents", "v string masked", "v: a", "v: b", "v: c", "v: ab", ""},
		{"no rule makes up a mask", "v string masked", "v: a", "v: b", "v: c", "v: ****", "nobody wrote"},
		{"parts may come from both sides", blocks, "v: [{a: 1, b: 2}]", "v: [{a: 3, b: 4}]", "", "v: [{a: 1, b: 4}]", ""},
		{"an invented part is named", blocks, "v: [{a: 1, b: 2}]", "v: [{a: 3, b: 4}]", "", "v: [{a: 1, b: 5}]", "v[*].b would hold"},
		{"a value that both sides have is lost", "v number", "v: 1", "v: 2", "v: 3", "", "would hold null"},
		{"it is lost also where the state before had none", "v number", "v: 1", "v: 2", "", "", "would hold null"},
		{"it is lost also in a create", "v number", "v: 1", "v: 2", e.None, "", "would hold null"},
		{"the service has dropped the value", "v number", "v: 1", "", "v: 3", "", ""},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			var noFreshRead tftypes.Value
			expectBroken(t, row.broken, promise.State(r.Root, r.Value(row.state), r.Value(row.written), r.Value(row.answered), r.Value(row.earlier), noFreshRead))
		})
	}
}

func TestSent(t *testing.T) {
	const planned, config, prior, fresh = "v: 1, plain: 1", "v: 2, plain: 2", "v: 3, plain: 3", "v: 4, plain: 4"
	for _, row := range []struct{ why, sent, broken string }{
		{"the plan", planned, ""},
		{"the configured spelling", "v: 2, plain: 1", ""},
		{"what the service has raised it to", "v: 4, plain: 1", ""},
		{"a value from nowhere", "v: 5, plain: 1", "neither planned"},
		{"an attribute without a declaration is sent as planned", "v: 1, plain: 2", "plain has no declaration"},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, "v number minimum; plain number")
			expectBroken(t, row.broken, promise.Sent(r.Root, r.Value(row.sent), r.Value(planned), r.Value(config), r.Value(prior), r.Value(fresh)))
		})
	}
}

func TestRecords(t *testing.T) {
	const schema = "name string; token string sensitive; password string masked; user blocks key=name; user.name string; user.key string sensitive"
	for _, row := range []struct{ why, record, broken string }{
		{"a value that is no secret", `"name": ["hunter"]`, ""},
		{"a Sensitive value", `"token": ["hunter"]`, "token is a secret"},
		{"a masked value", `"password": ["hunter"]`, "password is a secret"},
		{"a secret behind a null", `"token": [null, "hunter"]`, "token is a secret"},
		{"a secret in an element, under a narrowed address", `"user[<a>].key=<b>": ["hunter"]`, "user[*].key is a secret"},
		{"a block that holds a secret", `"user": [[{"key": "hunter"}]]`, "user is a secret"},
		{"the secret's neighbour", `"user[<a>].name": ["hunter"]`, ""},
		{"a secret's place without its value", `"token": [], "password": [null]`, ""},
		{"a place that the schema has lost", `"gone": ["hunter"]`, ""},
	} {
		for _, key := range []string{"answers", "doubts", "losses", "tried"} {
			t.Run(row.why+" in "+key, func(t *testing.T) {
				r := e.New(t, e.FW, schema)
				expectBroken(t, row.broken, promise.Records(r.Root, r.Call("", `"`+key+`": {`+row.record+`}`).Records))
			})
		}
	}
}
