// ../framework under the server, with the rules that have the largest parsers.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	log.Print(schema.Schema{Attributes: map[string]schema.Attribute{"policy": schema.StringAttribute{}}})
	log.Print(planmodifiers.UseStateIfSatisfied(normalize.IAMPolicy{}), planmodifiers.UseStateIfSatisfied(normalize.YAML{}))
	log.Print(settleserver.Serve(context.Background(), nil, providerserver.ServeOpts{}))
}
