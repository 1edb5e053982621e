package plantest_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func TestSetupMistakesAreNamed(t *testing.T) {
	semantic := schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[normalize.CaseInsensitive]{}}
	resets := schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}}
	notComputed := resets
	notComputed.Computed = false

	tests := []struct {
		reason                   string
		attribute                schema.Attribute
		settle, onCreate, onEdit bool
		failure                  plantest.Kind
		mentions                 []string
	}{
		{"a semantic type without Settle", semantic, false, false, false, plantest.SetupMistake,
			[]string{"normalize.CaseInsensitive", "ModifyPlan", "planmodifiers.Settle(ctx, req, resp)"}},
		{"a semantic type with Settle", semantic, true, false, false, "", nil},
		{"Create lacks Remember", resets, true, false, true, plantest.SetupMistake, []string{"ResetOnRemoval on mode", "Create", "planmodifiers.Remember("}},
		{"Update lacks Remember", resets, true, true, false, plantest.SetupMistake, []string{"ResetOnRemoval on mode", "Update"}},
		{"both have it", resets, true, true, true, "", nil},
		{"ResetOnRemoval where nothing is computed", notComputed, true, true, true, plantest.ProviderError, []string{"mode", "Optional and Computed"}},
		{"a plain resource needs neither", schema.StringAttribute{Optional: true}, false, false, false, "", nil},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			f := withAttributes(attributes{"mode": test.attribute})
			if test.settle {
				f.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
					planmodifiers.Settle(ctx, req, resp)
				}
			}
			if test.onCreate {
				f.create = func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
					resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
				}
			}
			if test.onEdit {
				f.update = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
					resp.Diagnostics.Append(planmodifiers.Remember(ctx, req.Config, resp.State, resp.Private)...)
				}
			}
			h := plantest.New(nil, f.target())
			result := h.Apply(values{"name": "a", "mode": "a"})
			if result.Err() == nil {
				result = h.Apply(values{"name": "b", "mode": "a"})
			}
			assert.Equal(t, test.failure, result.Failure(), result)
			for _, text := range test.mentions {
				assert.ErrorContains(t, result.Err(), text)
			}
		})
	}
}
