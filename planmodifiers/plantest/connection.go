package plantest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/protocol"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// terraformVersion is the release that plantest tells the provider it is.
const terraformVersion = "1.15.5"

// connection is a provider, and what it said about the resource type.
type connection struct {
	Target
	client                 protocol.Client
	providerConfig         *tfprotov6.DynamicValue
	resources, dataSources protocol.Schemas

	schema         *tfschema.Node // nil if the provider has no such resource type
	version        int64
	identitySchema *tfprotov6.ResourceIdentitySchema // nil if there is none
	plansDestroy   bool

	lastDecoded decodedState
	// misplacedTypes is nil until a plan has met one of our types without the server.
	misplacedTypes *[]string
}

// call makes one protocol call. If that fails, it returns an empty response.
func call[Request, Response any](ctx context.Context, r *run, method protocol.Method[Request, Response], request *Request) *Response {
	response, err := method(ctx, request)
	if r.failIf(err, ProviderError, "Plugin error") || response == nil {
		return new(Response)
	}
	return response
}

func (r *run) connect(target Target) bool {
	client, ok := protocol.Connect(target.Server5, target.Server)
	if !ok {
		r.fail(InvalidConfig, "Invalid target", "The target has no Server and no Server5, or has both.")
		return false
	}
	ctx := context.Background()
	schemas := call(ctx, r, client.GetProviderSchema, &tfprotov6.GetProviderSchemaRequest{})
	if !r.report(schemas.Diagnostics) {
		return false
	}
	identities := call(ctx, r, client.GetResourceIdentitySchemas, &tfprotov6.GetResourceIdentitySchemasRequest{})
	provider := tfschema.New(schemas.Provider)
	providerConfig, err := provider.Encode(target.ProviderConfig, tfschema.AtApply)
	if !r.report(identities.Diagnostics) || r.failIf(err, InvalidConfig, "Invalid provider configuration") {
		return false
	}
	r.connection = &connection{
		Target:         target,
		client:         client,
		providerConfig: r.marshal(provider.Type, providerConfig),
		resources:      schemas.ResourceSchemas,
		dataSources:    schemas.DataSourceSchemas,
		identitySchema: identities.IdentitySchemas[target.TypeName],
		plansDestroy:   schemas.ServerCapabilities != nil && schemas.ServerCapabilities.PlanDestroy,
	}
	if schema := r.resources.Of(target.TypeName); schema != nil {
		r.schema, r.version = tfschema.New(schema), schema.Version
	}
	request := &tfprotov6.ValidateProviderConfigRequest{Config: r.providerConfig}
	return r.report(call(ctx, r, client.ValidateProviderConfig, request).Diagnostics)
}

// offers fails unless typeName is among schemas.
func (r *run) offers(schemas protocol.Schemas, typeName, summary string) bool {
	if schemas[typeName] == nil {
		r.fail(InvalidConfig, summary, fmt.Sprintf("The provider has no %q, only %q.", typeName, slices.Sorted(maps.Keys(schemas))))
	}
	return !r.failed()
}

// configureProvider starts a plan, an apply or an import. Terraform runs a new provider
// process for each, and a server can tell the two plans of an apply apart by this call.
func (r *run) configureProvider() bool {
	request := &tfprotov6.ConfigureProviderRequest{TerraformVersion: terraformVersion, Config: r.providerConfig}
	return r.report(call(context.Background(), r, r.client.ConfigureProvider, request).Diagnostics)
}

func (r *run) marshal(typ tftypes.Type, value tftypes.Value) *tfprotov6.DynamicValue {
	if value.IsNull() {
		value = tfvalue.Null(typ)
	}
	encoded, err := tfprotov6.NewDynamicValue(typ, value)
	r.failIf(err, InvalidConfig, "A value cannot be sent to the provider")
	return &encoded
}

// unmarshal returns null if the provider sent no value.
func (r *run) unmarshal(typ tftypes.Type, encoded *tfprotov6.DynamicValue) tftypes.Value {
	if encoded == nil {
		return tfvalue.Null(typ)
	}
	value, err := encoded.Unmarshal(typ)
	if r.failIf(err, InvalidResult, invalidObjectSummary) {
		return tfvalue.Null(typ)
	}
	return tfschema.Canonical(value)
}

func (r *run) send(value tftypes.Value) *tfprotov6.DynamicValue {
	return r.marshal(r.schema.Type, value)
}

func (r *run) sendIdentity(identity tftypes.Value) *tfprotov6.ResourceIdentityData {
	if identity.IsNull() {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: r.marshal(r.identitySchema.ValueType(), identity)}
}

func (r *run) receive(value *tfprotov6.DynamicValue, identity *tfprotov6.ResourceIdentityData, private []byte) object {
	return object{value: r.unmarshal(r.schema.Type, value), identity: r.receiveIdentity(identity), private: private}
}

func (r *run) receiveIdentity(identity *tfprotov6.ResourceIdentityData) tftypes.Value {
	if identity == nil || r.identitySchema == nil {
		return tftypes.Value{}
	}
	return r.unmarshal(r.identitySchema.ValueType(), identity.IdentityData)
}
