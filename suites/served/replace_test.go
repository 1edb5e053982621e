package served_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var spared = resource{
	schema:   fields{"it": replacing, "zone": replacing, "note": text},
	declared: table{"it": {planmodifiers.UnknownDoesNotReplace()}, "note": {planmodifiers.UnknownDoesNotReplace()}},
}

func TestAnUnknownDoesNotReplace(t *testing.T) {
	spared.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "a"})
		result := s.applies(plantest.Update, "it may be the same", values{"it": unknown("a")})
		assert.Len(t, result.Warnings(), 1)
		assert.Equal(t, "thing", result.Planned["id"])

		writes := s.Writes
		assert.Equal(t, plantest.InconsistentPlan, s.Try().Apply(values{"it": unknown("b")}).Failure())
		assert.Equal(t, writes, s.Writes, "the apply stops before it touches the resource")
		s.replaces("once it is known to differ", values{"it": "b"})
	})
}

func TestUnknownDoesNotReplaceTakesAwayNoOtherAndAddsNone(t *testing.T) {
	spared.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "a", "zone": "a", "note": "a"})
		s.replaces("another attribute changes", values{"it": unknown("a"), "zone": "b", "note": "a"})
		s.replaces("another attribute is unknown", values{"it": unknown("a"), "zone": unknown("a"), "note": "a"})
		assert.Empty(t, s.applies(plantest.Update, "an attribute that never replaces", values{"it": "a", "zone": "a", "note": unknown("b")}).Warnings())
		s.applies(plantest.Update, "both", values{"it": unknown("a"), "zone": "a", "note": unknown("c")})
		assert.Equal(t, "c", s.Held["note"])
	})
}

func TestUnknownDoesNotReplaceAtEveryDepth(t *testing.T) {
	resource{schema: fields{"it": replacing}, declared: table{"it": spared.declared["it"]}}.atEachPlace(t, values{"it": "other"}, func(_ *testing.T, s nested) {
		s.Apply(s.at(values{"it": "a"}))
		s.applies(plantest.Update, "it may be the same", s.at(values{"it": unknown("a")}))
		s.quiet("it was", s.at(values{"it": "a"}))
		s.replaces("edited", s.at(values{"it": "b"}))
	})
}

func TestAKnownChangeBesideAnUnknownStillReplaces(t *testing.T) {
	resource{schema: fields{"it": {Kind: served.Map, Replaces: true}}, declared: table{"it": spared.declared["it"]}}.quickly(t, func(_ *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "1", "b": "2"}})
		s.applies(plantest.Update, "the known entry is the same", values{"it": values{"a": "1", "b": unknown("2")}})
		s.applies(plantest.Replace, "the known entry differs", values{"it": values{"a": "3", "b": unknown("2")}})
	})
}

func TestOnlyIf(t *testing.T) {
	shrinks := planmodifiers.OnlyIf(func(ctx context.Context, state tfsdk.State, plan tfsdk.Plan) (bool, diag.Diagnostics) {
		var before, after int64
		diags := state.GetAttribute(ctx, path.Root("size"), &before)
		diags.Append(plan.GetAttribute(ctx, path.Root("size"), &after)...)
		return after < before, diags
	})
	resource{
		schema:   fields{"size": {Kind: served.Int}},
		declared: table{"size": {planmodifiers.RequiresReplaceIfKnownChange(shrinks)}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"size": 10})
		s.updates("it grows", values{"size": 20})
		assert.Equal(t, "write 2", s.applies(plantest.Replace, "it shrinks", values{"size": 5}).State.Values["updated_at"])
	})
}

func TestNotFromNullOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		resource{schema: fields{"it": k.attribute}, declared: table{"it": {planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull())}}}.
			atPlaces(t, k.places(), values{"it": k.usual}, func(_ *testing.T, s nested) {
				s.Apply(s.at(nil))
				s.applies(plantest.Update, "from null", s.at(values{"it": k.first}))
				s.replaces("to null", s.at(nil))
				s.applies(plantest.Replace, "edited", s.at(values{"it": k.second}))
				s.quiet("replaced", s.at(values{"it": k.second}))
			})
	})
}
