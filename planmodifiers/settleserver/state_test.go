package settleserver_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// versioned is at version 1 of its schema. It has an identity, and private state of its own.
type versioned struct{ remote.Resource }

func newVersioned() versioned {
	group := resetGroup
	group.PlanModifiers = []planmodifier.String{planmodifiers.ResetOnRemoval(planmodifiers.DefaultIs("default"))}
	return versioned{thing("test_bucket", attributes{"name": optional(caseless), "group": group})}
}

func (r versioned) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.Resource.Schema(ctx, req, resp)
	resp.Schema.Version = 1
}

func (versioned) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}}
}

func (r versioned) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Resource.Create(ctx, req, resp)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "thing")...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", []byte(`"v1"`))...)
}

func (r versioned) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.Resource.Read(ctx, req, resp)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("id"), "thing")...)
}

func (versioned) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		PriorSchema: &schema.Schema{Attributes: attributes{"title": optional()}},
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var title string
			resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("title"), &title)...)
			resp.Diagnostics.Append(resp.State.Set(ctx, struct {
				Name      string  `tfsdk:"name"`
				ID        *string `tfsdk:"id"`
				Group     *string `tfsdk:"group"`
				UpdatedAt *string `tfsdk:"updated_at"`
			}{Name: title})...)
		},
	}}
}

func (versioned) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		resp.Diagnostics.Append(resp.TargetState.SetAttribute(ctx, path.Root("name"), req.SourceTypeName)...)
	}}}
}

func TestAnIdentityAndTheResourcesOwnPrivateStateSurvive(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, served(newVersioned()))
		s.Apply(values{"name": "Web", "group": "mine"})
		reset := s.Apply(values{"name": "WEB"})
		assert.Equal(t, []string{"group", "updated_at"}, reset.Changed)
		assert.Equal(t, values{"id": "thing"}, reset.State.Identity)
		assert.Equal(t, `"v1"`, reset.State.PrivateKeys()["etag"])
	}, runner.NeedsIdentity)
}

func TestUpgradedStateIsSettled(t *testing.T) {
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := newVersioned()
		r.Service.Held = values{"id": "thing", "name": "web", "group": "default"}
		s := e.Start(t, served(r))
		s.SetState(plantest.State{Values: values{"title": "Web"}})
		assertAction(t, plantest.NoOp, s.Plan(values{"name": "WEB"}))
		assert.Equal(t, "Web", s.Refresh().State.Values["name"])
		assertAction(t, plantest.Update, s.Plan(values{"name": "db"}))
	})
}

func TestMovedStatePassesThrough(t *testing.T) {
	move := func(server tfprotov6.ProviderServer) *tfprotov6.MoveResourceStateResponse {
		moved, err := server.MoveResourceState(t.Context(), &tfprotov6.MoveResourceStateRequest{
			SourceProviderAddress: "example.com/test/test", SourceTypeName: "test_old", SourceState: &tfprotov6.RawState{JSON: []byte(`{}`)}, TargetTypeName: "test_bucket",
		})
		require.NoError(t, err)
		require.Empty(t, moved.Diagnostics)
		return moved
	}
	assert.Equal(t, move(unwrapped(newVersioned())), move(served(newVersioned()).Server))
}

// Terraform makes ten calls at once. The race detector is the other half of this test.
func TestParallelCalls(t *testing.T) {
	lookedUp := planmodifiers.From(func(ctx context.Context, s planmodifiers.Scope) (planmodifiers.Declaration, error) {
		level, err := s.DataSource(ctx, "test_lookup", values{"key": "level" + s.Provider("region").String()})
		return planmodifiers.AbsentIs(level.At("value").String()), err
	})
	directory := &remote.Service{Directory: map[string]string{"level": "Off"}}
	resourcesWith := func(schema attributes) (resources []resource.Resource) {
		for _, typeName := range []string{"test_a", "test_b"} {
			resources = append(resources, stateless{thing(typeName, schema)})
		}
		return resources
	}
	plain := remote.Provider(directory, resourcesWith(attributes{"name": optional(), "level": optional()})...)
	for way, server := range map[string]tfprotov6.ProviderServer{
		"schema": settleserver.NewProtocol6(remote.Provider(directory, resourcesWith(attributes{"name": optional(caseless), "level": optional(lookedUp)})...))(),
		"table":  settleserver.Wrap6(providerserver.NewProtocol6(plain)(), settleserver.Resources{"test_*": {"name": {caseless}, "level": {lookedUp}}}),
	} {
		_, err := server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{})
		require.NoError(t, err)
		directory.Lookups = 0
		var running sync.WaitGroup
		for i := range 10 {
			running.Add(1)
			go func() {
				defer running.Done()
				h := plantest.New(nil, plantest.Target{Server: configured{server}, TypeName: []string{"test_a", "test_b"}[i%2]})
				assert.NoError(t, h.Apply(values{"name": fmt.Sprint("Web", i), "level": "Off"}).Err(), way)
				assertAction(t, plantest.NoOp, h.Plan(values{"name": fmt.Sprint("WEB", i), "level": "Off"}))
				assertAction(t, plantest.Update, h.Plan(values{"name": fmt.Sprint("Web", i+1), "level": "Off"}))
			}()
		}
		running.Wait()
		assert.Equal(t, 1, directory.Lookups, way)
	}
}

// configured lets several harnesses share one configuration, as Terraform's resources do.
type configured struct{ tfprotov6.ProviderServer }

func (configured) ConfigureProvider(context.Context, *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

// stateless has no service, so any number of instances can share it.
type stateless struct{ remote.Resource }

func (stateless) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Config.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "thing")...)
}

func (stateless) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}
