// Command terraform-provider-example serves the example provider to Terraform or OpenTofu.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfsettle/tfsettle/examples/provider"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

const address = "example.com/tfsettle/example"

func main() {
	err := settleserver.Serve(context.Background(), provider.New, providerserver.ServeOpts{Address: address})
	if err != nil {
		log.Fatal(err)
	}
}
