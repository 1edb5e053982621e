package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAbsentMeansTheDefault(t *testing.T) {
	resource{
		schema:   fields{"name": text, "logging": {Kind: served.ListBlock, Of: fields{"level": text}}},
		declared: table{"logging": {planmodifiers.AbsentIs(list{values{"level": "Off"}})}},
		store:    fills("logging", list{values{"level": "Off"}}),
	}.story(t, func(_ *testing.T, s scene) {
		absent := values{"name": "a"}
		s.Apply(with(absent, values{"logging": list{values{"level": "Info"}}}))
		s.applies(plantest.Update, "a block that is not the default is removed", absent)
		s.quiet("the service added its default", absent)
		s.Import("thing")
		s.quiet("after an import", absent)
		s.Held["logging"] = list{values{"level": "Debug"}}
		s.updates("drift", absent)
	})
}

// absence plays the life of an attribute whose absence means usual.
func absence(usual, other any) func(*testing.T, nested) {
	return func(_ *testing.T, s nested) {
		s.Apply(s.at(nil))
		s.staysQuiet("the service added its default", nil)
		s.Import("thing")
		s.quiet("after an import", s.at(nil))

		s.drift("it", other)
		s.applies(plantest.Update, "drift", s.at(nil))
		s.quiet("the drift is undone", s.at(nil))

		s.applies(plantest.Update, "another value", s.at(values{"it": other}))
		s.quiet("another value, applied", s.at(values{"it": other}))
		s.Import("thing")
		s.applies(plantest.Update, "another value is removed after an import", s.at(nil))
		s.quiet("it has been removed", s.at(nil))

		s.Apply(s.at(values{"it": usual}))
		s.quiet("the default, spelled out", s.at(values{"it": usual}))
		s.drift("it", nil)
		if s.way == served.SDKTable && (usual == 30 || usual == 0.5) {
			s.updates("SDKv2 stores a dropped number as 0, which may be drift", s.at(values{"it": usual}))
			return
		}
		s.quiet("the service dropped its default", s.at(values{"it": usual}))
	}
}

func TestAbsentIsOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		resource{schema: fields{"it": k.attribute}, declared: table{"it": {planmodifiers.AbsentIs(k.usual)}}, store: fills("it", k.usual)}.
			atPlaces(t, k.places(), values{"it": k.second}, absence(k.usual, k.first))
	})
}

func TestAbsentIsZeroOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		zero := k.zero
		if k.attribute.Kind == served.MapNested {
			zero = values{} // A key says something.
		}
		resource{schema: fields{"it": k.attribute}, declared: table{"it": {planmodifiers.AbsentIsZero()}}, store: fills("it", zero)}.
			atPlaces(t, k.places(), values{"it": k.second}, absence(zero, k.first))
	})
}

func TestAbsentIsFalse(t *testing.T) {
	resource{schema: fields{"it": {Kind: served.Bool}}, declared: table{"it": {planmodifiers.AbsentIsZero()}}, store: fills("it", false)}.
		atEachPlace(t, values{"it": true}, absence(false, true))
}

func TestAbsentIsTrue(t *testing.T) {
	resource{
		schema:   fields{"name": text, "it": {Kind: served.Bool}},
		declared: table{"it": {planmodifiers.AbsentIs(true)}},
		store:    fills("it", true),
	}.quickly(t, func(t *testing.T, s scene) {
		absent, off := values{"name": "a"}, values{"name": "a", "it": false}
		s.Apply(absent)
		s.quiet("the service added true", absent)
		s.applies(plantest.Update, "false is not absent", off)
		assert.Equal(t, false, s.Held["it"])
		s.quiet("false, applied", off)
		s.applies(plantest.Update, "false is removed", absent)
		assert.Equal(t, true, s.Held["it"])
		s.Held["it"] = false
		s.updates("drift", absent)
	})
}

func TestZeroIsNotAnAbsentNumber(t *testing.T) {
	resource{
		schema:   fields{"name": text, "days": {Kind: served.Int}},
		declared: table{"days": {planmodifiers.AbsentIs(30)}},
		store:    fills("days", 30),
	}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"name": "a"})
		s.applies(plantest.Update, "0 days", values{"name": "a", "days": 0})
		assert.Equal(t, 0, s.Held["days"])
		s.applies(plantest.Update, "0 is removed", values{"name": "a"})
		assert.Equal(t, 30, s.Held["days"])
	})
}

func TestComputedDoesNotHideWhatIsNotTheDefault(t *testing.T) {
	resource{schema: fields{"it": computed}, declared: table{"it": {planmodifiers.AbsentIs("Off")}}, store: fills("it", "Off")}.
		atEachPlace(t, values{"it": "Debug"}, func(t *testing.T, s nested) {
			s.Apply(s.at(values{"it": "Info"}))
			s.applies(plantest.Update, "removed", s.at(nil))
			assert.Equal(t, "Off", s.held("it"))
			s.staysQuiet("the default", nil)
			s.drift("it", "Info")
			s.updates("drift", s.at(nil))
		})
}

func TestSpellingOutTheDefaultNeverReplaces(t *testing.T) {
	resource{
		schema:   fields{"name": text, "tier": replacing},
		declared: table{"tier": {planmodifiers.AbsentIs("basic")}},
		store:    fills("tier", "basic"),
	}.quickly(t, func(t *testing.T, s scene) {
		absent, spelled := values{"name": "a"}, values{"name": "a", "tier": "basic"}
		s.Apply(absent)
		assert.NotEqual(t, plantest.Replace, s.Apply(spelled).Action)
		s.quiet("spelled out", spelled)
		assert.NotEqual(t, plantest.Replace, s.Apply(absent).Action)
		s.Import("thing")
		assert.NotEqual(t, plantest.Replace, s.Apply(spelled).Action)
		s.applies(plantest.Replace, "another tier", with(absent, values{"tier": "gold"}))
		s.replaces("another tier is removed", absent)
	})
}
