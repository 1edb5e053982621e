package planmodifiers_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// BenchmarkPlanGrowth times one plan under the server, the framework's part included, on
// elements that have every modifier and come in the reverse order.
func BenchmarkPlanGrowth(b *testing.B) {
	inner := echo.Attributes{
		"name": optionalCaseless, "zone": optionalWith(fixed), "group": optionalComputedWith(resetToDefault),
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
			for _, count := range []int{10, 100} {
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
					target := echo.Served(&shape.r)
					_, err := target.Server.GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
					require.NoError(b, err)
					req := &tfprotov6.PlanResourceChangeRequest{
						TypeName: target.TypeName, Config: encoded(b, config), PriorState: encoded(b, state), ProposedNewState: encoded(b, config),
					}
					b.ReportAllocs()
					for b.Loop() {
						resp, err := target.Server.PlanResourceChange(b.Context(), req)
						require.NoError(b, err)
						require.Empty(b, resp.Diagnostics)
					}
				})
			}
		}
	}
}

func encoded(b *testing.B, value tftypes.Value) *tfprotov6.DynamicValue {
	dynamic, err := tfprotov6.NewDynamicValue(value.Type(), value)
	require.NoError(b, err)
	return &dynamic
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
