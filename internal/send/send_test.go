package send_test

import (
	"cmp"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/send"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

// update is one row. config is planned unless it is given. With no service, nothing may be read.
type update struct {
	why, schema, stored             string
	prior, config, planned, service string
	// sent and shown are the provider's two sides, unless the update is refused.
	sent, shown, refused string
	overrides            dialect.Overrides
	unsent               records.Doubts
}

func run(t *testing.T, d dialect.Dialect, rows []update) {
	for _, row := range rows {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, d, row.schema)
			c := r.Call(row.prior, row.stored)
			c.Planned, c.Records.Pending = r.Value(row.planned), cmp.Or(c.Records.Pending, new(records.Pending))
			request := send.Prepare(c, r.Value(cmp.Or(row.config, row.planned)), func() tftypes.Value {
				assert.NotEmpty(t, row.service, "a read that nothing needs")
				return r.Value(row.service)
			})
			if r.ExpectSaid(row.refused, c); row.refused != "" {
				assert.True(t, c.Failed())
				return
			}
			r.Expect(row.sent, request.Given, "sent")
			r.Expect(row.shown, request.ShownPrior, "the prior state")
			if len(row.overrides)+len(request.Overrides) > 0 {
				assert.Equal(t, row.overrides, request.Overrides)
			}
			if len(row.unsent)+len(request.Unsent) > 0 {
				assert.Equal(t, row.unsent, request.Unsent)
			}
		})
	}
}

func TestSpellingsAndMasks(t *testing.T) {
	const mask = "would send a mask"
	run(t, e.FW, []update{
		{why: "the configured spelling is on both sides", schema: "v string caseless", prior: "v: web", config: "v: WEB", planned: "v: web", sent: "v: WEB", shown: "v: WEB"},
		{why: "an edit is a change", schema: "v string caseless", prior: "v: web", planned: "v: db", sent: "v: db", shown: "v: web"},
		{why: "an edit under ignore_changes is not sent", schema: "v string caseless", prior: "v: web", config: "v: db", planned: "v: web", sent: "v: web", shown: "v: web"},
		{why: "elements are respelled too", schema: "v map:string caseless", prior: "v: {k: a}", config: "v: {k: A}", planned: "v: {k: a}", sent: "v: {k: A}", shown: "v: {k: A}"},
		{why: "a create has no prior state and reads nothing", schema: "v number minimum", prior: e.None, planned: "v: 1", sent: "v: 1", shown: e.None},
		{why: "an imported mask under ignore_changes", schema: "v string masked", prior: "v: ****", config: "v: s", planned: "v: ****", refused: mask},
		{why: "the same under IgnoreAnswer", schema: "v string ignored", prior: "v: ****", config: "v: s", planned: "v: ****", refused: mask},
		{why: "the same in an element", schema: "u blocks; u.v string masked", prior: "u: [{v: ****}]", config: "u: [{v: s}]", planned: "u: [{v: ****}]", refused: mask},
		{why: "an Update that handles masks gets it", schema: "v string masked handles-masks", prior: "v: ****", config: "v: s", planned: "v: ****", sent: "v: ****", shown: "v: ****"},
		{why: "a mask that nobody set is sent as null", schema: "v string computed masked; n number", prior: "v: ****", config: "n: 1", planned: "v: ****, n: 1", sent: "n: 1", shown: "v: ****"},
		{why: "the user may write asterisks", schema: "v string masked", prior: "v: s", planned: "v: ****", sent: "v: ****", shown: "v: s"},
	})
}

func TestWhatOthersOwn(t *testing.T) {
	const (
		size, labels = "v number minimum", "v map:string managed"
		disks        = "d blocks key=name; d.name string; d.v number minimum"
		blind        = "Cannot tell what the update would undo"
	)
	run(t, e.FW, []update{
		{why: "a rise is sent back", schema: size, prior: "v: 20", planned: "v: 20", service: "v: 25", sent: "v: 25", shown: "v: 25"},
		{why: "a smaller rise of the user's lowers nothing", schema: size, prior: "v: 20", planned: "v: 22", service: "v: 25", sent: "v: 25", shown: "v: 25"},
		{why: "a greater one is sent", schema: size, prior: "v: 20", planned: "v: 30", service: "v: 25", sent: "v: 30", shown: "v: 20"},
		{why: "a lowering that the plan shows is sent", schema: size, prior: "v: 20", planned: "v: 10", service: "v: 25", sent: "v: 10", shown: "v: 20"},
		{why: "a fall is not sent back", schema: size, prior: "v: 20", planned: "v: 20", service: "v: 15", sent: "v: 20", shown: "v: 20"},
		{why: "a chosen minimum counts", schema: "v number from=minimum", prior: "v: 20", planned: "v: 20", service: "v: 25", sent: "v: 25", shown: "v: 25"},
		{why: "a rise stays with its element", schema: disks, prior: "d: [{name: a, v: 1}, {name: b, v: 1}]", planned: "d: [{name: b, v: 1}, {name: a, v: 1}]",
			service: "d: [{name: a, v: 9}, {name: b, v: 1}]", sent: "d: [{name: b, v: 1}, {name: a, v: 9}]", shown: "d: [{name: a, v: 9}, {name: b, v: 1}]"},
		{why: "a repeated key cannot tell whose rise it is", schema: disks, prior: "d: [{name: a, v: 1}, {name: a, v: 2}]", planned: "d: [{name: a, v: 3}, {name: a, v: 4}]",
			service: "d: [{name: a, v: 8}, {name: a, v: 9}]", refused: "Cannot tell which element"},
		{why: "others' keys are on both sides", schema: labels, prior: "v: {a: 1}", planned: "v: {a: 2}", service: "v: {a: 1, x: 9}", sent: "v: {a: 2, x: 9}", shown: "v: {a: 1, x: 9}"},
		{why: "removing the map removes only our keys", schema: labels, prior: "v: {a: 1}", service: "v: {a: 1, x: 9}", sent: "v: {x: 9}", shown: "v: {a: 1, x: 9}"},
		{why: "the user takes a key over", schema: labels, prior: "v: {}", planned: "v: {x: 1}", service: "v: {x: 9}", sent: "v: {x: 1}", shown: "v: {x: 9}"},
		{why: "a key that a failed update added is removed", schema: labels, stored: `"doubts": {"v[<x>]": []}`, prior: "v: {a: 1}", planned: "v: {a: 1}",
			service: "v: {a: 1, x: 9}", sent: "v: {a: 1}", shown: "v: {a: 1, x: 9}"},
		{why: "another's masked key can be neither sent nor left out", schema: "v map:string managed masked", prior: "v: {a: 1}", planned: "v: {a: 2}", service: "v: {a: ****, x: ****}", refused: "would send a mask"},
		{why: "unless Update handles masks", schema: "v map:string managed masked handles-masks", prior: "v: {a: 1}", planned: "v: {a: 2}",
			service: "v: {a: ****, x: ****}", sent: "v: {a: 2, x: ****}", shown: "v: {a: 1, x: ****}"},
		{why: "without the read nothing is sent", schema: labels, prior: "v: {a: 1}", planned: "v: {a: 2}", service: e.None, refused: "Cannot read the resource"},
		{why: "a failed look-up might undo a rise", schema: "v number failing", prior: "v: 20", planned: "v: 20", service: "v: 25", refused: blind},
		{why: "also one that a read has stored", schema: "v string failing", stored: `"losses": {"v=<1:b>": ["a"]}`, prior: "v: b", planned: "v: a", service: "v: b", refused: blind},
	})
}

func TestResending(t *testing.T) {
	const secret = `"doubts": {"v": []}`
	run(t, e.FW, []update{
		{why: "a retry sees the real old value", schema: "v string masked", stored: secret, prior: "v: old", planned: "v: new", sent: "v: new", shown: "v: old"},
		{why: "a rollback sees what was tried", schema: "v number ignored", stored: `"doubts": {"v": [10, 20]}`, prior: "v: 10", planned: "v: 10", sent: "v: 10", shown: "v: 20"},
		{why: "or for a secret a mask", schema: "v string masked", stored: secret, prior: "v: old", planned: "v: old", sent: "v: old", shown: "v: ****"},
		{why: "the next number", schema: "v number ignored", stored: secret, prior: "v: 1", planned: "v: 1", sent: "v: 1", shown: "v: 2"},
		{why: "the other Boolean", schema: "v bool ignored", stored: secret, prior: "v: true", planned: "v: true", sent: "v: true", shown: "v: false"},
		{why: "without doubt nothing is sent again", schema: "v string masked", prior: "v: old", planned: "v: old", sent: "v: old", shown: "v: old"},
		{why: "a set adds and removes all that it may have to", schema: "v set:string ignored", stored: `"doubts": {"v": [["a", "b"], ["a", "c"]]}`,
			prior: "v: [a, b]", planned: "v: [a, b]", sent: "v: [a, b]", shown: "v: [a, c]"},
		{why: "so does a map", schema: "v map:string ignored", stored: `"doubts": {"v": [{"a": "1", "b": "1"}, {"a": "1", "c": "1"}]}`,
			prior: "v: {a: 1, b: 1}", planned: "v: {a: 1, b: 1}", sent: "v: {a: 1, b: 1}", shown: "v: {a: 1, c: 1}"},
		{why: "only the element in doubt is sent again", schema: "u blocks key=n; u.n string; u.v string masked", stored: `"doubts": {"u[<1:b>].v": []}`,
			prior: "u: [{n: a, v: 1}, {n: b, v: 2}]", planned: "u: [{n: b, v: 2}, {n: a, v: 1}]", sent: "u: [{n: b, v: 2}, {n: a, v: 1}]", shown: "u: [{n: a, v: 1}, {n: b, v: ****}]"},
		{why: "a value that starts to count is sent", schema: "on bool; v number counts-while=on", prior: "on: false, v: 3", planned: "on: true, v: 3", sent: "on: true, v: 3", shown: "on: false, v: 4"},
		{why: "one that counted before is not", schema: "on bool; v number counts-while=on", prior: "on: true, v: 3", planned: "on: true, v: 3", sent: "on: true, v: 3", shown: "on: true, v: 3"},
	})
}

func TestWhatSDKv2MustBeTold(t *testing.T) {
	resent := func(sawDifference string) string {
		return `"doubts": {"v": []}, "pending": {"current": true, "resent": {"v": ` + sawDifference + `}}`
	}
	type overrides = dialect.Overrides
	run(t, e.SDK, []update{
		{why: "our unknown gets its value, past any suppressor", schema: "v string masked", stored: resent("false"),
			prior: "v: s", config: "v: s", planned: "v: ?", sent: "v: s", shown: "v: ****", overrides: overrides{"v": "s"}},
		{why: "the provider's own unknown stays one, under the same address", schema: "u blocks; u.v string computed masked",
			stored: `"doubts": {"u[*].v": []}, "pending": {"current": true, "resent": {"u[*].v": false}}`, prior: "u: [{v: a}, {v: b}]", config: "u: [{v: a}, {}]",
			planned: "u: [{v: ?}, {v: ?}]", sent: "u: [{v: a}, {v: ?}]", shown: "u: [{v: ****}, {v: b}]", overrides: overrides{"u.0.v": "a"}},
		{why: "a StateFunc's hash is not sent as the value", schema: "v string masked", stored: resent("true"),
			prior: "v: hash", config: "v: s", planned: "v: ?", sent: "v: s", shown: "v: hash", overrides: overrides{"v": "s"}},
		{why: "while ignore_changes hides an edit the doubt stays", schema: "v string masked", stored: resent("false"),
			prior: "v: hash", config: "v: s", planned: "v: hash", sent: "v: hash", shown: "v: hash", unsent: records.Doubts{"v": {}}},
		{why: "a suppressed change keeps its real prior value", schema: "v string shown", stored: `"pending": {"current": true, "shown": ["v"]}`,
			prior: "v: a", planned: "v: b", sent: "v: b", shown: "v: a", overrides: overrides{"v": "b"}},
		{why: "a change that the provider planned needs no help", schema: "v string shown", prior: "v: a", planned: "v: b", sent: "v: b", shown: "v: a"},
		{why: "false is a change where null means true", schema: "v bool absent=true", planned: "v: false", sent: "v: false", shown: "v: true"},
		{why: "a mask that nobody set is on neither side", schema: "v string computed masked; n number", prior: "v: ****", config: "n: 1", planned: "v: ****, n: 1", sent: "n: 1"},
		{why: "a new element does not get its neighbour's role", schema: "u blocks key=n; u.n string; u.role string computed", prior: "u: [{n: ann, role: admin}]",
			config: "u: [{n: bob}, {n: ann}]", planned: "u: [{n: bob, role: ?}, {n: ann, role: admin}]", sent: "u: [{n: bob, role: ?}, {n: ann, role: admin}]",
			shown: "u: [{n: ann, role: admin}]", overrides: overrides{"u.0.role": ""}},
	})
}

func TestElementsOfOthers(t *testing.T) {
	const shared, hasX = "v list:string managed-elements; n number", `"answers": {"v=elements": [null, "x"]}`
	run(t, e.FW, []update{
		{why: "they are on both sides, in their place", schema: shared, prior: "v: [a, b]", planned: "v: [b]", service: "v: [a, x, b]", sent: "v: [x, b]", shown: "v: [a, x, b]"},
		{why: "one that is gone does not come back from a record", schema: shared, stored: hasX, prior: "v: [a]", planned: "v: [a], n: 1", service: "v: [a]", sent: "v: [a], n: 1", shown: "v: [a]"},
		{why: "one that is taken over is sent once", schema: shared, prior: "v: [a]", planned: "v: [a, x]", service: "v: [a, x]", sent: "v: [a, x]", shown: "v: [a, x]"},
		{why: "the service's own need no read", schema: "v list:string service-adds=x", stored: hasX, prior: "v: [a]", planned: "v: [b]", sent: "v: [b]", shown: "v: [a]"},
		{why: "and are not added again", schema: "v list:string service-adds=x", stored: hasX, prior: "v: [a]", planned: "v: [b, x]", sent: "v: [b, x]", shown: "v: [a, x]"},
		{
			why: "another's secret is masked", schema: "u blocks key=n managed-elements; u.n string; u.pw string masked",
			prior: "", planned: "u: [{n: ann}]", service: "u: [{n: bob, pw: ****}]", refused: "would send a mask",
		},
	})
}

func TestAnUpdateThatReadsTheConfigurationErasesNothingOfOthers(t *testing.T) {
	r := e.New(t, e.FW, "b block; b.v set:string managed-elements; b.size number minimum; b.id string computed; b.w string writeonly")
	c := r.Call("b: [{v: [a], size: 1, id: i}]", "")
	c.Planned, c.Records.Pending = r.Value("b: [{v: [n], size: 1, id: i}]"), new(records.Pending)
	request := send.Prepare(c, r.Value("b: [{v: [n], size: 1, w: secret}]"), func() tftypes.Value { return r.Value("b: [{v: [a, x], size: 5, id: i}]") })
	r.Expect("b: [{v: [n, x], size: 5, w: secret}]", request.Config, "the configuration")
}
