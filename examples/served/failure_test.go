package served_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestAFailedSwapOfNamesDoubtsTheirSecrets(t *testing.T) {
	user := func(name, password string) values { return values{"name": name, "password": password} }
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
		declared: table{"in[*].password": {masked}},
		answer:   masks("password"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{user("a", "one"), user("b", "two")}})
		s.failsToApply(values{"in": list{user("b", "one"), user("a", "two")}})
		s.Held["in"] = list{user("b", "one"), user("a", "two")}
		s.updates("each gets its old secret again", values{"in": list{user("b", "two"), user("a", "one")}})
	})
}

func TestAFailedUpdateToFalseIsTriedAgain(t *testing.T) {
	resource{
		schema: fields{"public": boolean}, declared: table{"public": {planmodifiers.IgnoreAnswer()}}, answer: omits("public"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"public": true})
		s.failsToApply(values{"public": false})
		s.updates("the retry", values{"public": false})
	})
}

func TestDoubtAboutACollectionIsNotItsRemoval(t *testing.T) {
	resource{
		schema: fields{"note": text, "env": {Kind: served.Map}}, declared: table{"env": {planmodifiers.IgnoreAnswer()}}, answer: omits("env"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"env": values{"a": "1"}})
		s.failsToApply(values{"env": values{"a": "2"}})
		s.updates("the user removes it", values{})
	})
}

func TestDoubtAboutAComputedValueIsNotSent(t *testing.T) {
	resource{
		schema: fields{"note": text, "source": computed}, declared: table{"source": {planmodifiers.IgnoreAnswer()}}, answer: omits("source"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"source": "v1.zip"})
		s.failsToApply(values{"source": "v2.zip"})
		s.Apply(values{"note": "new"})
		assert.NotEqual(t, "****", s.Held["source"])
	})
}

func TestARetryOfAnIgnoredBlockDoesNotReplace(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"zone": replacing, "note": text}}},
		declared: table{"in": {planmodifiers.IgnoreAnswer()}}, answer: omits("in"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{values{"zone": "a", "note": "old"}}})
		edited := values{"in": list{values{"zone": "a", "note": "new"}}}
		s.updates("the edit", edited)
		s.failsToApply(edited)
		s.updates("the retry", edited)
	})
}

// updatingBy plays a story on the SDKv2 resource with another Update, which can call the usual one.
func (r resource) updatingBy(t *testing.T, update func(d *schema.ResourceData, usual func() diag.Diagnostics) diag.Diagnostics, play func(*testing.T, scene)) {
	r.editedSDK(t, func(thing *schema.Resource) {
		usual := thing.UpdateContext
		thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return update(d, func() diag.Diagnostics { return usual(ctx, d, meta) })
		}
	}, play)
}

func TestAFailedPartialUpdateDoesNotAdoptOthersTags(t *testing.T) {
	resource{
		schema:   fields{"tags": {Kind: served.Map}, "tags_all": {Kind: served.Map, Computed: true}},
		declared: table{"tags_all": {planmodifiers.MergeDefaults("tags", "default_tags[0].tags"), planmodifiers.ManagedKeysOnly()}},
	}.updatingBy(t, func(d *schema.ResourceData, usual func() diag.Diagnostics) diag.Diagnostics {
		diags := usual()
		d.Partial(diags.HasError())
		return diags
	}, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"team": "web"}})
		s.Held["tags_all"].(values)["scanned"] = "today"
		edited := values{"tags": values{"team": "db"}}
		s.failsToApply(edited)
		s.Apply(edited)
		assert.Equal(t, values{"team": "db", "scanned": "today"}, s.Held["tags_all"])
	})
}

func TestAFailedUpdateKeepsAMaskedKeyThatWasToldOnce(t *testing.T) {
	resource{
		schema: fields{"note": text, "key": readOnly}, declared: table{"key": {masked}}, store: func(held values) { held["key"] = "first" },
	}.updatingBy(t, func(d *schema.ResourceData, _ func() diag.Diagnostics) diag.Diagnostics {
		return append(diag.FromErr(d.Set("key", "rotated")), diag.Errorf("cannot tag")...)
	}, func(t *testing.T, s scene) {
		s.Apply(values{"note": "a"})
		assert.Error(t, s.Try().Apply(values{"note": "b"}).Err())
		assert.Equal(t, "rotated", s.State().Values["key"])
		assert.Equal(t, "a", s.State().Values["note"])
	})
}

func TestAFailedUpdateKeepsANestedKeyThatWasToldOnce(t *testing.T) {
	resource{
		schema: fields{"note": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "key": readOnly}}}, declared: table{"note": {caseless}},
		store: fills("key", "first"),
	}.updatingBy(t, func(d *schema.ResourceData, _ func() diag.Diagnostics) diag.Diagnostics {
		return append(diag.FromErr(d.Set("in", list{values{"name": "a", "key": "rotated"}})), diag.Errorf("cannot tag")...)
	}, func(t *testing.T, s scene) {
		in := list{values{"name": "a"}}
		s.Apply(values{"note": "a", "in": in})
		assert.Error(t, s.Try().Apply(values{"note": "b", "in": in}).Err())
		assert.Equal(t, values{"a": "rotated"}, byName(s.State().Values, "key"))
	})
}

func TestARetryOfAnyEditInAnIgnoredBlockDoesNotReplace(t *testing.T) {
	for name, edit := range map[string]values{
		"number": {"zone": "a", "size": 2, "env": values{"a": "1"}}, "new key": {"zone": "a", "size": 1, "env": values{"a": "1", "b": "2"}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"zone": replacing, "size": whole, "env": {Kind: served.Map}}}},
				declared: table{"in": {planmodifiers.IgnoreAnswer()}}, answer: omits("in"),
			}.story(t, func(_ *testing.T, s scene) {
				s.Apply(values{"in": list{values{"zone": "a", "size": 1, "env": values{"a": "1"}}}})
				edited := values{"in": list{edit}}
				s.updates("the edit", edited)
				s.failsToApply(edited)
				s.updates("the retry", edited)
			})
		})
	}
}

func TestDoubtLeavesNoTwinsInASet(t *testing.T) {
	named := func(a, b string) list { return list{values{"name": a}, values{"name": b}} }
	for name, c := range map[string]struct {
		in       served.Attribute
		old, new list
	}{
		"blocks":  {served.Attribute{Kind: served.SetBlock, Of: fields{"name": text}}, named("a", "b"), named("c", "d")},
		"strings": {served.Attribute{Kind: served.ListBlock, Of: fields{"ids": {Kind: served.Set}}}, list{values{"ids": list{"a", "b"}}}, list{values{"ids": list{"c", "d"}}}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{schema: fields{"in": c.in}, declared: table{"in": {planmodifiers.IgnoreAnswer()}}, answer: omits("in")}.story(t, func(_ *testing.T, s scene) {
				s.Apply(values{"in": c.old})
				s.failsToApply(values{"in": c.new})
				s.applies(plantest.Update, "the retry", values{"in": c.new})
			})
		})
	}
}

func TestARollbackInAnIgnoredBlockLeavesOutAComputedString(t *testing.T) {
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "tier": computed}}},
		declared: table{"in": {planmodifiers.IgnoreAnswer()}}, store: fills("tier", "basic"),
	}.story(t, func(t *testing.T, s scene) {
		old := list{values{"name": "a"}}
		s.Apply(values{"in": old})
		s.failsToApply(values{"in": list{values{"name": "a", "tier": "gold"}}})
		s.Apply(values{"in": old, "note": "new"})
		assert.NotEqual(t, "****", byName(s.Held, "tier")["a"])
	})
}

func TestARollbackOfIgnoredBlocksShows(t *testing.T) {
	a, b, c, d := values{"name": "a"}, values{"name": "b"}, values{"name": "c"}, values{"name": "d"}
	for name, edit := range map[string]struct {
		kind     served.Kind
		old, new list
	}{
		"two are edited":      {served.SetBlock, list{a, b}, list{c, d}},
		"two are removed":     {served.SetBlock, list{a, b, c}, list{a}},
		"a number is removed": {served.ListBlock, list{values{"size": 1}, values{"size": 2}}, list{values{"size": 1}}},
		"one is added":        {served.ListBlock, list{a}, list{a, b}},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"in": {Kind: edit.kind, Of: fields{"name": text, "size": whole}}},
				declared: table{"in": {planmodifiers.IgnoreAnswer()}}, answer: omits("in"),
			}.story(t, func(_ *testing.T, s scene) {
				s.Apply(values{"in": edit.old})
				s.failsToApply(values{"in": edit.new})
				s.updates("the retry", values{"in": edit.new})
				s.applies(plantest.Update, "the rollback", values{"in": edit.old})
				s.quiet("as applied", values{"in": edit.old})
			})
		})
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

var (
	block   = served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole}}
	triedOn = []tried{
		{"a number is added", whole, nil, 5, list{0, 7}},
		{"a number is edited", whole, 0, 5, list{nil, 7}},
		{"a number is removed", whole, 5, nil, list{0, 7}},
		{"a fraction is edited", served.Attribute{Kind: served.Float}, 0.5, 1.5, list{nil, 0}},
		{"true is added", boolean, nil, true, list{false}},
		{"false becomes true", boolean, false, true, list{nil}},
		{"true becomes false", boolean, true, false, list{nil}},
		{"true is removed", boolean, true, nil, list{false}},
		{"the first block is added", block, nil, list{values{"size": 1}}, list{list{values{"size": 2}}}},
		{"the last block is removed", block, list{values{"size": 1}}, nil, list{list{values{"size": 2}}}},
		{"an object is added", served.Attribute{Kind: served.SingleNested, Of: block.Of}, nil, values{"size": 1}, list{values{}}},
		{"a dynamic value is added", served.Attribute{Kind: served.Dynamic}, nil, "on", list{"off"}},
	}
)

func (c tried) resource() resource {
	return resource{schema: fields{"it": c.value}, declared: table{"it": {planmodifiers.IgnoreAnswer()}}, answer: omits("it")}
}

func TestWhateverFollowsAFailedUpdateIsSent(t *testing.T) {
	for _, c := range triedOn {
		t.Run(c.name, func(t *testing.T) {
			c.resource().story(t, func(_ *testing.T, s scene) {
				for _, next := range append(list{c.old, c.new}, c.others...) {
					s.Apply(values{"it": c.old})
					s.failsToApply(values{"it": c.new})
					s.applies(plantest.Update, fmt.Sprint("then ", next), values{"it": next})
					s.quiet("as applied", values{"it": next})
				}
			})
		})
	}
}

func TestWhateverFollowsAFailedUpdateIsSentAtEveryDepth(t *testing.T) {
	for _, c := range triedOn[:8] {
		t.Run(c.name, func(t *testing.T) {
			c.resource().atEachPlace(t, values{"it": c.new}, func(_ *testing.T, s nested) {
				for _, next := range append(list{c.old, c.new}, c.others...) {
					s.Apply(s.at(values{"it": c.old}))
					s.failsToApply(s.at(values{"it": c.new}))
					s.applies(plantest.Update, fmt.Sprint("then ", next), s.at(values{"it": next}))
					s.quiet("as applied", s.at(values{"it": next}))
				}
			})
		})
	}
}

func TestAnUpdateToAStandInIsRefusedWhereNothingCanShowIt(t *testing.T) {
	r := tried{value: boolean}.resource()
	r.declared["updated_at"] = []planmodifiers.Declaration{planmodifiers.UseStateUnlessChanged(path.MatchRoot("id"))}
	r.store = func(held values) { held["updated_at"] = "always" }
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := r.start(t, served.FrameworkTable, e)
		s.Apply(values{"it": true})
		s.failsToApply(values{"it": false})
		assert.ErrorContains(t, s.Try().Plan(values{}).Err(), "Apply the value from before")
		s.applies(plantest.Update, "the value from before", values{"it": true})
		s.applies(plantest.Update, "the removal", values{})
	})
}

func TestSDKv2SeesTheRollbackOfABoolean(t *testing.T) {
	var sent list
	tried{value: boolean}.resource().updatingBy(t, func(d *schema.ResourceData, usual func() diag.Diagnostics) diag.Diagnostics {
		if d.HasChange("it") {
			sent = append(sent, d.Get("it"))
		}
		return usual()
	}, func(t *testing.T, s scene) {
		sent = nil
		s.Apply(values{"it": false})
		s.failsToApply(values{"it": true})
		s.Apply(values{"it": false})
		assert.Equal(t, list{true, false}, sent)
	})
}

func TestAStandInIsNotSentUnderIgnoreChanges(t *testing.T) {
	for _, c := range []tried{{"number", whole, 1, 2, nil}, {"Boolean", boolean, true, false, nil}} {
		t.Run(c.name, func(t *testing.T) {
			r := c.resource()
			r.schema["note"] = text
			r.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": c.old})
				s.failsToApply(values{"it": c.new})
				writes := s.Writes
				assert.ErrorContains(t, s.Try().Apply(values{"it": c.old, "note": "new"}, plantest.IgnoreChanges("it")).Err(), "out of ignore_changes")
				assert.Equal(t, writes, s.Writes)
			})
		})
	}
}

func TestAKeyThatAFailedUpdateAddedIsTheUsers(t *testing.T) {
	merged := planmodifiers.MergeDefaults("tags", "default_tags[0].tags")
	for held, r := range map[string]resource{
		"tags": {schema: fields{"tags": {Kind: served.Map}}, declared: table{"tags": {planmodifiers.ManagedKeysOnly()}}},
		"tags_all": {
			schema:   fields{"tags": {Kind: served.Map}, "tags_all": {Kind: served.Map, Computed: true}},
			declared: table{"tags_all": {merged, planmodifiers.ManagedKeysOnly()}},
		},
	} {
		t.Run(held, func(t *testing.T) {
			r.story(t, func(t *testing.T, s scene) {
				old, edited := values{"tags": values{"team": "web"}}, values{"tags": values{"team": "web", "public": "yes", "scanned": "never"}}
				s.Apply(old)
				s.Held[held] = values{"team": "web", "scanned": "today"}
				s.failsToApply(edited)
				s.Held[held] = values{"team": "web", "scanned": "today"}
				s.quiet("the update did not arrive", old)

				s.failsToApply(edited)
				s.Held[held] = values{"team": "web", "scanned": "today", "public": "yes"}
				s.applies(plantest.Update, "it did", old)
				assert.Equal(t, values{"team": "web", "scanned": "today"}, s.Held[held])
			})
		})
	}
}
