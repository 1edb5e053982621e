package settleserver_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	settletypes "github.com/tfsettle/tfsettle/types"
)

// zoneProvider has the resource test_zone, whose service answers a name in lower case and with a final dot.
func zoneProvider(name schema.StringAttribute) provider.Provider {
	service := &remote.Service{Store: func(sent plantest.Values) { sent["name"] = strings.ToLower(sent["name"].(string)) + "." }}
	return remote.Provider(service, remote.Resource{Name: "test_zone", Attributes: map[string]schema.Attribute{"name": name}, Service: service})
}

// newProvider is a provider that knows nothing of the library.
func newProvider() provider.Provider {
	return zoneProvider(schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}})
}

func ExampleNewProtocol6() {
	p := zoneProvider(schema.StringAttribute{
		Required:      true,
		CustomType:    settletypes.StringType[normalize.DNSName]{},
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	})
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
