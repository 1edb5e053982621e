// Command proxy is terraform-provider-aws with the table that the variable TABLE names, for a benchmark.
package main

import (
	"log"
	"maps"
	"os"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/normalize"
	pm "github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	everyType := settleserver.Resources{"aws_*": {"policy": {pm.UseStateIfSatisfied(normalize.IAMPolicy{})}, "tags": {pm.ManagedKeysOnly()}}}
	maps.Copy(everyType, awsfixes.Table)
	tables := map[string]settleserver.Resources{"empty": {}, "fixes": awsfixes.Table, "every-type": everyType}
	if err := pluginclient.Serve5("registry.terraform.io/hashicorp/aws", tables[os.Getenv("TABLE")]); err != nil {
		log.Fatal(err)
	}
}
