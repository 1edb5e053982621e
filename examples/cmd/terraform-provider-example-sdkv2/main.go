// Command terraform-provider-example-sdkv2 serves the SDKv2 form of the example provider,
// fixed by a table. Build it under the name terraform-provider-example to use it in place of the other.
package main

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfsettle/tfsettle/examples/sdkprovider"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer {
		return settleserver.Wrap5(sdkprovider.Unfixed().GRPCProvider(), sdkprovider.Fixes)
	}})
}
