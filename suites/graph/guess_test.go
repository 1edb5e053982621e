package graph_test

// A guess may choose a spelling, and never a secret, a value to send or a replacement.

import (
	"maps"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

// mistakes returns what Check5 or Check6 finds in r, and the error of its first plan.
func (r resource) mistakes(t *testing.T, way served.Way) (checked, planned error) {
	s := r.start(t, way, runner.Plantest())
	bare, fixes := way.Unwrapped(r.schema, s.Service), settleserver.Resources{s.target.TypeName: r.declared}
	switch way {
	case served.InSchema:
		checked = settleserver.Check6(t.Context(), s.target.Server, nil)
	case served.FrameworkTable:
		checked = settleserver.Check6(t.Context(), bare.Server, fixes)
	case served.SDKTable:
		checked = settleserver.Check5(t.Context(), bare.Server5, fixes)
	}
	return checked, s.Try().Plan(values{"node": list{values{"name": "a"}}}).Err()
}

func TestAModifierThatRecordsOrSendsNeedsAKey(t *testing.T) {
	const saysToAddAKey = `UseStateByKey|\ba key\b`
	both, listOnly := []served.Kind{served.ListBlock, served.SetBlock}, []served.Kind{served.ListBlock}
	for name, c := range map[string]struct {
		element  fields
		modifier planmodifiers.Declaration
		kinds    []served.Kind
		ways     []served.Way
	}{
		"AtLeast":         {fields{"it": number}, atLeast, both, nil},
		"ManagedKeysOnly": {fields{"it": textMap}, planmodifiers.ManagedKeysOnly(), both, nil},
		// On SDKv2 a reset needs a default, with or without a key.
		"ResetOnRemoval": {fields{"it": {Kind: served.String, Computed: true}}, planmodifiers.ResetOnRemoval(), both, onFramework},
		// A set cannot hold a write-only attribute.
		"UnknownOnSecretChange": {
			fields{"it": {Kind: served.String, ReadOnly: true}, "token": {Kind: served.String, WriteOnly: true}},
			planmodifiers.UnknownOnSecretChange(path.MatchRelative().AtParent().AtName("token")), listOnly, nil,
		},
	} {
		element := maps.Clone(c.element)
		element["name"] = text
		for _, kind := range c.kinds {
			keyless := resource{schema: fields{"node": {Kind: kind, Of: element}}, declared: table{"node[*].it": {c.modifier}}, ways: c.ways}
			keyed := keyless
			keyed.declared = table{"node[*].it": {c.modifier}, "node": {planmodifiers.UseStateByKey("name")}}
			for _, way := range keyless.servedWays() {
				t.Run(name+"/"+string(kind)+"/"+string(way), func(t *testing.T) {
					checked, planned := keyed.mistakes(t, way)
					assert.NoError(t, checked)
					assert.NoError(t, planned)

					checked, planned = keyless.mistakes(t, way)
					for _, mistake := range []error{checked, planned} {
						require.ErrorContains(t, mistake, name)
						assert.Regexp(t, saysToAddAKey, mistake.Error())
					}
				})
			}
		}
	}
}

func TestAResetToAKnownDefaultNeedsNoKey(t *testing.T) {
	r := resource{
		schema:   fields{"node": {Kind: served.ListBlock, Of: fields{"name": text, "group": {Kind: served.String, Computed: true}}}},
		declared: table{"node[*].group": {planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))}},
	}
	r.story(t, func(_ *testing.T, s scene) {
		s.created(values{"node": list{values{"name": "a", "group": "tuned"}}})
		s.Apply(values{"node": list{values{"name": "a"}}})
		s.holds(values{"node": list{values{"name": "a", "group": "default"}}})
	})
}

func TestWithoutAKeyOnlyAnUnchangedElementGetsItsHiddenValuesBack(t *testing.T) {
	user := fields{"name": text, "role": text, "password": text, "invitation": text}
	ann := values{"name": "ann", "role": "reader", "password": "ann's", "invitation": "for ann"}
	bob := values{"name": "bob", "role": "writer", "password": "bob's", "invitation": "for bob"}
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: kind, Of: user}},
				declared: table{"user[*].password": {masked}, "user[*].invitation": {ignored}},
				answer: func(held values) {
					for _, user := range held["user"].(list) {
						hides("invitation")(user.(values))
					}
				},
			}.story(t, func(t *testing.T, s scene) {
				s.created(values{"user": list{ann, bob}})
				s.Held["user"] = list{ann, values{"name": "eve", "role": "writer", "password": "eve's"}}

				users := map[any]any{}
				for _, user := range s.Refresh().State.Values["user"].(list) {
					users[plantest.At(user, "name")] = user
				}
				assert.Equal(t, ann, users["ann"])
				assert.Equal(t, mask, plantest.At(users["eve"], "password"))
				assert.Empty(t, plantest.At(users["eve"], "invitation"))
			})
		})
	}
}
