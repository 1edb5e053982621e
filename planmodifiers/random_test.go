package planmodifiers_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/echo"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

var seeds = flag.Int("seeds", 5, "how many random sequences of edits to run under plantest")

// draft is a configuration by meaning: its text is in lower case.
type draft struct {
	Name, Group, Tier string
	List, Set, Keyed  []*draft
}

func (d *draft) edit(random *rand.Rand, depth int) {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	children := []*[]*draft{&d.List, &d.Set, &d.Keyed}[random.IntN(3)]
	switch choice := random.IntN(9); {
	case choice == 0:
		d.Group = pick("", "g", "h")
	case choice == 1 || depth == 0:
		d.Tier = pick("", "pro")
	case choice < 4 || len(*children) == 0:
		name := pick("a", "b", "c", "d")
		if !slices.ContainsFunc(*children, func(child *draft) bool { return child.Name == name }) {
			*children = slices.Insert(*children, random.IntN(len(*children)+1), &draft{Name: name, Group: pick("", "g")})
		}
	case choice == 4:
		*children = (*children)[1:]
	case choice == 5:
		slices.Reverse(*children)
	default:
		(*children)[random.IntN(len(*children))].edit(random, depth-1)
	}
	slices.SortFunc(d.Set, func(a, b *draft) int { return strings.Compare(a.Name, b.Name) })
}

func (d *draft) config(spell func(string) string) values {
	config := values{}
	for _, field := range [][2]string{{"name", d.Name}, {"group", d.Group}, {"tier", d.Tier}} {
		if field[1] != "" {
			config[field[0]] = spell(field[1])
		}
	}
	for i, children := range [][]*draft{d.List, d.Set, d.Keyed} {
		var elements list
		for _, child := range children {
			elements = append(elements, child.config(spell))
		}
		if elements != nil {
			config[[]string{"list", "set", "keyed"}[i]] = elements
		}
	}
	return config
}

func (d *draft) meaning() string {
	encoded, _ := json.Marshal(d.config(strings.ToLower))
	return string(encoded)
}

// place says which collections are around an object.
type place struct{ inSet, withoutKey bool }

// nestedSchema nests a list, a set and a third collection in each other, depth times.
func nestedSchema(depth int, attributes func(place) echo.Attributes, at place, byKey ...planmodifier.List) echo.Attributes {
	object := attributes(at)
	if depth > 0 {
		inner := func(at place) schema.NestedAttributeObject {
			return schema.NestedAttributeObject{Attributes: nestedSchema(depth-1, attributes, at, byKey...)}
		}
		object["list"] = schema.ListNestedAttribute{Optional: true, NestedObject: inner(place{inSet: at.inSet, withoutKey: true})}
		object["set"] = schema.SetNestedAttribute{Optional: true, NestedObject: inner(place{inSet: true, withoutKey: true})}
		object["keyed"] = schema.ListNestedAttribute{Optional: true, NestedObject: inner(at), PlanModifiers: byKey}
	}
	return object
}

func TestRandomEditsChangeExactlyWhenTheMeaningDoes(t *testing.T) {
	attributes := nestedSchema(2, func(at place) echo.Attributes {
		resets := onText{reset}
		if at.withoutKey {
			resets = onText{resetToDefault}
		}
		return echo.Attributes{
			"name": optionalCaseless, "tier": optionalWith(planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})),
			"group": schema.StringAttribute{Optional: true, Computed: true, CustomType: caseless, PlanModifiers: resets},
			"id":    computed, "url": follows(sibling("tier"), path.MatchRoot("group")),
		}
	}, place{}, planmodifiers.UseStateByKey("name", "id"))
	t.Parallel()
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		count := *seeds
		if e.IsCLI() {
			count = 1
		}
		for seed := range count {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			spell := func(text string) string { return []string{text, strings.ToUpper(text)}[random.IntN(2)] }
			s := e.Start(t, echo.Served(&echo.Resource{Attributes: attributes, Choose: choosesDefault, Answer: lowerCases("name", "tier", "group")}))
			var d draft
			for range 8 {
				d.edit(random, 2)
			}
			s.Apply(d.config(spell))
			for step := range 15 {
				before := d.meaning()
				d.edit(random, 2)
				result := s.Try().Apply(d.config(spell))
				context := fmt.Sprintf("seed %d, step %d\nfrom %s\nto   %s\n%s", seed, step, before, d.meaning(), result)
				require.NoError(t, result.Err(), context)
				require.Equal(t, before == d.meaning(), result.Action == plantest.NoOp, context)
			}
		}
	})
}

func TestTheServerChangesNothingWhereThereIsNothingToSettle(t *testing.T) {
	t.Parallel()
	// The stock UseStateForUnknown would plan null for the ID of a new element.
	keepID := authored(func(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
		if !req.StateValue.IsNull() {
			resp.PlanValue = req.StateValue
		}
	})
	attributes := nestedSchema(2, func(at place) echo.Attributes {
		object := echo.Attributes{"name": optional, "tier": optional, "group": optionalComputedWith(), "etag": computed}
		if !at.inSet { // In a set the framework pairs these with the wrong element.
			object["id"] = computedWith(keepID)
			object["tier"] = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("basic")}
		}
		return object
	}, place{})
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		settled := plantest.New(t, echo.Served(&echo.Resource{Attributes: attributes}))
		stock := plantest.New(t, onStock(&echo.Resource{Attributes: attributes}))
		var d draft
		for step := range 20 {
			before := d.meaning()
			d.edit(random, 2)
			for _, element := range d.Set {
				// Terraform takes an element whose list grew for unchanged, and the framework
				// then wrongly leaves its computed values known. The server does not follow it there.
				element.List, element.Keyed = nil, nil
			}
			config := d.config(strings.ToLower)
			stock.SetState(settled.State())
			want := stock.Plan(config, plantest.NoRefresh())
			got := settled.Apply(config)
			if got.Action == plantest.NoOp && want.Action == plantest.Update {
				// Computed values in a set in a set give the framework a diff that never ends.
				require.Equal(t, withoutGroups(before), withoutGroups(d.meaning()), "seed %d, step %d", seed, step)
				continue
			}
			require.Equal(t, want.Diff, got.Diff, "seed %d, step %d", seed, step)
		}
	}
}

// withoutGroups drops an attribute whose removal is no change, from a draft's meaning.
func withoutGroups(meaning string) string {
	return strings.NewReplacer(`"group":"g",`, "", `"group":"h",`, "", `"group":"g"`, "", `"group":"h"`, "").Replace(meaning)
}
