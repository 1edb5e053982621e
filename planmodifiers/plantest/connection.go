package plantest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// terraformVersion is the release that plantest tells the provider it is.
const terraformVersion = "1.15.5"

// connection is a configured provider, and what it said about the resource type.
type connection struct {
	Target
	schema         *tfschema.Node
	version        int64
	identitySchema *tfprotov6.ResourceIdentitySchema // nil if there is none
	plansDestroy   bool
}

// call makes one protocol call. If that fails, it returns an empty response.
func call[Request, Response any](ctx context.Context, r *run, method func(context.Context, *Request) (*Response, error), request *Request) *Response {
	response, err := method(ctx, request)
	if r.failIf(err, ProviderError, "Plugin error") || response == nil {
		return new(Response)
	}
	return response
}

func (r *run) connect(target Target) bool {
	if target.Server == nil {
		r.fail(InvalidConfig, "Invalid target", "The target has no Server.")
		return false
	}
	ctx := context.Background()
	schemas := call(ctx, r, target.Server.GetProviderSchema, &tfprotov6.GetProviderSchemaRequest{})
	if !r.report(schemas.Diagnostics) {
		return false
	}
	schema := schemas.ResourceSchemas[target.TypeName]
	if schema == nil {
		r.fail(InvalidConfig, "Invalid resource type",
			fmt.Sprintf("The provider has no %q, only %q.", target.TypeName, slices.Sorted(maps.Keys(schemas.ResourceSchemas))))
		return false
	}
	identities := call(ctx, r, target.Server.GetResourceIdentitySchemas, &tfprotov6.GetResourceIdentitySchemasRequest{})
	r.connection = &connection{
		Target:         target,
		schema:         tfschema.New(schema),
		version:        schema.Version,
		identitySchema: identities.IdentitySchemas[target.TypeName],
		plansDestroy:   schemas.ServerCapabilities != nil && schemas.ServerCapabilities.PlanDestroy,
	}
	return r.report(identities.Diagnostics) && r.configureProvider(ctx, tfschema.New(schemas.Provider))
}

func (r *run) configureProvider(ctx context.Context, schema *tfschema.Node) bool {
	value, err := schema.Encode(r.ProviderConfig, tfschema.AtApply)
	if r.failIf(err, InvalidConfig, "Invalid provider configuration") {
		return false
	}
	config := r.marshal(schema.Type, value)
	validated := call(ctx, r, r.Server.ValidateProviderConfig, &tfprotov6.ValidateProviderConfigRequest{Config: config})
	if !r.report(validated.Diagnostics) {
		return false
	}
	request := &tfprotov6.ConfigureProviderRequest{TerraformVersion: terraformVersion, Config: config}
	return r.report(call(ctx, r, r.Server.ConfigureProvider, request).Diagnostics)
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
	if r.failIf(err, InvalidResult, "Provider produced invalid object") {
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
