package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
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
		s.quiet("an edit of what does not count", values{"type": "gp2", "it": 4000})
		s.applies(plantest.Update, "it starts to count", values{"type": "io1", "it": 4000})
		assert.Equal(t, 4000, s.Held["it"])
		s.updates("an edit of what counts", values{"type": "io1", "it": 5000})
	})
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
		s.quiet("off", values{"enabled": false, "it": "new"})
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
		s.quiet("the CNAME is respelled", records("EXAMPLE.com.", "Example.com"))
		s.updates("the TXT is respelled", records("Example.com", "example.com"))
	})
}

func TestRuleByAtEveryDepth(t *testing.T) {
	dnsRecord.atEachPlace(t, values{"type": "TXT", "value": "Example.com"}, func(t *testing.T, s nested) {
		cname := values{"type": "CNAME", "value": "Example.com"}
		s.Apply(s.at(cname))
		s.staysQuiet("as applied", cname)
		s.Import("thing")
		s.quiet("after an import", s.at(cname))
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
