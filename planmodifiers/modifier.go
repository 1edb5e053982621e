package planmodifiers

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Modifier is a plan modifier for every kind of attribute and block.
type Modifier interface {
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

// step is a plan modifier as a planner runs it: ours or anyone's.
type step interface {
	// modify returns what to plan at s instead of value.
	modify(p *planner, s *site, value tftypes.Value) tftypes.Value
}

// behavior is the logic of one of our modifiers.
type behavior interface {
	step
	name() string
	description() string
	// bind checks the modifier against its place in the schema, and marks the nodes that it concerns.
	bind(ctx context.Context, n *node) error
}

// forcer is a behavior that can insist on a value. No other modifier of the attribute
// then changes it, so that keeping the state cannot hide the change.
type forcer interface {
	forced(p *planner, s *site) (tftypes.Value, bool)
}

// The request and the response of every kind of modifier have these fields. P is the
// framework's private state, whose type cannot be named.
type (
	request[V attr.Value, P PrivateState] = struct {
		Path           path.Path
		PathExpression path.Expression
		Config         tfsdk.Config
		ConfigValue    V
		Plan           tfsdk.Plan
		PlanValue      V
		State          tfsdk.State
		StateValue     V
		Private        P
	}
	response[V attr.Value, P PrivateState] = struct {
		PlanValue       V
		RequiresReplace bool
		Private         P
		Diagnostics     diag.Diagnostics
	}
)

type privatePointer[D any] interface {
	*D
	PrivateState
}

// modifier offers a behavior to the framework.
type modifier struct{ behavior behavior }

func (m modifier) Description(context.Context) string         { return m.behavior.description() }
func (m modifier) MarkdownDescription(context.Context) string { return m.behavior.description() }

func (m modifier) PlanModifyBool(ctx context.Context, req planmodifier.BoolRequest, resp *planmodifier.BoolResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyFloat32(ctx context.Context, req planmodifier.Float32Request, resp *planmodifier.Float32Response) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyFloat64(ctx context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyInt32(ctx context.Context, req planmodifier.Int32Request, resp *planmodifier.Int32Response) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyInt64(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyNumber(ctx context.Context, req planmodifier.NumberRequest, resp *planmodifier.NumberResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	serve(ctx, m.behavior, req, resp)
}

func (m modifier) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	serve(ctx, m.behavior, req, resp)
}

// serve runs b for the framework.
func serve[V attr.Value, D any, P privatePointer[D], Req ~request[V, P], Resp ~response[V, P]](ctx context.Context, b behavior, in Req, out *Resp) {
	req, resp := request[V, P](in), response[V, P](*out)
	defer func() { *out = Resp(resp) }()

	session := sharedSession(ctx, (*D)(req.Private), req.Config, req.State)
	resp.Diagnostics.Append(session.diags...)
	if session.diags.HasError() {
		return
	}
	s, ok := session.root.locate(ctx, req.Path)
	if !ok || !s.has(b) {
		resp.Diagnostics.AddError(setUpMistake, b.name()+" must stand in the attribute's PlanModifiers itself, and not inside another modifier.")
		return
	}
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	if session.frameworkMarked == nil {
		session.frameworkMarked = new(!tfvalue.Equal(req.Plan.Raw, req.State.Raw))
	}
	p := &planner{ctx: ctx, session: session, config: req.Config, state: req.State, private: req.Private, marked: *session.frameworkMarked}
	planned, err := runAt(p, b, s, req.PlanValue)
	if err != nil {
		resp.Diagnostics.AddAttributeError(req.Path, "Cannot run "+b.name(), err.Error())
		return
	}
	resp.PlanValue = planned
	resp.RequiresReplace = resp.RequiresReplace || len(p.replacements) > 0
	resp.Diagnostics.Append(p.diags...)
}

func (n *node) has(b behavior) bool {
	return slices.ContainsFunc(n.modifiers, func(modifier step) bool {
		ours, ok := modifier.(behavior)
		return ok && ours.name() == b.name()
	})
}

func runAt[V attr.Value](p *planner, b behavior, s *site, value V) (V, error) {
	before, err := value.ToTerraformValue(p.ctx)
	if err != nil {
		return value, err
	}
	after := p.run(s, before, b)
	if tfvalue.Equal(before, after) {
		return value, nil
	}
	decoded, err := value.Type(p.ctx).ValueFromTerraform(p.ctx, after)
	if err != nil {
		return value, err
	}
	return decoded.(V), nil // V is one of the framework's plain values, whose type decodes to V.
}
