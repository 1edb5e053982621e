package shape_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

var ruleType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{
	"name": tftypes.String, "port": tftypes.String, "zone": tftypes.String, "secret": tftypes.String,
}}

// rules returns the node of a collection of objects. Their name ignores case, their zone is
// Optional and Computed, and their secret is masked.
func rules(t *testing.T, typ tftypes.Type, key ...string) *shape.Node {
	n := shape.NewNode(typ)
	element := n.Nest()
	n.Key, element.Fields["zone"].Optional, element.Fields["zone"].Computed = key, true, true
	require.NoError(t, element.Fields["name"].SetRule(semantic.Of(normalize.CaseInsensitive{})))
	require.NoError(t, element.Fields["secret"].SetRule(semantic.Of(normalize.Masked{})))
	n.Summarize()
	return n
}

// parse reads elements such as "name=a port=1, name=b port=?", where ? is unknown.
func parse(typ tftypes.Type, text string) tftypes.Value {
	elements := []tftypes.Value{}
	for element := range strings.SplitSeq(text, ",") {
		fields := map[string]tftypes.Value{}
		for name := range ruleType.AttributeTypes {
			fields[name] = tfvalue.Null(tftypes.String)
		}
		for field := range strings.FieldsSeq(element) {
			name, value, _ := strings.Cut(field, "=")
			if fields[name] = tftypes.NewValue(tftypes.String, value); value == "?" {
				fields[name] = tfvalue.Unknown(tftypes.String)
			}
		}
		elements = append(elements, tftypes.NewValue(ruleType, fields))
	}
	return tftypes.NewValue(typ, elements)
}

func lay(c shape.Comparison, n *shape.Node, want, have string) *shape.Site {
	return c.Root(n, parse(n.Type, want), parse(n.Type, want), parse(n.Type, have))
}

var (
	setType  = tftypes.Set{ElementType: ruleType}
	listType = tftypes.List{ElementType: ruleType}
)

func TestItems(t *testing.T) {
	type partner struct {
		have int
		bond shape.Bond
	}
	set, list, keyed := rules(t, setType), rules(t, listType), rules(t, listType, "name")
	answering := shape.Comparison{PairBy: shape.Consistent, ListsMove: true}
	alone := partner{shape.None, shape.Unpaired}
	for why, tt := range map[string]struct {
		node       *shape.Node
		comparison shape.Comparison
		want, have string
		partners   []partner
	}{
		"a list goes by position": {
			node: list, want: "name=b, name=a", have: "name=a", partners: []partner{{0, shape.ByPosition}, alone},
		},
		"a key is compared by its rule": {
			node: keyed, want: "name=B port=2, name=c", have: "name=a, name=b port=1", partners: []partner{{1, shape.ByKey}, alone},
		},
		"a repeated key is no key": {
			node: keyed, want: "name=a port=2, name=a port=3", have: "name=a port=1, name=a port=2",
			partners: []partner{{1, shape.ByContent}, {0, shape.Guessed}},
		},
		"the same spelling goes before the same meaning": {
			node: set, want: "name=A, name=a", have: "name=a", partners: []partner{alone, {0, shape.ByContent}},
		},
		"the element that sets more chooses first": {
			node: set, want: "name=a, name=A zone=z", have: "name=a zone=z", partners: []partner{alone, {0, shape.ByContent}},
		},
		"an edited element takes the most alike": {
			node: set, want: "name=a port=3, name=b port=4", have: "name=b port=2, name=a port=1",
			partners: []partner{{1, shape.Guessed}, {0, shape.Guessed}},
		},
		"an unchanged element gives way to an edited one": {
			node: set, want: "name=a, name=a zone=big port=1", have: "name=a zone=big, name=a zone=small",
			partners: []partner{{1, shape.ByContent}, {0, shape.Guessed}},
		},
		"a mask finds its secret by the rest of the element": {
			node: list, comparison: answering, want: "name=a secret=1, name=b secret=2", have: "name=b secret=****",
			partners: []partner{alone, {0, shape.ByContent}},
		},
		"a mask that could hide either secret is a guess": {
			node: list, comparison: answering, want: "secret=1, secret=2", have: "secret=****", partners: []partner{{0, shape.Guessed}, alone},
		},
	} {
		var partners []partner
		for _, item := range lay(tt.comparison, tt.node, tt.want, tt.have).Items() {
			partners = append(partners, partner{item.HaveIndex, item.Bond})
		}
		assert.Equal(t, tt.partners, partners, why)
	}
}

func TestHolds(t *testing.T) {
	const never = shape.Possible + 1
	set, keyed := rules(t, setType), rules(t, listType, "name")
	for why, tt := range map[string]struct {
		node       *shape.Node
		want, have string
		from       shape.Question
	}{
		"respelled and reordered":             {set, "name=A, name=B", "name=b zone=z, name=a zone=z", shape.Satisfied},
		"a mask":                              {set, "name=a secret=1", "name=a secret=****", shape.Consistent},
		"an unknown":                          {set, "name=a port=?", "name=a port=1", shape.Consistent},
		"an unknown element may vanish":       {set, "name=a, name=?", "name=a", shape.Consistent},
		"a known one may not":                 {set, "name=a, name=A", "name=a", never},
		"nothing can become the second":       {set, "name=a port=1, name=? port=1", "name=a port=1, name=a port=2", never},
		"an attribute that is not computed":   {set, "name=a", "name=a port=1", never},
		"a computed attribute that is chosen": {set, "name=a zone=y", "name=a zone=z", never},
		"a keyed list in the same order":      {keyed, "name=A, name=b", "name=a, name=B", shape.Satisfied},
	} {
		s := lay(shape.Comparison{}, tt.node, tt.want, tt.have)
		for _, q := range []shape.Question{shape.Satisfied, shape.Consistent, shape.Possible} {
			assert.Equal(t, q >= tt.from, s.Holds(q), "%s: question %d", why, q)
		}
	}

	reordered := func(c shape.Comparison) *shape.Site { return lay(c, keyed, "name=a, name=b", "name=b, name=a") }
	assert.True(t, reordered(shape.Comparison{PairBy: shape.Consistent}).Holds(shape.Consistent), "an answer may come in any order")
	assert.False(t, reordered(shape.Comparison{}).Holds(shape.Possible), "the user's order counts")
	assert.True(t, reordered(shape.Comparison{OrderIsOpen: true}).Holds(shape.Possible), "an imported one may not")
}

func TestMatchingIsAsLargeAsAnyOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		fitting := make([][]int, 1+random.IntN(6))
		for want := range fitting {
			fitting[want] = random.Perm(6)[:random.IntN(4)]
		}
		var largest func(want int, taken []int) int
		largest = func(want int, taken []int) (size int) {
			if want == len(fitting) {
				return len(taken)
			}
			size = largest(want+1, taken)
			for _, have := range fitting[want] {
				if !slices.Contains(taken, have) {
					size = max(size, largest(want+1, append(slices.Clip(taken), have)))
				}
			}
			return size
		}

		m, size := shape.NewMatching(len(fitting), 6), 0
		for want := range fitting {
			if m.Assign(want, func(int) []int { return []int{0, 1, 2, 3, 4, 5} }, func(want, have int) bool { return slices.Contains(fitting[want], have) }) {
				size++
			}
		}
		require.Equal(t, largest(0, nil), size, "%v", fitting)
		for want, have := range m.HaveOf {
			require.True(t, have == shape.None || m.WantOf[have] == want && slices.Contains(fitting[want], have), "%v", fitting)
		}
	}
}

func TestPaths(t *testing.T) {
	root := shape.NewNode(tftypes.Object{AttributeTypes: map[string]tftypes.Type{"rule": listType, "tags": tftypes.Map{ElementType: tftypes.String}}})
	for text, want := range map[string]string{"rule[*].port": "rule[*].port", "rule[2].port": "rule[*].port", ` tags["a.b]"] `: "tags[*]"} {
		n, err := root.Resolve(shape.ParsePath(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, n.String())
	}
	for _, text := range []string{"", "rule.port", "rule[*]port", "rule[-1]", `rule["a"]`, "tags[0]", "rule[*].prot", "rule[99999999999999999999]"} {
		_, err := root.Resolve(shape.ParsePath(text))
		assert.ErrorContains(t, err, "matches nothing", text)
	}
	sibling, err := root.Fields["rule"].Element.Fields["name"].Resolve(shape.ParseSibling("port"))
	require.NoError(t, err)
	assert.Equal(t, "rule[*].port", sibling.String())
}
