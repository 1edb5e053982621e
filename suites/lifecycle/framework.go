package lifecycle

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func serveFramework(w Way, root *attribute, s *service) plantest.Target {
	b, raw := builder{w, s}, &rawResource{way: w, root: root, service: s}
	raw.schema.Attributes, raw.schema.Blocks = b.frameworkChildren(root)
	if !w.server {
		return plantest.Resource(carefulResource{raw}, nil)
	}
	target := plantest.Served(func(p provider.Provider) func() tfprotov6.ProviderServer {
		if !w.table {
			return settleserver.NewProtocol6(withTags{p})
		}
		return func() tfprotov6.ProviderServer {
			return settleserver.Wrap6(providerserver.NewProtocol6(withTags{p})(), b.declarations(root))
		}
	}, raw, nil)
	target.ProviderConfig = providerConfig
	return target
}

// withTags gives a provider the setting for default tags.
type withTags struct{ provider.Provider }

func (withTags) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{
		defaultTagsName: providerschema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

// rawResource is for the server. It sends the plan, and stores the answer as it comes.
type rawResource struct {
	way     Way
	root    *attribute
	schema  schema.Schema
	service *service
}

func (*rawResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = resourceName
}

func (r *rawResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r *rawResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.create(ctx, req, resp)
	store(&resp.State, r.service.answer())
}

func (r *rawResource) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	store(&resp.State, r.service.answer())
}

func (r *rawResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.update(ctx, req, resp) {
		store(&resp.State, r.service.answer())
	}
}

func (r *rawResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
	r.service.delete()
}

func (*rawResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root(idName), req, resp)
}

func (r *rawResource) request(plan tfsdk.Plan, config tfsdk.Config) object {
	return request(r.root, asObject(fromTerraform(plan.Raw)), asObject(fromTerraform(config.Raw)))
}

func (r *rawResource) create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if err := r.service.create(r.request(req.Plan, req.Config)); err != nil {
		resp.Diagnostics.AddError("Create failed", err.Error())
	}
	resp.Diagnostics.Append(r.recordDigest(ctx, req.Config, resp.Private)...)
}

// update reports whether the service took the request.
func (r *rawResource) update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) bool {
	request, prior := r.request(req.Plan, req.Config), asObject(fromTerraform(req.State.Raw))
	keepUnchanged(r.root, request, func(a *attribute) bool {
		if !a.is(writeOnly) {
			return format(prior[a.name]) != format(request[a.name])
		}
		if !r.way.server {
			return true
		}
		changed, diags := planmodifiers.SecretChanged(ctx, req.Config, req.Private, path.Root(a.name))
		resp.Diagnostics.Append(diags...)
		return changed
	})
	if resp.Diagnostics.HasError() {
		return false
	}
	err := r.service.update(request)
	if err == nil {
		return true
	}
	resp.Diagnostics.AddError("Update failed", err.Error())
	if r.root.contains(digestTraits...) { // What the plan recorded survives the failure, and may be untrue.
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, digestKey, []byte(`"in doubt"`))...)
	}
	return false
}

// recordDigest is for Create, which does not get what the plan wrote to private state.
func (r *rawResource) recordDigest(ctx context.Context, config tfsdk.Config, private planmodifiers.PrivateState) diag.Diagnostics {
	if !r.root.contains(digestTraits...) {
		return nil
	}
	return private.SetKey(ctx, digestKey, digestOf(asText(asObject(fromTerraform(config.Raw))[tokenName])))
}

func store(state *tfsdk.State, v object) {
	state.Raw = toTerraform(state.Raw.Type(), v)
}
