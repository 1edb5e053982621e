package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/tfsettle/tfsettle/examples/cloud"
)

// callerIdentity is a data source for the account and region of the provider's credentials.
// A schema has no client, so a modifier that needs them reads this.
type callerIdentity struct{ client *cloud.Client }

type callerIdentityModel struct {
	AccountID string `tfsdk:"account_id"`
	Region    string `tfsdk:"region"`
}

func (*callerIdentity) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_caller_identity"
}

func (*callerIdentity) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"account_id": schema.StringAttribute{Computed: true},
		"region":     schema.StringAttribute{Computed: true},
	}}
}

func (d *callerIdentity) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.client, _ = req.ProviderData.(*cloud.Client)
}

func (d *callerIdentity) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	account, region := d.client.Caller()
	resp.Diagnostics.Append(resp.State.Set(ctx, callerIdentityModel{AccountID: account, Region: region})...)
}
