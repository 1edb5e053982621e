// The least that a provider on the framework links.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

func main() {
	log.Print(schema.Schema{Attributes: map[string]schema.Attribute{"policy": schema.StringAttribute{}}})
	log.Print(providerserver.Serve(context.Background(), nil, providerserver.ServeOpts{}))
}
