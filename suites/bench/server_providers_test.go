package bench

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// This file has one resource on each SDK, and a stub in place of either. The resources do
// no work of their own, so no real one makes our share look larger than these do.

const thingType = "bench_thing"

// layout is the kind of the resource's large attribute, "it".
type layout string

const (
	listOfBlocks layout = "list of blocks"
	setOfBlocks  layout = "set of blocks"
	setOfStrings layout = "set of strings"
	mapOfStrings layout = "map of strings"
)

// thing describes the resource, and holds what its next read answers.
type thing struct {
	layout layout
	fixes  settleserver.Attributes
	// suppresses: on SDKv2, a suppressor hides every edit of it[*].value.
	suppresses bool
	// writes counts the framework's updates and the stub's applies.
	writes int

	// The answer, in the form that each server needs. Until it is set, a read changes nothing.
	plain plantest.Values
	raw   tftypes.Value
	wire  *tfprotov5.DynamicValue
}

func (th *thing) answer(tb testing.TB, server tfprotov5.ProviderServer, state plantest.Values) {
	schemas, err := server.GetProviderSchema(tb.Context(), &tfprotov5.GetProviderSchemaRequest{})
	require.NoError(tb, err)
	typ := schemas.ResourceSchemas[thingType].ValueType()
	text, err := json.Marshal(state)
	require.NoError(tb, err)
	raw, err := tfprotov5.RawState{JSON: text}.Unmarshal(typ)
	require.NoError(tb, err)
	wire, err := tfprotov5.NewDynamicValue(typ, raw)
	require.NoError(tb, err)
	th.plain, th.raw, th.wire = state, raw, &wire
}

// onFramework is the provider and its one resource.
type onFramework struct {
	*thing
	// inSchema are the fixes that the schema holds.
	inSchema settleserver.Attributes
}

type frameworkProvider struct{ resource onFramework }

func (frameworkProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"defaults": providerschema.MapAttribute{Optional: true, ElementType: types.StringType}}
}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.resource }}
}

func (onFramework) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = thingType
}

func modifiersAt[M any](fixes settleserver.Attributes, path string, stock ...M) []M {
	for _, declaration := range fixes[path] {
		stock = append(stock, declaration.(M))
	}
	return stock
}

func (r onFramework) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	text := func(path string, stock ...planmodifier.String) []planmodifier.String {
		return modifiersAt(r.inSchema, path, stock...)
	}
	stringMap := func(path string, computed bool) schema.MapAttribute {
		return schema.MapAttribute{Optional: !computed, Computed: computed, ElementType: types.StringType, PlanModifiers: modifiersAt[planmodifier.Map](r.inSchema, path)}
	}
	attributes := map[string]schema.Attribute{
		"note":     schema.StringAttribute{Optional: true},
		"token":    schema.StringAttribute{Optional: true, WriteOnly: true, PlanModifiers: text("token")},
		"token_at": schema.StringAttribute{Computed: true, PlanModifiers: text("token_at")},
		"all":      stringMap("all", true),
	}
	element := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
		"name":   schema.StringAttribute{Required: true},
		"kind":   schema.StringAttribute{Optional: true, PlanModifiers: text("it[*].kind", stringplanmodifier.RequiresReplace())},
		"value":  schema.StringAttribute{Optional: true, PlanModifiers: text("it[*].value")},
		"extra":  schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: text("it[*].extra")},
		"labels": stringMap("it[*].labels", false),
	}}
	blocks := map[string]schema.Block{}
	switch r.layout {
	case listOfBlocks:
		blocks["it"] = schema.ListNestedBlock{NestedObject: element, PlanModifiers: modifiersAt[planmodifier.List](r.inSchema, "it")}
	case setOfBlocks:
		blocks["it"] = schema.SetNestedBlock{NestedObject: element, PlanModifiers: modifiersAt[planmodifier.Set](r.inSchema, "it")}
	case setOfStrings:
		attributes["it"] = schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: modifiersAt[planmodifier.Set](r.inSchema, "it")}
	case mapOfStrings:
		attributes["it"] = stringMap("it", false)
	}
	resp.Schema = schema.Schema{Attributes: attributes, Blocks: blocks}
}

func (onFramework) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = nullForUnknown(req.Plan.Raw)
}

func (r onFramework) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	if r.plain != nil {
		resp.State.Raw = r.raw
	}
}

func (r onFramework) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.writes++
	resp.State.Raw = nullForUnknown(req.Plan.Raw)
}

func (onFramework) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func nullForUnknown(value tftypes.Value) tftypes.Value {
	if !value.IsKnown() {
		return tfvalue.Null(value.Type())
	}
	value = tfvalue.MapFields(value, func(_ string, field tftypes.Value) tftypes.Value { return nullForUnknown(field) })
	return tfvalue.MapElements(value, func(_ int, element tftypes.Value) tftypes.Value { return nullForUnknown(element) })
}

func (th *thing) onSDK() tfprotov5.ProviderServer {
	text := &sdk.Schema{Type: sdk.TypeString}
	stringMap := func() *sdk.Schema { return &sdk.Schema{Type: sdk.TypeMap, Optional: true, Elem: text} }
	element := &sdk.Resource{Schema: map[string]*sdk.Schema{
		"name":   {Type: sdk.TypeString, Required: true},
		"kind":   {Type: sdk.TypeString, Optional: true, ForceNew: true},
		"value":  {Type: sdk.TypeString, Optional: true},
		"extra":  {Type: sdk.TypeString, Optional: true, Computed: true},
		"labels": stringMap(),
	}}
	if th.suppresses {
		element.Schema["value"].DiffSuppressFunc = func(_, prior, _ string, _ *sdk.ResourceData) bool { return prior != "" }
	}
	write := func(_ context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
		d.SetId("1")
		return sdkdiag.FromErr(d.Set("all", d.Get("all"))) // Left null, it would be unknown in every plan.
	}
	return (&sdk.Provider{
		Schema: map[string]*sdk.Schema{"defaults": stringMap()},
		ResourcesMap: map[string]*sdk.Resource{thingType: {
			CreateContext: write,
			UpdateContext: write,
			DeleteContext: sdk.NoopContext,
			ReadContext: func(_ context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
				if th.plain == nil {
					return nil
				}
				return sdkdiag.FromErr(d.Set("it", th.plain["it"]))
			},
			Schema: map[string]*sdk.Schema{
				"note":     {Type: sdk.TypeString, Optional: true},
				"token":    {Type: sdk.TypeString, Optional: true, WriteOnly: true},
				"token_at": {Type: sdk.TypeString, Computed: true},
				"all":      {Type: sdk.TypeMap, Computed: true, Elem: text},
				"it": map[layout]*sdk.Schema{
					listOfBlocks: {Type: sdk.TypeList, Optional: true, Elem: element},
					setOfBlocks:  {Type: sdk.TypeSet, Optional: true, Elem: element},
					setOfStrings: {Type: sdk.TypeSet, Optional: true, Elem: text},
					mapOfStrings: stringMap(),
				}[th.layout],
			},
		}},
	}).GRPCProvider()
}

// stub has the schemas of a real server. It decodes nothing: it plans what is proposed,
// applies what is planned, and reads an answer that is already encoded.
type stub struct {
	tfprotov5.ProviderServer
	*thing
}

func (stub) ValidateResourceTypeConfig(context.Context, *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return &tfprotov5.ValidateResourceTypeConfigResponse{}, nil
}

func (stub) UpgradeResourceState(_ context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: &tfprotov5.DynamicValue{JSON: req.RawState.JSON}}, nil
}

func (s stub) ReadResource(_ context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	if s.wire == nil {
		return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState, Private: req.Private}, nil
	}
	return &tfprotov5.ReadResourceResponse{NewState: s.wire, Private: req.Private}, nil
}

func (s stub) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	// A table tells which SDK it has by the error for a configuration of one byte, which cannot be decoded.
	if len(req.Config.MsgPack) == 1 {
		return s.ProviderServer.PlanResourceChange(ctx, req)
	}
	return &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}, nil
}

func (s stub) ApplyResourceChange(_ context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	s.writes++
	return &tfprotov5.ApplyResourceChangeResponse{NewState: req.PlannedState, Private: req.PlannedPrivate}, nil
}
