package remote

import (
	"context"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/internal/tfschema"
)

// TypeName is the type of a [Resource] that has no Name.
const TypeName = "test_thing"

// Resource manages the object of a service. Its schema also has the computed id and updated_at.
type Resource struct {
	Name       string
	Attributes map[string]schema.Attribute
	Blocks     map[string]schema.Block
	Service    *Service
}

// Metadata implements [resource.Resource].
func (r Resource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.typeName()
}

func (r Resource) typeName() string {
	if r.Name == "" {
		return TypeName
	}
	return r.Name
}

// Schema implements [resource.Resource].
func (r Resource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Blocks: r.Blocks, Attributes: map[string]schema.Attribute{
		"id":         schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"updated_at": schema.StringAttribute{Computed: true},
	}}
	maps.Copy(resp.Schema.Attributes, r.Attributes)
}

// Create implements [resource.Resource].
func (r Resource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	err := r.Service.Write(tfschema.Plain(req.Plan.Raw))
	if err != nil && r.Service.Lingers {
		r.read(ctx, &resp.State, &resp.Diagnostics)
	}
	r.afterWrite(ctx, err, &resp.State, &resp.Diagnostics)
}

// Update implements [resource.Resource].
func (r Resource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	prior, planned := tfschema.Plain(req.State.Raw), tfschema.Plain(req.Plan.Raw)
	err := r.Service.Update(prior, planned, func(name string) bool { return !reflect.DeepEqual(prior[name], planned[name]) })
	r.afterWrite(ctx, err, &resp.State, &resp.Diagnostics)
}

// Read implements [resource.Resource].
func (r Resource) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	if r.Service.Gone {
		resp.State.RemoveResource(ctx)
		return
	}
	r.read(ctx, &resp.State, &resp.Diagnostics)
}

// Delete implements [resource.Resource].
func (r Resource) Delete(_ context.Context, req resource.DeleteRequest, _ *resource.DeleteResponse) {
	r.Service.Delete(tfschema.Plain(req.State.Raw))
}

// ImportState implements [resource.ResourceWithImportState].
func (Resource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (r Resource) afterWrite(ctx context.Context, err error, state *tfsdk.State, diags *diag.Diagnostics) {
	if err != nil {
		diags.AddError("Cannot write", err.Error())
		return
	}
	r.read(ctx, state, diags)
}

func (r Resource) read(ctx context.Context, state *tfsdk.State, diags *diag.Diagnostics) {
	schemas, err := providerserver.NewProtocol6(Provider(r.Service, r))().GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err == nil {
		state.Raw, err = tfschema.New(schemas.ResourceSchemas[r.typeName()]).Encode(r.Service.Read(), tfschema.Stored)
	}
	if err != nil {
		diags.AddError("Cannot read", err.Error())
	}
}

// Provider returns a provider of resources. It takes a region and a block of default_tags,
// and its data source test_lookup gives the value of a key in the service's directory.
func Provider(service *Service, resources ...resource.Resource) provider.Provider {
	return fakeProvider{service, resources}
}

type fakeProvider struct {
	service   *Service
	resources []resource.Resource
}

func (fakeProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}

func (fakeProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"region": providerschema.StringAttribute{Optional: true}}
	resp.Schema.Blocks = map[string]providerschema.Block{"default_tags": providerschema.ListNestedBlock{NestedObject: providerschema.NestedBlockObject{
		Attributes: map[string]providerschema.Attribute{"tags": providerschema.MapAttribute{Optional: true, ElementType: types.StringType}},
	}}}
}

func (fakeProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p fakeProvider) Resources(context.Context) (constructors []func() resource.Resource) {
	for _, r := range p.resources {
		constructors = append(constructors, func() resource.Resource { return r })
	}
	return constructors
}

func (p fakeProvider) DataSources(context.Context) []func() datasource.DataSource {
	if p.service == nil {
		return nil
	}
	return []func() datasource.DataSource{func() datasource.DataSource { return lookup{p.service} }}
}

type lookup struct{ service *Service }

func (lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_lookup"
}

func (lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"key": dataschema.StringAttribute{Required: true}, "value": dataschema.StringAttribute{Computed: true},
	}
}

func (l lookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var key string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("key"), &key)...)
	value, err := l.service.Lookup(key)
	if err != nil {
		resp.Diagnostics.AddError("Cannot look up", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("value"), value)...)
}
