// Command tutorial is the provider that docs/tutorial.md builds. Build it under the name
// terraform-provider-tutorial.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	opts := providerserver.ServeOpts{Address: "example.com/tfsettle/tutorial"}
	if err := settleserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}
