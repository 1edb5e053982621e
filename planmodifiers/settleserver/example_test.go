package settleserver_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// pkg.go.dev shows a helper with an example only if both are in one file.

func ExampleNewProtocol6() {
	p := zoneProvider{name: schema.StringAttribute{
		Required:      true,
		CustomType:    settletypes.StringType[normalize.DNSName]{},
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}}
	h := plantest.New(nil, plantest.Target{Server: settleserver.NewProtocol6(p)(), TypeName: "test_zone"})
	h.Apply(plantest.Values{"name": "Example.com"})

	fmt.Println("respelled:", h.Plan(plantest.Values{"name": "example.com."}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"name": "example.org"}).Action)
	// Output:
	// respelled: no-op
	// edited: replace
}

func ExampleWrap6() {
	server := providerserver.NewProtocol6(newProvider())()
	server = settleserver.Wrap6(server, settleserver.Resources{
		"test_zone": {"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}},
	})

	h := plantest.New(nil, plantest.Target{Server: server, TypeName: "test_zone"})
	h.Apply(plantest.Values{"name": "Example.com"})
	fmt.Println("unchanged:", h.Plan(plantest.Values{"name": "Example.com"}).Action)
	fmt.Println("edited:", h.Plan(plantest.Values{"name": "example.org"}).Action)
	// Output:
	// unchanged: no-op
	// edited: replace
}

func ExampleResources() {
	everyType := settleserver.Attributes{"name": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}}
	for _, table := range []settleserver.Resources{
		{"test_*": everyType},
		{"test_*": everyType, "test_zone": {"name": {}}}, // This exempts the zone's name.
	} {
		h := plantest.New(nil, plantest.Target{Server: settleserver.Wrap6(providerserver.NewProtocol6(newProvider())(), table), TypeName: "test_zone"})
		h.Apply(plantest.Values{"name": "example.com."})
		fmt.Println(h.Plan(plantest.Values{"name": "example.com"}).Action)
	}
	// Output:
	// no-op
	// replace
}

func ExampleCheck6() {
	table := settleserver.Resources{
		"test_zone":  {"names": {planmodifiers.UseStateIfSatisfied(normalize.DNSName{})}},
		"test_zones": {"name": {planmodifiers.IgnoreAnswer()}},
	}
	fmt.Println(settleserver.Check6(context.Background(), providerserver.NewProtocol6(newProvider())(), table))
	// Output:
	// the table names "test_zones", and the provider has no such resource
	// test_zone: the path "names" matches nothing in the schema
}

// newProvider returns a provider that knows nothing of the library.
func newProvider() provider.Provider {
	return zoneProvider{name: schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}}
}

// zoneProvider has the resource test_zone, with the attribute name.
type zoneProvider struct{ name schema.StringAttribute }

func (zoneProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (zoneProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (zoneProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}
func (zoneProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p zoneProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return zone(p) }}
}

// zone is a resource whose service answers a name in lower case and with a final dot.
type zone struct{ name schema.StringAttribute }

func (zone) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_zone"
}

func (z zone) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"name": z.name}
}

func (zone) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (zone) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var name string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("name"), &name)...)
	answer := strings.ToLower(strings.TrimSuffix(name, ".")) + "."
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("name"), answer)...)
}

func (zone) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (zone) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
