package plantest_test

import (
	"context"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type (
	values     = plantest.Values
	attributes = map[string]schema.Attribute
)

var (
	named    = values{"name": "a"}
	root     = path.Root
	replaces = []planmodifier.String{stringplanmodifier.RequiresReplace()}
	keeps    = []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
)

// fake is a resource with no service: it stores its plan, with the unknowns filled in.
// Each hook that is set runs after that.
type fake struct {
	schema     schema.Schema
	modifyPlan func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	create     func(context.Context, resource.CreateRequest, *resource.CreateResponse)
	read       func(context.Context, resource.ReadRequest, *resource.ReadResponse)
	update     func(context.Context, resource.UpdateRequest, *resource.UpdateResponse)
	delete     func(context.Context, resource.DeleteRequest, *resource.DeleteResponse)
}

func (f fake) target() plantest.Target { return plantest.Resource(f, nil) }

func (fake) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_fake"
}

func (f fake) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = f.schema
}

func (f fake) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if f.modifyPlan != nil && !req.Plan.Raw.IsNull() {
		f.modifyPlan(ctx, req, resp)
	}
}

func (f fake) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if resp.State.Raw = filled(req.Plan.Raw, "new"); f.create != nil {
		f.create(ctx, req, resp)
	}
}

func (f fake) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if f.read != nil {
		f.read(ctx, req, resp)
	}
}

func (f fake) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if resp.State.Raw = filled(req.Plan.Raw, "updated"); f.update != nil {
		f.update(ctx, req, resp)
	}
}

func (f fake) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if f.delete != nil {
		f.delete(ctx, req, resp)
	}
}

func (fake) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

// filled gives each unknown string a value of its own, and makes other unknowns null.
func filled(v tftypes.Value, label string) tftypes.Value {
	switch {
	case v.IsKnown():
		return tfschema.Rebuild(v, func(at tfschema.Step, member tftypes.Value) tftypes.Value {
			if index, ok := at.(tftypes.ElementKeyInt); ok {
				return filled(member, fmt.Sprint(label, index))
			}
			return filled(member, label)
		})
	case v.Type().Is(tftypes.String):
		return tftypes.NewValue(tftypes.String, label)
	}
	return tfvalue.Null(v.Type())
}

// withAttributes returns a fake with those attributes and a required name.
func withAttributes(others attributes) fake {
	all := attributes{"name": schema.StringAttribute{Required: true}}
	maps.Copy(all, others)
	return fake{schema: schema.Schema{Attributes: all}}
}

// planning returns f with a ModifyPlan that, for an existing resource, plans value for an attribute.
func (f fake) planning(name string, value any) fake {
	f.modifyPlan = func(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if !req.State.Raw.IsNull() {
			resp.Plan.Raw = with(resp.Plan.Raw, name, value)
		}
	}
	return f
}

// answering returns f with an Update that stores value in an attribute.
func (f fake) answering(name string, value any) fake {
	f.update = func(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.State.Raw = with(resp.State.Raw, name, value)
	}
	return f
}

func with(object tftypes.Value, name string, value any) tftypes.Value {
	holder := tfschema.Node{Type: tftypes.Object{AttributeTypes: map[string]tftypes.Type{name: tfschema.MemberType(object.Type(), tftypes.AttributeName(name))}}}
	encoded, err := holder.Encode(values{name: value}, tfschema.Stored)
	if err != nil {
		panic(err)
	}
	fields := maps.Clone(tfvalue.Fields(object))
	maps.Copy(fields, tfvalue.Fields(encoded))
	return tftypes.NewValue(object.Type(), fields)
}
