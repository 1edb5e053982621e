package served_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func neverReturned(it served.Attribute, more ...planmodifiers.Declaration) resource {
	return resource{schema: fields{"it": it, "note": text}, declared: table{"it": append(declarations{planmodifiers.IgnoreAnswer()}, more...)}, answer: omits("it")}
}

// flagged is a framework resource with the Boolean "it", which the service never returns.
type flagged struct {
	remote.Resource
	required    bool
	deletedWith *types.Bool
}

func (r flagged) Read(ctx context.Context, req framework.ReadRequest, resp *framework.ReadResponse) {
	if r.required {
		var it bool
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("it"), &it)...)
	}
	r.Resource.Read(ctx, req, resp)
}

func (r flagged) Delete(ctx context.Context, req framework.DeleteRequest, resp *framework.DeleteResponse) {
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("it"), r.deletedWith)...)
}

func withFlag(t *testing.T, it fwschema.BoolAttribute, play func(*testing.T, scene, *types.Bool)) {
	it.PlanModifiers = append(it.PlanModifiers, planmodifiers.IgnoreAnswer())
	attributes := map[string]fwschema.Attribute{"it": it, "note": fwschema.StringAttribute{Optional: true}}
	var deletedWith *types.Bool
	servedAs(t, func(service *remote.Service) framework.Resource {
		service.Answer, deletedWith = omits("it"), new(types.Bool)
		return flagged{remote.Resource{Service: service, Attributes: attributes}, it.Required, deletedWith}
	}, func(t *testing.T, s scene) { play(t, s, deletedWith) })
}

func TestDeleteIsNotGivenAStandIn(t *testing.T) {
	for name, c := range map[string]struct {
		it       served.Attribute
		old, new any
	}{"number": {whole, 7, 30}, "Boolean": {boolean, true, false}} {
		t.Run(name, func(t *testing.T) {
			var given any
			neverReturned(c.it).editedSDK(t, func(thing *schema.Resource) {
				thing.DeleteContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
					given = d.Get("it")
					return nil
				}
			}, func(t *testing.T, s scene) {
				s.Apply(values{"it": c.old})
				s.failsToApply(values{"it": c.new, "note": "new"})
				s.Destroy()
				assert.Equal(t, c.old, given)
			})
		})
	}
}

func TestDeleteIsNotGivenATrueThatNobodyWrote(t *testing.T) {
	withFlag(t, fwschema.BoolAttribute{Optional: true}, func(t *testing.T, s scene, deletedWith *types.Bool) {
		s.Apply(values{})
		s.failsToApply(values{"it": false})
		s.Destroy()
		assert.False(t, deletedWith.ValueBool())
	})
}

func TestARequiredBooleanCanBeReadAfterAFailedUpdate(t *testing.T) {
	withFlag(t, fwschema.BoolAttribute{Required: true}, func(t *testing.T, s scene, _ *types.Bool) {
		s.Apply(values{"it": true})
		s.failsToApply(values{"it": false})
		assert.NoError(t, s.Try().Plan(values{"it": false}).Err())
	})
}

func TestReadIsNotGivenABlockOfNothing(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		name := thing.Schema["it"].Elem.(*schema.Resource).Schema["name"]
		name.Optional, name.Required = false, true
		usual := thing.ReadContext
		thing.ReadContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			for _, block := range d.Get("it").([]any) {
				if _, isMap := block.(map[string]any); !isMap {
					return diag.Errorf("the usual cast of a block would panic on %v", block)
				}
			}
			return usual(ctx, d, meta)
		}
	}, func(t *testing.T, s scene) {
		s.Apply(values{})
		config := values{"it": list{values{"name": "a"}}}
		s.failsToApply(config)
		assert.NoError(t, s.Try().Plan(config).Err())
	})
}

func TestAStandInDoesNotFoolForceNewIfChange(t *testing.T) {
	shrinks := func(thing *schema.Resource) {
		thing.CustomizeDiff = customdiff.ForceNewIfChange("it", func(_ context.Context, old, next, _ any) bool { return next.(int) < old.(int) })
	}
	t.Run("a shrink", func(t *testing.T) {
		neverReturned(whole).editedSDK(t, shrinks, func(_ *testing.T, s scene) {
			s.Apply(values{"it": 10})
			s.replaces("before", values{"it": 5})
			s.failsToApply(values{"it": 20})
			s.replaces("5 is below both", values{"it": 5})
			assert.NotEmpty(s.t, s.plans(plantest.Update, "10 may be what the service has", values{"it": 10}).Warnings())
		})
	})
}

func TestAStandInDoesNotReplaceUnderRequiresReplaceIf(t *testing.T) {
	turnedOff := boolplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.BoolRequest, resp *boolplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.StateValue.ValueBool() && !req.PlanValue.ValueBool()
	}, "", "")
	withFlag(t, fwschema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{turnedOff}}, func(_ *testing.T, s scene, _ *types.Bool) {
		s.Apply(values{})
		s.failsToApply(values{"it": false})
		s.updates("it never was true", values{"it": false})
	})
}

func TestAFailedUpdateAfterAnImportDoesNotReplace(t *testing.T) {
	for name, c := range map[string]struct {
		it    served.Attribute
		value any
	}{
		"true": {served.Attribute{Kind: served.Bool, Replaces: true}, true}, "number": {served.Attribute{Kind: served.Int, Replaces: true}, 5},
		"block":        {served.Attribute{Kind: served.ListBlock, Replaces: true, Of: fields{"zone": replacing}}, list{values{"zone": "a"}}},
		"two blocks":   {served.Attribute{Kind: served.ListBlock, Replaces: true, Of: fields{"zone": replacing}}, list{values{"zone": "a"}, values{"zone": "b"}}},
		"inside a set": {served.Attribute{Kind: served.SetBlock, Of: fields{"zone": replacing}}, list{values{"zone": "a"}}},
	} {
		for how, modifier := range map[string]planmodifiers.Declaration{"ignored": planmodifiers.IgnoreAnswer(), "at creation": planmodifiers.OnlyAtCreation()} {
			t.Run(name+" "+how, func(t *testing.T) {
				r := neverReturned(c.it)
				r.declared = table{"it": {modifier}}
				r.inSDK(t, func(map[string]*schema.Schema) {}, func(_ *testing.T, s scene) {
					s.Held = values{"id": "thing"}
					s.Import("thing")
					config := values{"it": c.value, "note": "a"}
					s.updates("first", config)
					s.failsToApply(config)
					s.updates("the retry", config)
					s.failsToApply(config)
					s.applies(plantest.Update, "the second retry", config)
					s.quiet("as applied", config)
				})
			})
		}
	}
}

func TestAComputedBooleanStandInDoesNotBecomeReal(t *testing.T) {
	it := fwschema.BoolAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Bool{boolplanmodifier.UseStateForUnknown()}}
	withFlag(t, it, func(t *testing.T, s scene, _ *types.Bool) {
		s.Apply(values{})
		s.failsToApply(values{"it": false})
		s.Apply(values{"note": "b"})
		assert.NotEqual(t, true, s.Sent["it"], "the first update")
		s.updates("true was never sent", values{"note": "b", "it": true})
		s.Apply(values{"note": "c"})
		assert.NotEqual(t, true, s.Sent["it"], "the second update")
	})
}

func TestARollbackToAnAbsentTrueIsPlanned(t *testing.T) {
	neverReturned(boolean, planmodifiers.AbsentIs(true)).story(t, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.failsToApply(values{"it": false})
		result := s.Try().Plan(values{})
		assert.NoError(t, result.Err())
		assert.Equal(t, plantest.Update, result.Action)
	})
}

func TestAStandInOfAComputedMapDoesNotEraseKeys(t *testing.T) {
	resource{
		schema: fields{"note": text, "tags": {Kind: served.Map, Computed: true}}, declared: table{"tags": {planmodifiers.ManagedKeysOnly()}},
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.Held["tags"] = values{"scanned": "today"}
		s.failsToApply(values{"tags": values{"team": "web"}})
		s.Apply(values{"note": "new"}, plantest.NoRefresh())
		assert.Equal(t, "today", plantest.At(s.Held, "tags", "scanned"))
		assert.NotContains(t, fmt.Sprint(s.Held), "****")
		s.quiet("after", values{"note": "new"}, plantest.NoRefresh())
	})
}

func TestTheStandInOfANewKeyIsNotSentUnderIgnoreChanges(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "1"}})
		s.failsToApply(values{"it": values{"a": "1", "b": "2"}})
		edited := values{"it": values{"a": "1", "b": "2"}, "note": "new"}
		assert.ErrorContains(t, s.Try().Apply(edited, plantest.NoRefresh(), plantest.IgnoreChanges("it")).Err(), "out of ignore_changes")
		assert.NotContains(t, fmt.Sprint(s.Held), "****")
		s.Apply(edited, plantest.NoRefresh())
		assert.Equal(t, values{"a": "1", "b": "2"}, s.Held["it"])
	})
}

func TestTheStandInOfOneIgnoredKeyIsNotSent(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "1"}})
		s.failsToApply(values{"it": values{"a": "1", "b": "2"}})
		edited := values{"it": values{"a": "9", "b": "2"}}
		assert.ErrorContains(t, s.Try().Apply(edited, plantest.NoRefresh(), plantest.IgnoreChanges(`it["b"]`)).Err(), "out of ignore_changes")
		s.Apply(edited, plantest.NoRefresh(), plantest.IgnoreChanges(`it["a"]`))
		assert.Equal(t, values{"a": "1", "b": "2"}, s.Held["it"])
	})
}

func taggedUsers(kind served.Kind, tags served.Attribute, declared table) resource {
	return resource{schema: fields{"note": text, "user": {Kind: kind, Of: fields{"name": text, "tags": tags}}}, declared: declared}
}

func userWith(name string, tags values) values { return values{"name": name, "tags": tags} }

func TestTheStandInOfAnElementThatOnlyIgnoreChangesKeepsIsNotSent(t *testing.T) {
	declared := table{"user": {planmodifiers.UseStateByKey("name")}, "user[*].tags": {planmodifiers.ManagedKeysOnly()}}
	taggedUsers(served.ListBlock, served.Attribute{Kind: served.Map}, declared).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"user": list{userWith("ann", nil)}})
		s.failsToApply(values{"user": list{userWith("ann", values{"team": "web"})}})
		result := s.Try().Apply(values{"note": "new", "user": list{userWith("bob", nil)}}, plantest.NoRefresh(), plantest.IgnoreChanges("user"))
		assert.ErrorContains(t, result.Err(), "out of ignore_changes")
	})
}

func TestAStandInThatThePlanKeepsStopsTheApplyOrIsLeftOut(t *testing.T) {
	declared := table{"user[*].tags": {planmodifiers.ManagedKeysOnly()}}
	taggedUsers(served.SetBlock, served.Attribute{Kind: served.Map, Computed: true}, declared).story(t, func(t *testing.T, s scene) {
		untagged := values{"user": list{userWith("ann", nil)}}
		s.Apply(untagged)
		s.failsToApply(values{"user": list{userWith("ann", values{"team": "web"})}})
		if err := s.Try().Apply(with(untagged, values{"note": "new"}), plantest.NoRefresh()).Err(); s.way == served.SDKTable {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, "Configure the attribute")
		}
		assert.NotContains(t, fmt.Sprint(s.Held), "****")
		s.Apply(with(untagged, values{"note": "newer"}))
	})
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

func TestRecordsOfASetElementOutlastAStandIn(t *testing.T) {
	resource{
		schema:   fields{"note": text, "in": {Kind: served.SetBlock, Of: fields{"name": text, "tags": {Kind: served.Map}}}},
		declared: table{"in[*].tags": {planmodifiers.ManagedKeysOnly()}},
	}.story(t, func(t *testing.T, s scene) {
		config := func(tags values) values { return values{"in": list{values{"name": "a", "tags": tags}}} }
		s.Apply(config(values{"k": "1"}))
		s.driftIn("a", "tags", values{"k": "1", "theirs": "x"})
		edited := config(values{"k": "1", "new": "2"})
		s.failsToApply(edited)
		assert.Contains(t, fmt.Sprint(s.Held), "theirs")
		s.Apply(edited, plantest.NoRefresh())
		assert.Contains(t, fmt.Sprint(s.Held), "theirs")
	})
}

func TestAStandInForAKeyEndsWithTheNextRead(t *testing.T) {
	for name, more := range map[string]declarations{"plain": nil, "masked": {masked}, "caseless": {caseless}, "minimum": {atLeast}} {
		t.Run(name, func(t *testing.T) {
			single(served.Attribute{Kind: served.Map, Sensitive: true}, append(more, planmodifiers.ManagedKeysOnly())...).story(t, func(t *testing.T, s scene) {
				old := values{"it": values{"a": "1"}}
				s.Apply(old)
				s.Held["it"] = values{"a": "1", "theirs": "4711"}
				s.failsToApply(values{"it": values{"a": "1", "b": "2"}})
				s.applies(plantest.Update, "the rollback", old)
				assert.Equal(t, values{"a": "1", "theirs": "4711"}, s.Held["it"])
				assert.NotContains(t, privateText(t, s.State()), "4711")
				s.quiet("then", old)
			})
		})
	}
}

func TestWhatRefersToANumberInDoubtIsNotGivenItsStandIn(t *testing.T) {
	neverReturned(whole).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": 1})
		s.failsToApply(values{"it": 2})
		assert.ErrorContains(t, s.Try().Plan(values{"it": 1}, plantest.IgnoreChanges("it")).Err(), "out of ignore_changes")
		s.applies(plantest.Update, "no longer ignored", values{"it": 1})
		s.quiet("ignored again", values{"it": 2}, plantest.IgnoreChanges("it"))
	})
}

func TestASensitiveBooleanCanBeRetried(t *testing.T) {
	for _, c := range [][2]any{{nil, false}, {false, nil}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			withFlag(t, fwschema.BoolAttribute{Optional: true, Sensitive: true}, func(_ *testing.T, s scene, _ *types.Bool) {
				s.Apply(values{"it": c[0]})
				s.failsToApply(values{"it": c[1]})
				s.applies(plantest.Update, "the retry", values{"it": c[1]})
				s.quiet("as applied", values{"it": c[1]})
			})
		})
	}
}
