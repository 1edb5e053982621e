package plantest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsettle/tfsettle/internal/tfschema"
)

func (r *run) readData(typeName string, values Values) {
	if !r.offers(r.dataSources, typeName, "Invalid data source") {
		return
	}
	ctx, schema := context.Background(), tfschema.New(r.dataSources.Of(typeName))
	// The read waits for the apply if anything is unknown, so only a validator sees unknowns.
	var config *tfprotov6.DynamicValue
	for _, reading := range []tfschema.Reading{tfschema.AtPlan, tfschema.AtApply} {
		value, err := schema.Encode(values, reading)
		if r.failIf(err, InvalidConfig, "Invalid configuration") {
			return
		}
		config = r.marshal(schema.Type, value)
		request := &tfprotov6.ValidateDataResourceConfigRequest{TypeName: typeName, Config: config}
		if !r.report(call(ctx, r, r.client.ValidateDataResourceConfig, request).Diagnostics) {
			return
		}
	}
	if !r.configureProvider() {
		return
	}
	response := call(ctx, r, r.client.ReadDataSource, &tfprotov6.ReadDataSourceRequest{
		TypeName: typeName, Config: config, ClientCapabilities: &tfprotov6.ReadDataSourceClientCapabilities{},
	})
	if !r.report(response.Diagnostics) {
		return
	}
	data := r.unmarshal(schema.Type, response.State)
	if data.IsNull() {
		r.fail(InvalidResult, "Provider produced null object", "The data source returned nothing.")
	}
	if r.reject(InvalidResult, invalidObjectSummary, unknownValues(schema, data)); !r.failed() {
		r.result.Data = tfschema.Plain(data)
	}
}
