// ../sdk under a table, with the rules that have the largest parsers.
package main

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer {
		return settleserver.Wrap5(new(schema.Provider).GRPCProvider(), settleserver.Resources{"*": {
			"policy":   {planmodifiers.UseStateIfSatisfied(normalize.IAMPolicy{})},
			"manifest": {planmodifiers.UseStateIfSatisfied(normalize.YAML{})},
		}})
	}})
}
