// Package stock has the example resources as they come out with the framework's own
// types and plan modifiers, and no comparison written by hand. It is the demo's "before":
// each makes the same calls as its twin in package provider, and leaves out import and
// the attributes that the demo does not need.
package stock

import (
	"context"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/tfsettle/tfsettle/examples/provider"
)

// New returns the provider "example" with these resources.
func New() framework.Provider { return stockProvider{provider.New()} }

type stockProvider struct{ framework.Provider }

func (stockProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{replicationGroup, policy, loadBalancer, rule, stack}
}

var (
	requiredString = schema.StringAttribute{Required: true}
	stableString   = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	fixedString    = schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
)
