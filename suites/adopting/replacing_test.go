package adopting

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// upgrade has the old release write state. The next one must plan nothing for a respelling, which
// it would on the bare server, and must still replace for an edit.
func upgrade(t *testing.T, resourceType string, old, bare, wrapped func() tfprotov5.ProviderServer, bareFails *regexp.Regexp) {
	on := func(server func() tfprotov5.ProviderServer, step resource.TestStep) resource.TestStep {
		//nolint:unparam // The factory's type has the error.
		step.ProtoV5ProviderFactories = factories5{"acme": func() (tfprotov5.ProviderServer, error) { return server(), nil }}
		return step
	}
	respelled := resource.TestStep{Config: configured + block(resourceType, "WEB", ownQueue), PlanOnly: true}
	resource.UnitTest(t, resource.TestCase{Steps: []resource.TestStep{
		on(old, applies(plancheck.ResourceActionCreate, resourceType, "Web", ownQueue)),
		on(bare, failing(respelled, bareFails)),
		on(wrapped, respelled),
		on(wrapped, applies(plancheck.ResourceActionReplace, resourceType, "Shop", ownQueue)),
	}})
}

func TestARuleReplacesAStateFunc(t *testing.T) {
	underEachCLI(t, func(t *testing.T) {
		objects := new(sync.Map)
		old, next := sdkProvider(objects), sdkProvider(objects)
		old.ResourcesMap[topic].Schema["name"].StateFunc = func(v any) string { return strings.ToLower(v.(string)) }

		rule := normalize.CanonicalFunc(func(s string) (string, error) { return strings.ToLower(s), nil })
		table := settleserver.Resources{topic: {"name": {planmodifiers.UseStateIfSatisfied(rule)}}}
		wrapped := func() tfprotov5.ProviderServer { return settleserver.Wrap5(next.GRPCProvider(), table) }
		upgrade(t, topic, old.GRPCProvider, next.GRPCProvider, wrapped, perpetualDiff)
	})
}

func TestARuleReplacesAHandWrittenModifier(t *testing.T) {
	underEachCLI(t, func(t *testing.T) {
		objects := new(sync.Map)
		old, next := &frameworkProvider{objects: objects, byHand: true}, &frameworkProvider{objects: objects}
		upgrade(t, bucketType, providerserver.NewProtocol5(old), providerserver.NewProtocol5(next), settleserver.NewProtocol5(next), needsTheServer)
	})
}
