// Command terraform-provider-kubernetes serves the Kubernetes provider's released binary, which the
// variable TFSETTLE_UPSTREAM names, with the fixes of package kubernetesfixes. Point
// dev_overrides for hashicorp/kubernetes at it to try them without building a fork.
package main

import (
	"log"

	"github.com/tfsettle/tfsettle/examples/kubernetesfixes"
	"github.com/tfsettle/tfsettle/examples/pluginclient"
)

func main() {
	if err := pluginclient.Serve6("registry.terraform.io/hashicorp/kubernetes", kubernetesfixes.Table); err != nil {
		log.Fatal(err)
	}
}
