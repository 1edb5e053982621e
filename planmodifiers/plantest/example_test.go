package plantest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// pkg.go.dev shows a helper with an example only if both are in one file.

func TestZone(t *testing.T) {
	h := plantest.New(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	h.Apply(plantest.Values{"name": "Example.com", "ttl": 60})

	assert.Equal(t, plantest.NoOp, h.Plan(plantest.Values{"name": "example.COM", "ttl": 60}).Action)
	assert.Equal(t, []string{"name"}, h.Plan(plantest.Values{"name": "example.org", "ttl": 60}).Replacing)
}

func TestZoneKeepsItsPromise(t *testing.T) {
	plantest.New(t, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS())).Check(plantest.Promise{
		Config:   plantest.Values{"name": "Example.com", "ttl": 60},
		ImportID: func(state plantest.Values) string { return state["name"].(string) },
		Same:     []plantest.Values{{"name": "EXAMPLE.COM"}},
		Replaces: []plantest.Values{{"name": "example.org"}},
		InPlace:  []plantest.Values{{"ttl": 300}},
	})
}

// A test passes its *testing.T to New, and a step that fails then fails the test.
func Example() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	fmt.Println(h.Apply(plantest.Values{"name": "Example.com", "ttl": 60}))
	fmt.Println(h.Plan(plantest.Values{"name": "example.COM", "ttl": 60}))
	fmt.Println(h.Plan(plantest.Values{"name": "example.org", "ttl": 60}))
	fmt.Println(h.Destroy().Action)
	// Output:
	// create
	//   + name = "Example.com"
	//   + serial = (known after apply)
	//   + ttl = 60
	// no-op
	// replace
	//   ~ name = "Example.com" -> "example.org" # forces replacement
	//   ~ serial = 1 -> (known after apply)
	// delete
}

func ExampleUnknown() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	result := h.Apply(plantest.Values{"name": "example.com", "ttl": plantest.Unknown(300)})
	fmt.Println(result.Unknown, result.Planned["ttl"], result.State.Values["ttl"])
	// Output: [serial ttl] (known after apply) 300
}

func ExampleIgnoreChanges() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	config := plantest.Values{"name": "example.com", "ttl": 60}
	h.Apply(config)

	edited := plantest.With(config, plantest.Values{"ttl": 300})
	fmt.Println(h.Plan(edited).Action, h.Plan(edited, plantest.IgnoreChanges("ttl")).Action)
	// Output: update no-op
}

func ExampleHarness_Refresh() {
	service := newDNS()
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, service))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	service.put("example.com", 5)
	fmt.Println(h.Refresh())
	// Output:
	// update
	//   ~ serial = 1 -> 2
	//   ~ ttl = 60 -> 5
}

func ExampleHarness_SetState() {
	service := newDNS()
	service.put("example.com", 60)
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, service))

	h.SetState(plantest.State{Values: plantest.Values{"name": "example.com", "ttl": 60}})
	fmt.Println(h.Plan(plantest.Values{"name": "Example.com", "ttl": 60}).Action)
	// Output: no-op
}

func ExampleHarness_Try() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))

	// The service raises a low TTL, and the resource stores its answer.
	result := h.Try().Apply(plantest.Values{"name": "example.com", "ttl": 1})
	fmt.Println(result.Failure() == plantest.InconsistentResult, result.State.Tainted)
	fmt.Println(result.Err())
	// Output:
	// true true
	// inconsistent result: Provider produced inconsistent result after apply
	// ttl: was 1, but now 5
}

func ExampleHarness_Check() {
	result := plantest.New(nil, plantest.Resource(nameOnly{}, nil)).Check(plantest.Promise{
		Config: plantest.Values{"name": "example.com"},
		Same:   []plantest.Values{{"name": "example.com."}},
	})
	fmt.Println(result)
	// Output:
	// broken promise: Same[0] plans a change after apply
	// update
	//   ~ name = "example.com" -> "example.com."
	// If the service treats the values alike, add this to the resource's table, or its modifiers to the schema:
	// 	// Gives up: an edit of letter case or a final dot alone is no change.
	// 	"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})},
}

func ExamplePromise_inPlace() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS()))
	result := h.Check(plantest.Promise{
		Config:  plantest.Values{"name": "example.com", "ttl": 60},
		Same:    []plantest.Values{{"name": "EXAMPLE.COM"}},
		InPlace: []plantest.Values{{"ttl": 300}, {"name": "example.org"}},
	}, plantest.NoRefresh())
	fmt.Println(result)
	// Output:
	// broken promise: InPlace[1] plans a replacement after apply
	// replace
	//   ~ name = "example.com" -> "example.org" # forces replacement
	//   ~ serial = 1 -> (known after apply)
}

func ExampleHarness_ReadData() {
	h := plantest.New(nil, plantest.Served(settleserver.NewProtocol6, &zoneResource{}, newDNS(), &zoneData{}))
	h.Apply(plantest.Values{"name": "example.com", "ttl": 60})

	fmt.Println(h.ReadData("test_zone", plantest.Values{"name": "example.com"}).Data["ttl"])
	// Output: 60
}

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

// zoneResource is the examples' resource.
type zoneResource struct{ service dns }

func (*zoneResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_zone"
}

func (r *zoneResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.service, _ = req.ProviderData.(dns)
}

func (*zoneResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{
			Required:      true,
			CustomType:    settletypes.StringType[normalize.CaseInsensitive]{},
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
		},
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

func (*zoneResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (*zoneResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

// zoneData is the examples' data source.
type zoneData struct{ service dns }

func (*zoneData) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_zone"
}

func (*zoneData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"name": dataschema.StringAttribute{Required: true},
		"ttl":  dataschema.Int64Attribute{Computed: true},
	}
}

func (d *zoneData) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	d.service, _ = req.ProviderData.(dns)
}

func (d *zoneData) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var name string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("name"), &name)...)
	found, ok := d.service[name]
	if !ok {
		resp.Diagnostics.AddError("No such zone", name)
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("ttl"), found.TTL)...)
}

// nameOnly is a resource that stores a name, and has no rule for it.
type nameOnly struct{}

func (nameOnly) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_name"
}

func (nameOnly) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}}
}

func (nameOnly) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (nameOnly) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (nameOnly) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (nameOnly) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
