package settleserver_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

type (
	values     = plantest.Values
	list       = []any
	attributes = map[string]schema.Attribute
)

var caseless = planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})

func optional(modifiers ...planmodifier.String) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, PlanModifiers: modifiers}
}

// thing is a resource whose service stores its name in lower case.
func thing(typeName string, schema attributes) remote.Resource {
	return remote.Resource{Name: typeName, Attributes: schema, Service: &remote.Service{Store: func(sent values) {
		if name, ok := sent["name"].(string); ok {
			sent["name"] = strings.ToLower(name)
		}
	}}}
}

func providerOf(resources ...resource.Resource) provider.Provider {
	return remote.Provider(nil, resources...)
}

func unwrapped(resources ...resource.Resource) tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(providerOf(resources...))()
}

func served(r resource.Resource) plantest.Target {
	return plantest.Served(settleserver.NewProtocol6, r, nil)
}

func assertAction(t *testing.T, want plantest.Action, result plantest.Result) {
	t.Helper()
	assert.Equal(t, want, result.Action, "%s", result)
}
