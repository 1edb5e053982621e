// Command terraform-provider-example-sdkv2 serves the SDKv2 form of the example provider.
// Build it under the name terraform-provider-example to use it in place of the other.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfsettle/tfsettle/examples/sdkprovider"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: sdkprovider.New})
}
