// Package provider is a provider on terraform-plugin-framework whose resources are
// shaped like AWS's and use tfsettle. Each file is one resource, made to be copied.
// They rely on package settleserver in main.
package provider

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

// New returns the provider "example".
func New() provider.Provider { return example{} }

type example struct{}

func (example) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}

func (example) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"cloud_file": schema.StringAttribute{Required: true, Description: "The file in which the stand-in service keeps its data."},
	}}
}

func (example) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var file types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("cloud_file"), &file)...)
	if file.ValueString() == "" {
		resp.Diagnostics.AddAttributeError(path.Root("cloud_file"), "No file named", "cloud_file must be known when planning, and not empty.")
	}
	client := cloud.Open(file.ValueString())
	resp.ResourceData, resp.DataSourceData = client, client
}

func (example) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &callerIdentity{} }}
}

func (example) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return &replicationGroup{base{name: "elasticache_replication_group"}} },
		func() resource.Resource { return &policy{base{name: "load_balancer_policy"}} },
		func() resource.Resource { return &loadBalancer{base{name: "elb"}} },
		func() resource.Resource { return &rule{base{name: "security_group_rule"}} },
		func() resource.Resource { return &stack{base{name: "cloudformation_stack"}} },
		func() resource.Resource { return &stackSet{base{name: "cloudformation_stack_set"}} },
	}
}
