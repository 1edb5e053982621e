// Command terraform-provider-aws serves the AWS provider's released binary, which the
// variable TFSETTLE_UPSTREAM names, with the fixes of package awsfixes. Point
// dev_overrides for hashicorp/aws at it to try them without building a fork.
package main

import (
	"log"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/examples/pluginclient"
)

func main() {
	if err := pluginclient.Serve5("registry.terraform.io/hashicorp/aws", awsfixes.Table); err != nil {
		log.Fatal(err)
	}
}
