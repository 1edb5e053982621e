package served_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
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
