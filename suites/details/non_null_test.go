//go:build !oldest

package details

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// The modifier is new in v1.17.0 of the framework.
func TestUseNonNullStateForUnknownIsRecognised(t *testing.T) {
	modifiers := []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()}
	described := schema.Schema{Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true, PlanModifiers: modifiers}}}
	read := fwschema.Read(tfsdk.Config{Schema: described, Raw: tftypes.NewValue(described.Type().TerraformType(t.Context()), nil)})
	assert.Equal(t, shape.Others{CopiesState: true}, read.Root.Fields["id"].Others)
}
