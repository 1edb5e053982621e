package served_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/examples/served"
	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// onUpdate calls look before each Update.
func onUpdate(thing *schema.Resource, look func(*schema.ResourceData)) {
	usual := thing.UpdateContext
	thing.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		look(d)
		return usual(ctx, d, meta)
	}
}

func TestAFailedUpdateToAnSDKv2DefaultCanBeRetried(t *testing.T) {
	neverReturned(whole).inSDK(t, func(in map[string]*schema.Schema) { in["it"].Default = 30 }, func(_ *testing.T, s scene) {
		s.Apply(values{"it": 7})
		s.failsToApply(values{})
		s.applies(plantest.Update, "the retry", values{})
	})
}

func TestAnIgnoredBlockWithAnSDKv2DefaultCanBeRetried(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "days": whole}}).inSDK(t, func(in map[string]*schema.Schema) {
		in["it"].Elem.(*schema.Resource).Schema["days"].Default = 30
	}, func(_ *testing.T, s scene) {
		s.Apply(values{"it": list{values{"size": 1}}})
		s.failsToApply(values{"it": list{values{"size": 2}}})
		s.applies(plantest.Update, "the retry", values{"it": list{values{"size": 2}}})
	})
}

func TestARollbackToADefaultIsSeen(t *testing.T) {
	for name, c := range map[string]struct {
		it           served.Attribute
		usual, other any
	}{"true": {boolean, true, false}, "zero": {whole, 30, 0}} {
		for _, p := range []place{{}, {served.SetBlock}} {
			for _, back := range []bool{false, true} {
				t.Run(fmt.Sprint(name, p, back), func(t *testing.T) {
					changed := false
					p.nest(neverReturned(c.it)).editedSDK(t, func(thing *schema.Resource) {
						in, top := thing.Schema, "it"
						if len(p) > 0 {
							in, top = in["in"].Elem.(*schema.Resource).Schema, "in"
						}
						in["it"].Default = c.usual
						onUpdate(thing, func(d *schema.ResourceData) { changed = d.HasChange(top) })
					}, func(t *testing.T, s scene) {
						a, b := p.config(values{}, nil), p.config(values{"it": c.other}, nil)
						if back {
							a, b = b, a
						}
						s.Apply(a)
						s.quiet("at first", a)
						s.failsToApply(b)
						s.updates("retry", b)
						changed = false
						s.applies(plantest.Update, "rollback", a)
						assert.True(t, changed)
						s.quiet("as applied", a)
					})
				})
			}
		}
	}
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
					s.failsToApply(failed)
				}
				changed = false
				s.applies(plantest.Update, name, c.next)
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
		s.failsToApply(values{"it": list{values{"name": "a"}, values{"name": "typo"}}})
		s.Apply(values{"it": list{values{"name": "a"}, values{"name": "b"}}})
		assert.Contains(t, fmt.Sprint(before.(*schema.Set).List()), "typo", "an Update that sends old minus new leaves it in the service")
	})
}

func TestAnUnknownAfterAFailedUpdateIsApplied(t *testing.T) {
	block := served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "zone": replacing}}
	sized := func(size any) list { return list{values{"size": size, "zone": "a"}} }
	for name, c := range map[string]struct {
		it               served.Attribute
		old, tried, next any
	}{
		"number, old":    {whole, 1, 2, unknown(1)},
		"number, tried":  {whole, 1, 2, unknown(2)},
		"Boolean, old":   {boolean, true, false, unknown(true)},
		"Boolean, false": {boolean, nil, true, unknown(false)},
		"Boolean, null":  {boolean, true, false, unknown(nil)},
		"block, old":     {block, sized(1), sized(2), sized(unknown(1))},
		"block, tried":   {block, sized(1), sized(2), sized(unknown(2))},
	} {
		t.Run(name, func(t *testing.T) {
			neverReturned(c.it).story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": c.old})
				s.failsToApply(values{"it": c.tried})
				s.applies(plantest.Update, "the next", values{"it": c.next})
				assert.Equal(t, 3, s.Writes)
			})
		})
	}
}

func TestAStandInSurvivesDriftAndReordering(t *testing.T) {
	for name, c := range map[string]struct {
		kind  served.Kind
		keyed bool
	}{"keyed": {served.ListBlock, true}, "list": {served.ListBlock, false}, "set": {served.SetBlock, false}, "keyed set": {served.SetBlock, true}} {
		for what, drift := range map[string]func(scene){
			"reorder": func(s scene) { in := s.Held["in"].(list); in[0], in[1] = in[1], in[0] },
			"one":     func(s scene) { s.driftIn("a", "type", "x") },
			"both":    func(s scene) { s.driftIn("a", "type", "x"); s.driftIn("b", "type", "y") },
			"added":   func(s scene) { s.Held["in"] = append(list{values{"name": "0"}}, s.Held["in"].(list)...) },
			"removed": func(s scene) { s.Held["in"] = s.Held["in"].(list)[1:] },
		} {
			t.Run(name+" "+what, func(t *testing.T) {
				r := resource{schema: fields{"in": {Kind: c.kind, Of: fields{"name": text, "type": text, "it": whole}}}, declared: table{"in[*].it": {planmodifiers.IgnoreAnswer()}}, answer: omits("it")}
				if c.keyed {
					r.declared["in"] = declarations{planmodifiers.UseStateByKey("name")}
				}
				r.quickly(t, func(t *testing.T, s scene) {
					config := func(a, b int) values {
						return values{"in": list{values{"name": "a", "type": "t", "it": a}, values{"name": "b", "type": "t", "it": b}}}
					}
					s.Apply(config(1, 2))
					s.failsToApply(config(3, 2))
					drift(s)
					s.Refresh()
					s.applies(plantest.Update, "rollback", config(1, 2))
					assert.Equal(t, "map[a:1 b:2]", fmt.Sprint(byName(s.Held, "it")))
					s.quiet("as applied", config(1, 2))
				})
			})
		}
	}
}

func TestAStandInBesideOtherModifiers(t *testing.T) {
	for name, more := range map[string]planmodifiers.Declaration{
		"absent": planmodifiers.AbsentIs(1), "zero": planmodifiers.AbsentIsZero(), "counts": planmodifiers.CountsOnlyWhile("note", "on"),
		"known": planmodifiers.RequiresReplaceIfKnownChange(planmodifiers.NotFromNull()), "reset": planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs(1)),
	} {
		for _, steps := range [][3]any{{nil, 2, nil}, {nil, 2, 1}, {nil, 2, 2}, {2, nil, nil}, {2, nil, 2}, {1, 2, nil}} {
			for _, note := range []string{"on", "off"} {
				if name == "known" && (steps[0] != nil || steps[2] != 2) || note == "off" && name != "counts" {
					continue
				}
				t.Run(fmt.Sprint(name, steps, note), func(t *testing.T) {
					neverReturned(served.Attribute{Kind: served.Int, Computed: name == "reset"}, more).quickly(t, func(t *testing.T, s scene) {
						s.Apply(values{"it": steps[0], "note": "on"})
						s.failsToApply(values{"it": steps[1], "note": "on"})
						s.applies(plantest.Update, "next", values{"it": steps[2], "note": note})
						assert.NotContains(t, fmt.Sprint(s.Sent, s.State().Values), "9999")
						s.quiet("as applied", values{"it": steps[2], "note": note})
					})
				})
			}
		}
	}
}

func TestAFailedDeleteOfAReplacementKeepsTheDoubt(t *testing.T) {
	r, given := neverReturned(whole), list{}
	r.schema["zone"] = replacing
	r.editedSDK(t, func(thing *schema.Resource) {
		given = nil
		thing.DeleteContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if given = append(given, d.Get("it")); len(given) < 3 {
				return diag.Errorf("in use")
			}
			return nil
		}
	}, func(t *testing.T, s scene) {
		s.Apply(values{"it": 7, "zone": "a"})
		s.failsToApply(values{"it": 30, "zone": "a"})
		assert.Error(t, s.Try().Apply(values{"it": 30, "zone": "b"}).Err())
		assert.Error(t, s.Try().Destroy().Err())
		s.updates("rollback", values{"it": 7, "zone": "a"})
		s.Destroy()
		assert.Equal(t, list{7, 7, 7}, given)
	})
}

func TestDeleteIsNotGivenAStandInAfterASetGainsAnAttribute(t *testing.T) {
	of := fields{"name": text, "it": whole}
	r := resource{schema: fields{"in": {Kind: served.SetBlock, Of: of}}, declared: table{"in[*].it": {planmodifiers.IgnoreAnswer()}}, answer: omits("it")}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := r.start(t, served.SDKTable, e)
		s.Apply(values{"in": list{values{"name": "a", "it": 1}}})
		s.failsToApply(values{"in": list{values{"name": "a", "it": 2}}})
		thing, given := fields{"in": {Kind: served.SetBlock, Of: fields{"name": text, "it": whole, "extra": text}}}.SDK(s.Service), ""
		thing.DeleteContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			given = fmt.Sprint(d.Get("in").(*schema.Set).List())
			return nil
		}
		server := served.SDKProvider(s.Service, map[string]*schema.Resource{remote.TypeName: thing}).GRPCProvider()
		s.Switch(plantest.Target{Server5: settleserver.Wrap5(server, settleserver.Resources{remote.TypeName: r.declared}), TypeName: remote.TypeName})
		s.Destroy()
		assert.NotContains(t, given, "9999")
	})
}

func TestATableAroundAServedProviderKeepsBothRecords(t *testing.T) {
	ignored, minimum := table{"it": {planmodifiers.IgnoreAnswer()}}, table{"size": {atLeast}}
	for name, c := range map[string][2]table{"ignored inside": {ignored, minimum}, "ignored outside": {minimum, ignored}, "twice": {ignored, {"it": ignored["it"], "size": minimum["size"]}}} {
		for _, next := range []int{1, 2} {
			t.Run(fmt.Sprint(name, next), func(t *testing.T) {
				runner.Each(t, func(t *testing.T, e runner.Engine) {
					s := scene{t: t, Service: &remote.Service{Answer: omits("it")}}
					target := served.InSchema.Target(fields{"it": whole, "size": whole}, s.Service, c[0])
					target.Server = settleserver.Wrap6(target.Server, settleserver.Resources{remote.TypeName: c[1]})
					s.Session = e.Start(t, target)
					s.Apply(values{"it": 1, "size": 10})
					s.Held["size"] = 40
					s.failsToApply(values{"it": 2, "size": 10})
					s.applies(plantest.Update, "next", values{"it": next, "size": 10}, plantest.NoRefresh())
					assert.Equal(t, fmt.Sprint(values{"it": next, "size": 40}), fmt.Sprint(values{"it": s.Held["it"], "size": s.Held["size"]}))
					s.quiet("as applied", values{"it": next, "size": 10})
				})
			})
		}
	}
}

func namedBlocks(names ...string) values {
	blocks := list{}
	for _, name := range names {
		blocks = append(blocks, values{"name": name})
	}
	return values{"it": blocks}
}

func TestAnEditedRetryAfterAnImportDoesNotReplace(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Replaces: true, Of: fields{"name": replacing}}).story(t, func(_ *testing.T, s scene) {
		s.Held = values{"id": "thing"}
		s.Import("thing")
		s.updates("before the failure", namedBlocks("a"))
		s.failsToApply(namedBlocks("typo"))
		s.updates("the typo is mended", namedBlocks("a"))
	})
}

func TestBlocksThatWereOnlyTriedDoNotReplace(t *testing.T) {
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		thing.CustomizeDiff = customdiff.ForceNewIfChange("it", func(_ context.Context, old, next, _ any) bool { return len(next.([]any)) < len(old.([]any)) })
	}, func(_ *testing.T, s scene) {
		s.Apply(namedBlocks("a"))
		s.failsToApply(namedBlocks("a", "typo", "c"))
		s.updates("the rollback", namedBlocks("a"))
		s.updates("the list may never have had three", namedBlocks("a", "c"))
	})
}

func TestAWantedBlockThatWasOnlyTriedIsShownAsNew(t *testing.T) {
	var before any
	neverReturned(served.Attribute{Kind: served.ListBlock, Of: fields{"name": text}}).editedSDK(t, func(thing *schema.Resource) {
		onUpdate(thing, func(d *schema.ResourceData) { before, _ = d.GetChange("it") })
	}, func(t *testing.T, s scene) {
		s.Apply(namedBlocks("a"))
		s.failsToApply(namedBlocks("a", "typo", "wanted"))
		s.Apply(namedBlocks("a", "wanted"))
		assert.NotContains(t, fmt.Sprint(before), "wanted", "an Update that adds what is new would leave it out")
	})
}
