package served_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAMovedElementGetsNothingOfItsNeighbours(t *testing.T) {
	for name, annTeam := range map[string]string{"in doubt": "db", "as applied": "web"} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: served.ListBlock, Of: fields{"name": text, "tags": {Kind: served.Map, Computed: true}}}},
				declared: table{"user": {keyedByName}, "user[*].tags": {planmodifiers.IgnoreAnswer()}},
			}.story(t, func(t *testing.T, s scene) {
				ann, bob := values{"name": "ann", "tags": values{"team": annTeam}}, values{"name": "bob"}
				s.Apply(values{"user": list{with(ann, values{"tags": values{"team": "web"}}), with(bob, values{"tags": values{"tier": "1"}})}})
				s.failsToApply(values{"user": list{ann, with(bob, values{"tags": values{"tier": "2"}})}})
				s.Apply(values{"user": list{bob, ann}})
				want := values{"ann": ann["tags"], "bob": nil}
				if s.way == served.SDKTable { // SDKv2 plans the prior value of a Computed argument that is left out.
					want["bob"] = values{"tier": "1"}
				}
				assert.Equal(t, want, byName(s.Sent, "tags"))
			})
		})
	}
}

// Update needs the true prior list to revoke what an element that has gone was granted.
func TestSDKv2SeesANeighboursOldValueAndFillsNothingFromIt(t *testing.T) {
	grants := list{values{"role": "admin"}}
	for _, c := range []struct {
		it   served.Attribute
		anns any
	}{
		{text, "admin"}, {whole, 7}, {boolean, true},
		{served.Attribute{Kind: served.List}, list{"admin"}}, {served.Attribute{Kind: served.Set}, list{"admin"}},
		{served.Attribute{Kind: served.ListBlock, Of: fields{"role": text}}, grants},
		{served.Attribute{Kind: served.SetBlock, Of: fields{"role": text}}, grants},
	} {
		c.it.Computed = true
		r := resource{schema: fields{"note": text, "user": {Kind: served.ListBlock, Of: fields{"name": text, "it": c.it}}}, declared: table{"user": {keyedByName}}}
		ann, bob := values{"name": "ann", "it": c.anns}, values{"name": "bob"}
		for name, edit := range map[string]struct{ before, after list }{
			"a new element in front":     {list{ann}, list{bob, ann}},
			"a new element in its place": {list{ann}, list{bob}},
			"a swap":                     {list{ann, bob}, list{bob, ann}},
			"the first is removed":       {list{ann, bob}, list{bob}},
		} {
			t.Run(string(c.it.Kind)+"/"+name, func(t *testing.T) {
				r.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
					s.Apply(values{"user": edit.before})
					var shown any
					s.Admit = func(prior, _ values) error { shown = prior["user"]; return nil }
					s.Apply(values{"user": edit.after, "note": "edited"})
					assert.Equal(t, edit.before, shown)
					assert.Equal(t, edit.after, s.Sent["user"])
					s.quiet("as applied", values{"user": edit.after, "note": "edited"})
				}, func(e runner.Engine) bool { return !e.IsCLI() || c.it.Kind == served.String })
			})
		}
	}
}

func TestARaisedValueDoesNotFillANeighbour(t *testing.T) {
	resource{
		schema:   fields{"user": {Kind: served.ListBlock, Of: fields{"name": text, "role": computed}}},
		declared: table{"user": {planmodifiers.UseStateByKey("name")}, "user[*].role": {planmodifiers.UseStateIfSatisfied(roles)}},
	}.story(t, func(t *testing.T, s scene) {
		ann := values{"name": "ann", "role": "pull"}
		s.Apply(values{"user": list{ann}})
		s.driftIn("ann", "role", "admin")
		s.Apply(values{"user": list{values{"name": "bob"}, ann}})
		assert.Equal(t, values{"ann": "admin", "bob": nil}, byName(s.Sent, "role"))
	})
}
