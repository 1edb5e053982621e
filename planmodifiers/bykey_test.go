package planmodifiers_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func TestByKey(t *testing.T) {
	const pending = plantest.KnownAfterApply
	rule := func(name, port any) values { return values{"name": name, "port": port} }
	for _, c := range sequences {
		t.Run(c.name, func(t *testing.T) {
			// arn has UseStateForUnknown too, which alone would give it a neighbour's value.
			inner := echo.Attributes{"name": optionalCaseless, "port": optional, "id": computed, "arn": stable, "etag": computed}
			story(t, c.resource(nil, inner, planmodifiers.UseStateByKey("name", "id", "arn")), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				before := s.Apply(c.config(rule("b", "1"), rule("c", "2"), rule("d", "3"))).State.Values["rule"]
				assertQuiet(t, s.Plan(c.config(rule("B", "1"), rule("C", "2"), rule("d", "3"))))

				result := s.Apply(c.config(rule("a", "0"), rule("D", "9"), rule("b", "1")))
				for _, attribute := range []string{"id", "arn"} {
					was := byName(t, before, attribute)
					assert.Equal(t, values{"a": pending, "b": was["b"], "d": was["d"]}, byName(t, result.Planned["rule"], attribute))
				}
				assert.Equal(t, pending, byName(t, result.Planned["rule"], "etag")["d"], "not named")

				ids := byName(t, result.State.Values["rule"], "id")
				result = s.Plan(c.config(rule("b", "1"), rule(unknown("a"), "0")))
				assert.ElementsMatch(t, list{ids["b"], pending}, column(result.Planned["rule"], "id"), "an unknown key")

				repeated := c.config(rule("b", "1"), rule("B", "2"), rule("a", "0"))
				assert.ElementsMatch(t, list{pending, pending, ids["a"]}, column(s.Apply(repeated).Planned["rule"], "id"), "a repeated key")
				assertQuiet(t, s.Plan(c.config(rule("B", "1"), rule("b", "2"), rule("A", "0"))))
			})
		})
	}
}

func column(collection any, attribute string) (column list) {
	elements, _ := collection.(list)
	for _, element := range elements {
		column = append(column, plantest.At(element, attribute))
	}
	return column
}

func TestKeyedElementKeepsNoNeighboursValue(t *testing.T) {
	version := schema.StringAttribute{Optional: true, CustomType: settletypes.StringType[normalize.VersionPrefix]{}}
	r := listBlock.resource(nil, echo.Attributes{"name": optional, "version": version}, planmodifiers.UseStateByKey("name"))
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		s.Apply(listBlock.config(values{"name": "a", "version": "7.1"}, values{"name": "b", "version": "7.0"}))
		assertQuiet(t, s.Plan(listBlock.config(values{"name": "a", "version": "7"}, values{"name": "b", "version": "7"})))
		result := s.Plan(listBlock.config(values{"name": "b", "version": "7"}))
		assert.Equal(t, "7", byName(t, result.Planned["rule"], "version")["b"])
	})
}

func TestAKeyDoesNotMakeReorderingReplace(t *testing.T) {
	inner := echo.Attributes{"name": optional, "zone": optionalComputedWith(stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace())}
	for name, r := range map[string]echo.Resource{"stock": listBlock.resource(nil, inner), "keyed": listBlock.resource(nil, inner, planmodifiers.UseStateByKey("name", "zone"))} {
		t.Run(name, func(t *testing.T) {
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				s.Apply(listBlock.config(values{"name": "a"}, values{"name": "b"}))
				assert.Equal(t, plantest.Update, s.Plan(listBlock.config(values{"name": "b"}, values{"name": "a"})).Action)
			})
		})
	}
}
