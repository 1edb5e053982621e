package served_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestAnotherUpdateDoesNotShrinkWhatTheServiceGrew(t *testing.T) {
	resource{
		schema: fields{"note": text, "size": whole}, declared: table{"size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"size": 10})
		s.Held["size"] = 20
		s.Apply(values{"size": 10, "note": "new"}, plantest.IgnoreChanges("size"))
		assert.EqualValues(t, 20, s.Held["size"])
		s.Apply(values{"size": 10, "note": "newer"})
		assert.EqualValues(t, 20, s.Held["size"])
		s.quiet("as applied", values{"size": 10, "note": "newer"})
		s.applies(plantest.Update, "an edit is sent, even to a lower value", values{"size": 15, "note": "newer"})
		assert.EqualValues(t, 15, s.Held["size"])
	})
}

var atLeast = planmodifiers.UseStateIfSatisfied(normalize.AtLeast{})

func TestANewElementDoesNotGetWhatAnotherWasRaisedTo(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: kind, Of: fields{"name": text, "role": text}}},
				declared: table{"user[*].role": {planmodifiers.UseStateIfSatisfied(normalize.AtLeast{Levels: []string{"pull", "push", "admin"}})}},
			}.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"user": list{values{"name": "ann", "role": "pull"}}})
				s.Held["user"].(list)[0].(values)["role"] = "admin"
				s.Apply(values{"user": list{values{"name": "bob", "role": "pull"}}})
				assert.Equal(t, values{"bob": "pull"}, byName(s.Held, "role"))
			})
		})
	}
}

func TestAnElementThatMovesIsNotLowered(t *testing.T) {
	resource{
		schema:   fields{"disk": {Kind: served.ListBlock, Of: fields{"name": text, "size": whole}}},
		declared: table{"disk[*].size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		a, b := values{"name": "a", "size": 10}, values{"name": "b", "size": 30}
		s.Apply(values{"disk": list{a, b}})
		s.Held["disk"].(list)[1].(values)["size"] = 40
		s.Apply(values{"disk": list{b}})
		assert.EqualValues(t, 40, byName(s.Held, "size")["b"])
	})
}

func TestAnUneditedElementWithAComputedIDIsNotLowered(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"note": text, "disk": {Kind: kind, Of: fields{"name": text, "size": whole, "arn": readOnly}}},
				declared: table{"disk[*].size": {atLeast}}, store: fills("arn", "arn:1"),
			}.story(t, func(t *testing.T, s scene) {
				disk := list{values{"name": "a", "size": 10}}
				s.Apply(values{"disk": disk})
				s.Held["disk"].(list)[0].(values)["size"] = 40
				s.Apply(values{"disk": disk, "note": "new"})
				assert.EqualValues(t, 40, byName(s.Held, "size")["a"])
			})
		})
	}
}
