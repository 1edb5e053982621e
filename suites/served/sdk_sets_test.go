package served_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAKeyThatWasToldOnceSurvivesTheReadAfterAnEcho(t *testing.T) {
	rules := served.Attribute{Kind: served.SetBlock, Of: fields{"name": text, "arn": readOnly}}
	r := resource{
		schema:   fields{"token": {Kind: served.String, ReadOnly: true, Sensitive: true}, "in": {Kind: served.ListBlock, Of: fields{"name": text, "rule": rules}}},
		declared: table{"token": {masked}, "in": {planmodifiers.UseStateByKey("name")}},
		store: func(sent values) {
			in := sent["in"].(list)
			in[0], in[1] = in[1], in[0]
			everywhere("name", func(object values) {
				if object["name"] == "r" {
					object["arn"] = "x"
				}
			})(sent)
			sent["token"] = "****"
		},
	}
	r.editedSDK(t, func(thing *schema.Resource) {
		usual := thing.CreateContext
		thing.CreateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			return append(usual(ctx, d, meta), diag.FromErr(d.Set("token", "told once"))...)
		}
	}, func(t *testing.T, s scene) {
		config := values{"in": list{values{"name": "a"}, values{"name": "b", "rule": list{values{"name": "r"}}}}}
		s.Apply(config)
		assert.Equal(t, "told once", s.State().Values["token"])
		s.quiet("as applied", config)
	})
}

func TestARemovalThatLeavesAnotherDefaultReplaces(t *testing.T) {
	for name, c := range map[string]struct {
		it           served.Attribute
		usual, other any
	}{"Boolean": {boolean, true, false}, "zero": {whole, 30, 0}, "number": {whole, 30, 7}, "string": {text, "a", "b"}, "empty": {text, "a", ""}, "on": {boolean, false, true}} {
		t.Run(name, func(t *testing.T) {
			resource{schema: fields{"in": {Kind: served.SetBlock, Of: fields{"name": text, "it": c.it}}}}.editedSDK(t, func(thing *schema.Resource) {
				thing.Schema["in"].Elem.(*schema.Resource).Schema["it"].Default = c.usual
				thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
					return sdkv2.ForceNewIfKnownChange(d, "in")
				}
			}, func(_ *testing.T, s scene) {
				s.Apply(values{"in": list{values{"name": "a", "it": c.other}}})
				s.quiet("as applied", values{"in": list{values{"name": "a", "it": c.other}}})
				s.replaces("the Default is written", values{"in": list{values{"name": "a", "it": c.usual}}})
				s.replaces("the Default is left to the SDK", values{"in": list{values{"name": "a"}}})
			})
		})
	}
}

func TestADefaultThatIsSuppressedDoesNotReplace(t *testing.T) {
	it := served.Attribute{Kind: served.String, Suppress: func(prior, planned string) bool { return prior == "" && planned == "a" }}
	resource{store: omits("it"), schema: fields{"in": {Kind: served.SetBlock, Of: fields{"name": text, "it": it}}}}.editedSDK(t, func(thing *schema.Resource) {
		thing.Schema["in"].Elem.(*schema.Resource).Schema["it"].Default = "a"
		thing.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			return sdkv2.ForceNewIfKnownChange(d, "in")
		}
	}, func(_ *testing.T, s scene) {
		s.Apply(values{"in": list{values{"name": "a"}}})
		s.quiet("as applied", values{"in": list{values{"name": "a"}}})
		s.replaces("another block", values{"in": list{values{"name": "b"}}})
	})
}

func TestARaisedMinimumSurvivesTheReadAfterAnEcho(t *testing.T) {
	rules := served.Attribute{Kind: served.SetBlock, Of: fields{"name": text, "arn": readOnly, "size": whole}}
	resource{
		schema:   fields{"note": text, "in": {Kind: served.ListBlock, Of: fields{"name": text, "rule": rules}}},
		declared: table{"in": {planmodifiers.UseStateByKey("name")}, "in[*].rule": {keyedByName}, "in[*].rule[*].size": {atLeast}},
		store: func(sent values) {
			in := sent["in"].(list)
			in[0], in[1] = in[1], in[0]
			everywhere("name", func(object values) {
				if object["name"] == "r" {
					object["arn"] = "x"
					if sent["note"] == nil {
						object["size"] = 40
					}
				}
			})(sent)
		},
	}.inSDK(t, func(map[string]*schema.Schema) {}, func(t *testing.T, s scene) {
		config := values{"in": list{values{"name": "a"}, values{"name": "b", "rule": list{values{"name": "r", "size": 10}}}}}
		s.Apply(config)
		s.Apply(with(config, values{"note": "a"}), plantest.NoRefresh())
		assert.EqualValues(t, 40, byName(s.Held, "size")["r"])
	})
}
