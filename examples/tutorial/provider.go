package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

type tutorial struct{}

func newProvider() provider.Provider { return tutorial{} }

func (tutorial) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "tutorial"
}

func (tutorial) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"cloud_file": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"default_tags": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"tags": schema.MapAttribute{Optional: true, ElementType: types.StringType},
				}},
			},
		},
	}
}

func (tutorial) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var file string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("cloud_file"), &file)...)
	resp.ResourceData = cloud.Open(file)
}

func (tutorial) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (tutorial) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return new(endpoint) }}
}
