package adopting

import (
	"context"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// frameworkProvider has the resource acme_bucket.
type frameworkProvider struct {
	objects *sync.Map
	client  *Client
	// byHand is the provider as it was before the library.
	byHand bool
}

func (*frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (*frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"account": providerschema.StringAttribute{Optional: true}}
}

func (p *frameworkProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var account types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("account"), &account)...)
	p.client = &Client{account.ValueString(), p.objects}
}

func (*frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p *frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &bucket{provider: p} }}
}

type bucket struct{ provider *frameworkProvider }

type bucketModel struct {
	Name  string `tfsdk:"name"`
	Queue string `tfsdk:"queue"`
}

func (*bucket) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "acme_bucket"
}

func (r *bucket) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	replace := stringplanmodifier.RequiresReplace()
	name := []planmodifier.String{planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{}), replace}
	queue := []planmodifier.String{nameOrARN(func() *Client { return r.provider.client }), replace}
	if r.provider.byHand {
		name, queue = []planmodifier.String{ignoreCase{}, replace}, []planmodifier.String{replace}
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true, PlanModifiers: name},
		"queue": schema.StringAttribute{Required: true, PlanModifiers: queue},
	}
}

func (r *bucket) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var planned bucketModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &planned)...)
	r.provider.client.create(planned.Name, planned.Queue)
	resp.Diagnostics.Append(resp.State.Set(ctx, r.answer(planned))...)
}

func (r *bucket) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var prior bucketModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, r.answer(prior))...)
}

func (r *bucket) answer(prior bucketModel) bucketModel {
	found, _ := r.provider.client.read(strings.ToLower(prior.Name))
	if r.provider.byHand && strings.EqualFold(found.name, prior.Name) {
		found.name = prior.Name
	}
	return bucketModel{found.name, found.queue}
}

func (*bucket) Update(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.AddError("No update", "Every argument replaces the bucket.")
}

func (r *bucket) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var prior bucketModel
	resp.Diagnostics.Append(req.State.Get(ctx, &prior)...)
	r.provider.client.objects.Delete(strings.ToLower(prior.Name))
}

// ignoreCase is the kind of modifier that providers write for themselves.
type ignoreCase struct{}

func (ignoreCase) Description(context.Context) string         { return "ignores case" }
func (ignoreCase) MarkdownDescription(context.Context) string { return "ignores case" }

func (ignoreCase) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}
