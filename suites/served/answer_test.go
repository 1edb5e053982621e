package served_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestIgnoreAnswerOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		rewrites := everywhere("name", func(object values) { object["it"] = k.usual })
		for why, answer := range map[string]func(values){"omitted": omits("it"), "rewritten": rewrites} {
			t.Run(why, func(t *testing.T) {
				resource{schema: fields{"it": k.attribute}, declared: table{"it": {planmodifiers.IgnoreAnswer()}}, answer: answer}.
					atPlaces(t, k.places(), values{"it": k.second}, func(_ *testing.T, s nested) {
						first := values{"it": k.first}
						s.Apply(s.at(first))
						s.staysQuiet("as applied", first)
						s.updates("an edit", s.at(values{"it": k.second}))
						s.updates("an edit to what the service answers", s.at(values{"it": k.usual}))
						s.updates("a removal", s.at(nil))
						s.Import("thing")
						s.applies(plantest.Update, "an import cannot know it", s.at(first))
						s.quiet("applied after the import", s.at(first))
					})
			})
		}
	})
}

func TestAnImportDoesNotReplaceForWhatIsNeverReturned(t *testing.T) {
	resource{
		schema:   fields{"snapshot": replacing, "file": replacing},
		declared: table{"snapshot": {planmodifiers.OnlyAtCreation()}, "file": {planmodifiers.IgnoreAnswer()}},
		answer:   all(omits("snapshot"), omits("file")),
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"snapshot": "monday", "file": "v1.zip"}
		s.Held = values{"id": "thing"}
		s.Import("thing")
		s.applies(plantest.Update, "after the import", config)
		s.quiet("stored", config)
		s.replaces("another snapshot", with(config, values{"snapshot": "friday"}))
		s.replaces("another file", with(config, values{"file": "v2.zip"}))
	})
}

func TestOnlyAtCreationAtEveryDepth(t *testing.T) {
	resource{schema: fields{"it": replacing}, declared: table{"it": {planmodifiers.OnlyAtCreation()}}, answer: omits("it")}.
		atEachPlace(t, values{"it": "sunday"}, func(_ *testing.T, s nested) {
			monday := values{"it": "monday"}
			s.Apply(s.at(nil))
			s.applies(plantest.Replace, "added to a resource that was created without it", s.at(monday))
			s.staysQuiet("as created", monday)
			s.Import("thing")
			s.applies(plantest.Update, "after an import", s.at(monday))
			s.quiet("stored", s.at(monday))
			s.replaces("an edit", s.at(values{"it": "friday"}))
		})
}

func TestAnImportExcusesOnlyWhatItLost(t *testing.T) {
	resource{
		schema:   fields{"snapshot": replacing, "zone": replacing},
		declared: table{"snapshot": {planmodifiers.OnlyAtCreation()}},
	}.quickly(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing", "zone": "a"}
		s.Import("thing")
		s.replaces("another zone", values{"snapshot": "monday", "zone": "b"})
	})
}

var labels = resource{
	schema:   fields{"labels": {Kind: served.Map}},
	declared: table{"labels": {planmodifiers.ManagedKeysOnly()}},
}

func TestOthersKeysAreNoDiffAndSurviveAnUpdate(t *testing.T) {
	labels.story(t, func(t *testing.T, s scene) {
		config := values{"labels": values{"team": "web", "tier": "1"}}
		s.Apply(config)
		s.Held["labels"].(values)["scanned"] = "today"
		s.quiet("someone added a key", config)
		s.applies(plantest.Update, "a key is removed", values{"labels": values{"team": "web"}})
		assert.Equal(t, values{"team": "web", "scanned": "today"}, s.Held["labels"])
	})
}

func TestManagedKeysOnlyAtEveryDepth(t *testing.T) {
	labels.atEachExactPlace(t, values{"labels": values{"scanned": "mine"}}, func(t *testing.T, s nested) {
		mine := values{"labels": values{"team": "web"}}
		s.Apply(s.at(mine))
		s.drift("labels", values{"team": "web", "scanned": "today"})
		s.staysQuiet("someone added a key", mine)
		assert.Equal(t, values{"team": "web", "scanned": "today"}, s.held("labels"))
		s.updates("the user takes that key over", s.at(values{"labels": values{"team": "web", "scanned": "never"}}))

		s.drift("labels", values{"team": "db", "scanned": "today"})
		s.updates("the user's key drifts", s.at(mine))
		s.drift("labels", values{"scanned": "today"})
		s.applies(plantest.Update, "the user's key is gone", s.at(mine))

		s.Import("thing")
		s.Apply(s.at(mine))
		s.quiet("after an import and its update", s.at(mine))
		s.applies(plantest.Update, "the whole map is removed", s.at(nil))
		assert.Equal(t, values{"scanned": "today"}, s.held("labels"))
		s.quiet("only the others' keys are left", s.at(nil))
	})
}

func TestAComputedMapThatWasLeftOutHasNoKeyOfTheUsers(t *testing.T) {
	resource{
		schema: fields{"labels": {Kind: served.Map, Computed: true}}, declared: labels.declared,
		store: func(held values) {
			if held["labels"] == nil {
				held["labels"] = values{"scanned": "today"}
			}
		},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.quiet("left out", values{})
		s.applies(plantest.Update, "the first key", values{"labels": values{"team": "web"}})
		assert.Equal(t, values{"team": "web", "scanned": "today"}, s.Held["labels"])
	})
}

func TestOthersKeysInASensitiveMapAreKeptAndNotRecorded(t *testing.T) {
	resource{schema: fields{"labels": {Kind: served.Map, Sensitive: true}}, declared: labels.declared}.story(t, func(t *testing.T, s scene) {
		config := values{"labels": values{"team": "web"}}
		s.Apply(config)
		s.Held["labels"].(values)["token"] = "hunter2"
		s.Refresh()
		s.quiet("someone added a key", config)
		assert.NotContains(t, privateText(t, s.State()), "hunter2")

		edited := values{"labels": values{"team": "db"}}
		s.failsToApply(edited)
		assert.NotContains(t, privateText(t, s.State())+string(s.StateFile()), "hunter2")
		s.applies(plantest.Update, "an edit", with(edited, values{"labels": values{"team": "dev"}}))
		assert.Equal(t, values{"team": "dev", "token": "hunter2"}, s.Held["labels"])
		assert.NotContains(t, privateText(t, s.State())+string(s.StateFile()), "hunter2")
	})
}

func TestOthersKeysNeverReplace(t *testing.T) {
	resource{schema: fields{"labels": {Kind: served.Map, Replaces: true}, "note": text}, declared: labels.declared}.quickly(t, func(t *testing.T, s scene) {
		config := values{"labels": values{"team": "web"}}
		s.Held = values{"id": "thing", "labels": values{"team": "web", "scanned": "today"}}
		s.Import("thing")
		s.applies(plantest.Update, "after an import", config)
		s.applies(plantest.Update, "something else", with(config, values{"note": "edited"}))
		assert.Equal(t, values{"team": "web", "scanned": "today"}, s.Held["labels"])
		s.applies(plantest.Replace, "an edit", values{"labels": values{"team": "db"}})
		assert.Equal(t, values{"team": "db"}, s.Held["labels"], "a new resource starts without them")
	})
}

func TestOthersKeysSurviveAnEditOfTheirElement(t *testing.T) {
	resource{schema: fields{"labels": {Kind: served.Map}, "size": text}, declared: labels.declared}.
		atEachExactPlace(t, values{"labels": values{"team": "db"}, "size": "1"}, func(t *testing.T, s nested) {
			s.Apply(s.at(values{"labels": values{"team": "web"}, "size": "1"}))
			s.drift("labels", values{"team": "web", "scanned": "today"})
			s.Apply(s.at(values{"labels": values{"team": "web"}, "size": "2"}))
			assert.Equal(t, values{"team": "web", "scanned": "today"}, s.held("labels"))
		})
}

func TestAnElementNeverGetsWhatWasAppliedToItsNeighbour(t *testing.T) {
	for why, r := range map[string]resource{
		"masked":         login,
		"never returned": {schema: login.schema, declared: table{"password": {planmodifiers.IgnoreAnswer()}}, answer: omits("password")},
	} {
		t.Run(why, func(t *testing.T) {
			r.atPlaces(t, []place{{served.ListBlock}, {served.SetBlock}}, values{"password": "b's"}, func(t *testing.T, s nested) {
				s.Apply(s.at(values{"password": "a's"}))
				s.Held["in"] = slices.DeleteFunc(s.Held["in"].(list), func(user any) bool { return user.(values)["name"] == "a" })
				assert.Equal(t, values{"b": "b's"}, byName(s.Refresh().State.Values, "password"))
				s.updates("an element is gone", s.at(values{"password": "a's"}))
			})
		})
	}
}

func TestAnImportThatLosesADefaultDoesNotReplace(t *testing.T) {
	resource{
		schema: fields{"name": text, "mode": replacing}, declared: table{"mode": {planmodifiers.IgnoreAnswer()}}, answer: omits("mode"),
	}.inSDK(t, func(s map[string]*schema.Schema) { s["mode"].Default = "fast" }, func(_ *testing.T, s scene) {
		s.Apply(values{"name": "a"})
		s.Import("thing")
		s.updates("after the import", values{"name": "a"})
	})
}

func TestDriftBesideAValueThatIsNeverReturnedDoesNotReplace(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"disk": {Kind: kind, Of: fields{"name": text, "size": whole, "snapshot": text}}},
				declared: table{"disk[*].snapshot": {planmodifiers.OnlyAtCreation(), planmodifiers.RequiresReplaceIfKnownChange()}},
				answer:   omits("snapshot"),
			}.story(t, func(_ *testing.T, s scene) {
				config := values{"disk": list{values{"name": "a", "size": 1, "snapshot": "s1"}, values{"name": "b", "size": 2, "snapshot": "s2"}}}
				s.Apply(config)
				s.Held["disk"].(list)[0].(values)["size"] = 9
				s.updates("a disk was resized outside Terraform", config)
			})
		})
	}
}

func TestOthersSecretsStayOutOfPrivateState(t *testing.T) {
	resource{
		schema:   fields{"users": {Kind: served.MapNested, Of: fields{"token": secret}}},
		declared: table{"users": {planmodifiers.ManagedKeysOnly()}},
		store:    func(held values) { held["users"].(values)["root"] = values{"token": "hunter2"} },
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"users": values{"ann": values{"token": "one"}}})
		assert.NotContains(t, privateText(t, s.State()), "hunter2")
	})
}

func TestOthersKeysStayWithTheirElementOfAList(t *testing.T) {
	resource{
		schema:   fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "labels": {Kind: served.Map}}}},
		declared: table{"in": {planmodifiers.UseStateByKey("name")}, "in[*].labels": {planmodifiers.ManagedKeysOnly()}},
	}.story(t, func(t *testing.T, s scene) {
		a, b := values{"name": "a", "labels": values{"team": "x"}}, values{"name": "b", "labels": values{"team": "y"}}
		s.Apply(values{"in": list{a, b}})
		everywhere("name", func(object values) { object["labels"].(values)["owner"] = object["name"] })(s.Held)
		s.Apply(values{"in": list{b}})
		assert.Equal(t, values{"b": values{"team": "y", "owner": "b"}}, byName(s.Held, "labels"))
	})
}

func TestManagedKeysOnlyBesideARule(t *testing.T) {
	for name, rule := range map[string]planmodifiers.Declaration{
		"for each": caseless, "masks": masked,
		"for the map": planmodifiers.UseStateIfSatisfied(normalize.MapOf[normalize.Exact, normalize.CaseInsensitive]{}),
	} {
		t.Run(name, func(t *testing.T) {
			r := resource{schema: fields{"note": text, "labels": {Kind: served.Map}}, declared: table{"labels": {planmodifiers.ManagedKeysOnly(), rule}}}
			if r.answer = lowers("team"); name == "masks" {
				r.answer = masks("team")
			}
			r.story(t, func(t *testing.T, s scene) {
				config := values{"labels": values{"team": "Web"}}
				s.Apply(config)
				s.Held["labels"].(values)["scanned"] = "yes"
				s.quiet("another's key", config)
				s.Apply(with(config, values{"note": "new"}))
				assert.Equal(t, values{"team": "Web", "scanned": "yes"}, s.Held["labels"])
			})
		})
	}
}

func TestTheDoubtAfterAnImportEndsAtAnUpdateThatIgnoresTheValue(t *testing.T) {
	resource{
		schema: fields{"note": text, "source": replacing}, declared: table{"source": {planmodifiers.IgnoreAnswer()}}, answer: omits("source"),
	}.story(t, func(_ *testing.T, s scene) {
		config := values{"source": "v1.zip"}
		s.Apply(config)
		s.Import("thing")
		config = with(config, values{"note": "new"})
		s.updates("before any update", config)
		s.Apply(config, plantest.IgnoreChanges("source"))
		s.replaces("an update has stored that there is none", config)
	})
}

func TestABlockThatIsKeptGetsItsOwnComputedValues(t *testing.T) {
	for name, declaration := range map[string]planmodifiers.Declaration{
		"ignored": planmodifiers.IgnoreAnswer(), "idle": planmodifiers.CountsOnlyWhile("on"),
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"on": boolean, "in": {Kind: served.ListBlock, Of: fields{"name": text, "arn": readOnly}}},
				declared: table{"in": {declaration, planmodifiers.UseStateByKey("name")}},
				store:    everywhere("name", func(object values) { object["arn"] = fmt.Sprint("arn:", object["name"]) }),
				answer:   func(held values) { slices.Reverse(held["in"].(list)) },
			}.story(t, func(t *testing.T, s scene) {
				config := values{"in": list{values{"name": "a"}, values{"name": "b"}}}
				s.Apply(config)
				assert.Equal(t, values{"a": "arn:a", "b": "arn:b"}, byName(s.State().Values, "arn"))
				s.quiet("as applied", config)
			})
		})
	}
}

func TestAGuessedElementDoesNotTakeItsNeighboursValue(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"disk": {Kind: kind, Of: fields{"name": text, "size": whole, "file": text}}},
				declared: table{"disk[*].file": {planmodifiers.IgnoreAnswer()}}, answer: omits("file"),
			}.story(t, func(_ *testing.T, s scene) {
				s.Apply(values{"disk": list{values{"name": "a", "size": 1, "file": "a.zip"}, values{"name": "b", "size": 2, "file": "b.zip"}}})
				s.Held["disk"] = slices.DeleteFunc(s.Held["disk"].(list), func(disk any) bool { return disk.(values)["name"] == "a" })
				s.Held["disk"].(list)[0].(values)["size"] = 1
				s.updates("b has b.zip", values{"disk": list{values{"name": "b", "size": 1, "file": "a.zip"}}})
			})
		})
	}
}
