package planmodifiers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

func TestNullUnknownAndEmptyElementsApply(t *testing.T) {
	inner := func(reset planmodifier.String) echo.Attributes {
		return echo.Attributes{"name": optionalCaseless, "port": optional, "group": optionalComputedWith(reset), "id": computed, "url": follows(sibling("port"))}
	}
	outer := echo.Attributes{"arn": follows(path.MatchRoot("rule"))}
	a, b := values{"name": "a", "group": "g"}, values{"name": "b", "port": "1"}
	for _, c := range containers {
		for _, keyed := range []bool{false, true} {
			configs := map[string]values{
				"none": {}, "ab": c.config(a, b), "ba": c.config(b, a), "empty element": c.config(values{}, b),
				"unknown": {"rule": unknown(c.wrap(a, b))}, "unknown name": c.config(with(a, values{"name": unknown("a")}), b),
				"unknown group": c.config(with(a, values{"group": unknown("g")}), b), "unknown null group": c.config(with(a, values{"group": unknown(nil)}), b),
			}
			if strings.HasSuffix(c.name, "attribute") {
				configs["null element"], configs["unknown element"] = c.config(nil, b), c.config(unknown(a), b)
			}
			for from, first := range configs {
				for to, second := range configs {
					r := c.resource(outer, inner(resetToDefault))
					if keyed {
						r = c.resource(outer, inner(reset), planmodifiers.UseStateByKey("name", "id"))
					}
					s := plantest.New(t, echo.Served(&r))
					s.Apply(first)
					require.NoError(t, s.Try().Apply(second).Err(), "%s, keyed %v, from %s to %s", c.name, keyed, from, to)
				}
			}
		}
	}
}

func TestDynamicValuesApply(t *testing.T) {
	dynamic := func(m ...planmodifier.Dynamic) schema.DynamicAttribute {
		return schema.DynamicAttribute{Optional: true, Computed: true, PlanModifiers: m}
	}
	shapes := list{nil, "a", list{}, list{"a", 1}, values{"k": list{nil, true}}, unknown("a"), list{unknown("a"), 1}}
	for i, first := range shapes {
		for j, second := range shapes {
			t.Run(fmt.Sprint(i, j), func(t *testing.T) {
				s := plantest.New(t, echo.Served(&echo.Resource{Attributes: echo.Attributes{
					"top": dynamic(reset), "arn": follows(path.MatchRoot("top"), path.MatchRoot("one")),
					"one": schema.SingleNestedAttribute{Optional: true, Attributes: echo.Attributes{"name": optionalCaseless, "d": dynamic(reset), "e": dynamic()}},
					"obj": schema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"name": caseless, "d": types.DynamicType}},
				}}))
				for _, v := range []any{first, second} {
					require.NoError(t, s.Try().Apply(values{"top": v, "one": values{"name": "a", "d": v, "e": v}, "obj": values{"name": "a", "d": v}}).Err())
				}
			})
		}
	}
}
