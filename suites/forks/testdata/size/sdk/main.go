// The least that a provider on SDKv2 links.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: new(schema.Provider).GRPCProvider})
}
