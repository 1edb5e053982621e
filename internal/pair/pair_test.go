package pair_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	e "github.com/tfsettle/tfsettle/internal/testkit/enginetest"
)

// What a configured value is to state. Any other finding is the [pair.Cause] of a doubt.
const (
	same    pair.Cause = "the same"
	changed pair.Cause = "certainly changed"
	// undecided is a change until the apply knows better.
	undecided pair.Cause = ""
)

func TestWhatADifferenceMeans(t *testing.T) {
	const (
		created, imported = `"origin": "created"`, `"origin": "imported"`
		iops              = "on bool; v number counts-while=on"
		byType            = "type string caseless; v string caseless-if-dns=type"
		filled            = "a string; v string computed reset-to=d filled-while=a"
		zeros             = "v blocks absent-zero; v.on bool; v.keep bool absent=true"
	)
	for _, row := range []struct {
		why                           string
		dialect                       dialect.Dialect
		schema, stored, state, config string
		finding                       pair.Cause
	}{
		{"the default is as good as none", e.FW, "v number absent=5", created, "", "v: 5", same},
		{"another value is not", e.FW, "v number absent=5", created, "", "v: 6", changed},
		{"nor is SDKv2's zero, where null means more", e.SDK, "v number absent=5", created, "", "v: 0", changed},
		{"a block of zeros is as good as none", e.FW, zeros, created, "v: [{on: false, keep: true}]", "", same},
		{"unless false says something in it", e.FW, zeros, created, "v: [{keep: false}]", "", changed},
		{"or there are two", e.FW, zeros, created, "v: [{}, {}]", "", changed},

		{"a value that does not count", e.FW, iops, created, "on: false, v: 1", "on: false, v: 2", same},
		{"it counts by the sibling's new value", e.FW, iops, created, "on: false, v: 1", "on: true, v: 2", changed},
		{"when in doubt it counts", e.FW, iops, created, "on: false, v: 1", "on: ?, v: 2", undecided},
		{"an unset sibling may have a default in the service", e.FW, iops, created, "on: true, v: 1", "v: 2", changed},
		{"a sibling has its Default", e.FW, "on bool default=true; v number counts-while=on", created, "on: false, v: 1", "v: 2", changed},
		{"no later read could find an edit of a secret", e.FW, "on bool; v string masked counts-while=on", created, "on: false, v: a", "on: false, v: b", changed},
		{"a sibling picks the rule, in any spelling", e.FW, byType, created, "type: dns, v: a", "type: DNS, v: A", same},
		{"another picks none", e.FW, byType, created, "type: txt, v: a", "type: txt, v: A", changed},
		{"while it changes the value is taken as written", e.FW, byType, created, "type: txt, v: a", "type: dns, v: A", changed},
		{"the service fills the value in", e.FW, filled, created, "a: x, v: y", "a: x", same},
		{"but not for another sibling", e.FW, filled, created, "a: x, v: y", "a: z", changed},
		{"a value that is not Computed was configured, and is removed", e.FW, "a string; v string filled-while=a", created, "a: x, v: y", "a: x", changed},

		{"state says less than the service did", e.FW, "v string version", `"answers": {"v=<3:5.7>": ["5.7.44"]}`, "v: 5.7", "v: 5.7.44", same},
		{"the service said something else", e.FW, "v string version", `"answers": {"v=<3:5.7>": ["5.7.44"]}`, "v: 5.7", "v: 5.7.45", changed},
		{"every element's answer must satisfy", e.FW, "v string version", `"answers": {"v=<3:5.7>": ["5.7.44", "5.7.45"]}, ` + imported, "v: 5.7", "v: 5.7.44", pair.Imported},
		{"a secret answer was not kept", e.FW, "v string version sensitive", `"answers": {"v=": []}`, "v: 5.7", "v: 5.7.44", pair.Withheld},
		{"which does not excuse an unrelated value", e.FW, "v string version sensitive", `"answers": {"v=": []}`, "v: 5.7", "v: 8.0", changed},
		{"a mask", e.FW, "v string masked", created, "v: ****", "v: s", pair.Masked},
		{"a mask that an import stored under IgnoreAnswer", e.FW, "v string ignored", created, "v: ****", "v: s", pair.Masked},
		{"an import lacks what the service does not tell", e.FW, "v string ignored", imported, "", "v: s", pair.Imported},
		{"but has what it does tell", e.FW, "v string ignored", imported, "v: a", "v: s", changed},
		{"an import cannot tell whose keys are whose", e.FW, "v map:string managed", imported, "", "v: {a: 1}", pair.Imported},
		{"state from before the library", e.FW, "v string at-creation", "", "", "v: s", pair.OlderState},
		{"state from a create", e.FW, "v string at-creation", created, "", "v: s", changed},
		{"a loss without a value may have been any", e.FW, "v string ignored", `"losses": {"v=<~>": []}`, "", "v: s", pair.Unjudged},
		{"a loss belongs to the value that was stored", e.FW, "v string ignored", `"losses": {"v=<~>": []}`, "v: a", "v: s", changed},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, row.dialect, row.schema)
			c, finding := r.Call(row.state, row.stored), changed
			if s := c.Configured(pair.Planning, r.Value(row.config), c.Prior).Field("v"); s.Holds(shape.Satisfied) {
				finding = same
			} else if s.Holds(shape.Possible) {
				finding = c.WhyUnsure(s)
			}
			assert.Equal(t, row.finding, finding)
			r.ExpectSaid("", c)
		})
	}
}

func TestAnAnswerIsJudgedByTheUsersKeysAlone(t *testing.T) {
	for answer, fits := range map[string]bool{"v: {a: 1, others: 2}": true, "v: {a: 2, others: 2}": false} {
		r := e.New(t, e.FW, "v map:string managed")
		c := r.Call("v: {a: 1}", "")
		assert.Equal(t, fits, c.Lay(pair.Answering, c.Prior, c.Prior, r.Value(answer)).Holds(shape.Consistent), answer)
	}
}

func TestOnlyAnExactPlaceGetsBackWhatWasApplied(t *testing.T) {
	for holder, applied := range map[string]string{"block": "u: [{v: A}]", "blocks": "u: [{v: a}]"} {
		r := e.New(t, e.FW, "u "+holder+"; u.v string failing")
		c := r.Call("u: [{v: a}]", `"losses": {"u[*].v=<1:a>": ["A"]}`)
		r.Expect(applied, c.AsApplied(c.Prior), holder)
	}
}

func TestLookUps(t *testing.T) {
	for _, row := range []struct {
		why, schema, provider, said string
		hasRule, mayChangeInApply   bool
	}{
		{"one that works", "v string from=caseless", "", "", true, false},
		{"one that fails only warns, or it would stop a destroy", "v string failing", "", "warning: Cannot look up", false, false},
		{"a provider that is configured in part may answer for another region", "v string from=caseless", "default_tags: ?", "", false, true},
	} {
		t.Run(row.why, func(t *testing.T) {
			r := e.New(t, e.FW, row.schema)
			c := r.Call("v: a", "")
			c.Provider = r.Provider(row.provider)
			s := c.Configured(pair.Planning, r.Value("v: A"), c.Prior).Field("v")
			assert.Equal(t, row.hasRule, s.Holds(shape.Satisfied))
			assert.Equal(t, row.hasRule, c.AllResolved())
			assert.Equal(t, row.mayChangeInApply, c.Behavior(s).Provisional)
			r.ExpectSaid(row.said, c)
		})
	}
}

func TestASiblingIsReadAsTheProviderWillPlanIt(t *testing.T) {
	for planned, counts := range map[string]bool{"on: true": true, "on: false": false} {
		r := e.New(t, e.SDK, "on bool; v number counts-while=on")
		c, config := r.Call("on: false, v: 1", ""), r.Value("v: 2")
		c.OwnPlan = func() *shape.Site { return shape.Comparison{}.Root(r.Root, config, config, r.Value(planned)) }
		assert.Equal(t, counts, !c.Configured(pair.Planning, config, c.Prior).Field("v").Holds(shape.Satisfied), planned)
	}
}

func TestFindSecret(t *testing.T) {
	const hunter = `"secrets": {"v": {"salt": "MDEyMzQ1Njc4OWFiY2RlZg==", "digest": "IC6hiiuVKpDPaZIvY4OwWeptOwyeK8Ad0GKsU7UC2Zg="}}`
	set, unset := []pair.SecretPaths{{`AttributeName("v")`: true}}, []pair.SecretPaths{{}}
	for _, row := range []struct {
		why, stored, config string
		written             []pair.SecretPaths
		finding             records.Finding
		certain             bool
	}{
		{"the recorded secret", hunter, "v: hunter", nil, records.Steady, false},
		{"another", hunter, "v: hunter2", nil, records.Changed, true},
		{"a first secret where there surely was none", `"unset": ["v"]`, "v: s", nil, records.Changed, true},
		{"one after an import", "", "v: s", nil, records.Unsure, false},
		{"none, and no record of one", "", "", unset, records.Missing, false},
		{"one that is written, and that the plan sees as null", `"ignored": ["v"]`, "", set, records.Ignored, false},
		{"an ignored one that is then removed", `"ignored": ["v"]`, "", unset, records.Removed, true},
	} {
		r := e.New(t, e.FW, "v string writeonly; at string readonly follows-secret=v")
		c := r.Call("", row.stored)
		c.Written = row.written
		finding, certain := c.FindSecret(c.Configured(pair.Planning, r.Value(row.config), c.Prior).Field("v"))
		assert.Equal(t, row.finding, finding, row.why)
		assert.Equal(t, row.certain, certain, row.why)
	}
}

func TestSecretChanged(t *testing.T) {
	for _, row := range []struct {
		why, stored, prior, planned string
		changed                     bool
	}{
		{"the same secret", "", "v: a", "v: a", false},
		{"another", "", "v: a", "v: b", true},
		{"the same one in doubt", `"doubts": {"v": []}`, "v: a", "v: a", true},
		{"a mask in doubt is nothing to send", `"doubts": {"v": []}`, "v: ****", "v: ****", false},
	} {
		r := e.New(t, e.FW, "v string masked")
		c := r.Call(row.prior, row.stored)
		c.Planned = r.Value(row.planned)
		changed, ok := c.SecretChanged(c.Planned, shape.ParsePath("v"))
		assert.True(t, ok, row.why)
		assert.Equal(t, row.changed, changed, row.why)
	}
}

func TestADiagnosticNamesNoKeyOfAMap(t *testing.T) {
	r := e.New(t, e.FW, "v map:string caseless")
	c := r.Call("v: {hunter: a}", "")
	c.Refuse(e.At(c.Compare(c.Prior, c.Prior), "v.hunter"), "No", "is wrong.")
	r.ExpectSaid("error: No: v[*] is wrong.", c)
	assert.Equal(t, `AttributeName("v")`, c.Diagnostics[0].Path.String())
}

// Terraform quotes the line of the configuration that a path leads to.
func TestADiagnosticOnASecretHasNoPath(t *testing.T) {
	for _, schema := range []string{"v string masked", "v string sensitive"} {
		c := e.New(t, e.FW, schema).Call("v: hunter", "")
		c.Warn(e.At(c.Compare(c.Prior, c.Prior), "v"), "No", "is wrong.")
		assert.Nil(t, c.Diagnostics[0].Path, schema)
	}
}
