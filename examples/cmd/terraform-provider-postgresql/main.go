// Command terraform-provider-postgresql serves the PostgreSQL provider's released binary, which the
// variable TFSETTLE_UPSTREAM names, with the fixes of package postgresqlfixes. Point
// dev_overrides for cyrilgdn/postgresql at it to try them without building a fork.
package main

import (
	"log"

	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/examples/postgresqlfixes"
)

func main() {
	if err := pluginclient.Serve5("registry.terraform.io/cyrilgdn/postgresql", postgresqlfixes.Table); err != nil {
		log.Fatal(err)
	}
}
