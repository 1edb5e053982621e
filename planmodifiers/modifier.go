package planmodifiers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/ordinary"
	"github.com/tfsettle/tfsettle/internal/serving"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Declaration is any of this package's modifiers. A table of package settleserver holds these.
type Declaration interface{ declarer }

// declarer hands a modifier to the engine. Providers have no use for its method, so it is kept
// out of the documentation.
type declarer interface{ Declaration() declare.Declaration }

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
type modifier struct {
	declaration declare.Declaration
	// ordinary is what it does on a stock provider, or nil if it needs the server.
	ordinary *ordinary.Modifier
}

func (m modifier) Declaration() declare.Declaration           { return m.declaration }
func (m modifier) Ordinary() *ordinary.Modifier               { return m.ordinary }
func (m modifier) ModifierName() string                       { return m.declaration.Name }
func (m modifier) Description(context.Context) string         { return m.declaration.Description }
func (m modifier) MarkdownDescription(context.Context) string { return m.declaration.Description }

func (m modifier) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

func (m modifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics.Append(modify(ctx, m, ordinary.Request{Path: req.Path, Config: req.Config, State: req.State, Plan: req.Plan}, &resp.PlanValue, &resp.RequiresReplace)...)
}

// modify answers the framework's call of m.
func modify[V attr.Value](ctx context.Context, m modifier, req ordinary.Request, value *V, replaces *bool) diag.Diagnostics {
	name := m.declaration.Name
	switch served := serving.BySchema(ctx); {
	case served != nil && served.Schema.Shows(req.Path, name):
		return nil
	case req.Config.Schema == nil || req.Config.Raw.Type() == nil:
		return mistake("The request has no configuration. To test a resource, use plantest, which makes whole requests")
	case served != nil || m.ordinary == nil && !fwschema.Read(req.Config).Shows(req.Path, name):
		return mistake(name + " " + message.MustNotBeWrapped)
	case m.ordinary == nil:
		return mistake(name + " needs the server. " + message.UseTheServer)
	}
	var err error
	if req.Planned, err = (*value).ToTerraformValue(ctx); err != nil {
		return mistake(name + " cannot read the planned value")
	}
	outcome := m.ordinary.Modify(ctx, name, req)
	if *replaces = *replaces || outcome.Replaces; tfvalue.Equal(req.Planned, outcome.Planned) {
		return outcome.Diagnostics
	}
	decoded, err := (*value).Type(ctx).ValueFromTerraform(ctx, outcome.Planned)
	if err != nil {
		return mistake(name + " cannot plan the prior value, which the attribute's type refuses")
	}
	*value = decoded.(V) // V is one of the framework's plain values, whose type decodes to V.
	return outcome.Diagnostics
}

func mistake(detail string) diag.Diagnostics {
	return diag.Diagnostics{diag.NewErrorDiagnostic(message.SetUpMistake, detail+".")}
}
