package runner_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// note is a resource whose ID is its name.
type note struct{}

func (note) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "paper_note"
}

func (note) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":   schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"text":   schema.StringAttribute{Optional: true},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
	}
}

func (note) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	tflog.Trace(ctx, "the provider's own line")
	resp.State.Raw = req.Plan.Raw
}

func (note) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (note) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (note) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (note) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
}

func TestLifeCycle(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		const awkward = "${a} $${b} %{c} \"d\" \\b \b\r\n<é😀>"
		s := e.Start(t, plantest.Resource(note{}, nil))
		assert.Equal(t, plantest.InvalidConfig, s.Try().Validate(nil).Failure())

		created := s.Apply(plantest.Values{"name": "a", "text": plantest.Unknown(awkward), "secret": "hunter2"})
		assert.Equal(t, plantest.Create, created.Action)
		assert.Equal(t, []string{"text"}, created.Unknown)
		assert.Equal(t, awkward, created.State.Values["text"])
		assert.Contains(t, s.PlanText(), "(sensitive value)")
		assert.Contains(t, string(s.StateFile()), "hunter2")

		assert.Equal(t, []string{"name"}, s.Plan(plantest.Values{"name": "b"}).Replacing)
		assert.Equal(t, plantest.NoOp, s.Refresh().Action)
		assert.Equal(t, "c", s.Import("c").State.Values["name"])
		assert.Equal(t, plantest.Delete, s.Destroy().Action)
		assert.Nil(t, s.State().Values)
	})
}

func TestWhatOnlyACLIHas(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, plantest.Resource(note{}, nil))
		s.AddHCL(`resource "terraform_data" "dependent" { triggers_replace = ` + s.Address() + `.text }`)
		s.Trace()
		s.Apply(plantest.Values{"name": "a", "text": "one"})
		assert.Contains(t, s.Logs(), "the provider's own line")
		assert.Contains(t, s.Logs(), "Calling provider defined Resource Create", "the framework's log")
		assert.Contains(t, s.Logs(), "[TRACE] vertex", "the CLI's log")

		s.Plan(plantest.Values{"name": "a", "text": "one"})
		assert.Equal(t, plantest.NoOp, s.ActionOf("terraform_data.dependent"))
		s.Plan(plantest.Values{"name": "a", "text": "two"})
		assert.Equal(t, plantest.Replace, s.ActionOf("terraform_data.dependent"))
	}, runner.NeedsCLI)
}
