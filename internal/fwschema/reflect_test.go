package fwschema

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/boolplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/float64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int32planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/numberplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/shape"
)

func recognises[M planmodifier.Describer](t *testing.T, useState, replace, replaceIfConfigured M) {
	t.Helper()
	classified := func(modifier M) (summary shape.Others) {
		classify(modifier, &summary)
		return summary
	}
	assert.Equal(t, shape.Others{CopiesState: true, CopiesNull: true}, classified(useState))
	assert.Equal(t, shape.Others{Replaces: true, AlwaysReplaces: true}, classified(replace))
	assert.Equal(t, shape.Others{Replaces: true}, classified(replaceIfConfigured))
}

func TestTheStockModifiersOfEveryKindAreRecognised(t *testing.T) {
	recognises(t, boolplanmodifier.UseStateForUnknown(), boolplanmodifier.RequiresReplace(), boolplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, dynamicplanmodifier.UseStateForUnknown(), dynamicplanmodifier.RequiresReplace(), dynamicplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, float32planmodifier.UseStateForUnknown(), float32planmodifier.RequiresReplace(), float32planmodifier.RequiresReplaceIfConfigured())
	recognises(t, float64planmodifier.UseStateForUnknown(), float64planmodifier.RequiresReplace(), float64planmodifier.RequiresReplaceIfConfigured())
	recognises(t, int32planmodifier.UseStateForUnknown(), int32planmodifier.RequiresReplace(), int32planmodifier.RequiresReplaceIfConfigured())
	recognises(t, int64planmodifier.UseStateForUnknown(), int64planmodifier.RequiresReplace(), int64planmodifier.RequiresReplaceIfConfigured())
	recognises(t, listplanmodifier.UseStateForUnknown(), listplanmodifier.RequiresReplace(), listplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, mapplanmodifier.UseStateForUnknown(), mapplanmodifier.RequiresReplace(), mapplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, numberplanmodifier.UseStateForUnknown(), numberplanmodifier.RequiresReplace(), numberplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, objectplanmodifier.UseStateForUnknown(), objectplanmodifier.RequiresReplace(), objectplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, setplanmodifier.UseStateForUnknown(), setplanmodifier.RequiresReplace(), setplanmodifier.RequiresReplaceIfConfigured())
	recognises(t, stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace(), stringplanmodifier.RequiresReplaceIfConfigured())
}

// CopiesNull rests on this, which the framework does since v1.15.1.
func TestTheStockUseStateForUnknownKeepsANull(t *testing.T) {
	request := planmodifier.StringRequest{PlanValue: types.StringUnknown()}
	request.State.Raw = tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})
	response := planmodifier.StringResponse{PlanValue: request.PlanValue}
	stringplanmodifier.UseStateForUnknown().PlanModifyString(t.Context(), request, &response)
	assert.Equal(t, types.StringNull(), response.PlanValue)
}

func TestUseNonNullStateForUnknownIsRecognised(t *testing.T) {
	var summary shape.Others
	classify(stringplanmodifier.UseNonNullStateForUnknown(), &summary)
	assert.Equal(t, shape.Others{CopiesState: true}, summary)
}
