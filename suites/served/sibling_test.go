package served_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// volume has an attribute that counts for the type io1. For other types the service answers usual.
func volume(attribute served.Attribute, usual any) resource {
	return resource{
		schema:   fields{"type": text, "it": attribute},
		declared: table{"it": {planmodifiers.CountsOnlyWhile("type", "io1")}},
		store: everywhere("type", func(object values) {
			if object["type"] != "io1" {
				object["it"] = usual
			}
		}),
	}
}

func TestAnAttributeCountsOnlyForSomeTypes(t *testing.T) {
	volume(served.Attribute{Kind: served.Int}, 100).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"type": "gp2", "it": 3000})
		s.onlyStores("an edit of what does not count", values{"type": "gp2", "it": 4000})
		s.applies(plantest.Update, "it starts to count", values{"type": "io1", "it": 4000})
		assert.Equal(t, 4000, s.Held["it"])
		s.updates("an edit of what counts", values{"type": "io1", "it": 5000})
	})
}

func TestWhatReplacesDoesSoOnceItCounts(t *testing.T) {
	stock, ours := volume(replacing, "usual"), volume(text, "usual")
	ours.declared["it"] = append(ours.declared["it"], planmodifiers.RequiresReplaceIfKnownChange())
	for name, r := range map[string]resource{"stock": stock, "ours": ours} {
		t.Run(name, func(t *testing.T) {
			r.store = func(object values) { object["it"] = "usual" } // No update can set it.
			r.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"type": "gp2", "it": "usual"})
				s.updates("the service holds it already", values{"type": "io1", "it": "usual"})
				s.onlyStores("an edit of what does not count", values{"type": "gp2", "it": "fast"})
				s.updates("another type for which it does not", values{"type": "gp3", "it": "fast"})
				s.updates("back to what the service holds", values{"type": "io1", "it": "usual"})
				counting := values{"type": "io1", "it": "fast"}
				assert.Contains(t, warnings(s.applies(plantest.Update, "it starts to count", counting)), "-replace")
				s.replaces("the update could not set it", counting)
				s.quiet("unless it is ignored", counting, plantest.IgnoreChanges("it"))
			})
		})
	}
}

func TestCountsOnlyWhileOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		volume(k.attribute, k.usual).atPlaces(t, k.places(), values{"type": "io1", "it": k.second}, func(t *testing.T, s nested) {
			unset, idle, counting := values{"type": "gp2"}, values{"type": "gp2", "it": k.first}, values{"type": "io1", "it": k.first}
			s.Apply(s.at(unset))
			s.staysQuiet("the service's value does not count", unset)
			s.Import("thing")
			s.quiet("after an import", s.at(unset))
			s.Apply(s.at(idle))
			s.staysQuiet("the configured value does not count", idle)

			s.applies(plantest.Update, "it starts to count", s.at(counting))
			s.quiet("applied", s.at(counting))
			s.updates("an edit", s.at(values{"type": "io1", "it": k.second}))
			s.updates("a removal", s.at(values{"type": "io1"}))
			s.drift("it", k.second)
			s.updates("drift", s.at(counting))
			s.applies(plantest.Update, "it stops counting", s.at(unset))
			s.quiet("it has stopped counting", s.at(unset))
			assert.Equal(t, "gp2", s.held("type"))
		})
	})
}

func TestAnUnknownSiblingHidesNothing(t *testing.T) {
	for _, turnsOut := range []string{"io1", "gp2"} {
		t.Run(turnsOut, func(t *testing.T) {
			volume(text, "usual").atEachPlace(t, values{"type": "io1", "it": "other"}, func(t *testing.T, s nested) {
				s.Apply(s.at(values{"type": "gp2", "it": "old"}))
				s.Apply(s.at(values{"type": unknown(turnsOut), "it": "new"}))
				assert.Equal(t, values{"io1": "new", "gp2": "usual"}[turnsOut], s.held("it"))
				s.quiet("applied", s.at(values{"type": turnsOut, "it": "new"}))
			})
		})
	}
}

func TestWithNoValuesAnAttributeCountsWhileItsSiblingIsOn(t *testing.T) {
	resource{
		schema:   fields{"enabled": {Kind: served.Bool}, "it": text},
		declared: table{"it": {planmodifiers.CountsOnlyWhile("enabled")}},
	}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"enabled": false, "it": "old"})
		s.onlyStores("off", values{"enabled": false, "it": "new"})
		s.Apply(values{"enabled": true, "it": "new"})
		assert.Equal(t, "new", s.Held["it"])
		s.updates("on", values{"enabled": true, "it": "newer"})
	})
}

// aliased has an attribute that the service copies to its old name.
func aliased(attribute served.Attribute) resource {
	return resource{
		schema:   fields{"new": attribute, "old": attribute},
		declared: table{"old": {planmodifiers.FilledWhileSet("new")}},
		store: everywhere("new", func(object values) {
			if elements, isList := object["new"].(list); !isList || len(elements) > 0 {
				object["old"] = object["new"]
			}
		}),
	}
}

func TestTheServiceFillsAnAlias(t *testing.T) {
	aliased(text).story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"new": "reader"})
		s.quiet("held under both names", values{"new": "reader"})
		s.Held["new"] = nil
		s.updates("only the old name is left", values{})
	})
}

func TestFilledWhileSetOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		aliased(k.attribute).atPlaces(t, k.places(), values{"old": k.second}, func(_ *testing.T, s nested) {
			byNew, byOld := values{"new": k.first}, values{"old": k.first}
			s.Apply(s.at(byNew))
			s.staysQuiet("held under both names", byNew)
			s.Import("thing")
			s.quiet("after an import", s.at(byNew))
			s.updates("an edit", s.at(values{"new": k.second}))
			s.updates("the alias is set to something else", s.at(values{"new": k.first, "old": k.second}))

			s.Apply(s.at(byOld))
			s.quiet("by the old name", s.at(byOld))
			s.updates("the alias is removed", s.at(nil))
			s.drift("old", k.second)
			s.updates("the alias drifts", s.at(byOld))
		})
	})
}

var dnsRecord = resource{
	schema:   fields{"type": text, "value": text},
	declared: table{"value": {planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"CNAME": normalize.DNSName{}})}},
	store: everywhere("type", func(object values) {
		if object["type"] == "CNAME" {
			lowers("value")(object)
		}
	}),
}

func TestASiblingChoosesTheRuleOfEachElement(t *testing.T) {
	place{served.SetBlock}.nest(dnsRecord).story(t, func(_ *testing.T, s scene) {
		records := func(cname, txt string) values {
			return values{"in": list{values{"type": "CNAME", "value": cname}, values{"type": "TXT", "value": txt}}}
		}
		s.Apply(records("Example.com", "Example.com"))
		s.respells("the CNAME is respelled", records("EXAMPLE.com.", "Example.com"))
		s.updates("the TXT is respelled", records("Example.com", "example.com"))
	})
}

func TestRuleByAtEveryDepth(t *testing.T) {
	dnsRecord.atEachPlace(t, values{"type": "TXT", "value": "Example.com"}, func(t *testing.T, s nested) {
		cname := values{"type": "CNAME", "value": "Example.com"}
		s.Apply(s.at(cname))
		s.staysQuiet("as applied", cname)
		s.Import("thing")
		s.respells("after an import", s.at(cname))
		s.drift("value", "example.org")
		s.updates("drift", s.at(cname))
		s.drift("value", "example.com")

		txt := values{"type": "TXT", "value": "EXAMPLE.com."}
		s.applies(plantest.Update, "another type", s.at(txt))
		assert.Equal(t, "EXAMPLE.com.", s.held("value"))
		s.drift("value", "example.com")
		s.updates("a TXT drifts in case", s.at(txt))
	})
}

func TestWhatDoesNotCountNeverReplaces(t *testing.T) {
	volume(replacing, nil).atPlaces(t, []place{{}, {served.ListBlock}, {served.SetBlock}}, values{"type": "io1", "it": "other"}, func(t *testing.T, s nested) {
		s.Apply(s.at(values{"type": "gp2", "it": "old"}))
		for _, it := range []any{"new", nil, "newer"} {
			assert.NotEqual(t, plantest.Replace, s.Apply(s.at(values{"type": "gp2", "it": it})).Action, it)
		}
		s.Import("thing")
		assert.NotEqual(t, plantest.Replace, s.Apply(s.at(values{"type": "gp2", "it": "newer"})).Action, "after an import")
		s.Apply(s.at(values{"type": "io1", "it": "newest"}))
		s.replaces("it counts", s.at(values{"type": "io1", "it": "old"}))
	})
}

func TestASiblingCountsInAnySpelling(t *testing.T) {
	resource{
		schema:   fields{"type": text, "iops": whole},
		declared: table{"type": {caseless}, "iops": {planmodifiers.CountsOnlyWhile("type", "io1")}},
		store:    lowers("type"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"type": "IO1", "iops": 3000})
		s.updates("iops is edited", values{"type": "IO1", "iops": 4000})
	})
}

func TestAnAbsentSiblingCountsAsWhatItStandsFor(t *testing.T) {
	resource{
		schema:   fields{"name": text, "enabled": boolean, "days": whole},
		declared: table{"enabled": {planmodifiers.AbsentIs(true)}, "days": {planmodifiers.CountsOnlyWhile("enabled")}},
		store:    fills("enabled", true),
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"name": "a", "days": 7})
		s.updates("days is edited", values{"name": "a", "days": 30})
	})
}

func TestASiblingThatIsResetCountsAsItsDefault(t *testing.T) {
	resource{
		schema: fields{"name": text, "type": computed, "iops": whole},
		declared: table{
			"type": {planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("io1"))}, "iops": {planmodifiers.CountsOnlyWhile("type", "io1")},
		},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a", "type": "gp2", "iops": 100})
		s.Apply(values{"name": "a", "iops": 4000})
		assert.EqualValues(t, 4000, s.Held["iops"])
	})
}

func TestRuleByASiblingThatTheServiceRespells(t *testing.T) {
	resource{
		schema: fields{"type": text, "value": secret},
		declared: table{
			"type": {caseless}, "value": {planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"Secure": normalize.Masked{}})},
		},
		answer: all(lowers("type"), masks("value")),
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"type": "Secure", "value": "hunter2"}
		s.Apply(config)
		s.quiet("as applied", config)
	})
}

func TestAnAttributeThatDoesNotCountIsNotReset(t *testing.T) {
	for name, declaration := range map[string]planmodifiers.Declaration{
		"reset": planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(3000)), "absent": planmodifiers.AbsentIs(3000),
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"type": text, "iops": {Kind: served.Int, Computed: true}},
				declared: table{"iops": {declaration, planmodifiers.CountsOnlyWhile("type", "io1")}},
				store:    func(held values) { held["iops"] = 100 },
			}.story(t, func(_ *testing.T, s scene) {
				s.Apply(values{"type": "gp2"})
				s.quiet("as applied", values{"type": "gp2"})
			})
		})
	}
}

func TestABlockThatDoesNotCountKeepsItsSecret(t *testing.T) {
	resource{
		schema:   fields{"on": boolean, "note": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
		declared: table{"in": {planmodifiers.CountsOnlyWhile("on")}, "in[*].password": {masked}},
		answer:   masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		config := values{"in": list{values{"name": "a", "password": "one"}}}
		s.Apply(config)
		s.Apply(with(config, values{"note": "new"}))
		assert.Equal(t, values{"a": "one"}, byName(s.Held, "password"))
	})
}

func TestAnEditOfASecretThatDoesNotCountIsStored(t *testing.T) {
	resource{
		schema:   fields{"on": boolean, "password": secret},
		declared: table{"password": {masked, planmodifiers.CountsOnlyWhile("on")}},
		answer:   masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"on": false, "password": "one"})
		s.quiet("as applied", values{"on": false, "password": "one"})
		s.Apply(values{"on": false, "password": "two"})
		assert.Equal(t, "two", s.Held["password"])
		assert.Contains(t, s.Plan(values{"on": true, "password": "one"}).Changed, "password")
	})
}

func TestUpdateHandlesAMaskThatDoesNotCount(t *testing.T) {
	resource{
		schema:   fields{"on": boolean, "note": text, "password": secret},
		declared: table{"password": {masked, planmodifiers.UpdateHandlesMasks(), planmodifiers.CountsOnlyWhile("on")}},
		answer:   masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"password": "one"})
		s.Import("thing")
		assert.NoError(t, s.Try().Apply(values{"password": "one", "note": "new"}, plantest.IgnoreChanges("password")).Err())
	})
}

func TestWhatDoesNotCountBesideASecretDoesNotReplace(t *testing.T) {
	resource{
		schema:   fields{"on": boolean, "in": {Kind: served.ListBlock, Of: fields{"zone": replacing, "password": secret}}},
		declared: table{"in": {planmodifiers.CountsOnlyWhile("on")}, "in[*].password": {masked}},
		answer:   masks("password"),
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"in": list{values{"zone": "a", "password": "one"}}})
		assert.NotEqual(t, plantest.Replace, s.Plan(values{"in": list{values{"zone": "b", "password": "one"}}}).Action)
	})
}

func TestDriftFromWhileABlockDidNotCountIsUndoneWhenItCounts(t *testing.T) {
	resource{
		schema:   fields{"on": boolean, "in": {Kind: served.ListBlock, Of: fields{"zone": text, "password": secret}}},
		declared: table{"in": {planmodifiers.CountsOnlyWhile("on")}, "in[*].password": {masked}},
		answer:   masks("password"),
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		in := list{values{"zone": "a", "password": "one"}}
		s.Apply(values{"in": in})
		s.Held["in"].(list)[0].(values)["zone"] = "b"
		s.quiet("it does not count", values{"in": in})
		s.Patches = true
		s.Apply(values{"on": true, "in": in})
		assert.Equal(t, in, s.Held["in"])
	})
}

func TestRuleByASiblingThatIsNeverReturned(t *testing.T) {
	resource{
		schema: fields{"type": text, "value": secret},
		declared: table{
			"type": {planmodifiers.IgnoreAnswer()}, "value": {planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"Secure": normalize.Masked{}})},
		},
		answer: all(omits("type"), masks("value")),
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"type": "Secure", "value": "hunter2"}
		s.Apply(config)
		s.quiet("as applied", config)
	})
}

func TestAnEditedSecretInAnIdleBlockShows(t *testing.T) {
	for name, declared := range map[string]planmodifiers.Declaration{"masked": masked, "ignored": planmodifiers.IgnoreAnswer()} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"mode": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "password": secret}}},
				declared: table{"in": {planmodifiers.CountsOnlyWhile("mode", "on")}, "in[*].password": {declared}}, answer: masks("password"),
			}.story(t, func(t *testing.T, s scene) {
				config := func(mode, password string) values {
					return values{"mode": mode, "in": list{values{"name": "a", "password": password}}}
				}
				s.Apply(config("off", "one"))
				s.applies(plantest.Update, "the secret is edited", config("off", "two"))
				s.Apply(config("on", "two"))
				assert.Equal(t, values{"a": "two"}, byName(s.Held, "password"))
			})
		})
	}
}

func TestAnIdleNeighbourHidesNoEdit(t *testing.T) {
	disks := func(it string) values {
		return values{"disk": list{values{"name": "a", "type": "gp2", "it": "fast"}, values{"name": "b", "type": "io1", "it": it}}}
	}
	resource{
		schema:   fields{"disk": {Kind: served.ListBlock, Of: fields{"name": text, "type": text, "it": replacing}}},
		declared: table{"disk": {planmodifiers.UseStateByKey("name")}, "disk[*].it": {planmodifiers.CountsOnlyWhile("type", "io1")}},
		store:    volume(text, "usual").store,
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(disks("fast"))
		s.applies(plantest.Replace, "b counts, and the service holds fast there", disks("usual"))
		assert.Equal(t, "usual", byName(s.Held, "it")["b"])
		s.quiet("applied", disks("usual"))
	})
}

func TestARemovalReplacesWhicheverRuleIsPicked(t *testing.T) {
	byType := planmodifiers.RuleBy("type", map[string]normalize.Rule[string]{"CNAME": normalize.CaseInsensitive{}})
	resource{
		schema: fields{"type": text, "it": text}, declared: table{"it": {byType, planmodifiers.RequiresReplaceIfKnownChange()}},
	}.story(t, func(_ *testing.T, s scene) {
		s.Apply(values{"type": "CNAME", "it": "a"})
		s.replaces("no rule takes a for nothing", values{"type": unknown("CNAME")})
	})
}
