package awsfixes_test

import (
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// The end of a fork's main.
func Example() {
	var serverFactory func() tfprotov5.ProviderServer // Upstream's main makes this.

	err := tf5server.Serve("registry.terraform.io/hashicorp/aws", func() tfprotov5.ProviderServer {
		return settleserver.Wrap5(serverFactory(), awsfixes.Table)
	})
	if err != nil {
		log.Fatal(err)
	}
}
