// Command terraform-provider-aws serves the AWS provider's released binary, which the
// variable TFSETTLE_UPSTREAM names, with the fixes of package awsfixes. Point
// dev_overrides for hashicorp/aws at it to try them without building a fork.
package main

import (
	"log"
	"os"
	"os/exec"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/examples/pluginclient"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

const upstreamVariable = "TFSETTLE_UPSTREAM"

func main() {
	// Serve calls this only if Terraform started us.
	var upstream *pluginclient.Provider
	serverFactory := func() tfprotov5.ProviderServer {
		upstream = startUpstream()
		// Upstream's server logs each call already, and Terraform would parse every line twice.
		_ = os.Setenv("TF_LOG_SDK", "off")
		return upstream
	}

	err := tf5server.Serve("registry.terraform.io/hashicorp/aws", func() tfprotov5.ProviderServer {
		return settleserver.Wrap5(serverFactory(), awsfixes.Table)
	})

	if upstream != nil {
		upstream.Close()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func startUpstream() *pluginclient.Provider {
	binary := os.Getenv(upstreamVariable)
	if binary == "" {
		log.Fatalf("Set %s to the path of HashiCorp's terraform-provider-aws.", upstreamVariable)
	}
	command := exec.Command(binary)
	// Without the variable, a path that leads back to this program cannot start it without end.
	command.Env = append(os.Environ(), upstreamVariable+"=")
	command.Stderr = os.Stderr
	upstream, err := pluginclient.Start(command)
	if err != nil {
		log.Fatalf("%s: %v", upstreamVariable, err)
	}
	return upstream
}
