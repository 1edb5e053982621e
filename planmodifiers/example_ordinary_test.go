package planmodifiers_test

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Three modifiers work on any framework provider, with no change to main.
func Example_withoutTheServer() {
	r := &echo.Resource{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{
			planmodifiers.UseStateIfSatisfied(normalize.DNSName{}),
			planmodifiers.RequiresReplaceIfKnownChange(),
		}},
		"note": schema.StringAttribute{Optional: true},
		"url": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{
			planmodifiers.UseStateUnlessChanged(path.MatchRoot("name")),
		}},
	}}
	h := plantest.New(nil, plantest.Resource(r, nil))
	h.Apply(plantest.Values{"name": "example.com"})

	show(h.Plan(plantest.Values{"name": "Example.com."}))
	show(h.Plan(plantest.Values{"name": "example.com", "note": "edited"}))
	show(h.Plan(plantest.Values{"name": "example.org"}))
	// Output:
	// no-op []
	// update [note]
	// replace [name url]
}
