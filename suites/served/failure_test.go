package served_test

// What a failed update leaves in state, and that the doubt about it replaces nothing.

import (
	"context"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func neverReturned(it served.Attribute, more ...planmodifiers.Declaration) resource {
	return resource{schema: fields{"it": it, "note": text}, declared: table{"it": append(declarations{planmodifiers.IgnoreAnswer()}, more...)}, answer: omits("it")}
}

// timesOut is an update that takes effect and then fails. State keeps its values.
func (s scene) timesOut(config values) {
	s.t.Helper()
	s.Err = errTimeout
	s.failsAndKeepsState(config)
	s.Err = nil
}

// isRefused is an update that fails before it takes effect. State keeps its values.
func (s scene) isRefused(config values) {
	s.t.Helper()
	s.Admit = func(_, _ values) error { return errTimeout }
	s.failsAndKeepsState(config)
	s.Admit = nil
}

func (s scene) failsAndKeepsState(config values) {
	s.t.Helper()
	before := s.State().Values
	require.ErrorContains(s.t, s.Try().Apply(config, plantest.NoRefresh()).Err(), errTimeout.Error())
	assert.Equal(s.t, before, s.State().Values)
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

// withFlag plays a story on a framework resource with the Boolean "it", which the service never returns.
func withFlag(t *testing.T, it fwschema.BoolAttribute, play func(*testing.T, scene)) {
	it.PlanModifiers = append(it.PlanModifiers, planmodifiers.IgnoreAnswer())
	attributes := map[string]fwschema.Attribute{"it": it, "note": fwschema.StringAttribute{Optional: true}}
	servedAs(t, func(service *remote.Service) framework.Resource {
		service.Answer = omits("it")
		return remote.Resource{Service: service, Attributes: attributes}
	}, play)
}

func namedBlocks(names ...string) values {
	blocks := list{}
	for _, name := range names {
		blocks = append(blocks, values{"name": name})
	}
	return values{"it": blocks}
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

func TestDeleteIsGivenTheValuesFromBeforeAFailedUpdate(t *testing.T) {
	ignored := declarations{planmodifiers.IgnoreAnswer()}
	resource{
		schema:   fields{"snapshot": text, "force": boolean},
		declared: table{"snapshot": ignored, "force": ignored}, answer: all(omits("snapshot"), omits("force")),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"snapshot": "monday"})
		s.timesOut(values{"snapshot": "friday", "force": true})
		s.Destroy()
		assert.Equal(t, "monday", s.Deleted["snapshot"])
		assert.NotContains(t, s.Deleted, "force")
	})
}

func TestAFailedDeleteOfAReplacementKeepsTheDoubt(t *testing.T) {
	r, given := neverReturned(whole), list{}
	r.schema["zone"] = replacing
	r.editedSDK(t, func(thing *schema.Resource) {
		given = nil
		thing.DeleteContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if given = append(given, d.Get("it")); len(given) < 3 {
				return diag.Errorf("in use")
			}
			return nil
		}
	}, func(t *testing.T, s scene) {
		s.Apply(values{"it": 7, "zone": "a"})
		s.timesOut(values{"it": 30, "zone": "a"})
		assert.Error(t, s.Try().Apply(values{"it": 30, "zone": "b"}).Err())
		assert.Error(t, s.Try().Destroy().Err())
		assert.Contains(t, warnings(s.Plan(values{"it": 7, "zone": "a"})), inDoubt)
		s.Destroy()
		assert.Equal(t, list{7, 7, 7}, given)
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
				s.timesOut(edited)
				s.updates("the retry", edited)
				s.replaces("another zone", values{"in": list{with(edit, values{"zone": "b"})}})
			})
		})
	}
}

func TestForceNewIfChangeJudgesByTheValueFromBeforeAFailedUpdate(t *testing.T) {
	neverReturned(whole).editedSDK(t, func(thing *schema.Resource) {
		thing.CustomizeDiff = customdiff.ForceNewIfChange("it", func(_ context.Context, old, next, _ any) bool { return next.(int) < old.(int) })
	}, func(_ *testing.T, s scene) {
		s.Apply(values{"it": 10})
		s.timesOut(values{"it": 20})
		s.replaces("5 is below both", values{"it": 5})
		s.updates("the service may never have had 20", values{"it": 15})
		s.sends(values{"it": 10})
	})
}

func TestBlocksThatWereOnlyTriedDoNotReplace(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		thing.CustomizeDiff = customdiff.ForceNewIfChange("it", func(_ context.Context, old, next, _ any) bool { return len(next.([]any)) < len(old.([]any)) })
	}, func(_ *testing.T, s scene) {
		s.Apply(namedBlocks("a"))
		s.timesOut(namedBlocks("a", "typo", "c"))
		s.replaces("fewer than it surely had", namedBlocks())
		s.updates("the list may never have had three", namedBlocks("a", "c"))
		s.sends(namedBlocks("a"))
	})
}

func TestRequiresReplaceIfJudgesByTheValueFromBeforeAFailedUpdate(t *testing.T) {
	turnedOff := boolplanmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.BoolRequest, resp *boolplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.StateValue.ValueBool() && !req.PlanValue.ValueBool()
	}, "", "")
	withFlag(t, fwschema.BoolAttribute{Optional: true, PlanModifiers: []planmodifier.Bool{turnedOff}}, func(_ *testing.T, s scene) {
		s.Apply(values{})
		s.timesOut(values{"it": true})
		s.updates("it may never have been true", values{"it": false})
		s.Apply(values{"it": true})
		s.replaces("it is true", values{"it": false})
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
					s.timesOut(config)
					s.updates("the retry", config)
					s.timesOut(config)
					s.applies(plantest.Update, "the second retry", config)
					s.quiet("as applied", config)
				})
			})
		}
	}
}

func TestAnEditedRetryAfterAnImportDoesNotReplace(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Replaces: true, Of: fields{"name": replacing}}).story(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing"}
		s.Import("thing")
		s.updates("before the failure", namedBlocks("a"))
		s.timesOut(namedBlocks("typo"))
		s.updates("the typo is mended", namedBlocks("a"))
	})
}
