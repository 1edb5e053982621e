package types_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
	settletypes "github.com/tfsettle/tfsettle/types"
)

type (
	cidr     = normalize.CIDR
	networks = normalize.Unordered[normalize.CIDR]
	masked   = normalize.MaskedMap
)

var ctx = context.Background()

var specimens = []struct {
	typ                               attr.Type
	zero, null, unknown, known, other attr.Value
}{
	{
		settletypes.StringType[cidr]{}, settletypes.String[cidr]{}, settletypes.NewStringPointerValue[cidr](nil), settletypes.NewStringUnknown[cidr](),
		settletypes.NewStringValue[cidr]("10.0.0.0/8"), settletypes.NewStringValue[cidr]("10.0.0.1/8"),
	},
	{
		settletypes.ListType[networks]{}, settletypes.List[networks]{}, settletypes.NewListNull[networks](), settletypes.NewListUnknown[networks](),
		settletypes.NewListValue[networks]([]string{"10.0.0.0/8", "::/0"}), settletypes.NewListValue[networks]([]string{"::/0", "10.0.0.0/8"}),
	},
	{
		settletypes.SetType[networks]{}, settletypes.Set[networks]{}, settletypes.NewSetNull[networks](), settletypes.NewSetUnknown[networks](),
		settletypes.NewSetValue[networks]([]string{"10.0.0.0/8"}), settletypes.NewSetValue[networks]([]string{}),
	},
	{
		settletypes.MapType[masked]{}, settletypes.Map[masked]{}, settletypes.NewMapNull[masked](), settletypes.NewMapUnknown[masked](),
		settletypes.NewMapValue[masked](map[string]string{"k": "10.0.0.0/8"}), settletypes.NewMapValue[masked](map[string]string{"k": "****"}),
	},
	{
		settletypes.PairsType[masked]{}, settletypes.Pairs[masked]{}, settletypes.NewPairsNull[masked](), settletypes.NewPairsUnknown[masked](),
		settletypes.NewPairsValue[masked](map[string]string{"k": "10.0.0.0/8"}), settletypes.NewPairsValue[masked](map[string]string{"j": "10.0.0.0/8"}),
	},
}

func TestValuesRoundTripAndDiffer(t *testing.T) {
	for i, tt := range specimens {
		t.Run(tt.typ.String(), func(t *testing.T) {
			assert.Equal(t, tt.null, tt.zero)
			assert.Equal(t, tt.null, tt.typ.ValueType(ctx))
			assert.True(t, tt.null.IsNull())
			assert.True(t, tt.unknown.IsUnknown())
			for j, other := range specimens {
				assert.Equal(t, i == j, tt.typ.Equal(other.typ))
				assert.Equal(t, i == j, tt.null.Equal(other.null))
			}

			distinct := []attr.Value{tt.null, tt.unknown, tt.known, tt.other}
			for i, value := range distinct {
				assert.True(t, value.Type(ctx).Equal(tt.typ))
				raw, err := value.ToTerraformValue(ctx)
				require.NoError(t, err)
				assert.True(t, raw.Type().Equal(tt.typ.TerraformType(ctx)))
				decoded, err := tt.typ.ValueFromTerraform(ctx, raw)
				require.NoError(t, err)
				for j, other := range distinct {
					assert.Equal(t, i == j, decoded.Equal(other))
				}
			}
		})
	}
}

func TestAnotherRuleIsAnotherType(t *testing.T) {
	assert.False(t, settletypes.StringType[cidr]{}.Equal(settletypes.StringType[normalize.Exact]{}))
	assert.False(t, settletypes.MapType[masked]{}.Equal(settletypes.MapType[normalize.ELBPolicy]{}))
	assert.False(t, settletypes.StringType[cidr]{}.Equal(types.StringType))

	_, diags := settletypes.NewStringValue[cidr]("a").StringSemanticEquals(ctx, types.StringValue("a"))
	assert.True(t, diags.HasError())
	_, diags = settletypes.NewSetNull[networks]().SetSemanticEquals(ctx, types.SetNull(types.StringType))
	assert.True(t, diags.HasError())
	_, diags = settletypes.ListType[networks]{}.ValueFromList(ctx, types.ListValueMust(types.BoolType, nil))
	assert.True(t, diags.HasError())
}

func TestNoContentInLogsOrErrors(t *testing.T) {
	wrongType := tftypes.NewValue(tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.String}}, []tftypes.Value{tftypes.NewValue(tftypes.String, "10.0.0.0/8")})
	for _, tt := range specimens {
		assert.NotContains(t, fmt.Sprintf("%s %v %+v", tt.known, tt.known, tt.known), "10.0")
		_, err := tt.typ.ValueFromTerraform(ctx, wrongType)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "10.0")
	}
}

func TestSemanticEqualityAsksWhetherTheAnswerIsConsistent(t *testing.T) {
	secret, mask := settletypes.NewStringValue[normalize.Masked]("secret"), settletypes.NewStringValue[normalize.Masked]("****")
	secrets, masks := settletypes.NewMapValue[masked](map[string]string{"k": "secret"}), settletypes.NewMapValue[masked](map[string]string{"k": "****"})
	is := func(equal bool, diags interface{ HasError() bool }) bool {
		require.False(t, diags.HasError())
		return equal
	}
	assert.True(t, is(mask.StringSemanticEquals(ctx, secret)))
	assert.False(t, is(secret.StringSemanticEquals(ctx, mask)))
	assert.False(t, is(mask.StringSemanticEquals(ctx, settletypes.NewStringUnknown[normalize.Masked]())))
	assert.True(t, is(masks.MapSemanticEquals(ctx, secrets)))
	assert.False(t, is(secrets.MapSemanticEquals(ctx, masks)))
}

func TestReflection(t *testing.T) {
	type model struct {
		Name     settletypes.String[cidr]    `tfsdk:"name"`
		List     settletypes.List[networks]  `tfsdk:"list"`
		Set      settletypes.Set[networks]   `tfsdk:"set"`
		Map      settletypes.Map[masked]     `tfsdk:"map"`
		Pairs    settletypes.Pairs[masked]   `tfsdk:"pairs"`
		Elements []settletypes.Set[networks] `tfsdk:"elements"`
	}
	definition := schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":     schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[cidr]{}},
			"list":     schema.ListAttribute{Optional: true, CustomType: settletypes.ListType[networks]{}},
			"set":      schema.SetAttribute{Optional: true, CustomType: settletypes.SetType[networks]{}},
			"map":      schema.MapAttribute{Optional: true, CustomType: settletypes.MapType[masked]{}},
			"elements": schema.ListAttribute{Optional: true, ElementType: settletypes.SetType[networks]{}},
		},
		Blocks: map[string]schema.Block{"pairs": schema.SetNestedBlock{CustomType: settletypes.PairsType[masked]{}}},
	}
	require.Empty(t, definition.ValidateImplementation(ctx))

	set := settletypes.NewSetValue[networks]([]string{"b", "a", "b"})
	for _, want := range []model{{}, {
		Name: settletypes.NewStringValue[cidr]("a"), List: settletypes.NewListUnknown[networks](), Set: set,
		Pairs: settletypes.NewPairsValue[masked](map[string]string{"k": "v"}), Elements: []settletypes.Set[networks]{set, {}},
	}} {
		state := tfsdk.State{Schema: definition}
		require.Empty(t, state.Set(ctx, want))
		var got model
		require.Empty(t, state.Get(ctx, &got))
		assert.Equal(t, want, got)

		require.Empty(t, state.SetAttribute(ctx, path.Root("map"), map[string]string{"k": "v"}))
		require.Empty(t, state.SetAttribute(ctx, path.Root("map").AtMapKey("j"), "w"))
		var plain map[string]string
		require.Empty(t, state.GetAttribute(ctx, path.Root("map"), &plain))
		assert.Equal(t, map[string]string{"k": "v", "j": "w"}, plain)
	}
}

func TestContent(t *testing.T) {
	set := settletypes.NewSetValue[networks]([]string{"b", "a", "b"})
	var elements []string
	require.Empty(t, set.ElementsAs(ctx, &elements, false))
	assert.Equal(t, []string{"a", "b"}, elements)
	assert.Equal(t, elements, set.ValueSlice())
	assert.Equal(t, []attr.Value{types.StringValue("a"), types.StringValue("b")}, set.Elements())

	reordered, diags := settletypes.SetType[networks]{}.ValueFromSet(ctx, types.SetValueMust(types.StringType, []attr.Value{types.StringValue("b"), types.StringValue("a")}))
	require.Empty(t, diags)
	assert.True(t, set.Equal(reordered))

	assert.Equal(t, map[string]string{"k": "v"}, settletypes.NewPairsValue[masked](map[string]string{"k": "v"}).ValueMap())
	withNull, diags := settletypes.MapType[masked]{}.ValueFromMap(ctx, types.MapValueMust(types.StringType, map[string]attr.Value{"k": types.StringValue("v"), "j": types.StringNull()}))
	require.Empty(t, diags)
	assert.Equal(t, map[string]string{"k": "v"}, withNull.(settletypes.Map[masked]).ValueMap(), "a null does not erase the rest")
	keepsPrior, _ := settletypes.NewMapValue[masked](map[string]string{"k": "v"}).MapSemanticEquals(ctx, withNull)
	assert.True(t, keepsPrior, "a null key was never sent")
	listWithNull, diags := settletypes.ListType[networks]{}.ValueFromList(ctx, types.ListValueMust(types.StringType, []attr.Value{types.StringNull(), types.StringValue("a")}))
	require.Empty(t, diags)
	assert.Equal(t, []string{"a"}, listWithNull.(settletypes.List[networks]).ValueSlice())

	assert.Nil(t, settletypes.NewMapUnknown[masked]().ValueMap())
	assert.Nil(t, settletypes.NewListNull[networks]().ValueSlice())
	assert.Equal(t, []string{}, settletypes.NewListValue[networks]([]string{}).ValueSlice())
}

func TestFunctionParameters(t *testing.T) {
	for _, tt := range []struct {
		why      string
		argument function.ValidateableParameter
		valid    bool
	}{
		{"a network", settletypes.NewStringValue[cidr]("10.0.0.0/8"), true},
		{"no prefix length", settletypes.NewStringValue[cidr]("10.0.0.0"), false},
		{"null is the parameter's own business", settletypes.NewStringNull[cidr](), true},
		{"networks", settletypes.NewListValue[networks]([]string{"10.0.0.0/8"}), true},
		{"one bad element", settletypes.NewSetValue[networks]([]string{"::/0", "10.0.0.0"}), false},
		{"unknown", settletypes.NewSetUnknown[networks](), true},
	} {
		var resp function.ValidateParameterResponse
		tt.argument.ValidateParameter(ctx, function.ValidateParameterRequest{Position: 2}, &resp)
		if assert.Equal(t, tt.valid, resp.Error == nil, tt.why) && !tt.valid {
			assert.Equal(t, int64(2), *resp.Error.FunctionArgument)
			assert.NotContains(t, resp.Error.Text, "10.0")
		}
	}
}

func TestKeepEmpty(t *testing.T) {
	null, empty, text := types.StringNull(), types.StringValue(""), types.StringValue("a")
	noSet, emptySet := settletypes.NewSetNull[networks](), settletypes.NewSetValue[networks]([]string{})
	for _, tt := range []struct {
		why                 string
		prior, remote, want attr.Value
	}{
		{"null stays null", null, empty, null},
		{"empty stays empty", emptySet, noSet, emptySet},
		{"a value appeared", null, text, text},
		{"a value went", text, empty, empty},
		{"state cannot hold an unknown", types.StringUnknown(), empty, empty},
		{"false is a value", types.BoolNull(), types.BoolValue(false), types.BoolValue(false)},
		{"so is an empty element", noSet, settletypes.NewSetValue[networks]([]string{""}), settletypes.NewSetValue[networks]([]string{""})},
	} {
		assert.Equal(t, tt.want, settletypes.KeepEmpty(tt.prior, tt.remote), tt.why)
	}
}
