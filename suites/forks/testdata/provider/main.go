package main

import (
	"fmt"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func main() {
	table := settleserver.Resources{"acme_topic": {"name": {planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})}}}
	h := plantest.New(nil, plantest.Target{Server5: settleserver.Wrap5(provider.GRPCProvider(), table), TypeName: "acme_topic"})
	for _, name := range []string{"Web", "WEB", "Shop"} {
		fmt.Println(name, h.Apply(plantest.Values{"name": name}).Action)
	}
}
