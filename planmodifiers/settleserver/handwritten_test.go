package settleserver_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// handWritten is a resource on no SDK. Like kubernetes_manifest, it fails on private state that
// it did not write. Like SDKv2, it has an Optional and Computed id, and answers a plan of nothing.
type handWritten struct {
	tfprotov6.ProviderServer // for the calls that hold no private state
	service                  *remote.Service
	private                  []byte
}

var (
	handWrittenAttributes = attributes{
		"id": schema.StringAttribute{Optional: true, Computed: true}, "updated_at": optional(), "version": optional(), "tier": optional(),
	}
	handWrittenType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"id": tftypes.String, "updated_at": tftypes.String, "version": tftypes.String, "tier": tftypes.String,
	}}
)

func (h handWritten) check(private []byte) []*tfprotov6.Diagnostic {
	if len(private) == 0 || bytes.Equal(private, h.private) {
		return nil
	}
	return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: fmt.Sprintf("Foreign private state %q", private)}}
}

func (h handWritten) answer() (*tfprotov6.DynamicValue, error) {
	held, attributes := h.service.Read(), map[string]tftypes.Value{}
	for name := range handWrittenType.AttributeTypes {
		attributes[name] = tftypes.NewValue(tftypes.String, held[name])
	}
	state, err := tfprotov6.NewDynamicValue(handWrittenType, tftypes.NewValue(handWrittenType, attributes))
	return &state, err
}

func (h handWritten) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	state, err := h.answer()
	return &tfprotov6.ReadResourceResponse{NewState: state, Private: req.Private, Diagnostics: h.check(req.Private)}, err
}

func (h handWritten) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: h.private, Diagnostics: h.check(req.PriorPrivate)}, nil
}

func (h handWritten) ApplyResourceChange(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	resp := &tfprotov6.ApplyResourceChangeResponse{NewState: req.PlannedState, Private: h.private, Diagnostics: h.check(req.PlannedPrivate)}
	planned, err := req.PlannedState.Unmarshal(handWrittenType)
	if err != nil || planned.IsNull() {
		return resp, err
	}
	if err := h.service.Write(tfschema.Plain(planned)); err != nil {
		return nil, err
	}
	resp.NewState, err = h.answer()
	return resp, err
}

// onHandWritten plays a story on a handWritten resource whose service expands the version 5.7.
func onHandWritten(t *testing.T, private []byte, play func(*testing.T, *runner.Session, *remote.Service)) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		service := &remote.Service{Store: func(held values) {
			delete(held, "updated_at")
			if held["version"] == "5.7" {
				held["version"] = "5.7.44"
			}
		}}
		schemas := unwrapped(remote.Resource{Attributes: handWrittenAttributes})
		server := settleserver.Wrap6(handWritten{schemas, service, private}, settleserver.Resources{remote.TypeName: {
			"version": {planmodifiers.UseStateIfSatisfied(normalize.VersionPrefix{})},
			"tier":    {planmodifiers.AbsentIs("basic")},
		}})
		play(t, e.Start(t, plantest.Target{Server: server, TypeName: remote.TypeName}), service)
	})
}

func TestAHandWrittenServersPrivateStateIsLeftAlone(t *testing.T) {
	for name, private := range map[string][]byte{"MessagePack": []byte("\x81\xa1v\x01"), "empty": nil} {
		t.Run(name, func(t *testing.T) {
			onHandWritten(t, private, func(t *testing.T, s *runner.Session, _ *remote.Service) {
				config := values{"id": "thing", "version": "5.7"}
				assert.Equal(t, string(private), string(s.Apply(config).State.Private), "after the create")
				assertAction(t, plantest.NoOp, s.Plan(config)) // The rule needs no record.

				updated := s.Apply(plantest.With(config, values{"version": "8.0"}))
				assert.Equal(t, plantest.Update, updated.Action)
				assert.Equal(t, string(private), string(updated.State.Private), "after the update")
			})
		})
	}
}

// Only to SDKv2 is an empty string null, and Terraform forgives only SDKv2 a plan that contradicts the configuration.
func TestAHandWrittenServerIsNotTakenForSDKv2(t *testing.T) {
	onHandWritten(t, []byte("\x81\xa1v\x01"), func(t *testing.T, s *runner.Session, service *remote.Service) {
		config := values{"id": "thing"}
		s.Apply(config)
		assertAction(t, plantest.NoOp, s.Plan(config))
		assertAction(t, plantest.Update, s.Plan(plantest.With(config, values{"tier": "basic"})))
		service.Held["tier"] = ""
		assertAction(t, plantest.Update, s.Plan(config)) // An empty tier is drift.
	})
}
