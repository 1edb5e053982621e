package served_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

var grouped = resource{
	schema:   fields{"it": computed},
	declared: table{"it": {planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))}},
	store:    fills("it", "default"),
}

func TestANestedAttributeIsResetAndTheAnswerChecked(t *testing.T) {
	in := place{served.ListBlock}
	in.nest(grouped).story(t, func(t *testing.T, s scene) {
		removed := in.config(nil, nil)
		s.Apply(in.config(values{"it": "tuned"}, nil))
		s.Answer = everywhere("name", func(object values) {
			if s.Writes == 2 { // The service takes the request, and does nothing.
				object["it"] = "tuned"
			}
		})
		result := s.Try().Apply(removed)
		assert.Contains(t, warnings(result), "did not take the change", "%s", result)

		assert.Empty(t, s.applies(plantest.Update, "the diff is left", removed).Warnings())
		assert.Equal(t, "default", byName(s.Sent, "it")["a"])
		s.quiet("reset", removed)
	})
}

func TestDefaultIsOnEveryKindAtEveryDepth(t *testing.T) {
	eachKind(t, func(t *testing.T, k sample) {
		if isBlock(k.attribute.Kind) {
			return // A block is never Computed.
		}
		k.attribute.Computed = true
		resource{schema: fields{"it": k.attribute}, declared: table{"it": {planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(k.usual))}}, store: fills("it", k.usual)}.
			atPlaces(t, k.places(), values{"it": k.second}, func(t *testing.T, s nested) {
				s.Apply(s.at(nil))
				s.staysQuiet("never set", nil)
				s.Apply(s.at(values{"it": k.first}))
				s.Import("thing")
				assert.Empty(t, s.applies(plantest.Update, "removed after an import", s.at(nil)).Warnings())
				assert.Equal(t, k.usual, s.held("it"))
				s.quiet("reset", s.at(nil))
				s.drift("it", k.first)
				s.updates("drift", s.at(nil))
			})
	})
}

func TestAResetWithNoDefaultIsRefusedOnlyOnSDKv2(t *testing.T) {
	r := grouped
	r.declared = table{"it": {planmodifiers.ResetOnRemoval()}}
	r.atEachExactPlace(t, values{"it": "other"}, func(t *testing.T, s nested) {
		created := s.Try().Apply(s.at(values{"it": "tuned"}))
		if s.way == served.SDKTable {
			assert.ErrorContains(t, created.Err(), "Give it with DefaultIs")
			return
		}
		s.applies(plantest.Update, "removed", s.at(nil))
		assert.Equal(t, "default", s.held("it"))
		s.quiet("reset", s.at(nil))
	})
}

// ciphers has a suppressor that takes any part of the prior value for all of it.
var ciphers = resource{
	schema:   fields{"it": {Kind: served.String, Suppress: func(prior, planned string) bool { return planned != "" && strings.Contains(prior, planned) }}},
	declared: table{"it": {caseless, planmodifiers.ShowSuppressedChange()}},
}

func TestASuppressedChangeShowsAndIsChecked(t *testing.T) {
	ciphers.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "AES,RC4,DES"})
		assert.Empty(t, s.applies(plantest.Update, "a cipher is removed", values{"it": "AES,RC4"}).Warnings())
		assert.Equal(t, "AES,RC4", s.Held["it"])

		s.Store = func(sent values) { sent["it"] = "AES,RC4" }
		result := s.Try().Apply(values{"it": "AES"})
		assert.Contains(t, warnings(result), "did not take the change", "%s", result)
		s.updates("the diff is left", values{"it": "AES"})
	})
}

func TestShowSuppressedChangeAtEveryDepth(t *testing.T) {
	ciphers.atEachPlace(t, values{"it": "other"}, func(t *testing.T, s nested) {
		s.Apply(s.at(values{"it": "AES,RC4"}))
		s.quiet("respelled", s.at(values{"it": "aes,rc4"}))
		s.applies(plantest.Update, "a cipher is removed", s.at(values{"it": "AES"}))
		assert.Equal(t, "AES", s.held("it"))
		s.staysQuiet("applied", values{"it": "AES"})
	})
}

func TestASuppressorIsLeftAloneWithoutTheOptIn(t *testing.T) {
	resource{schema: ciphers.schema, declared: table{"it": {caseless}}}.quickly(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": "AES,RC4"})
		assert.Equal(t, "AES,RC4", s.Plan(values{"it": "AES"}).Planned["it"])
	})
}

func TestASuppressedEditIsNotTakenForARemoval(t *testing.T) {
	resource{
		schema:   fields{"ciphers": {Kind: served.String, Suppress: func(prior, _ string) bool { return prior == "AES,RC4" }}},
		declared: table{"ciphers": {planmodifiers.AbsentIs("ALL"), planmodifiers.ShowSuppressedChange()}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"ciphers": "AES,RC4"})
		s.Apply(values{"ciphers": "AES"})
		assert.Equal(t, "AES", s.Held["ciphers"])
	})
}

func TestADefaultOfSDKv2IsNoSuppressedChange(t *testing.T) {
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Replaces: true, Of: fields{"name": replacing, "mode": replacing}}},
		declared: table{"in": {planmodifiers.ShowSuppressedChange()}},
	}.inSDK(t, func(s map[string]*schema.Schema) { s["in"].Elem.(*schema.Resource).Schema["mode"].Default = "fast" }, func(_ *testing.T, s scene) {
		config := values{"in": list{values{"name": "a"}}}
		s.Apply(config)
		s.quiet("as applied", config)
		s.updates("another edit", with(config, values{"note": "new"}))
	})
}

func TestASuppressedUnknownIsShown(t *testing.T) {
	isSubset := func(prior, _ string) bool { return prior == "AES,RC4" }
	resource{
		schema: fields{"ciphers": {Kind: served.String, Suppress: isSubset}}, declared: table{"ciphers": {planmodifiers.ShowSuppressedChange()}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"ciphers": "AES,RC4"})
		s.Apply(values{"ciphers": unknown("AES")})
		assert.Equal(t, "AES", s.Held["ciphers"])
	})
}

func TestASuppressedComputedValueInABlockShows(t *testing.T) {
	hidden := served.Attribute{Kind: served.String, Computed: true, Suppress: func(_, planned string) bool { return planned == "AES" }}
	resource{
		schema: fields{"in": {Kind: served.ListBlock, Of: fields{"name": text, "ciphers": hidden}}}, declared: table{"in": {planmodifiers.ShowSuppressedChange()}},
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{values{"name": "a", "ciphers": "AES,RC4"}}})
		s.updates("the edit", values{"in": list{values{"name": "a", "ciphers": "AES"}}})
	})
}

func TestASuppressedUnknownThatReplaces(t *testing.T) {
	subset := served.Attribute{Kind: served.String, Replaces: true, Suppress: func(prior, planned string) bool { return prior != "" && strings.Contains(prior, planned) }}
	resource{schema: fields{"note": text, "ciphers": subset}, declared: table{"ciphers": {planmodifiers.ShowSuppressedChange()}}}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"ciphers": "AES,RC4"})
		assert.NoError(t, s.Try().Apply(values{"ciphers": unknown("AES")}).Err())
	})
}
