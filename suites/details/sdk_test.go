package details

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

const thing = "test_thing"

// sdkServer serves a resource that stores what is planned.
func sdkServer(r *schema.Resource) tfprotov5.ProviderServer {
	r.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { d.SetId("id"); return nil }
	r.ReadContext, r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext, schema.NoopContext
	return (&schema.Provider{ResourcesMap: map[string]*schema.Resource{thing: r}}).GRPCProvider()
}

func names() map[string]*schema.Schema {
	return map[string]*schema.Schema{"names": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}}
}

// Only SDKv2 has a reset without a default refused for this reason.
func TestAStrictSDKv2ResourceIsRecognised(t *testing.T) {
	mistake := func(strict bool) error {
		return settleserver.Check5(t.Context(), sdkServer(&schema.Resource{
			EnableLegacyTypeSystemPlanErrors: strict,
			Schema:                           map[string]*schema.Schema{"group": {Type: schema.TypeString, Optional: true, Computed: true}},
		}), settleserver.Resources{thing: {"group": {planmodifiers.ResetOnRemoval()}}})
	}
	require.ErrorContains(t, mistake(false), "SDKv2")
	assert.EqualError(t, mistake(true), mistake(false).Error())
}

// A respelled set can keep its prior value only where Terraform forgives the provider.
func TestAForgivenSDKv2ResourceIsRecognised(t *testing.T) {
	for strict, action := range map[bool]plantest.Action{false: plantest.NoOp, true: plantest.Update} {
		rule := planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.CaseInsensitive]{})
		server := sdkServer(&schema.Resource{EnableLegacyTypeSystemPlanErrors: strict, Schema: names()})
		h := plantest.New(t, plantest.Target{Server5: settleserver.Wrap5(server, settleserver.Resources{thing: {"names": {rule}}}), TypeName: thing})
		h.Apply(plantest.Values{"names": []string{"web"}})
		assert.Equal(t, action, h.Plan(plantest.Values{"names": []string{"WEB"}}).Action, "strict: %t", strict)
	}
}

type contextKey struct{}

// That is how a table finds a server of ours beneath a mux.
func TestTheContextOfACallPassesThroughAMux(t *testing.T) {
	var seen any
	mux, err := tf5muxserver.NewMuxServer(t.Context(), func() tfprotov5.ProviderServer {
		return sdkServer(&schema.Resource{Schema: names(), CustomizeDiff: func(ctx context.Context, _ *schema.ResourceDiff, _ any) error {
			seen = ctx.Value(contextKey{})
			return nil
		}})
	})
	require.NoError(t, err)
	upgraded, err := tf5to6server.UpgradeServer(t.Context(), mux.ProviderServer)
	require.NoError(t, err)
	plantest.New(t, plantest.Target{Server: addsToContext{upgraded}, TypeName: thing}).Plan(plantest.Values{})
	assert.Equal(t, "from outside", seen)
}

type addsToContext struct{ tfprotov6.ProviderServer }

func (s addsToContext) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return s.ProviderServer.PlanResourceChange(context.WithValue(ctx, contextKey{}, "from outside"), req)
}

func TestTheSDKsTextForAnUnknownIsNoSpelling(t *testing.T) {
	r := &schema.Resource{Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}}
	config := cty.ObjectVal(map[string]cty.Value{"id": cty.NullVal(cty.String), "name": cty.UnknownVal(cty.String)})
	unknown := terraform.NewResourceConfigShimmed(config, r.CoreConfigSchema()).Raw["name"].(string)

	suppress := sdkv2.Suppress[*schema.ResourceData](normalize.CanonicalFunc(func(string) (string, error) { return "all the same", nil }))
	assert.True(t, suppress("name", "web", "shop", nil))
	assert.False(t, suppress("name", "web", unknown, nil))
}
