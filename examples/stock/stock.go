// Package stock has the example resources as they come out with the framework's own
// types and plan modifiers, and no comparison written by hand. It is the demo's "before":
// each makes the same calls as its twin in package provider, leaves out the attributes
// that the demo does not need, and has an updated_at.
//
// [Declared] is the same provider with our types and modifiers in its schemas, for the
// framework's own server.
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
func New() framework.Provider {
	return stockProvider{provider.New(), []func() resource.Resource{
		asResource(replicationGroup), asResource(policy), asResource(loadBalancer), asResource(rule), asResource(stack),
	}}
}

type stockProvider struct {
	framework.Provider
	resources []func() resource.Resource
}

func (p stockProvider) Resources(context.Context) []func() resource.Resource { return p.resources }

func asResource[M any](newResource func() *crud[M]) func() resource.Resource {
	return func() resource.Resource { return newResource() }
}

var (
	computedString = schema.StringAttribute{Computed: true}
	requiredString = schema.StringAttribute{Required: true}
	stableString   = schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}}
	fixedString    = schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
)
