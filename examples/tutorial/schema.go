package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

func (*endpoint) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{
				Required: true,
				PlanModifiers: []planmodifier.String{
					planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{}),
					stringplanmodifier.RequiresReplace(),
				},
			},
			"policy": schema.StringAttribute{
				Required:      true,
				PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.IAMPolicy{})},
			},
			"arn": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"updated_at": schema.StringAttribute{Computed: true},
			"tags":       schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"tags_all": schema.MapAttribute{
				Computed:      true,
				ElementType:   types.StringType,
				PlanModifiers: []planmodifier.Map{planmodifiers.MergeDefaults("tags", "default_tags[0].tags")},
			},
		},
		Blocks: map[string]schema.Block{
			"listener": schema.SetNestedBlock{
				PlanModifiers: []planmodifier.Set{planmodifiers.UseStateByKey("name", "id")},
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"name": schema.StringAttribute{Required: true},
					"port": schema.Int64Attribute{Required: true},
					"source": schema.StringAttribute{
						Required:      true,
						PlanModifiers: []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.CIDR{})},
					},
					"id": schema.StringAttribute{Computed: true},
				}},
			},
			"logging": schema.SingleNestedBlock{
				PlanModifiers: []planmodifier.Object{planmodifiers.AbsentIs(map[string]any{"level": "OFF"})},
				Attributes: map[string]schema.Attribute{
					"level": schema.StringAttribute{
						Optional:      true,
						PlanModifiers: []planmodifier.String{planmodifiers.AbsentIs("OFF")},
					},
				},
			},
			"timeouts": timeouts.Block(ctx, timeouts.Opts{Create: true, Update: true, Delete: true}),
		},
	}
}
