package plantest_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type zone struct {
	Name   settletypes.String[normalize.CaseInsensitive] `tfsdk:"name"`
	TTL    types.Int64                                   `tfsdk:"ttl"`
	Serial types.Int64                                   `tfsdk:"serial"`
}

// dns is the examples' service. It answers in lower case, and allows no TTL below 5.
type dns map[string]zone

func newDNS() dns { return dns{} }

func (d dns) put(name string, ttl int64) zone {
	name = strings.ToLower(name)
	d[name] = zone{
		Name:   settletypes.NewStringValue[normalize.CaseInsensitive](name),
		TTL:    types.Int64Value(max(ttl, 5)),
		Serial: types.Int64Value(d[name].Serial.ValueInt64() + 1),
	}
	return d[name]
}

// zoneResource is the examples' resource. It takes Metadata and ImportState from fake.
type zoneResource struct {
	fake
	service dns
}

func (r *zoneResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.service, _ = req.ProviderData.(dns)
}

func (*zoneResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = attributes{
		"name":   schema.StringAttribute{Required: true, CustomType: settletypes.StringType[normalize.CaseInsensitive]{}, PlanModifiers: replaces},
		"ttl":    schema.Int64Attribute{Required: true},
		"serial": schema.Int64Attribute{Computed: true},
	}
}

func (r *zoneResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.put(ctx, req.Plan, &resp.State)
}

func (r *zoneResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.put(ctx, req.Plan, &resp.State)
}

func (r *zoneResource) put(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var planned zone
	if diags := plan.Get(ctx, &planned); diags.HasError() {
		return diags
	}
	return state.Set(ctx, r.service.put(planned.Name.ValueString(), planned.TTL.ValueInt64()))
}

func (r *zoneResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var prior zone
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, r.service[strings.ToLower(prior.Name.ValueString())])...)
}
