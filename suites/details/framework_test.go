package details

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// witness is a plan modifier that keeps the configurations that it is shown.
type witness struct{ configs []tfsdk.Config }

func (*witness) Description(context.Context) string         { return "" }
func (*witness) MarkdownDescription(context.Context) string { return "" }

func (w *witness) PlanModifyString(_ context.Context, req planmodifier.StringRequest, _ *planmodifier.StringResponse) {
	w.configs = append(w.configs, req.Config)
}

// freshSchema builds its schema anew each time, as real resources do.
type freshSchema struct {
	*echo.Resource
	modifier planmodifier.String
}

func (r freshSchema) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"name": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{r.modifier}}}
}

// shownTo returns the configurations of two plans.
func shownTo(t *testing.T) (first, second tfsdk.Config) {
	w := new(witness)
	h := plantest.New(t, plantest.Served(providerserver.NewProtocol6, freshSchema{new(echo.Resource), w}, nil))
	h.Plan(plantest.Values{"name": "a"})
	h.Plan(plantest.Values{"name": "b"})
	require.Len(t, w.configs, 2)
	return w.configs[0], w.configs[1]
}

func TestTheFrameworkHandsOneSchemaToEveryCall(t *testing.T) {
	first, second := shownTo(t)
	another, _ := shownTo(t)
	assert.True(t, fwschema.Read(first).IsOf(second))
	assert.False(t, fwschema.Read(first).IsOf(another))
}
