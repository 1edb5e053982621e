package sdktraps

import (
	"context"
	"io"
	"log"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

type (
	values  = plantest.Values
	list    = []any
	schemas = map[string]*schema.Schema
)

var unknown = plantest.Unknown

func pair(name string, value any) values { return values{"name": name, "value": value} }

// anything is the most careless rule there can be: what it fails to hide, no rule hides.
type anything[T any] struct{}

func (anything[T]) Satisfied(_, _ T) bool  { return true }
func (anything[T]) Consistent(_, _ T) bool { return true }

func suppress[T sdkv2.Content](rule normalize.Rule[T], s *schema.Schema) *schema.Schema {
	s.DiffSuppressFunc = sdkv2.Suppress[*schema.ResourceData](rule)
	return s
}

func optional(t schema.ValueType) *schema.Schema { return &schema.Schema{Type: t, Optional: true} }

func text() *schema.Schema { return optional(schema.TypeString) }

func texts(t schema.ValueType) *schema.Schema {
	return &schema.Schema{Type: t, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
}

func blocks(t schema.ValueType, attributes schemas) *schema.Schema {
	return &schema.Schema{Type: t, Optional: true, Elem: &schema.Resource{Schema: attributes}}
}

func pairs(t schema.ValueType) *schema.Schema {
	return blocks(t, schemas{"name": text(), "value": text()})
}

func computed(s *schema.Schema) *schema.Schema {
	s.Computed = true
	return s
}

// thing returns a resource with no service behind it, so state is whatever was applied.
func thing(attributes schemas) *schema.Resource {
	attributes["other"] = text()
	return &schema.Resource{
		Schema: attributes,
		CreateContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId("1")
			return nil
		},
		ReadContext:   schema.NoopContext,
		UpdateContext: schema.NoopContext,
		DeleteContext: schema.NoopContext,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func customized(r *schema.Resource, customize func(d *schema.ResourceDiff) error) *schema.Resource {
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return customize(d) }
	return r
}

func step(run func(d *schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics { return diag.FromErr(run(d)) }
}

func target(t *testing.T, r *schema.Resource) plantest.Target {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"trap_thing": r}}
	require.NoError(t, p.InternalValidate())
	return plantest.Target{Server5: p.GRPCProvider(), TypeName: "trap_thing"}
}

func start(t *testing.T, e runner.Engine, r *schema.Resource, state values) *runner.Session {
	s := e.Start(t, target(t, r))
	setState(s, state)
	return s
}

func setState(s *runner.Session, state values) {
	s.SetState(plantest.State{Values: plantest.With(state, values{"id": "1"})})
}

// row plans one attribute, whose value in state is prior.
type row struct {
	reason        string
	key           string
	prior, config any
	want          plantest.Action
}

func checkRows(t *testing.T, r *schema.Resource, rows []row) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, target(t, r))
		for _, row := range rows {
			setState(s, plantest.With(emptyState(r), values{row.key: row.prior}))
			plan := s.Try().Plan(values{row.key: row.config})
			assert.NoError(t, plan.Err(), row.reason)
			assert.Equal(t, row.want, plan.Action, "%s\n%s", row.reason, plan.Diff)
		}
	})
}

// emptyState is what applying an empty configuration leaves.
func emptyState(r *schema.Resource) values {
	state := values{}
	for name, s := range r.Schema {
		if _, isBlock := s.Elem.(*schema.Resource); isBlock || s.Computed && s.Type != schema.TypeMap && s.Elem != nil {
			state[name] = list{}
		} else if s.Default != nil {
			state[name] = s.Default
		}
	}
	return state
}

const (
	noOp    = plantest.NoOp
	update  = plantest.Update
	replace = plantest.Replace
)
