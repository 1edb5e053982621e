package served_test

import (
	"context"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestAMovedElementGetsNothingOfItsNeighbours(t *testing.T) {
	for name, annTeam := range map[string]string{"a stand-in": "db", "a real value": "web"} {
		t.Run(name, func(t *testing.T) {
			declared := table{"user": {planmodifiers.UseStateByKey("name")}, "user[*].tags": {planmodifiers.IgnoreAnswer()}}
			taggedUsers(served.ListBlock, served.Attribute{Kind: served.Map, Computed: true}, declared).story(t, func(t *testing.T, s scene) {
				ann := userWith("ann", values{"team": annTeam})
				s.Apply(values{"user": list{userWith("ann", values{"team": "web"}), userWith("bob", values{"tier": "1"})}})
				s.failsToApply(values{"user": list{ann, userWith("bob", values{"tier": "2"})}})
				s.Apply(values{"user": list{userWith("bob", nil), ann}})
				assert.Empty(t, byName(s.Sent, "tags")["bob"])
				assert.Equal(t, ann["tags"], byName(s.Held, "tags")["ann"])
			})
		})
	}
}

func TestSDKv2DoesNotFillAnElementFromItsNeighbour(t *testing.T) {
	ann, bob := values{"name": "ann", "role": "admin"}, values{"name": "bob"}
	for name, c := range map[string]struct {
		before, after list
		bobsRole      any
	}{
		"a new element in front":     {list{ann}, list{bob, ann}, nil},
		"a swap":                     {list{ann, bob}, list{bob, ann}, nil},
		"the first is removed":       {list{ann, bob}, list{bob}, nil},
		"Update needs the old value": {list{ann}, list{bob}, "admin"},
	} {
		t.Run(name, func(t *testing.T) {
			resource{
				schema:   fields{"user": {Kind: served.ListBlock, Of: fields{"name": text, "role": computed}}},
				declared: table{"user": {planmodifiers.UseStateByKey("name")}},
			}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
				s.Apply(values{"user": c.before})
				s.Apply(values{"user": c.after})
				assert.Equal(t, c.bobsRole, byName(s.Sent, "role")["bob"])
				s.quiet("as applied", values{"user": c.after})
			})
		})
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

func usersWithGrants(kind served.Kind) resource {
	return resource{
		schema:   fields{"user": {Kind: served.ListBlock, Of: fields{"name": text, "grant": {Kind: kind, Of: fields{"role": text}}}}},
		declared: table{"user": {planmodifiers.UseStateByKey("name")}},
	}
}

func TestOnlyAComputedBlockIsKeptFromSDKv2(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		for name, isComputed := range map[string]bool{"computed": true, "plain": false} {
			t.Run(string(kind)+"/"+name, func(t *testing.T) {
				usersWithGrants(kind).editedSDK(t, func(thing *schema.Resource) {
					thing.Schema["user"].Elem.(*schema.Resource).Schema["grant"].Computed = isComputed
					onUpdate(thing, func(d *schema.ResourceData) {
						oldGrants, _ := d.GetChange("user.0.grant.#")
						assert.Equal(t, !isComputed, oldGrants == 1, "Update is shown ann's grant")
					})
				}, func(t *testing.T, s scene) {
					bob := values{"name": "bob"}
					s.Apply(values{"user": list{values{"name": "ann", "grant": list{values{"role": "admin"}}}, bob}})
					s.Apply(values{"user": list{bob}})
					assert.Empty(t, byName(s.Sent, "grant")["bob"])
					s.quiet("as applied", values{"user": list{bob}})
				})
			})
		}
	}
}

func TestAMoveIsRefusedWhereTheProviderWillNotTellWhatSDKv2Fills(t *testing.T) {
	usersWithGrants(served.ListBlock).editedSDK(t, func(thing *schema.Resource) {
		thing.Schema["user"].Elem.(*schema.Resource).Schema["grant"].Computed = true
		thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if d.Id() != "" && d.HasChange("user.0.name") {
				return errors.New("a user cannot be renamed")
			}
			return nil
		}
	}, func(t *testing.T, s scene) {
		ann, bob := values{"name": "ann", "grant": list{values{"role": "admin"}}}, values{"name": "bob"}
		s.Apply(values{"user": list{ann, bob}})
		assert.ErrorContains(t, s.Try().Plan(values{"user": list{bob, ann}}).Err(), "Cannot tell whether a block would be copied")
		s.applies(plantest.Update, "nothing to fill", values{"user": list{with(bob, values{"grant": list{values{"role": "pull"}}}), ann}})
	})
}
