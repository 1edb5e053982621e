package served_test

// What an SDKv2 Update is shown after a failed one, through d.HasChange and d.GetChange.

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAFailedUpdateFromOrToAnSDKv2DefaultIsSentAgain(t *testing.T) {
	for name, c := range map[string]struct {
		it           served.Attribute
		usual, other any
	}{"true": {boolean, true, false}, "zero": {whole, 30, 0}} {
		for _, p := range []place{{}, {served.ListBlock}, {served.SetBlock}} {
			t.Run(fmt.Sprint(name, " ", p), func(t *testing.T) {
				p.nest(neverReturned(c.it)).inSDK(t, func(in map[string]*schema.Schema) {
					if len(p) > 0 {
						in = in["in"].Elem.(*schema.Resource).Schema
					}
					in["it"].Default = c.usual
				}, func(t *testing.T, s scene) {
					leftOut, other := p.config(values{}, nil), p.config(values{"it": c.other}, nil)
					updateSends := func(config values, want any) {
						t.Helper()
						s.applies(plantest.Update, "beside an edit", with(config, values{"note": fmt.Sprint("edit ", s.Writes)}))
						assert.Equal(t, meaning(want, s.way), meaning(byName(s.Held, "it")["a"], s.way))
					}
					s.Patches = true
					s.Apply(leftOut)
					s.timesOut(other)
					updateSends(leftOut, c.usual)
					s.isRefused(other)
					updateSends(other, c.other)
					s.timesOut(leftOut)
					updateSends(other, c.other)
					s.isRefused(leftOut)
					updateSends(leftOut, c.usual)
				})
			})
		}
	}
}

func TestAnIgnoredBlockWithAnSDKv2DefaultCanBeRetried(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "days": whole}}).inSDK(t, func(in map[string]*schema.Schema) {
		in["it"].Elem.(*schema.Resource).Schema["days"].Default = 30
	}, func(t *testing.T, s scene) {
		s.Patches = true
		s.Apply(values{"it": list{values{"size": 1}}})
		s.isRefused(values{"it": list{values{"size": 2}}})
		s.applies(plantest.Update, "the retry", values{"it": list{values{"size": 2}}})
		assert.Equal(t, list{values{"size": 2, "days": 30}}, s.Held["it"])
	})
}

func TestUpdateSeesEachPartThatMayHaveChanged(t *testing.T) {
	config := func(size, days int) values { return values{"it": list{values{"size": size, "days": days}}} }
	for name, c := range map[string]struct {
		failed []values
		next   values
	}{
		"a rollback of two failed updates": {[]values{config(2, 1), config(2, 9)}, config(1, 1)},
		"half a rollback":                  {[]values{config(2, 9)}, config(2, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			var changed bool
			neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "days": whole}}).editedSDK(t, func(thing *schema.Resource) {
				onUpdate(thing, func(d *schema.ResourceData) { changed = d.HasChange("it.0.days") })
			}, func(t *testing.T, s scene) {
				s.Apply(config(1, 1))
				for _, failed := range c.failed {
					s.timesOut(failed)
				}
				changed = false
				s.sends(c.next)
				assert.True(t, changed, "the service may have 9 days")
			})
		})
	}
}

func TestABlockThatAFailedUpdateAddedIsShownAsRemoved(t *testing.T) {
	var before any
	neverReturned(served.Attribute{Kind: served.SetBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		onUpdate(thing, func(d *schema.ResourceData) { before, _ = d.GetChange("it") })
	}, func(t *testing.T, s scene) {
		s.Apply(values{"it": list{values{"name": "a"}}})
		s.timesOut(values{"it": list{values{"name": "a"}, values{"name": "typo"}}})
		s.Apply(values{"it": list{values{"name": "a"}, values{"name": "b"}}})
		assert.Contains(t, fmt.Sprint(before.(*schema.Set).List()), "typo", "an Update that sends old minus new leaves it in the service")
	})
}

func TestAWantedBlockThatWasOnlyTriedIsShownAsNew(t *testing.T) {
	var before any
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		onUpdate(thing, func(d *schema.ResourceData) { before, _ = d.GetChange("it") })
	}, func(t *testing.T, s scene) {
		s.Apply(namedBlocks("a"))
		s.timesOut(namedBlocks("a", "typo", "wanted"))
		s.Apply(namedBlocks("a", "wanted"))
		assert.NotContains(t, fmt.Sprint(before), "wanted", "an Update that adds what is new would leave it out")
	})
}

// The bare SDK stores what a failed update tried, and so plans the rollback but not the retry.
func TestAnUndeclaredArgumentThatReadDoesNotSetIsSentAgain(t *testing.T) {
	resource{schema: fields{"password": secret, "note": text, "name": text}, declared: table{"name": {caseless}}}.editedSDK(t, func(thing *schema.Resource) {
		read := thing.ReadContext
		thing.ReadContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			password := d.Get("password")
			return append(read(ctx, d, meta), diag.FromErr(d.Set("password", password))...)
		}
	}, func(t *testing.T, s scene) {
		s.Patches = true
		s.Apply(values{"password": "old", "note": "a"})
		s.isRefused(values{"password": "old", "note": "b"})
		s.quiet("a read tells what became of the note", values{"password": "old", "note": "a"})
		s.timesOut(values{"password": "new", "note": "a"})
		s.updates("the retry", values{"password": "new", "note": "a"})
		s.applies(plantest.Update, "the rollback", values{"password": "old", "note": "a"})
		assert.Equal(t, "old", s.Held["password"])
		s.quiet("it was sent", values{"password": "old", "note": "a"})
	})
}
