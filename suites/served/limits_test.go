package served_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

// Each test here shows a claim of docs/limits.md.

func TestNullToEmptyOrADefault(t *testing.T) {
	single(text, planmodifiers.AbsentIs("Off")).story(t, func(_ *testing.T, s scene) {
		s.Apply(values{})
		s.onlyStores("spelled out", values{"it": "Off"})
	})
}

func TestAChangedMapShowsTheConfiguredSpelling(t *testing.T) {
	for kind, c := range map[served.Kind][2]any{
		served.Map: {values{"a": "x", "b": "y"}, values{"a": "X", "b": "z"}}, served.List: {list{"x", "y"}, list{"X", "z"}},
	} {
		t.Run(string(kind), func(t *testing.T) {
			single(served.Attribute{Kind: kind}, caseless).story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": c[0]})
				assert.Equal(t, c[1], s.Apply(values{"it": c[1]}).State.Values["it"])
			})
		})
	}
}

func TestADroppedNumberOnSDKv2(t *testing.T) {
	r := single(whole, planmodifiers.AbsentIs(30))
	r.answer = omits("it")
	r.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		s.Apply(values{"it": 30})
		assert.Contains(t, s.plans(plantest.Update, "dropped", values{"it": 30}).String(), "0 -> 30")
	})
}

func TestOneUpdateFollowsAnImport(t *testing.T) {
	named := served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}
	a, b := values{"name": "a"}, values{"name": "b"}
	idle := single(text, planmodifiers.CountsOnlyWhile("note", "on"))
	sends := func(s scene, why string, config values) {
		s.applies(plantest.Update, why, config)
		assert.Equal(s.t, config["it"], s.Sent["it"])
		s.quiet("then", config)
	}
	for name, c := range map[string]struct {
		resource
		held, config any
		check        func(s scene, why string, config values)
	}{
		"own keys":       {single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()), values{"a": "1"}, values{"a": "1"}, sends},
		"order":          {single(named, planmodifiers.UseStateByKey("name")), list{a, b}, list{b, a}, sends},
		"a default":      {single(text, planmodifiers.AbsentIs("Off")), "Off", "Off", scene.respells},
		"an empty block": {single(named, planmodifiers.AbsentIsZero()), nil, list{values{}}, scene.onlyStores},
		"does not count": {idle, nil, "x", scene.onlyStores},
	} {
		t.Run(name, func(t *testing.T) {
			c.story(t, func(_ *testing.T, s scene) {
				s.Held = values{"id": "thing", "it": c.held}
				s.Import("thing")
				c.check(s, "after the import", values{"it": c.config})
			})
		})
	}
}

func TestDriftCostsAMaskedSecret(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "role": text, "password": secret}}},
		declared: table{"in[*].password": {masked}}, answer: masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		config := values{"in": list{values{"name": "a", "role": "r", "password": "1"}, values{"name": "b", "role": "r", "password": "2"}}}
		s.Apply(config)
		s.Held["in"].(list)[0].(values)["role"] = "w"
		assert.Equal(t, values{"a": "****", "b": "2"}, byName(s.Refresh().State.Values, "password"))
		s.applies(plantest.Update, "sent again", config)
		s.quiet("then", config)
	})
}

func TestStateFromBeforeAModifier(t *testing.T) {
	for name, c := range map[string]struct {
		resource
		config, filled any
	}{
		"ManagedKeysOnly": {single(served.Attribute{Kind: served.Map}, planmodifiers.ManagedKeysOnly()), values{"a": "1"}, values{"a": "1", "theirs": "2"}},
		"FilledWhileSet":  {single(text, planmodifiers.FilledWhileSet("note")), nil, "filled"},
	} {
		t.Run(name, func(t *testing.T) {
			c.story(t, func(_ *testing.T, s scene) {
				s.Switch(s.way.Unwrapped(c.schema, s.Service))
				config := values{"it": c.config, "note": "set"}
				s.Apply(config)
				s.Held["it"] = c.filled
				s.Refresh()
				s.Switch(s.target())
				s.applies(plantest.Update, "one last update", config)
				s.Held["it"] = c.filled
				s.quiet("then", config)
			})
		})
	}
}

func TestDefaultFromThatChangesInTheSamePlan(t *testing.T) {
	r := single(computed, planmodifiers.ResetOnRemoval(planmodifiers.DefaultFrom(path.MatchRoot("source"))))
	t.Run("an argument sends the new value", func(t *testing.T) {
		r.schema["source"] = text
		for _, next := range (list{"new", unknown("new")}) {
			r.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
				s.Apply(values{"it": "mine", "source": "old"})
				s.Apply(values{"source": next})
				assert.Equal(t, "new", s.Sent["it"])
				s.quiet("then", values{"source": "new"})
			})
		}
	})
	t.Run("a computed attribute sends its old value", func(t *testing.T) {
		r.schema["source"], r.store = readOnly, func(held values) { held["source"] = held["note"] }
		r.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
			s.Apply(values{"it": "mine", "note": "old"})
			s.Apply(values{"note": "new"})
			assert.Equal(t, "old", s.Sent["it"])
			s.applies(plantest.Update, "the next plan", values{"note": "new"})
			assert.Equal(t, "new", s.Sent["it"])
		})
	})
}

func TestNotFromNullWithoutARefresh(t *testing.T) {
	single(text, planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())).story(t, func(_ *testing.T, s scene) {
		s.Apply(values{})
		s.Held["it"] = "a"
		s.quiet("with a refresh", values{"it": "a"})
		s.updates("without", values{"it": "a"}, plantest.NoRefresh())
	})
}

func TestARespelledSensitiveValue(t *testing.T) {
	for name, c := range map[string]struct {
		rule              normalize.Rule[string]
		applied, answered string
		want              plantest.Action
	}{
		"no canonical form": {normalize.AccountPrefixedID{}, "sg-1", "111122223333/sg-1", plantest.Update},
		"a canonical form":  {normalize.CaseInsensitive{}, "SG-1", "sg-1", plantest.NoOp},
	} {
		t.Run(name, func(t *testing.T) {
			r := single(served.Attribute{Kind: served.String, Sensitive: true, Replaces: true}, planmodifiers.UseStateIfSatisfied(c.rule))
			r.store = func(held values) { held["it"] = c.answered }
			r.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": c.applied})
				assert.Equal(t, c.want == plantest.Update, len(s.applies(c.want, "respelled", values{"it": c.answered}).Warnings()) > 0)
				s.quiet("then", values{"it": c.answered})
			})
		})
	}
}

func TestAnOwnerThatReadDrops(t *testing.T) {
	r := single(text, planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{}))
	r.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"it": "sg-1"})
		s.quiet("unseen", values{"it": "444455556666/sg-1"})
	})
}

func TestTheLastComputedBlockOfSDKv2(t *testing.T) {
	it := served.Attribute{Kind: served.ListBlock, Computed: true, Of: fields{"name": text}}
	for name, c := range map[string]struct {
		declared planmodifiers.Declaration
		want     plantest.Action
	}{
		"unseen": {planmodifiers.UseStateByKey("name"), plantest.NoOp}, "ShowSuppressedChange": {planmodifiers.ShowSuppressedChange(), plantest.Update},
		"AbsentIs": {planmodifiers.AbsentIs(list{values{"name": "usual"}}), plantest.Update},
	} {
		t.Run(name, func(t *testing.T) {
			single(it, c.declared).inSDK(t, func(map[string]*schema.Schema) {}, func(_ *testing.T, s scene) {
				s.Apply(values{"it": list{values{"name": "a"}}})
				s.plans(c.want, "removed", values{})
			})
		})
	}
}

func TestStockReplacementInsideAnUnknownObject(t *testing.T) {
	resource{
		schema: fields{"in": {Kind: served.SingleNested, Of: fields{"zone": replacing}}, "note": text}, declared: table{"note": {caseless}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"in": values{"zone": "a"}})
		assert.ErrorContains(t, s.Try().Apply(values{"in": unknown(values{"zone": "b"})}).Err(), "inconsistent final plan")
		assert.Equal(t, 1, s.Writes)
		s.replaces("the next plan", values{"in": values{"zone": "b"}})
	})
}

func TestBlocksInAttributeMode(t *testing.T) {
	asAttribute := func(attributes map[string]*schema.Schema) { attributes["it"].ConfigMode = schema.SchemaConfigModeAttr }
	r := resource{schema: fields{"it": {Kind: served.ListBlock, Of: fields{"name": text}}}, declared: table{"it[*].name": {caseless}}, store: lowers("name")}
	r.inSDK(t, asAttribute, func(_ *testing.T, s scene) {
		s.Apply(values{"it": list{values{"name": "A"}}})
		s.quiet("a rule", values{"it": list{values{"name": "A"}}})
		s.updates("an edit", values{"it": list{values{"name": "B"}}})
	})
	thing := r.schema.SDK(nil)
	asAttribute(thing.Schema)
	server := served.SDKProvider(nil, map[string]*schema.Resource{remote.TypeName: thing}).GRPCProvider()
	assert.ErrorContains(t, settleserver.Check5(context.Background(), server, settleserver.Resources{remote.TypeName: {"it": {planmodifiers.UseStateByKey("name")}}}), "UseStateByKey")
}

func TestTheSpellingInAnSDKv2SetIsKnownFromTheNextRefresh(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.SetBlock, Of: fields{"id": text}}},
		declared: table{"in[*].id": {planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{})}},
		store:    func(held values) { held["in"] = list{values{"id": "111122223333/sg-1"}} },
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{values{"id": "sg-1"}}})
		other := values{"in": list{values{"id": "444455556666/sg-1"}}}
		s.quiet("not yet known", other, plantest.NoRefresh())
		s.updates("known", other)
	})
}

func TestASetElementIsInTheFrameworksLog(t *testing.T) {
	for kind, isLogged := range map[served.Kind]bool{served.SetBlock: true, served.ListBlock: false} {
		t.Run(string(kind), func(t *testing.T) {
			r := resource{schema: fields{"in": {Kind: kind, Of: fields{"password": secret, "arn": readOnly}}}, declared: table{"in[*].password": {masked}}}
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				s := r.start(t, served.InSchema, e)
				s.Trace()
				s.Apply(values{"in": list{values{"password": "hunter2"}}})
				assert.Equal(t, isLogged, strings.Contains(s.Logs(), "hunter2"))
			}, runner.NeedsCLI)
		})
	}
}

func TestAReferenceChangedOutside(t *testing.T) {
	single(text, planmodifiers.UseStateIfSatisfied(normalize.Reference{Prefix: "resolve:"})).story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"it": "resolve:latest"})
		s.Held["it"] = "ami-2"
		s.quiet("a reference", values{"it": "resolve:latest"})
		s.Apply(values{"it": "ami-1"})
		s.Held["it"] = "ami-2"
		s.updates("a plain value", values{"it": "ami-1"})
	})
}

func TestAWithheldAnswerOfANeighbourDoesNotSpareAReplacement(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "it": {Kind: served.String, Sensitive: true, Replaces: true}}}},
		declared: table{"in[*].it": {planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{})}},
		store:    func(held values) { held["in"].(list)[0].(values)["it"] = "111122223333/sg-1" },
	}.story(t, func(_ *testing.T, s scene) {
		config := func(second string) values {
			return values{"in": list{values{"name": "a", "it": "sg-1"}, values{"name": "b", "it": second}}}
		}
		s.Apply(config("111122223333/sg-2"))
		s.replaces("another owner, and state has the whole of it", config("444455556666/sg-2"))
	})
}
