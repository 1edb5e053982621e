package served_test

// Whatever is configured after a failed update reaches the service.

import (
	"context"
	"fmt"
	"testing"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

const inDoubt = "The service may hold another value"

// sends applies config through an Update that sends only what differs, and returns what was planned.
// The plan may be empty only for a rollback on SDKv2. Each plan then warns until an edit of the note.
func (s scene) sends(config values, options ...plantest.Option) plantest.Action {
	s.t.Helper()
	s.Patches = true
	first := s.Apply(config, options...)
	if first.Action != plantest.Update {
		require.Equal(s.t, plantest.NoOp, first.Action)
		require.Equal(s.t, served.SDKTable, s.way, "the framework plans a rollback through updated_at")
		assert.Contains(s.t, warnings(first), inDoubt)
		assert.Contains(s.t, warnings(s.Plan(config, options...)), inDoubt)
		config = with(config, values{"note": fmt.Sprint("edit ", s.Writes)})
		s.applies(plantest.Update, "an edit of something else", config, options...)
	}
	for name, value := range config {
		assert.Equal(s.t, meaning(value, s.way), meaning(s.Held[name], s.way), "%s in the service", name)
	}
	s.quiet("the doubt has ended", config)
	return first.Action
}

// onUpdate calls look before each Update.
func onUpdate(thing *schema.Resource, look func(*schema.ResourceData)) {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		look(d)
		return usual(ctx, d, meta)
	}
}

// tried is an edit of a value that the service never returns, whose update fails.
type tried struct {
	name     string
	value    served.Attribute
	old, new any
	// others are what the user may configure instead of either.
	others list
}

// play lets the edit fail before each value that may follow it.
func (c tried) play(t *testing.T, s scene) {
	c.playAt(t, s, func(config values) values { return config })
}

// playAt is play in the whole configuration that at makes.
func (c tried) playAt(t *testing.T, s scene, at func(values) values) {
	old, edited := at(values{"it": c.old}), at(values{"it": c.new})
	s.Apply(old)
	s.timesOut(edited)
	rollback := plantest.Update
	if s.way == served.SDKTable {
		rollback = plantest.NoOp
	}
	assert.Equal(t, rollback, s.sends(old), "the rollback")

	s.isRefused(edited)
	assert.Equal(t, plantest.Update, s.sends(edited), "the retry")
	for _, other := range c.others {
		s.Apply(old)
		s.timesOut(edited)
		s.sends(at(values{"it": other}))
	}
}

var triedScalars = []tried{
	{"a string is edited", text, "a", "b", list{nil, "c"}},
	{"a number is added", whole, nil, 5, list{0, 7}},
	{"a number is edited", whole, 0, 5, list{nil, 7}},
	{"a number is removed", whole, 5, nil, list{0, 7}},
	{"a fraction is edited", served.Attribute{Kind: served.Float}, 0.5, 1.5, list{nil, 0}},
	{"true is added", boolean, nil, true, list{false}},
	{"false becomes true", boolean, false, true, list{nil}},
	{"true becomes false", boolean, true, false, list{nil}},
	{"true is removed", boolean, true, nil, list{false}},
}

func TestWhateverFollowsAFailedUpdateIsSent(t *testing.T) {
	t.Parallel()
	of := fields{"name": text, "size": whole, "ids": {Kind: served.Set}}
	inList, inSet := served.Attribute{Kind: served.ListBlock, Of: of}, served.Attribute{Kind: served.SetBlock, Of: of}
	a, b, c, d := values{"name": "a"}, values{"name": "b"}, values{"name": "c"}, values{"size": 1}
	for _, edit := range append([]tried{
		{"an entry is edited", served.Attribute{Kind: served.Map}, values{"a": "1"}, values{"a": "2"}, list{nil}},
		{"the first block is added", inList, nil, list{d}, list{list{a}}},
		{"a second block is added", inList, list{a}, list{a, b}, nil},
		{"a second block is removed", inList, list{a, d}, list{a}, nil},
		{"the last block is removed", inList, list{d}, nil, list{list{a}}},
		{"a set in a block is edited", inList, list{values{"ids": list{"a", "b"}}}, list{values{"ids": list{"c", "d"}}}, nil},
		{"two blocks of a set are edited", inSet, list{a, b}, list{c, d}, list{list{a, c}}},
		{"two blocks of a set are removed", inSet, list{a, b, c}, list{a}, nil},
		{"an object is added", served.Attribute{Kind: served.SingleNested, Of: of}, nil, d, list{values{}}},
		{"a dynamic value is added", served.Attribute{Kind: served.Dynamic}, nil, "on", list{"off"}},
	}, triedScalars...) {
		t.Run(edit.name, func(t *testing.T) {
			neverReturned(edit.value).quickly(t, edit.play)
		})
	}
}

func TestWhateverFollowsAFailedUpdateIsSentUnderTheCLIs(t *testing.T) {
	neverReturned(whole).story(t, tried{old: 1, new: 2, others: list{nil}}.play)
}

func TestWhateverFollowsAFailedUpdateIsSentAtEveryDepth(t *testing.T) {
	t.Parallel()
	for _, edit := range triedScalars {
		t.Run(edit.name, func(t *testing.T) {
			neverReturned(edit.value).atPlaces(t, sample{attribute: edit.value}.places()[1:], values{"it": edit.new}, func(t *testing.T, s nested) {
				edit.playAt(t, s.scene, s.at)
			})
		})
	}
}

func TestAnUnknownAfterAFailedUpdateIsSent(t *testing.T) {
	block := served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "zone": replacing}}
	sized := func(size any) list { return list{values{"size": size, "zone": "a"}} }
	for name, c := range map[string]struct {
		it                     served.Attribute
		old, tried, next, want any
	}{
		"number, old":    {whole, 1, 2, unknown(1), 1},
		"number, tried":  {whole, 1, 2, unknown(2), 2},
		"Boolean, old":   {boolean, true, false, unknown(true), true},
		"Boolean, false": {boolean, nil, true, unknown(false), false},
		"Boolean, null":  {boolean, false, true, unknown(nil), nil},
		"block, old":     {block, sized(1), sized(2), sized(unknown(1)), sized(1)},
		"block, tried":   {block, sized(1), sized(2), sized(unknown(2)), sized(2)},
	} {
		t.Run(name, func(t *testing.T) {
			neverReturned(c.it).story(t, func(t *testing.T, s scene) {
				s.Patches = true
				s.Apply(values{"it": c.old})
				s.timesOut(values{"it": c.tried})
				s.applies(plantest.Update, "the next", values{"it": c.next})
				if isRollback := meaning(c.want, s.way) == meaning(c.old, s.way); isRollback && s.way == served.SDKTable {
					assert.Equal(t, plantest.NoOp, s.sends(values{"it": c.want}), "the plan during the apply was empty")
				}
				assert.Equal(t, meaning(c.want, s.way), meaning(s.Held["it"], s.way))
			})
		})
	}
}

func TestAFailedSwapOfNamesDoubtsTheirSecrets(t *testing.T) {
	user := func(name, password string) values { return values{"name": name, "password": password} }
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
		declared: table{"in[*].password": {masked}},
		answer:   masks("password"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{user("a", "one"), user("b", "two")}})
		s.timesOut(values{"in": list{user("b", "one"), user("a", "two")}})
		s.sends(values{"in": list{user("b", "two"), user("a", "one")}})
	})
}

func TestTheValueInStateIsSentAgainUnderIgnoreChanges(t *testing.T) {
	neverReturned(whole).story(t, func(t *testing.T, s scene) {
		ignored := plantest.IgnoreChanges("it")
		s.Apply(values{"it": 1})
		s.timesOut(values{"it": 2})
		s.sends(values{"it": 1}, ignored)

		s.timesOut(values{"it": 2})
		s.Apply(values{"it": 2, "note": "new"}, ignored)
		back := values{"it": 1, "note": "new"}
		if s.way == served.SDKTable { // State may have a StateFunc's hash, which must not be sent.
			assert.EqualValues(t, 2, s.Held["it"])
			s.sends(back)
		} else {
			s.quiet("the doubt has ended", back)
		}
		assert.EqualValues(t, 1, s.Held["it"])
	})
}

func TestAComputedValueInDoubtThatIsLeftOutIsNotInvented(t *testing.T) {
	t.Run("a string", func(t *testing.T) {
		neverReturned(computed).story(t, func(t *testing.T, s scene) {
			s.Apply(values{"it": "v1.zip"})
			s.timesOut(values{"it": "v2.zip"})
			s.Apply(values{"note": "new"})
			assert.Equal(t, s.keptOrNothing("v1.zip"), s.Sent["it"])
		})
	})
	t.Run("in a block", func(t *testing.T) {
		r := single(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text, "tier": computed}}, planmodifiers.IgnoreAnswer())
		r.store = fills("tier", "basic")
		r.story(t, func(t *testing.T, s scene) {
			s.Apply(namedBlocks("a"))
			s.timesOut(values{"it": list{values{"name": "a", "tier": "gold"}}})
			s.Apply(with(namedBlocks("a"), values{"note": "new"}))
			assert.Equal(t, values{"a": s.keptOrNothing("basic")}, byName(s.Sent, "tier"))
		})
	})
	t.Run("a Boolean", func(t *testing.T) {
		it := fwschema.BoolAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.UseStateForUnknown()}}
		withFlag(t, it, func(t *testing.T, s scene) {
			s.Apply(values{})
			s.timesOut(values{"it": false})
			assert.Nil(t, s.Apply(values{"note": "new"}).State.Values["it"])
			assert.NotContains(t, s.Sent, "it")
		})
	})
}

// keptOrNothing is what an update sends for a Computed value that is left out: SDKv2 keeps it, and the framework makes it unknown.
func (s scene) keptOrNothing(inState any) any {
	if s.way == served.SDKTable {
		return inState
	}
	return nil
}

// No record may hold what was tried, so Update is shown a made-up prior value.
func TestASensitiveValueInDoubtIsSent(t *testing.T) {
	for name, edit := range map[string]tried{
		"string":  {value: secret, old: "first", new: "second"},
		"added":   {value: secret, new: "second"},
		"number":  {value: served.Attribute{Kind: served.Int, Sensitive: true}, old: 4711, new: 4712},
		"entries": {value: served.Attribute{Kind: served.Map, Sensitive: true}, old: values{"a": "first"}, new: values{"a": "second", "b": "second"}},
	} {
		t.Run(name, func(t *testing.T) {
			neverReturned(edit.value).story(t, func(t *testing.T, s scene) {
				old, edited := values{"it": edit.old}, values{"it": edit.new}
				s.Apply(old)
				s.timesOut(edited)
				assert.NotRegexp(t, "first|second|471", privateText(t, s.State()))
				rollback := plantest.Update
				if name == "entries" && s.way == served.SDKTable { // An unknown map would replace whatever refers to any entry.
					rollback = plantest.NoOp
				}
				assert.Equal(t, rollback, s.sends(old), "the rollback")
				s.isRefused(edited)
				assert.Equal(t, plantest.Update, s.sends(edited), "the retry")
			})
		})
	}
	t.Run("Boolean", func(t *testing.T) {
		withFlag(t, fwschema.BoolAttribute{Optional: true, Sensitive: true}, func(t *testing.T, s scene) {
			for _, edit := range []tried{{old: nil, new: false}, {old: false, new: nil}, {old: true, new: false}} {
				edit.play(t, s)
			}
		})
	})
}

func TestDoubtSurvivesDriftAndReordering(t *testing.T) {
	for name, c := range map[string]struct {
		kind  served.Kind
		keyed bool
	}{"keyed": {served.ListBlock, true}, "list": {served.ListBlock, false}, "set": {served.SetBlock, false}, "keyed set": {served.SetBlock, true}} {
		for what, drift := range map[string]func(scene){
			"reorder": func(s scene) { in := s.Held["in"].(list); in[0], in[1] = in[1], in[0] },
			"one":     func(s scene) { s.driftIn("a", "type", "x") },
			"both":    func(s scene) { s.driftIn("a", "type", "x"); s.driftIn("b", "type", "y") },
			"added":   func(s scene) { s.Held["in"] = append(list{values{"name": "0"}}, s.Held["in"].(list)...) },
			"removed": func(s scene) { s.Held["in"] = s.Held["in"].(list)[1:] },
		} {
			t.Run(name+" "+what, func(t *testing.T) {
				r := resource{schema: fields{"note": text, "in": {Kind: c.kind, Of: fields{"name": text, "type": text, "it": whole}}}, declared: table{"in[*].it": {planmodifiers.IgnoreAnswer()}}, answer: omits("it")}
				if c.keyed {
					r.declared["in"] = declarations{planmodifiers.UseStateByKey("name")}
				}
				r.quickly(t, func(_ *testing.T, s scene) {
					config := func(a, b int) values {
						return values{"in": list{values{"name": "a", "type": "t", "it": a}, values{"name": "b", "type": "t", "it": b}}}
					}
					s.Apply(config(1, 2))
					s.timesOut(config(3, 2))
					drift(s)
					s.Refresh()
					s.sends(config(1, 2))
				})
			})
		}
	}
}

func TestDoubtBesideOtherModifiers(t *testing.T) {
	for name, c := range map[string]struct {
		it    served.Attribute
		more  planmodifiers.Declaration
		edits [][2]any
		// leftOut is what is sent for null.
		leftOut any
	}{
		"absent":      {whole, planmodifiers.AbsentIs(1), [][2]any{{nil, 2}, {2, nil}, {1, 2}}, nil},
		"absent true": {boolean, planmodifiers.AbsentIs(true), [][2]any{{nil, false}}, nil},
		"zero":        {whole, planmodifiers.AbsentIsZero(), [][2]any{{nil, 2}, {2, nil}}, nil},
		"counts":      {whole, planmodifiers.CountsOnlyWhile("mode", "on"), [][2]any{{nil, 2}, {2, nil}, {1, 2}}, nil},
		"known":       {whole, planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull()), [][2]any{{nil, 2}}, nil},
		"reset":       {served.Attribute{Kind: served.Int, Computed: true}, planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(1)), [][2]any{{nil, 2}, {2, nil}}, 1},
	} {
		for _, edit := range c.edits {
			for _, next := range edit {
				t.Run(fmt.Sprint(name, edit, next), func(t *testing.T) {
					r := neverReturned(c.it, c.more)
					r.schema["mode"] = text
					r.quickly(t, func(t *testing.T, s scene) {
						s.Apply(values{"it": edit[0], "mode": "on"})
						s.timesOut(values{"it": edit[1], "mode": "on"})
						config, want := values{"mode": "on"}, c.leftOut
						if next != nil {
							config["it"], want = next, next
						}
						s.sends(config)
						assert.Equal(t, meaning(want, s.way), meaning(s.Held["it"], s.way))
					})
				})
			}
		}
	}
}

func TestAValueInDoubtIsSentOnceItCountsAgain(t *testing.T) {
	r := neverReturned(whole, planmodifiers.CountsOnlyWhile("mode", "on"))
	r.schema["mode"] = text
	r.story(t, func(_ *testing.T, s scene) {
		s.Patches = true
		s.Apply(values{"it": 1, "mode": "on"})
		s.timesOut(values{"it": 2, "mode": "on"})
		s.applies(plantest.Update, "it stops counting", values{"it": 1, "mode": "off"})
		s.sends(values{"it": 1, "mode": "on"})
	})
}

func TestDoubtUnderATableAroundAServedProvider(t *testing.T) {
	ignored, minimum := table{"it": {planmodifiers.IgnoreAnswer()}}, table{"size": {atLeast}}
	for name, c := range map[string][2]table{"ignored inside": {ignored, minimum}, "ignored outside": {minimum, ignored}, "twice": {ignored, {"it": ignored["it"], "size": minimum["size"]}}} {
		for _, next := range []int{1, 2} {
			t.Run(fmt.Sprint(name, next), func(t *testing.T) {
				runner.Each(t, func(t *testing.T, e runner.Engine) {
					s := scene{t: t, Service: &remote.Service{Answer: omits("it"), Patches: true}}
					target := served.InSchema.Target(fields{"it": whole, "size": whole}, s.Service, c[0])
					target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{remote.TypeName: c[1]})
					s.Session = e.Start(t, target)
					s.Apply(values{"it": 1, "size": 10})
					s.Held["size"] = 40
					s.timesOut(values{"it": 2, "size": 10})
					s.applies(plantest.Update, "next", values{"it": next, "size": 10}, plantest.NoRefresh())
					assert.Equal(t, fmt.Sprint(values{"it": next, "size": 40}), fmt.Sprint(values{"it": s.Held["it"], "size": s.Held["size"]}))
					s.quiet("as applied", values{"it": next, "size": 10})
				})
			})
		}
	}
}
