package plan_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/records"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// outcome is what Terraform and the apply make of a plan.
type outcome string

const (
	empty    outcome = "no change"
	stores   outcome = "an update that only stores"
	updates  outcome = "an update"
	replaces outcome = "a replacement"
)

// Parts of diagnostics.
const (
	cannotTell = "warning: Cannot tell whether the value changed: v "
	notKnown   = "warning: Replacement may turn out to be needed"
	mayHold    = "warning: The service may hold another value"
)

const (
	imported = `"origin": "imported"`
	// at is computed anew in every update.
	at = "; at string readonly"
)

type row struct {
	why                                    string
	dialect                                dialect.Dialect
	schema, stored, prior, config, planned string
	outcome                                outcome
	said                                   string
}

// planOf plans a resource that was created with the library, unless stored says otherwise.
func planOf(t *testing.T, d dialect.Dialect, schema, stored, prior, config, said string) (*e.Resource, *plan.Result) {
	r := e.New(t, d, schema)
	c := r.Call(prior, stored)
	c.Records.Origin = cmp.Or(c.Records.Origin, records.Created)
	result := plan.Plan(c, r.Request(prior, config))
	require.NotNil(t, result)
	r.ExpectSaid(said, c)
	assert.NoError(t, promise.Plan(result.Kept))
	return r, result
}

func run(t *testing.T, rows []row) {
	for _, row := range rows {
		t.Run(row.why, func(t *testing.T) {
			r, result := planOf(t, row.dialect, row.schema, row.stored, row.prior, row.config, row.said)
			r.Expect(row.planned, result.Planned, "the plan")
			got := updates
			switch {
			case len(result.ReplacePaths) > 0:
				got = replaces
			case tfvalue.Equal(result.Planned, r.Value(row.prior)):
				got = empty
			case result.Records.Pending.StoresOnly:
				got = stores
			}
			assert.Equal(t, row.outcome, got)
		})
	}
}

func TestSpellings(t *testing.T) {
	const iops, keyed = "on bool; v number counts-while=on", "u blocks key=n; u.n string; u.v string caseless"
	run(t, []row{
		{"a respelling is quiet", e.FW, "v string caseless forcenew" + at, "", "v: web, at: 1", "v: WEB", "v: web, at: 1", empty, ""},
		{"an edit is not", e.FW, "v string caseless" + at, "", "v: web, at: 1", "v: db", "v: db, at: ?", updates, ""},
		{"the prior spelling stays beside another edit", e.FW, "v string caseless; n number", "", "v: web", "v: WEB, n: 1", "v: web, n: 1", updates, ""},
		{"a collection might have held an unknown, so it is stored as written", e.FW, "v list:string caseless forcenew" + at, "", "v: [a], at: 1", "v: [A]", "v: [A], at: 1", stores, ""},
		{"beside an edit that is a real update", e.FW, "v list:string caseless; n number", "", "v: [a]", "v: [A], n: 1", "v: [A], n: 1", updates, ""},
		{"without records the apply cannot be told", e.Hand, "v list:string caseless" + at, "", "v: [a], at: 1", "v: [A]", "v: [A], at: ?", updates, ""},
		{"SDKv2 is forgiven a collection's prior spelling", e.SDK, "v list:string unordered", "", "v: [a, b]", "v: [A, B]", "v: [a, b]", empty, ""},
		{"but not its order, which might print a secret", e.SDK, "v list:string unordered", "", "v: [a, b]", "v: [b, a]", "v: [b, a]", stores, ""},
		{"a chosen rule might have been another", e.FW, "v string from=caseless", "", "v: web", "v: WEB", "v: WEB", stores, ""},
		{"a configured default never reads as null", e.SDK, "v number absent=5432 forcenew", "", "", "v: 5432", "v: 5432", stores, ""},
		{"a default that is left out may stay", e.SDK, "v number absent=5432 forcenew", "", "v: 5432", "", "v: 5432", empty, ""},
		{"false is no default where null means true", e.SDK, "v bool absent=true", "", "", "v: false", "v: false", updates, ""},
		{"a value that does not count reads as configured", e.SDK, iops, "", "on: false, v: 1", "on: false, v: 2", "on: false, v: 2", stores, ""},
		{"one that counts is sent", e.SDK, iops, "", "on: true, v: 1", "on: true, v: 2", "on: true, v: 2", updates, ""},
		{"the last answer satisfies a longer spelling", e.FW, "v string version", `"answers": {"v=<3:5.7>": ["5.7.44"]}`, "v: 5.7", "v: 5.7.44", "v: 5.7", empty, ""},
		{"but not another one", e.FW, "v string version", `"answers": {"v=<3:5.7>": ["5.7.44"]}`, "v: 5.7", "v: 5.7.45", "v: 5.7.45", updates, ""},
		{"a Default that state spells otherwise is quiet", e.SDK, "v string caseless default=Basic forcenew", "", "v: basic", "", "v: basic", empty, ""},
		{"a Default that differs is not", e.SDK, "v string caseless default=Basic forcenew", "", "v: pro", "", "v: Basic", replaces, ""},
		{"a configured block of defaults never reads as none", e.SDK, "v block absent-zero; v.on bool", "", "", "v: [{on: false}]", "v: [{on: false}]", stores, ""},
		{"what a read could not judge is planned as configured", e.SDK, "v string from=caseless", `"losses": {"v=<3:web>": ["Web"]}`, "v: web", "v: Web", "v: Web", stores, ""},
		{"in a set a first plan may say unknown, so a collection stays", e.FW, "u blockset; u.v list:string caseless", "", "u: [{v: [a]}]", "u: [{v: [A]}]", "u: [{v: [a]}]", empty, ""},
		{"an element whose key is unknown keeps the spelling at its index", e.FW, keyed, "", "u: [{n: a, v: x}]", "u: [{n: ?, v: X}]", "u: [{n: ?, v: x}]", updates, ""},
		{"so it must also once the key turns out new", e.FW, keyed, "", "u: [{n: a, v: x}, {n: c}]", "u: [{n: b, v: X}, {n: a, v: x}]", "u: [{n: b, v: x}, {n: a, v: x}]", updates, ""},
		{"SDKv2 may yet keep the prior spelling of a partly known value", e.SDK, "v list:string caseless", "", "v: [a, b]", "v: [A, ?]", "v: ?", updates, ""},
	})
}

func TestComputedValues(t *testing.T) {
	const (
		follows = "v string caseless; n number; arn string readonly unless-changed=v"
		keyed   = "u blocks key=n,id; u.n string caseless forcenew; u.id string readonly"
		tags    = "tags map:string; all map:string readonly merges=tags"
	)
	run(t, []row{
		{"a value is held while its trigger is only respelled", e.FW, follows, "", "v: a, arn: 1", "v: A, n: 1", "v: a, n: 1, arn: 1", updates, ""},
		{"and unknown once it changes", e.FW, follows, "", "v: a, arn: 1", "v: b", "v: b, arn: ?", updates, ""},
		{"also on SDKv2", e.SDK, follows, "", "v: a, arn: 1", "v: b", "v: b, arn: ?", updates, ""},
		{"an ID follows its key, and moving replaces nothing", e.FW, keyed, "", "u: [{n: a, id: 1}, {n: b, id: 2}]", "u: [{n: b}, {n: a}]", "u: [{n: b, id: 2}, {n: a, id: 1}]", updates, ""},
		{"a new element gets no neighbour's ID", e.SDK, "u blocks key=n,id; u.n string; u.id string readonly", "", "u: [{n: a, id: 1}]", "u: [{n: b}]", "u: [{n: b, id: ?}]", updates, ""},
		{"a removed value goes back to its default", e.FW, "v number computed reset-to=5" + at, "", "v: 9, at: 1", "", "v: 5, at: ?", updates, ""},
		{"once", e.FW, "v number computed reset-to=5" + at, "", "v: 5, at: 1", "", "v: 5, at: 1", empty, ""},
		{"the default may be a sibling", e.SDK, "d number; v number computed reset-from=d", "", "d: 5, v: 9", "d: 5", "d: 5, v: 5", updates, ""},
		{"without a default it takes a record", e.FW, "v number computed reset", `"configured": ["v"]`, "v: 9", "", "v: ?", updates, ""},
		{"or else the value is the service's", e.FW, "v number computed reset", "", "v: 9", "", "v: 9", empty, ""},
		{"own tags beat the provider's", e.FW, tags, "", "all: {env: dev}", "tags: {env: prod, a: 1}", "tags: {env: prod, a: 1}, all: {env: prod, a: 1}", updates, ""},
		{"a new default tag is a change", e.FW, tags, "", "all: {}", "", "all: {env: dev}", updates, ""},
		{"an unknown tag may turn out null", e.FW, tags, "", "all: {env: dev}", "tags: {a: ?}", "tags: {a: ?}, all: ?", updates, ""},
	})
}

func TestReplacingAndSparing(t *testing.T) {
	const answered = `"answers": {"v=<5:ref-a>=<1:x>": []}`
	// The provider's own replacement must be spared just where ours is not asked for.
	for _, by := range []string{" replace", " forcenew unknown-passes"} {
		for _, d := range []dialect.Dialect{e.FW, e.SDK} {
			t.Run(fmt.Sprintf("%T%s", d, by), func(t *testing.T) {
				run(t, []row{
					{"a certain change", d, "v string caseless" + by, "", "v: a", "v: b", "v: b", replaces, ""},
					{"a removal", d, "v string caseless" + by, "", "v: a", "", "", replaces, ""},
					{"an unknown", d, "v string" + by, "", "v: a", "v: ?", "v: ?", updates, notKnown},
					{"an unknown beside a certain change", d, "v list:string" + by, "", "v: [a, b]", "v: [c, ?]", "v: [c, ?]", replaces, ""},
					{"a mask in state", d, "v string masked" + by, "", "v: ****", "v: s", "v: s", updates, cannotTell + "is masked"},
					{"a secret in state", d, "v string masked" + by, "", "v: old", "v: s", "v: s", replaces, ""},
					{"what an import cannot tell", d, "v string at-creation" + by, imported, "", "v: a", "v: a", updates, cannotTell + "was imported"},
					{"the same after the first update", d, "v string at-creation" + by, `"origin": "updated"`, "", "v: a", "v: a", replaces, ""},
					{"the service's last answer", d, "v string reference" + by, answered, "v: ref-a", "v: x", "v: x", stores, cannotTell + "is what the service last answered"},
					{"another value than that", d, "v string reference" + by, answered, "v: ref-a", "v: y", "v: y", replaces, ""},
					{"what a read could not judge", d, "v string from=caseless" + by, `"losses": {"v=<1:b>": ["a"]}`, "v: b", "v: a", "v: a", updates, cannotTell + "is in state as the service answered"},
					{"an edit after such a read", d, "v string from=caseless" + by, `"losses": {"v=<1:b>": ["a"]}`, "v: b", "v: c", "v: c", replaces, ""},
				})
			})
		}
	}
	const disks = "u blocks key=n; u.n string; u.v string replace"
	run(t, []row{
		{"the provider replaces for an unknown unless told otherwise", e.FW, "v string caseless forcenew", "", "v: a", "v: ?", "v: ?", replaces, ""},
		{"a mask spares nothing beside a certain change", e.FW, "v string masked forcenew; w string forcenew", "", "v: ****, w: a", "v: s, w: b", "v: s, w: b", replaces, ""},
		{"a first value may be an update", e.FW, "v string replace-not-from-null", "", "", "v: a", "v: a", updates, ""},
		{"a second one is not", e.FW, "v string replace-not-from-null", "", "v: a", "v: b", "v: b", replaces, ""},
		{"an element is compared with its own past", e.FW, disks, "", "u: [{n: a, v: 1}, {n: b, v: 2}]", "u: [{n: b, v: 2}, {n: a, v: 1}]", "u: [{n: b, v: 2}, {n: a, v: 1}]", updates, ""},
		{"and not with its neighbour's", e.FW, disks, "", "u: [{n: a, v: 1}, {n: b, v: 2}]", "u: [{n: b, v: 1}, {n: a, v: 2}]", "u: [{n: b, v: 1}, {n: a, v: 2}]", replaces, ""},
		{"an unknown provider value replaces nothing", e.FW, "v string awaiting forcenew", "", "v: a", "v: b", "v: b", updates, cannotTell + "cannot be compared until"},
		{"a failed look-up refuses to replace", e.FW, "v string failing forcenew", "", "v: a", "v: b", "v: b", replaces, "error: Cannot tell whether to replace"},
		{"but lets an update be planned", e.FW, "v string failing", "", "v: a", "v: b", "v: b", updates, "warning: Cannot look up"},
	})
}

func TestRollbacks(t *testing.T) {
	const doubt = `"doubts": {"v": []}`
	run(t, []row{
		{"the framework updates through a computed value", e.FW, "v string masked" + at, doubt, "v: s, at: 1", "v: s", "v: s, at: ?", updates, mayHold},
		{"only while there is doubt", e.FW, "v string masked" + at, "", "v: s, at: 1", "v: s", "v: s, at: 1", empty, ""},
		{"without one it can only warn", e.FW, "v string masked; id string readonly stable", doubt, "v: s, id: 1", "v: s", "v: s, id: 1", empty, mayHold},
		{"a retry needs no warning", e.FW, "v string masked", doubt, "v: s", "v: new", "v: new", updates, ""},
		{"a respelling must reach the provider", e.FW, "v string masked; l list:string caseless", doubt, "v: s, l: [a]", "v: s, l: [A]", "v: s, l: [A]", updates, mayHold},
		{"what is sent again is a trigger", e.FW, "v string masked; arn string readonly unless-changed=v", doubt, "v: s, arn: 1", "v: s", "v: s, arn: ?", updates, mayHold},
		{"SDKv2 plans a secret as unknown", e.SDK, "v string masked forcenew", doubt, "v: s", "v: s", "v: ?", updates, mayHold},
		{"but no other value, which might replace a dependent", e.SDK, "v string ignored", doubt, "v: s", "v: s", "v: s", empty, mayHold},
	})
}

func TestSuppressedChanges(t *testing.T) {
	run(t, []row{
		{"the provider's suppressor stands", e.SDK, "v string caseless suppressed", "", "v: a", "v: b", "v: a", empty, ""},
		{"unless the change is to be shown", e.SDK, "v string shown suppressed", "", "v: a", "v: b", "v: b", updates, ""},
		{"a hand-written modifier leaves no unknown behind", e.FW, "v string caseless suppressed" + at, "", "v: a, at: 1", "v: b", "v: a, at: 1", empty, ""},
		{"a change that Update could not see is refused", e.SDK, "v number shown suppressed", "", "v: 1", "v: 0", "v: 0", updates, "error: The provider cannot send"},
		{"a hidden removal plans the default", e.SDK, "v number absent=5 suppressed", "", "v: 9", "", "v: 5", updates, ""},
	})
}

func TestWhatAPlanTellsItsApply(t *testing.T) {
	for _, row := range []struct {
		why                                           string
		dialect                                       dialect.Dialect
		schema, stored, prior, config, said, recorded string
	}{
		{"a value that is set counts as configured, should the update fail", e.FW, "v string computed reset", "", "v: a", "v: b", "", `"configured": ["v"], "pending": {"current": true}`},
		{"a reset is to be verified", e.FW, "v string computed reset-to=d", "", "v: a", "", "", `"pending": {"current": true, "verify": ["v"]}`},
		{"a suppressed change is to be insisted on", e.SDK, "v string shown suppressed", "", "v: a", "v: b", "", `"pending": {"current": true, "shown": ["v"], "verify": ["v"]}`},
		{"doubt outlasts a plan", e.SDK, "v string masked", `"doubts": {"v": []}`, "v: a", "v: a", mayHold, `"doubts": {"v": []}, "pending": {"current": true, "resent": {"v": false}}`},
	} {
		t.Run(row.why, func(t *testing.T) {
			r, result := planOf(t, row.dialect, row.schema, row.stored, row.prior, row.config, row.said)
			r.ExpectRecords(`"origin": "created", `+row.recorded, result.Records)
		})
	}
}

func TestWriteOnlySecrets(t *testing.T) {
	r := e.New(t, e.FW, "v string writeonly secret-replaces; at string readonly follows-secret=v")
	digest, err := records.NewDigest(r.Node("v"), r.Node("v").In(r.Value("v: old"), "v"))
	require.NoError(t, err)
	for _, row := range []struct {
		why, config, planned string
		recorded             records.Digests
		finding              records.Finding
		replaces             bool
	}{
		{"the same secret", "v: old", "at: 1", records.Digests{"v": digest}, records.Steady, false},
		{"another one", "v: new", "at: ?", records.Digests{"v": digest}, records.Changed, true},
		{"one that is not known yet", "v: ?", "at: ?", records.Digests{"v": digest}, records.Unsure, false},
		{"none any more", "", "at: ?", records.Digests{"v": digest}, records.Removed, true},
		{"one of which there is no record", "v: new", "at: ?", records.Digests{}, records.Unsure, false},
		{"one after a failed update", "v: old", "at: ?", records.Digests{"v": records.Forgotten()}, records.Unsure, false},
	} {
		c := r.Call("at: 1", "")
		c.Records.Secrets = row.recorded
		result := plan.Plan(c, r.Request("at: 1", row.config))
		r.Expect(row.planned, result.Planned, row.why)
		assert.Equal(t, row.finding, result.Records.Pending.Secrets["v"], row.why)
		// Terraform drops a replace path on the secret, which no plan holds.
		assert.Equal(t, row.replaces, slices.ContainsFunc(result.ReplacePaths, tftypes.NewAttributePath().WithAttributeName("at").Equal), row.why)
		assert.Equal(t, row.replaces, len(result.ReplacePaths) > 0, row.why)
		assert.Equal(t, row.finding != records.Steady, result.Records.Secrets["v"].IsForgotten(), "%s: the update may fail", row.why)
	}
}

func TestTheLogNamesEachDecisionAndNoValue(t *testing.T) {
	_, result := planOf(t, e.FW, "a string caseless; b number computed reset-to=5; m map:string caseless sensitive", "", "a: x, b: 9, m: {hunter: x}", "a: X, m: {hunter: y}", "")
	assert.Equal(t, []string{"a: state satisfies the configuration", "b: it is left out, and goes back to its default"}, result.Decisions())
	var lines []string
	result.Explain(func(path, line string) { lines = append(lines, path+": "+line) }, func(string) {})
	require.Len(t, lines, 1)
	assert.NotContains(t, lines[0], "hunter")
}

func TestSharedElementsTwinsAndUnknowns(t *testing.T) {
	const (
		shared, hasX = "v set:string managed-elements forcenew" + at, `"answers": {"v=elements": ["x"]}`
		twins        = "w string forcenew; v string forcenew answered-in=w"
		added        = `v blocks service-adds={"n":"x"} replace; v.n string; v.m string`
		addedX       = `"answers": {"v=elements": [{"m": "1", "n": "x"}]}`
		idle         = "on bool; v string counts-while=on forcenew"
		block        = `b block absent=[{"m":"x"}]; b.m string; b.c string computed`
	)
	run(t, []row{
		{"an element that the service has is only stored", e.FW, shared, hasX, "v: [a], at: t", "v: [a, x]", "v: [a, x], at: t", stores, ""},
		{"any other is a change", e.FW, shared, hasX, "v: [a], at: t", "v: [a, y]", "v: [a, y], at: ?", replaces, ""},
		{"no record has a secret that an import found", e.FW, "v set:string sensitive managed-elements forcenew", imported, "", "v: [x]", "v: [x]", updates, cannotTell},
		{"a takeover does not make a null state set", e.FW, "v set:string managed-elements replace-not-from-null", hasX, "", "v: [x, y]", "v: [x, y]", updates, ""},
		{"a takeover that sends a secret is an ordinary update", e.FW, "v blocks key=n managed-elements; v.n string; v.pw string masked" + at,
			`"answers": {"v=elements": [{"n": "x", "pw": null}]}`, "v: [], at: t", "v: [{n: x}]", "v: [{n: x}], at: ?", updates, ""},
		{"an unknown may make a block the service's own", e.FW, added, addedX, "v: []", "v: [{n: ?, m: 1}]", "v: [{n: ?, m: 1}]", updates, notKnown},
		{"unless the rest of it differs", e.FW, added, addedX, "v: []", "v: [{n: ?, m: 2}]", "v: [{n: ?, m: 2}]", replaces, ""},
		{"an unknown may pick a rule", e.FW, "t string; v string caseless-if-dns=t replace", "", "t: dns, v: A", "t: ?, v: a", "t: ?, v: a", updates, notKnown},
		{"or keep a removal from counting", e.FW, "on bool; v string counts-while=on replace", "", "on: false, v: a", "on: ?", "on: ?", updates, notKnown},
		{"a move to the twin", e.FW, twins, "", "v: a", "w: a", "w: a", updates, "warning: Cannot tell whether the value changed"},
		{"a move with an edit", e.FW, twins, "", "v: a", "w: b", "w: b", replaces, ""},
		{"an unknown replaces at once", e.SDK, "v string unknown-replaces", "", "v: a", "v: ?", "v: ?", replaces, ""},
		{"a known edit does not", e.SDK, "v string unknown-replaces", "", "v: a", "v: b", "v: b", updates, ""},
		{"a creation argument is removed", e.FW, "v string at-creation forcenew", "", "v: a", "", "", stores, ""},
		{"without a key the element may be another", e.FW, "u blocks; u.n string; u.v string at-creation replace", "", "u: [{n: a, v: s}]", "u: [{n: b}]", "u: [{n: b}]", replaces, ""},
		{"an edit of a Computed member of a default block", e.FW, block, "", "b: [{m: x, c: 1}]", "b: [{m: x, c: 2}]", "b: [{m: x, c: 2}]", updates, ""},
		{"what the service has not taken may be under ignore_changes", e.FW, idle, `"answers": {"v=<1:a>idle": []}`, "on: false, v: a", "on: true, v: a", "on: true, v: a", updates, cannotTell},
		{"what it holds needs no warning", e.FW, idle, "", "on: false, v: a", "on: true, v: a", "on: true, v: a", updates, ""},
		{"a condition outside the block", e.SDK, "off bool; b block; b.v number counts-unless=../off", "", "off: true, b: [{v: 1}]", "off: true, b: [{v: 2}]", "off: true, b: [{v: 2}]", stores, ""},
	})
}
