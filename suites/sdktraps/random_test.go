package sdktraps

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// randomValue draws from few values, so that a redrawn part often comes out the same.
func randomValue(random *rand.Rand, s *schema.Schema, leaf func(string) any) any {
	if s.Type == schema.TypeString {
		return leaf(string(rune('a' + random.IntN(3))))
	}
	elements, members := list{}, values{}
	for i := range 1 + random.IntN(2) {
		if block, ok := s.Elem.(*schema.Resource); ok {
			attributes := values{}
			for _, name := range slices.Sorted(maps.Keys(block.Schema)) {
				attributes[name] = randomValue(random, block.Schema[name], leaf)
			}
			elements = append(elements, attributes)
		} else {
			elements = append(elements, randomValue(random, text(), leaf))
			members[fmt.Sprint("k.", i)] = elements[i]
		}
	}
	if s.Type == schema.TypeMap {
		return members
	}
	return elements
}

// The oracle is the same resource without the helper, for which any change is an update.
func TestForceNewOnRandomEdits(t *testing.T) {
	nested := func(outer, inner schema.ValueType) *schema.Schema {
		return blocks(outer, schemas{"name": text(), "map": texts(schema.TypeMap), "set": texts(schema.TypeSet), "inner": pairs(inner)})
	}
	for name, it := range map[string]*schema.Schema{
		"sets in a list": nested(schema.TypeList, schema.TypeSet),
		"lists in a set": nested(schema.TypeSet, schema.TypeList),
		"pairs":          pairs(schema.TypeSet),
	} {
		ours, oracle := plantest.New(t, target(t, forcing(schemas{"it": it}))), plantest.New(t, target(t, thing(schemas{"it": it})))
		seen := map[plantest.Action]int{}
		for seed := range uint64(25) {
			// One seed gives one shape, and edit changes some of its strings.
			draw := func(edit func(*rand.Rand, string) any) values {
				edits := rand.New(rand.NewPCG(seed, 1))
				return values{"it": randomValue(rand.New(rand.NewPCG(seed, 0)), it, func(s string) any { return edit(edits, s) })}
			}
			original := draw(func(_ *rand.Rand, s string) any { return s })
			edited := draw(func(r *rand.Rand, s string) any { return []any{"z", s}[min(r.IntN(10), 1)] })
			veiled := draw(func(r *rand.Rand, s string) any { return []any{unknown(s), s}[min(r.IntN(4), 1)] })

			oracle.Destroy()
			ours.SetState(oracle.Apply(original).State)
			want := map[plantest.Action]plantest.Action{noOp: noOp, update: replace}[oracle.Plan(edited).Action]
			require.Equal(t, want, ours.Plan(edited).Action, "%s: from %v to %v", name, original, edited)
			require.NotEqual(t, replace, ours.Plan(veiled).Action, "%s: %v may turn out the same", name, veiled)
			seen[want]++
		}
		require.Len(t, seen, 2, "%s: both outcomes occur", name)
	}
}

// resized returns a value in which size gives the size of each collection.
func resized(s *schema.Schema, size func() int) any {
	elements, members := list{}, values{}
	block, holdsBlocks := s.Elem.(*schema.Resource)
	for i := range size() {
		var element any = fmt.Sprint("v", i)
		if holdsBlocks {
			attributes := values{"name": element}
			if inner := block.Schema["inner"]; inner != nil {
				attributes["inner"] = resized(inner, size)
			}
			element = attributes
		}
		elements, members[fmt.Sprint("k", i)] = append(elements, element), element
	}
	if s.Type == schema.TypeMap {
		return members
	}
	return elements
}

func TestForceNewOnEveryResizeInASet(t *testing.T) {
	within := func(t schema.ValueType, inner *schema.Schema) *schema.Schema {
		return blocks(t, schemas{"name": text(), "inner": inner})
	}
	for name, inner := range map[string]*schema.Schema{
		"list": texts(schema.TypeList), "set": texts(schema.TypeSet), "map": texts(schema.TypeMap),
		"list of blocks": within(schema.TypeList, texts(schema.TypeList)), "set of blocks": within(schema.TypeSet, texts(schema.TypeList)),
	} {
		it := within(schema.TypeSet, inner)
		h := plantest.New(t, target(t, forcing(schemas{"it": it})))
		for seed := range uint64(30) {
			// The two draws differ from the collection at one position on.
			draw := func(grown uint64) values {
				random, position := rand.New(rand.NewPCG(seed, 0)), uint64(0)
				return values{"it": resized(it, func() int {
					size := random.IntN(2)
					if position++; position == 1 || position == grown {
						size++
					}
					return size
				})}
			}
			before, after := draw(0), draw(2+seed%2)
			if seed%4 > 1 {
				before, after = after, before
			}
			want := replace
			if reflect.DeepEqual(before, after) {
				want = noOp
			}
			h.Destroy()
			h.Apply(before)
			require.Equal(t, want, h.Plan(after).Action, "%s: from %v to %v", name, before, after)
		}
	}
}
