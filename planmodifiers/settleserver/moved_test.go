package settleserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// successor is a resource type that takes over the state of another with the same schema.
type successor struct{ remote.Resource }

func (successor) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		var err error
		if resp.TargetState.Raw, err = req.SourceRawState.Unmarshal(resp.TargetState.Schema.Type().TerraformType(ctx)); err != nil {
			resp.Diagnostics.AddError("Cannot move", err.Error())
		}
	}}}
}

func TestRecordsSurviveAMoveToAnotherType(t *testing.T) {
	const config = `
moved {
  from = test_thing.test
  to   = test_successor.test
}
resource "test_successor" "test" {}`
	// Without a default, only a record tells a group that was removed from one that the service chose.
	groups := attributes{"group": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{planmodifiers.ResetOnRemoval()}}}
	type changes = map[string]plantest.Action
	for name, c := range map[string]struct {
		group any
		want  changes
	}{"configured": {"tuned", changes{"test_successor.test": plantest.Update}}, "chosen by the service": {nil, changes{}}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				service := &remote.Service{Store: func(held values) { held["group"] = "tuned" }}
				source, next := remote.Resource{Attributes: groups, Service: service}, successor{remote.Resource{Name: "test_successor", Attributes: groups, Service: service}}
				target := plantest.Target{Server: settleserver.NewProtocol6(remote.Provider(service, source, next))(), TypeName: remote.TypeName}
				s := e.Start(t, target)
				s.Apply(values{"group": c.group})
				s.Configure(config)
				assert.Equal(t, c.want, s.Run("plan").Changes)
			}, runner.NeedsMoveToAnotherType)
		})
	}
}
