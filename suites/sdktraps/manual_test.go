package sdktraps

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

// This file is the resource that docs/sdkv2.md quotes.

// databaseService runs patch release 44 of any series, and masks the password.
type databaseService struct {
	version, password, mode string
	timesOut                bool // after making the change
}

func (s *databaseService) put(version, password, mode string) error {
	if s.version, s.password, s.mode = version, password, mode; strings.Count(version, ".") == 1 {
		s.version += ".44"
	}
	if s.timesOut {
		return errTimeout
	}
	return nil
}

func database() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"version": {
				Type:                  schema.TypeString,
				Required:              true,
				DiffSuppressFunc:      sdkv2.Suppress[*schema.ResourceData](normalize.VersionPrefix{}),
				DiffSuppressOnRefresh: true,
				ValidateFunc:          sdkv2.Valid(normalize.VersionPrefix{}),
			},
			"password": {Type: schema.TypeString, Required: true, Sensitive: true},
			"mode":     {Type: schema.TypeString, Optional: true, Computed: true},
		},
		CustomizeDiff: customizeDatabase,
		CreateContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId("1")
			return updateDatabase(ctx, d, meta)
		},
		ReadContext:   readDatabase,
		UpdateContext: updateDatabase,
		DeleteContext: schema.NoopContext,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func customizeDatabase(_ context.Context, d *schema.ResourceDiff, _ any) error {
	return errors.Join(
		sdkv2.ForceNewIfKnownChange(d, "version", sdkv2.WithRule(normalize.VersionPrefix{})),
		sdkv2.ResetOnRemoval(d, "mode", func() (string, error) { return "standard", nil }),
	)
}

func readDatabase(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	service := meta.(*databaseService)
	return diag.FromErr(errors.Join(
		d.Set("version", service.version),
		d.Set("mode", service.mode),
		d.Set("password", "****"), // all that the service answers
		sdkv2.Reconcile(d, "password", normalize.Masked{}),
	))
}

func updateDatabase(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	service := meta.(*databaseService)
	password, err := sdkv2.ToSend(d, "password", normalize.Masked{})
	if err == nil {
		err = service.put(d.Get("version").(string), password, d.Get("mode").(string))
	}
	if err != nil {
		d.Partial(true)
		return diag.FromErr(err)
	}
	return readDatabase(ctx, d, meta)
}

func databaseTarget(service *databaseService) plantest.Target {
	provider := &schema.Provider{
		ResourcesMap:         map[string]*schema.Resource{"example_database": database()},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return service, nil },
	}
	return plantest.Target{Server5: provider.GRPCProvider(), TypeName: "example_database"}
}

var databaseConfig = values{"version": "5.7", "password": "old", "mode": "fast"}

func TestTheManualsPlans(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, databaseTarget(&databaseService{}))
		plan := func(key string, value any) plantest.Result {
			return s.Plan(plantest.With(databaseConfig, values{key: value}))
		}
		assert.Equal(t, "5.7.44", s.Apply(databaseConfig).State.Values["version"])
		assert.Equal(t, noOp, plan("version", "5.7").Action)
		assert.Equal(t, replace, plan("version", "8.0").Action)
		assert.Equal(t, update, plan("version", unknown("5.7")).Action)
		assert.Equal(t, update, plan("password", "new").Action)
		assert.Equal(t, "standard", plan("mode", nil).Planned["mode"])

		s.SetState(plantest.State{Values: plantest.With(databaseConfig, values{"id": "1"})})
		assert.Equal(t, update, plan("version", "5.7.44").Action)

		s.Import("1")
		ignoring := s.Try().Apply(plantest.With(databaseConfig, values{"mode": "safe"}), plantest.IgnoreChanges("password"))
		assert.ErrorContains(t, ignoring.Err(), "holds a mask")
		assert.Equal(t, []string{"password"}, s.Apply(databaseConfig).Changed)
		assert.Equal(t, noOp, s.Plan(databaseConfig).Action)
	})
}

func TestTheManualsFailedUpdate(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		service := &databaseService{}
		s := e.Start(t, databaseTarget(service))
		s.Apply(databaseConfig)
		rotated := plantest.With(databaseConfig, values{"password": "new"})

		service.timesOut = true
		assert.Error(t, s.Try().Apply(rotated).Err())
		assert.Equal(t, "new", service.password)
		assert.Equal(t, noOp, s.Plan(databaseConfig).Action, "the limit: going back shows nothing")

		service.timesOut = false
		assert.Equal(t, update, s.Apply(rotated).Action, "trying again")
		assert.Equal(t, update, s.Apply(databaseConfig).Action, "going back after that")
		assert.Equal(t, "old", service.password)
		assert.Equal(t, noOp, s.Plan(databaseConfig).Action)
	})
}
