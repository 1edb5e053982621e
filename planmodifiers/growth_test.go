package planmodifiers_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// BenchmarkSettleAlone times our own part of a plan, without the framework's, on
// elements that have every modifier and come in the reverse order.
func BenchmarkSettleAlone(b *testing.B) {
	inner := echo.Attributes{
		"name": optionalCaseless, "zone": optionalWith(fixed), "group": optionalComputedWith(reset),
		"id": stable, "url": follows(sibling("zone"), path.MatchRoot("note")),
	}
	for _, shape := range []struct {
		name string
		r    echo.Resource
	}{
		{"list", listBlock.resource(nil, inner)},
		{"keyed list", listBlock.resource(nil, inner, planmodifiers.UseStateByKey("name", "id"))},
		{"set", setBlock.resource(nil, inner)},
		{"set of computed", setBlock.resource(nil, echo.Attributes{"name": optionalComputedWith(), "zone": optionalComputedWith(), "id": stable})},
		{"any-element trigger", listBlock.resource(nil, echo.Attributes{"zone": optional, "url": follows(path.MatchRoot("rule").AtAnyListIndex().AtName("zone"))})},
	} {
		for _, edit := range []string{"respelled", "last differs", "all differ"} {
			for _, count := range []int{100, 1000, 10_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", shape.name, edit, count), func(b *testing.B) {
					definition := schema.Schema{Attributes: shape.r.Attributes, Blocks: shape.r.Blocks}
					typ := definition.Type().TerraformType(b.Context()).(tftypes.Object)
					state := withRules(typ, count, func(i int) map[string]string {
						return map[string]string{"name": fmt.Sprint("rule", count-1-i), "zone": fmt.Sprint(count - 1 - i), "group": "g", "id": "i", "url": "u"}
					})
					config := withRules(typ, count, func(i int) map[string]string {
						if edit == "all differ" || edit == "last differs" && i == count-1 {
							i += count
						}
						return map[string]string{"name": fmt.Sprint("RULE", i), "zone": fmt.Sprint(i)}
					})
					req := resource.ModifyPlanRequest{
						Config: tfsdk.Config{Schema: definition, Raw: config},
						State:  tfsdk.State{Schema: definition, Raw: state},
						Plan:   tfsdk.Plan{Schema: definition, Raw: config},
					}
					b.ReportAllocs()
					for b.Loop() {
						resp := resource.ModifyPlanResponse{Plan: req.Plan}
						planmodifiers.Settle(b.Context(), req, &resp)
						require.Empty(b, resp.Diagnostics)
					}
				})
			}
		}
	}
}

func withRules(typ tftypes.Object, count int, rule func(i int) map[string]string) tftypes.Value {
	object := func(typ tftypes.Object, texts map[string]string) map[string]tftypes.Value {
		fields := map[string]tftypes.Value{}
		for name, field := range typ.AttributeTypes {
			if fields[name] = tfvalue.Null(field); texts[name] != "" {
				fields[name] = tftypes.NewValue(field, texts[name])
			}
		}
		return fields
	}
	var element tftypes.Type
	switch collection := typ.AttributeTypes["rule"].(type) {
	case tftypes.List:
		element = collection.ElementType
	case tftypes.Set:
		element = collection.ElementType
	}
	rules := make([]tftypes.Value, count)
	for i := range rules {
		rules[i] = tftypes.NewValue(element, object(element.(tftypes.Object), rule(i)))
	}
	fields := object(typ, nil)
	fields["rule"] = tftypes.NewValue(typ.AttributeTypes["rule"], rules)
	return tftypes.NewValue(typ, fields)
}
