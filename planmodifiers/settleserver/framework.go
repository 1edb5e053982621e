package settleserver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// Serve stands in for [providerserver.Serve], and acts on our types and modifiers in the
// provider's schemas.
func Serve(_ context.Context, newProvider func() provider.Provider, opts providerserver.ServeOpts) error {
	if parts := strings.Split(opts.Address, "/"); len(parts) != 3 || slices.Contains(parts, "") {
		return fmt.Errorf("the provider's address must be hostname/namespace/type, and is %q", opts.Address)
	}
	var debug5 []tf5server.ServeOpt
	var debug6 []tf6server.ServeOpt
	if opts.Debug {
		debug5, debug6 = append(debug5, tf5server.WithManagedDebug()), append(debug6, tf6server.WithManagedDebug())
	}
	switch opts.ProtocolVersion {
	case 5:
		return tf5server.Serve(opts.Address, func() tfprotov5.ProviderServer { return NewProtocol5(newProvider())() }, debug5...)
	case 0, 6:
		return tf6server.Serve(opts.Address, func() tfprotov6.ProviderServer { return NewProtocol6(newProvider())() }, debug6...)
	}
	return fmt.Errorf("the protocol version must be 5 or 6, and is %d", opts.ProtocolVersion)
}

// NewProtocol5 stands in for [providerserver.NewProtocol5], as for a muxed provider.
func NewProtocol5(p provider.Provider) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer {
		return wrap5(providerserver.NewProtocol5(p)(), &core{framework: &frameworkSchemas{provider: p}})
	}
}

// NewProtocol6 stands in for [providerserver.NewProtocol6], as for a muxed provider or a test.
func NewProtocol6(p provider.Provider) func() tfprotov6.ProviderServer {
	return func() tfprotov6.ProviderServer {
		return wrap6(providerserver.NewProtocol6(p)(), &core{framework: &frameworkSchemas{provider: p}})
	}
}

// NewProtocol5WithError is [NewProtocol5] for the provider factories of terraform-plugin-testing.
func NewProtocol5WithError(p provider.Provider) func() (tfprotov5.ProviderServer, error) {
	return func() (tfprotov5.ProviderServer, error) { return NewProtocol5(p)(), nil }
}

// NewProtocol6WithError is [NewProtocol6] for the provider factories of terraform-plugin-testing.
func NewProtocol6WithError(p provider.Provider) func() (tfprotov6.ProviderServer, error) {
	return func() (tfprotov6.ProviderServer, error) { return NewProtocol6(p)(), nil }
}

// frameworkSchemas reads a framework provider's own schemas, which hold its types and modifiers.
type frameworkSchemas struct {
	provider provider.Provider

	listing      sync.Once
	resources    map[string]func() fwresource.Resource
	providerType tftypes.Type
}

func (f *frameworkSchemas) list(ctx context.Context) {
	var metadata provider.MetadataResponse
	f.provider.Metadata(ctx, provider.MetadataRequest{}, &metadata)
	var config provider.SchemaResponse
	f.provider.Schema(ctx, provider.SchemaRequest{}, &config)
	f.providerType, f.resources = config.Schema.Type().TerraformType(ctx), map[string]func() fwresource.Resource{}
	for _, newResource := range f.provider.Resources(ctx) {
		var named fwresource.MetadataResponse
		newResource().Metadata(ctx, fwresource.MetadataRequest{ProviderTypeName: metadata.TypeName}, &named)
		f.resources[named.TypeName] = newResource
	}
}

// read returns nil for a type whose schema the provider cannot give. The framework will say why.
func (f *frameworkSchemas) read(ctx context.Context, typeName string) *fwschema.Schema {
	f.listing.Do(func() { f.list(ctx) })
	newResource := f.resources[typeName]
	if newResource == nil {
		return nil
	}
	var described fwresource.SchemaResponse
	if newResource().Schema(ctx, fwresource.SchemaRequest{}, &described); described.Diagnostics.HasError() {
		return nil
	}
	config := tfsdk.Config{Schema: described.Schema, Raw: tfvalue.Null(described.Schema.Type().TerraformType(ctx))}
	return fwschema.Read(config)
}

// declared returns the types and modifiers in source as the engine takes them. A table may add more.
func declared(source *fwschema.Schema, providerType tftypes.Type) *declare.Schema {
	schema := declare.NewSchema(source.Root, dialect.Framework{})
	schema.SeesModifiers, schema.ProviderType = true, providerType
	for _, place := range source.Places {
		if place.Type != nil {
			schema.Declare(place.Node, declare.TypeRule(place.Type.String(), place.Type.SemanticRule()))
		}
		var declarations []declare.Declaration
		for _, modifier := range place.Modifiers {
			declarations = append(declarations, modifier.(planmodifiers.Declaration).Declaration())
		}
		schema.Declare(place.Node, declarations...)
	}
	return schema
}
