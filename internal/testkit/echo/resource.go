// Package echo is a resource for tests and benchmarks. It takes any schema, and its
// service holds what it was sent. It runs under [Served], or on a stock provider with
// [plantest.Resource].
package echo

import (
	"context"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// Attributes is the attributes of a schema.
type Attributes = map[string]schema.Attribute

// Blocks is the blocks of a schema.
type Blocks = map[string]schema.Block

// Resource is a resource together with the one object that its service holds.
type Resource struct {
	Attributes Attributes
	Blocks     Blocks

	// Answer respells, by attribute name, the strings that a read returns.
	Answer map[string]func(string) string
	// Choose is, by attribute name, what the service picks for an unknown. Otherwise a
	// string gets its name and a serial number, and other kinds are null.
	Choose map[string]attr.Value
	// Fail makes updates fail.
	Fail bool
	// OnRead and OnUpdate are called first in Read and Update.
	OnRead   func(context.Context, resource.ReadRequest, *resource.ReadResponse)
	OnUpdate func(context.Context, resource.UpdateRequest, *resource.UpdateResponse)

	// Sent is the plan that the last Create or Update was given.
	Sent tfsdk.Plan
	// Configured is the configuration that it was given, which alone has the write-only values.
	Configured tfsdk.Config

	held   tftypes.Value
	serial int
}

// Served returns r, which is a [Resource] or embeds one, under the server.
func Served(r resource.Resource) plantest.Target {
	return plantest.Served(settleserver.NewProtocol6, r, nil)
}

// Metadata implements [resource.Resource].
func (*Resource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_echo"
}

// Schema implements [resource.Resource].
func (r *Resource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: r.Attributes, Blocks: r.Blocks}
}

// Create implements [resource.Resource].
func (r *Resource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = r.write(ctx, req.Config, req.Plan)
}

// Update implements [resource.Resource].
func (r *Resource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.OnUpdate != nil {
		r.OnUpdate(ctx, req, resp)
	}
	if r.Fail {
		resp.Diagnostics.AddError("The service is down", "Try again.")
		return
	}
	resp.State.Raw = r.write(ctx, req.Config, req.Plan)
}

func (r *Resource) write(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan) tftypes.Value {
	r.Configured, r.Sent = config, plan
	r.held = rewrite("", plan.Raw, func(name string, value tftypes.Value) tftypes.Value { return r.decide(ctx, name, value) })
	return r.held
}

func (r *Resource) decide(ctx context.Context, name string, value tftypes.Value) tftypes.Value {
	switch chosen, ok := r.Choose[name]; {
	case value.IsKnown():
		return value
	case ok:
		return raw(ctx, chosen)
	case tftypes.String.UsableAs(value.Type()):
		r.serial++
		return tftypes.NewValue(tftypes.String, fmt.Sprintf("%s-%d", name, r.serial))
	}
	return tfvalue.Null(value.Type())
}

// Read implements [resource.Resource].
func (r *Resource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if r.OnRead != nil {
		r.OnRead(ctx, req, resp)
	}
	if !r.held.IsNull() {
		resp.State.Raw = r.answer()
	}
}

func (r *Resource) answer() tftypes.Value {
	return rewrite("", r.held, func(name string, value tftypes.Value) tftypes.Value {
		if text, ok := tfvalue.Text(value); ok && r.Answer[name] != nil {
			return tftypes.NewValue(tftypes.String, r.Answer[name](text))
		}
		return value
	})
}

// ImportState implements [resource.ResourceWithImportState].
func (r *Resource) ImportState(_ context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.State.Raw = r.answer()
}

// Delete implements [resource.Resource].
func (*Resource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// Drift changes an attribute in the service, behind Terraform's back.
func (r *Resource) Drift(name string, value attr.Value) {
	fields := maps.Clone(tfvalue.Fields(r.held))
	fields[name] = raw(context.Background(), value)
	r.held = tftypes.NewValue(r.held.Type(), fields)
}

// rewrite applies f to every value, parts first, with the name of the attribute or
// map key that it is in.
func rewrite(name string, value tftypes.Value, f func(name string, value tftypes.Value) tftypes.Value) tftypes.Value {
	fields := tfvalue.Fields(value)
	if len(fields) > 0 {
		// In order, so that serial numbers are the same on every run.
		rewritten := make(map[string]tftypes.Value, len(fields))
		for name, field := range tfvalue.Sorted(value) {
			rewritten[name] = rewrite(name, field, f)
		}
		value = tftypes.NewValue(value.Type(), rewritten)
	}
	value = tfvalue.MapElements(value, func(_ int, element tftypes.Value) tftypes.Value { return rewrite(name, element, f) })
	return f(name, value)
}

func raw(ctx context.Context, value attr.Value) tftypes.Value {
	converted, err := value.ToTerraformValue(ctx)
	if err != nil {
		panic(err)
	}
	return converted
}
