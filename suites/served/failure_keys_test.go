package served_test

// Whose keys are whose after a failed update of a map that others add to.

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func taggedUsers(kind served.Kind, tags served.Attribute, declared table) resource {
	return resource{schema: fields{"note": text, "user": {Kind: kind, Of: fields{"name": text, "tags": tags}}}, declared: declared}
}

func userWith(name string, tags values) values { return values{"name": name, "tags": tags} }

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

func TestAKeyOfTwoFailedUpdatesIsTheUsers(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()).story(t, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.failsToApply(values{"it": values{"a": "1"}})
		s.failsToApply(values{"it": values{"b": "1"}})
		s.Apply(values{})
		assert.Empty(t, s.Held["it"])
	})
}

func TestLeavingOutAComputedMapAfterAFailedUpdateErasesNothing(t *testing.T) {
	resource{
		schema: fields{"note": text, "tags": {Kind: served.Map, Computed: true}}, declared: table{"tags": {planmodifiers.ManagedKeysOnly()}},
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.Held["tags"] = values{"scanned": "today"}
		s.isRefused(values{"tags": values{"team": "web"}})
		s.Apply(values{"note": "new"}, plantest.NoRefresh())
		assert.Equal(t, values{"scanned": "today"}, s.Held["tags"])
		s.quiet("after", values{"note": "new"}, plantest.NoRefresh())
	})
}

func TestAKeyThatAFailedUpdateAddedUnderIgnoreChanges(t *testing.T) {
	for ignored, want := range map[string]values{
		"it": {"a": "1", "theirs": "x"}, `it["b"]`: {"a": "9", "theirs": "x"}, `it["a"]`: {"a": "1", "b": "2", "theirs": "x"},
	} {
		t.Run(ignored, func(t *testing.T) {
			single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()).story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": values{"a": "1"}})
				s.Held["it"] = values{"a": "1", "theirs": "x"}
				s.isRefused(values{"it": values{"a": "1", "b": "2"}})
				s.Apply(values{"it": values{"a": "9", "b": "2"}, "note": "new"}, plantest.NoRefresh(), plantest.IgnoreChanges(ignored))
				assert.Equal(t, want, s.Held["it"])
			})
		})
	}
}

func TestKeysOfAnElementAfterAFailedUpdate(t *testing.T) {
	declared := table{"user": {planmodifiers.UseStateByKey("name")}, "user[*].tags": {planmodifiers.ManagedKeysOnly()}}
	tagged := func(tags values) values { return values{"user": list{userWith("ann", tags)}} }
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			taggedUsers(kind, served.Attribute{Kind: served.Map}, declared).story(t, func(t *testing.T, s scene) {
				old, edited := tagged(values{"k": "1"}), tagged(values{"k": "1", "new": "2"})
				s.Patches = true
				s.Apply(old)
				s.driftIn("ann", "tags", values{"k": "1", "theirs": "x"})
				s.timesOut(edited)
				s.Apply(with(old, values{"note": "rolled back"}), plantest.NoRefresh())
				assert.Equal(t, values{"ann": values{"k": "1", "theirs": "x"}}, byName(s.Held, "tags"))
				s.isRefused(edited)
				s.Apply(edited, plantest.NoRefresh())
				assert.Equal(t, values{"ann": values{"k": "1", "new": "2", "theirs": "x"}}, byName(s.Held, "tags"))
			})
		})
	}
}

func TestARollbackRemovesANewKeyOfASensitiveMap(t *testing.T) {
	for name, more := range map[string]declarations{"plain": nil, "masked": {masked}, "caseless": {caseless}, "minimum": {atLeast}} {
		t.Run(name, func(t *testing.T) {
			single(served.Attribute{Kind: served.Map, Sensitive: true}, append(more, planmodifiers.ManagedKeysOnly())...).story(t, func(t *testing.T, s scene) {
				old := values{"it": values{"a": "1"}}
				s.Patches = true
				s.Apply(old)
				s.Held["it"] = values{"a": "1", "theirs": "4711"}
				s.timesOut(values{"it": values{"a": "1", "b": "2"}})
				s.applies(plantest.Update, "the rollback", old)
				assert.Equal(t, values{"a": "1", "theirs": "4711"}, s.Held["it"])
				assert.NotContains(t, privateText(t, s.State()), "4711")
				s.quiet("then", old)
			})
		})
	}
}
