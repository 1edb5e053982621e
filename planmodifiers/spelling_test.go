package planmodifiers_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	settletypes "github.com/tfsettle/tfsettle/types"
)

func TestRespelledSetElementsAreNotSwapped(t *testing.T) {
	story(t, setBlock.resource(nil, echo.Attributes{"name": optionalCaseless, "id": stable}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		ids := byName(t, s.Apply(setBlock.config(values{"name": "B"}, values{"name": "c"})).State.Values["rule"], "id")
		result := s.Apply(setBlock.config(values{"name": "A"}, values{"name": "b"}, values{"name": "C"}))
		assert.Equal(t, with(ids, values{"a": plantest.KnownAfterApply}), byName(t, result.Planned["rule"], "id"))
	})
}

func TestEachSetElementKeepsItsOwnSpelling(t *testing.T) {
	rule := func(name, port string) values { return values{"name": name, "port": port} }
	for _, c := range []container{setAttribute, setBlock} {
		t.Run(c.name, func(t *testing.T) {
			r := c.resource(nil, echo.Attributes{"name": optionalCaseless, "port": optional})
			r.Answer = lowerCases("name")
			story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				mixed := c.config(rule("Tcp", "22"), rule("TCP", "80"))
				s.Apply(mixed)
				assertQuiet(t, s.Plan(mixed))

				s.Import("any")
				added := c.config(rule("TCP", "22"), rule("TCP", "80"), rule("TCP", "443"), rule("UDP", "53"))
				assert.ElementsMatch(t, list{"tcp", "tcp", "TCP", "UDP"}, column(s.Apply(added).Planned["rule"], "name"))
				assertQuiet(t, s.Plan(added))
			})
		})
	}
}

// A bare ID says less than one with its owner, so neither may stand in for the other.
func TestSetElementsNeverShareAnOwner(t *testing.T) {
	const bare, owned, other = "sg-0123abcd", "111122223333/sg-0123abcd", "444455556666/sg-0123abcd"
	rule := func(name, source string) values { return values{"name": name, "source": source} }
	for name, source := range map[string]schema.StringAttribute{
		"a type":     {Optional: true, CustomType: settletypes.StringType[normalize.AccountPrefixedID]{}},
		"a modifier": optionalWith(planmodifiers.UseStateIfSatisfied(normalize.AccountPrefixedID{})),
	} {
		t.Run(name, func(t *testing.T) {
			story(t, setBlock.resource(nil, echo.Attributes{"name": optional, "source": source}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
				created := s.Apply(setBlock.config(rule("a", owned), rule("b", bare)))
				assert.Equal(t, values{"a": owned, "b": bare}, byName(t, created.State.Values["rule"], "source"))
				assertQuiet(t, s.Plan(setBlock.config(rule("a", bare), rule("b", bare))))
				assert.Equal(t, plantest.Update, s.Plan(setBlock.config(rule("a", other), rule("b", bare))).Action)

				added := s.Apply(setBlock.config(rule("a", owned), rule("b", bare), rule("c", other)))
				assert.Equal(t, values{"a": owned, "b": bare, "c": other}, byName(t, added.State.Values["rule"], "source"))
			})
		})
	}
}

func TestAnUnknownThatRespellsANeighbourInASetApplies(t *testing.T) {
	story(t, setBlock.resource(nil, echo.Attributes{"name": optionalCaseless, "port": optional}), func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		first := values{"name": "tcp", "port": "1"}
		s.Apply(setBlock.config(first, values{"name": unknown("TCP"), "port": "2"}))
		assertQuiet(t, s.Plan(setBlock.config(first, values{"name": "TCP", "port": "2"})))
		assert.Equal(t, plantest.Update, s.Plan(setBlock.config(first, values{"name": "UDP", "port": "2"})).Action)
	})
}

func TestTwoSpellingsInListsInsideASet(t *testing.T) {
	id := settletypes.StringType[normalize.AccountPrefixedID]{}
	r := echo.Resource{Blocks: echo.Blocks{"rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
		Attributes: echo.Attributes{"port": optional},
		Blocks:     echo.Blocks{"source": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: echo.Attributes{"group": schema.StringAttribute{Optional: true, CustomType: id}}}}},
	}}}}
	story(t, r, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		rule := func(port, group string) values { return values{"port": port, "source": list{values{"group": group}}} }
		rules := list{rule("80", "111122223333/sg-0123456789abcdef0"), rule("443", "sg-0123456789abcdef0")}
		assert.ElementsMatch(t, rules, s.Apply(values{"rule": rules}).State.Values["rule"])
		s.Apply(values{"rule": list{values{"source": list{values{"group": "111122223333/sg-0123abcd"}, values{"group": "sg-0123abcd"}}}}})
	})
}

func TestOldStateWithTwoSpellingsInASet(t *testing.T) {
	old := setBlock.resource(nil, echo.Attributes{"protocol": optional, "port": optional})
	story(t, old, func(t *testing.T, s *runner.Session, _ *echo.Resource) {
		config := setBlock.config(values{"protocol": "tcp", "port": "80"}, values{"protocol": "TCP", "port": "443"})
		s.Apply(config)
		next := setBlock.resource(nil, echo.Attributes{"protocol": optionalCaseless, "port": optional})
		s.Switch(echo.Served(&next))
		assertQuiet(t, s.Plan(config))
		assert.NoError(t, s.Try().Apply(with(config, values{"note": "x"})).Err())
		assert.NoError(t, s.Try().Apply(with(config, values{"note": "y"})).Err())
	})
}
