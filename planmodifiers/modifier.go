package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Declaration is any of this package's modifiers. A table of package settleserver holds these.
type Declaration interface {
	// Declaration hands the modifier to the engine. Providers have no use for it.
	Declaration() plan.Declaration
}

// Modifier is a plan modifier for every kind of attribute and block.
type Modifier interface {
	Declaration
	planmodifier.Bool
	planmodifier.Dynamic
	planmodifier.Float32
	planmodifier.Float64
	planmodifier.Int32
	planmodifier.Int64
	planmodifier.List
	planmodifier.Map
	planmodifier.Number
	planmodifier.Object
	planmodifier.Set
	planmodifier.String
}

// modifier offers a declaration to the framework.
type modifier struct{ declaration plan.Declaration }

func (m modifier) Declaration() plan.Declaration              { return m.declaration }
func (m modifier) Description(context.Context) string         { return m.declaration.Description }
func (m modifier) MarkdownDescription(context.Context) string { return m.declaration.Description }

func (m modifier) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics.Append(modify(ctx, m, request{req.Path, req.Config, req.State}, req.Private, &resp.PlanValue, &resp.RequiresReplace)...)
}

// request is what we read of any kind of modifier's request.
type request struct {
	path   path.Path
	config tfsdk.Config
	state  tfsdk.State
}

// modify answers the framework's call of m.
func modify[V attr.Value, D any, P privatePointer[D]](ctx context.Context, m modifier, req request, private P, value *V, replaces *bool) diag.Diagnostics {
	if serving := adapter.SchemaServing(ctx); serving != nil {
		return m.checkPlace(serving.Call.Schema, req.path)
	}
	session, diags := sharedSession(ctx, private, req.config, req.state)
	if session == nil {
		return diags
	}
	if diags = m.checkPlace(session.schema.Schema, req.path); diags.HasError() || req.state.Raw.IsNull() {
		return diags
	}
	if session.early == nil {
		session.early, diags = session.plan(ctx, session.schema, private, nil)
		session.earlyDiagnostics = diags
	}
	before, err := (*value).ToTerraformValue(ctx)
	if err != nil || session.earlyDiagnostics.HasError() {
		return diags
	}
	after, marked := session.early.Early(adapter.TerraformPath(ctx, req.path), before)
	if *replaces = *replaces || marked; tfvalue.Equal(before, after) {
		return diags
	}
	decoded, err := (*value).Type(ctx).ValueFromTerraform(ctx, after)
	if err != nil {
		diags.AddAttributeError(req.path, "Cannot run "+m.declaration.Name, err.Error())
		return diags
	}
	*value = decoded.(V) // V is one of the framework's plain values, whose type decodes to V.
	return diags
}

// checkPlace refuses a modifier that the schema does not show, since the engine would not know of it.
func (m modifier) checkPlace(schema *plan.Schema, at path.Path) (diags diag.Diagnostics) {
	if n := adapter.NodeAt(schema.Root, at); n == nil || !schema.Declares(n, m.declaration.Name) {
		diags.AddError(plan.SetUpMistake, m.declaration.Name+" must stand in the attribute's PlanModifiers itself, and not inside another modifier.")
	}
	return diags
}
