package plantest_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/internal/testkit/agreement"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestRandomEditsAgreeWithTheCLIs(t *testing.T) {
	element := attributes{
		"key":    schema.StringAttribute{Optional: true},
		"weight": schema.NumberAttribute{Optional: true},
		"zone":   schema.StringAttribute{Optional: true, Computed: true},
		"serial": schema.StringAttribute{Computed: true},
	}
	nested := schema.NestedAttributeObject{Attributes: element}
	block := schema.NestedBlockObject{Attributes: element}
	everything := fake{schema: schema.Schema{
		Attributes: attributes{
			"id":         schema.StringAttribute{Computed: true, PlanModifiers: keeps},
			"updated_at": schema.StringAttribute{Computed: true},
			"name":       schema.StringAttribute{Required: true, PlanModifiers: replaces},
			"mode":       schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a")},
			"secret":     schema.StringAttribute{Optional: true, Sensitive: true},
			"tags":       schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"ports":      schema.SetAttribute{Optional: true, Computed: true, ElementType: types.NumberType},
			"groups":     schema.SetAttribute{Optional: true, ElementType: types.ListType{ElemType: types.StringType}},
			"single":     schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: element},
			"set":        schema.SetNestedAttribute{Optional: true, NestedObject: nested},
			"map":        schema.MapNestedAttribute{Optional: true, Computed: true, NestedObject: nested},
			"list": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"fixed":   schema.StringAttribute{Optional: true, PlanModifiers: replaces},
				"enabled": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
				"inner":   schema.SetNestedAttribute{Optional: true, NestedObject: nested},
			}}},
		},
		Blocks: map[string]schema.Block{
			"single_block": schema.SingleNestedBlock{Attributes: attributes{"note": schema.StringAttribute{Optional: true}}},
			"list_block":   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: element, Blocks: map[string]schema.Block{"inner": schema.SetNestedBlock{NestedObject: block}}}},
			"set_block": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: attributes{
					"fixed":  schema.StringAttribute{Optional: true, PlanModifiers: replaces},
					"serial": schema.StringAttribute{Computed: true},
					"names":  schema.SetAttribute{Optional: true, Computed: true, ElementType: types.StringType},
				},
				Blocks: map[string]schema.Block{"inner": schema.ListNestedBlock{NestedObject: block}},
			}},
		},
	}}

	// Each call leaves a mark of its own in private state, so a wrong hand-over shows.
	mark := func(v fmt.Stringer) []byte { return fmt.Append(nil, crc32.ChecksumIEEE([]byte(v.String()))) }
	everything.read = func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
		resp.Private.SetKey(ctx, "read", []byte("true"))
	}
	everything.modifyPlan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Private.SetKey(ctx, "plan", mark(req.Config.Raw))
	}
	everything.create = func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
		resp.Private.SetKey(ctx, "apply", mark(req.Config.Raw))
	}
	everything.update = func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.Private.SetKey(ctx, "apply", mark(req.Config.Raw))
		resp.Private.SetKey(ctx, "read", nil)
	}

	agreement.Random(t, func(*testing.T) plantest.Target { return everything.target() },
		"name", "mode", "tags", `tags["a"]`, "ports", "single", "single.key", "set", "map", `map["b"]`,
		"list", "list[0].fixed", "list_block", "list_block[1].key", "set_block")
}
