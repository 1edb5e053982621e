// Command terraform-provider-example serves the example provider to Terraform or OpenTofu.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfsettle/tfsettle/examples/provider"
)

func main() {
	err := providerserver.Serve(context.Background(), provider.New, providerserver.ServeOpts{Address: "example.com/tfsettle/example"})
	if err != nil {
		log.Fatal(err)
	}
}
