package served_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestCountsUnless(t *testing.T) {
	resource{
		schema: fields{"archived": boolean, "alerts": text}, declared: table{"alerts": {planmodifiers.CountsUnless("archived")}},
		answer: func(object values) {
			if object["archived"] == true {
				object["alerts"] = "off"
			}
		},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"archived": true, "alerts": "on"})
		s.quiet("archived", values{"archived": true, "alerts": "on"})
		s.Held["alerts"], s.Patches = "off", true
		s.Apply(values{"alerts": "on"})
		assert.Equal(t, "on", s.Held["alerts"], "it is sent when it starts to count")
		s.Held["alerts"] = "off"
		s.updates("drift while it counts", values{"alerts": "on"})
	})
}

func TestAConditionOutsideTheBlock(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			config := func(typ string) values {
				return values{"type": typ, "disk": list{values{"name": "a", "type": "local", "iops": 3000}}}
			}
			resource{
				schema:   fields{"type": text, "disk": {Kind: kind, Of: fields{"name": text, "type": text, "iops": whole}}},
				declared: table{"disk[*].iops": {planmodifiers.CountsUnless("../type", "gp2", "st1")}},
			}.story(t, func(t *testing.T, s scene) {
				s.Apply(config("GP2"))
				s.driftIn("a", "iops", 100)
				s.quiet("it does not count", config("GP2"))
				s.Patches = true
				s.Apply(config("io1"))
				assert.EqualValues(t, 3000, byName(s.Held, "iops")["a"])
				s.driftIn("a", "iops", 100)
				s.updates("it counts", config("io1"))
			})
		})
	}
}

func TestUnknownReplaces(t *testing.T) {
	template := func(version any) values { return values{"template": list{values{"version": version}}} }
	r := resource{schema: fields{"note": text, "template": {Kind: served.ListBlock, Of: fields{"version": computed}}}}
	replacesOnChange := func(thing *schema.Resource) {
		thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if before, after := d.GetChange("template.0.version"); d.Id() != "" && after != "" && before != after {
				return d.ForceNew("template.0.version")
			}
			return nil
		}
	}
	r.editedSDK(t, replacesOnChange, func(t *testing.T, s scene) {
		s.Apply(template("1"))
		assert.ErrorContains(t, s.Try().Apply(template(unknown("2"))).Err(), "inconsistent final plan")
	})
	r.declared = table{"template[*].version": {planmodifiers.UnknownReplaces()}}
	r.editedSDK(t, replacesOnChange, func(_ *testing.T, s scene) {
		s.Apply(template("1"))
		s.updates("an unknown elsewhere", with(template("1"), values{"note": unknown("a")}))
		s.applies(plantest.Replace, "unknown", template(unknown("2")))
		s.quiet("known again", template("2"))
	})
}

func TestUnknownReplacesAtEachDepth(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		resource{
			schema:   fields{"ids": stringSet, "block": {Kind: kind, Of: fields{"it": text, "note": text}}},
			declared: table{"ids": {planmodifiers.UnknownReplaces()}, "block[*].it": {planmodifiers.UnknownReplaces()}},
		}.quickly(t, func(_ *testing.T, s scene) {
			s.Apply(values{"block": list{values{"it": "a"}}})
			s.updates("it adds no replacement for what is known", values{"ids": list{"b"}, "block": list{values{"it": "b", "note": unknown("n")}}})
			s.replaces("an element", values{"ids": list{unknown("a")}, "block": list{values{"it": "a"}}})
			s.replaces("a member", values{"block": list{values{"it": unknown("a")}}})
			s.replaces("all blocks", values{"block": unknown(list{values{"it": "a"}})})
		})
	}
}

func TestAbsentIsOnARequiredDocument(t *testing.T) {
	r := single(text, planmodifiers.UseStateIfSatisfied(normalize.JSON{}), planmodifiers.AbsentIs("{}"))
	r.answer = everywhere("it", func(object values) {
		if (normalize.JSON{}).Satisfied("{}", object["it"].(string)) {
			delete(object, "it")
		}
	})
	r.inSDK(t, func(attributes map[string]*schema.Schema) {
		attributes["it"].Optional, attributes["it"].Required = false, true
	}, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "it": "{}"}
		s.Import("thing")
		s.onlyStores("an import has nothing there", values{"it": "{ }"})
		s.quiet("answered as nothing", values{"it": "{ }"})
		s.applies(plantest.Update, "an edit", values{"it": `{"a":1}`})
		s.Held["it"] = "{}"
		s.updates("emptied", values{"it": `{"a":1}`})
		assert.Equal(t, 1, s.Writes)
	})
}

func TestAMemberOfTheDefaultMayHoldAnything(t *testing.T) {
	resource{
		schema:   fields{"name": text, "logging": {Kind: served.ListBlock, Replaces: true, Of: fields{"level": replacing, "group": text}}},
		declared: table{"logging": {planmodifiers.AbsentIs(list{values{"level": "Off"}})}, "logging[*].group": {planmodifiers.IgnoreAnswer()}},
		store:    fills("logging", list{values{"level": "Off", "group": "made-up-4711"}}),
	}.story(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing", "name": "a", "logging": list{values{"level": "Off", "group": "made-up-1"}}}
		s.Import("thing")
		s.quiet("imported", values{"name": "a"})
		s.updates("as the service has it", values{"name": "a", "logging": list{values{"level": "Off", "group": "made-up-1"}}})
		s.Apply(values{"name": "b"})
		s.quiet("filled in", values{"name": "b"})
		s.Held["logging"] = list{values{"level": "Debug", "group": "made-up-4711"}}
		s.replaces("drift in another member", values{"name": "b"})
		s.Apply(values{"name": "b", "logging": list{values{"level": "Off", "group": "mine"}}})
		s.replaces("a member that was configured is removed", values{"name": "b"})
	})
}

func TestRemovingACreationArgumentNeverReplaces(t *testing.T) {
	r := single(replacing, planmodifiers.OnlyAtCreation())
	r.answer = omits("it")
	r.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "snapshot"})
		s.replaces("an edit", values{"it": "another"})
		assert.NotEqual(t, plantest.Replace, s.Apply(values{}).Action)
		s.quiet("removed", values{})
		assert.Equal(t, 1, s.Writes, "there is nothing to send")
		s.applies(plantest.Update, "beside an edit", values{"note": "new"})
	})
}

func TestUseStateUnlessChangedKeepsANull(t *testing.T) {
	resource{
		schema:   fields{"name": text, "note": text, "zones": {Kind: served.List, ReadOnly: true}},
		declared: table{"zones": {planmodifiers.UseStateUnlessChanged(path.MatchRoot("name"))}},
	}.editedSDK(t, func(thing *schema.Resource) {
		thing.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("thing")
			return nil
		}
		thing.ReadContext, thing.UpdateContext = schema.NoopContext, schema.NoopContext
	}, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a"})
		s.quiet("Read never sets it", values{"name": "a"})
		assert.NotContains(t, s.applies(plantest.Update, "another edit", values{"name": "a", "note": "new"}).Unknown, "zones")
		assert.Contains(t, s.applies(plantest.Update, "its trigger", values{"name": "b"}).Unknown, "zones")
	})
}

// The service may fill in a Computed member that the default leaves out. What the user writes there counts.
func TestAComputedMemberOfADefaultBlockCounts(t *testing.T) {
	resources := func(cpu string) values { return values{"resources": list{values{"mode": "shared", "cpu": cpu}}} }
	resource{
		schema:   fields{"resources": {Kind: served.ListBlock, Of: fields{"mode": text, "cpu": computed, "pinned": boolean}}},
		declared: table{"resources": {planmodifiers.AbsentIs(list{values{"mode": "shared"}})}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(resources("1"))
		s.applies(plantest.Update, "an edit", resources("2"))
		assert.Equal(t, "2", s.Held["resources"].(list)[0].(values)["cpu"])
		s.applies(plantest.Update, "a removal", values{})
		s.Held["resources"] = list{values{"mode": "shared", "pinned": false}}
		s.quiet("the default", values{})
		s.Held["resources"] = resources("3")["resources"]
		s.quiet("filled in", values{})
		s.Held["resources"] = list{values{"mode": "shared", "pinned": true}}
		s.updates("drift", values{})
		s.Apply(values{})
		s.Store = omits("resources")
		s.Apply(values{"resources": list{values{"mode": "shared"}}})
	})
}
