package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// answersIn moves the value of each attribute from to its sibling to.
func answersIn(from, to string) func(values) {
	return everywhere(from, func(object values) {
		object[to] = object[from]
		delete(object, from)
	})
}

func TestDriftInTheTwinShows(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			variable := func(members values) values { return values{"variable": list{with(members, values{"name": "env"})}} }
			resource{
				schema:   fields{"variable": {Kind: kind, Of: fields{"name": text, "default": text, "defaults": {Kind: served.List}}}},
				declared: table{"variable[*].defaults": {planmodifiers.AnsweredIn("default")}},
				store: everywhere("defaults", func(object values) {
					if defaults := object["defaults"].(list); len(defaults) == 1 {
						object["default"], object["defaults"] = defaults[0], nil
					}
				}),
			}.story(t, func(_ *testing.T, s scene) {
				for _, members := range []values{{"defaults": list{"prod"}}, {"defaults": list{"a", "b"}}, {"default": "prod"}} {
					s.Apply(variable(members))
					s.quiet("as applied", variable(members))
					s.updates("an edit", variable(values{"defaults": list{"dev"}}))
					s.driftIn("env", "default", "test")
					s.applies(plantest.Update, "drift", variable(members))
				}
			})
		})
	}
}

func TestMovingBetweenTwinsNeverReplaces(t *testing.T) {
	resource{
		schema: fields{"it": replacing, "old": replacing, "note": text}, declared: table{"it": {planmodifiers.AnsweredIn("old")}}, store: answersIn("it", "old"),
	}.story(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing", "old": "a"}
		s.Import("thing")
		s.quiet("as answered", values{"old": "a"})
		s.replaces("another value", values{"it": "b"})
		s.applies(plantest.Update, "the same value", values{"it": "a"})
		s.quiet("from then on", values{"it": "a"})
		s.updates("back", values{"old": "a"})
		s.replaces("removed", values{})
	})
}

func TestATwinThatIsEmptiedShowsThoughReadRepeatsState(t *testing.T) {
	resource{
		schema: fields{"it": text, "actual": readOnly}, declared: table{"it": {caseless, planmodifiers.AnsweredIn("actual")}},
		store: func(object values) { object["actual"] = object["it"] }, answer: lowers("actual"),
	}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "A"})
		s.quiet("respelled in the twin", values{"it": "A"})
		assert.Equal(t, "a", s.State().Values["actual"], "a computed twin keeps the answer")
		for _, drift := range []values{{"it": "A", "actual": "b"}, {"it": "b", "actual": "a"}, {"it": "A"}} {
			s.Held = with(drift, values{"id": "thing"})
			s.updates("drift", values{"it": "A"})
		}
	})
}

func TestBothTwinsMayBeConfigured(t *testing.T) {
	for _, twin := range []served.Attribute{text, computed} {
		resource{schema: fields{"it": replacing, "old": twin}, declared: table{"it": {planmodifiers.AnsweredIn("old")}}}.quickly(t, func(_ *testing.T, s scene) {
			s.Apply(values{"it": "a", "old": "b"})
			s.quiet("each has its own", values{"it": "a", "old": "b"})
			s.updates("an edit", values{"it": "a", "old": "c"})
		})
	}
}

// withEffectiveValue reports "it" only in a read-only twin, which holds the default where "it" is left out.
var withEffectiveValue = resource{
	schema:   fields{"name": text, "it": replacing, "actual": readOnly},
	declared: table{"it": {planmodifiers.AnsweredIn("actual")}},
	store: func(object values) {
		if object["actual"] = object["it"]; object["it"] == nil {
			object["actual"] = "standard"
		}
		delete(object, "it")
	},
}

func TestAnImportedDefaultInATwinNeverReplaces(t *testing.T) {
	withEffectiveValue.story(t, func(t *testing.T, s scene) {
		s.Held = values{"id": "thing", "name": "a", "actual": "standard"}
		s.Import("thing")
		s.Apply(values{"name": "b"}, plantest.IgnoreChanges("it"))
		assert.NotEqual(t, plantest.Replace, s.Plan(values{"name": "b"}).Action, "nobody has ever set it")
	})
}

func TestAnImportedDefaultInATwinLeavesDependentsAlone(t *testing.T) {
	withEffectiveValue.onEachSDK(t, func(t *testing.T, s scene) {
		s.AddHCL(`resource "terraform_data" "dependent" { triggers_replace = test_thing.test.actual }`)
		s.Held = values{"id": "thing", "name": "a", "actual": "standard"}
		s.Import("thing")
		s.applies(plantest.NoOp, "it only creates the dependent", values{"name": "a"}, plantest.IgnoreChanges("it"))
		assert.NotContains(t, s.Plan(values{"name": "a"}).Unknown, "actual")
		assert.Equal(t, plantest.NoOp, s.ActionOf("terraform_data.dependent"))
	}, runner.NeedsCLI)
}
