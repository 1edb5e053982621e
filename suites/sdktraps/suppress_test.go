package sdktraps

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/sdkv2"
)

var (
	anyCase  = normalize.CaseInsensitive{}
	anyOrder = normalize.Unordered[normalize.CaseInsensitive]{}
	anyCases = normalize.MapOf[normalize.Exact, normalize.CaseInsensitive]{}
)

func caseBlindBlocks() *schema.Schema {
	s := blocks(schema.TypeSet, schemas{"name": suppress(anyCase, text())})
	s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(map[string]any)["name"].(string))) }
	return s
}

func TestSuppressStrings(t *testing.T) {
	defaulted := suppress(anyCase, text())
	defaulted.Default = "tcp"
	onElem := texts(schema.TypeList)
	suppress(anyCase, onElem.Elem.(*schema.Schema))
	checkRows(t, thing(schemas{
		"string":    suppress(anyCase, text()),
		"text":      suppress(normalize.Text{}, text()),
		"version":   suppress(normalize.VersionPrefix{}, text()),
		"defaulted": defaulted,
		"map":       suppress(anyCase, texts(schema.TypeMap)),
		"list":      suppress(anyCase, texts(schema.TypeList)),
		"on_elem":   onElem,
		"block":     blocks(schema.TypeList, schemas{"name": suppress(anyCase, text())}),
		"set":       caseBlindBlocks(),
	}), []row{
		{"a respelling", "string", "a", "A", noOp},
		{"a change", "string", "a", "b", update},
		{"the configuration is what is wanted", "version", "5.7.44", "5.7", noOp},
		{"and state is not", "version", "5.7", "5.7.44", update},
		{`a configured "" is a value`, "text", "\n", "", noOp},
		{`a stored "" is a value`, "text", "", "\n", noOp},
		{`null is not ""`, "text", "\n", nil, update},
		{"the schema's default is a value", "defaulted", "TCP", nil, noOp},
		{"another value than the default", "defaulted", "UDP", nil, update},
		{"a map, key by key", "map", values{"a.b": "x", "c": "y"}, values{"a.b": "X", "c": "Y"}, noOp},
		{"a map with one change", "map", values{"a.b": "x", "c": "y"}, values{"a.b": "X", "c": "z"}, update},
		{"a list, by index", "list", list{"a", "b"}, list{"A", "B"}, noOp},
		{"a list in another order", "list", list{"a", "b"}, list{"B", "A"}, update},
		{"on a list's Elem", "on_elem", list{"a"}, list{"A"}, noOp},
		{"inside a block", "block", list{values{"name": "a"}}, list{values{"name": "A"}}, noOp},
		{"a change inside a block", "block", list{values{"name": "a"}}, list{values{"name": "b"}}, update},
		{"a set whose hash ignores the spelling", "set", list{values{"name": "a"}}, list{values{"name": "A"}}, noOp},
		{"and gains a block", "set", list{values{"name": "a"}}, list{values{"name": "A"}, values{"name": "b"}}, update},
	})
}

func carelessThing() *schema.Resource {
	byName := pairs(schema.TypeSet)
	byName.Set = func(v any) int { return schema.HashString(v.(map[string]any)["name"]) }
	return thing(schemas{
		"by_name":  suppress(anything[map[string]string]{}, byName),
		"numbers":  suppress(anything[map[string]string]{}, blocks(schema.TypeSet, schemas{"name": text(), "value": optional(schema.TypeInt)})),
		"string":   suppress(anything[string]{}, text()),
		"bool":     suppress(anything[string]{}, optional(schema.TypeBool)),
		"int":      suppress(anything[string]{}, optional(schema.TypeInt)),
		"by_key":   suppress(anything[string]{}, texts(schema.TypeMap)),
		"by_index": suppress(anything[string]{}, texts(schema.TypeList)),
		"by_hash":  suppress(anything[string]{}, texts(schema.TypeSet)),
		"map":      suppress(anything[map[string]string]{}, texts(schema.TypeMap)),
		"list":     suppress(anything[[]string]{}, texts(schema.TypeList)),
		"set":      suppress(anything[[]string]{}, texts(schema.TypeSet)),
		"pairs":    suppress(anything[map[string]string]{}, pairs(schema.TypeSet)),
		"triples":  suppress(anything[map[string]string]{}, blocks(schema.TypeSet, schemas{"name": text(), "value": text(), "when": text()})),
		"misfit":   suppress(anything[[]string]{}, text()),
		"in_set":   blocks(schema.TypeSet, schemas{"name": suppress(anything[string]{}, text()), "list": suppress(anything[[]string]{}, texts(schema.TypeList))}),
		"in_list":  blocks(schema.TypeList, schemas{"name": suppress(anything[string]{}, text()), "list": suppress(anything[[]string]{}, texts(schema.TypeList))}),
	})
}

func TestNoRuleCanHide(t *testing.T) {
	a, onePair := values{"k": "a"}, list{pair("k", "a")}
	checkRows(t, carelessThing(), []row{
		{"the rule does hide a change", "string", "a", "b", noOp},
		{"a number's too", "int", 1, 0, noOp},
		{"a collection's too", "pairs", onePair, list{pair("j", "b"), pair("l", "c")}, noOp},
		{"and one of numbers", "numbers", list{pair("k", 1)}, list{pair("k", 2)}, noOp},
		{"a removed string", "string", "a", nil, update},
		{"an added string", "string", nil, "a", update},
		{"an unknown string", "string", "a", unknown("b"), update},
		{`an unknown over ""`, "string", "", unknown("b"), update},
		{"a removed bool", "bool", true, nil, update},
		{"an unknown over false", "bool", false, unknown(true), update},
		{"an unknown over true", "bool", true, unknown(false), update},
		{"a removed number", "int", 1, nil, update},
		{"an unknown number", "int", 1, unknown(2), update},
		{"a removed key", "by_key", values{"k": "a", "j": "b"}, a, update},
		{"a renamed key", "by_key", a, values{"j": "a"}, update},
		{"an unknown element, by key", "by_key", a, values{"k": unknown("b")}, update},
		{"a shorter list", "by_index", list{"a", "b"}, list{"a"}, update},
		{"an unknown element, by index", "by_index", list{"a"}, list{unknown("b")}, update},
		{"another element of a set", "by_hash", list{"a"}, list{"b"}, update},
		{"a removed map", "map", a, nil, update},
		{"an added map", "map", nil, a, update},
		{"an unknown map", "map", a, unknown(a), update},
		{"a partly unknown map", "map", a, values{"k": "a", "j": unknown("b")}, update},
		{"a removed list", "list", list{"a"}, nil, update},
		{"a partly unknown list", "list", list{"a"}, list{unknown("a")}, update},
		{"a removed set", "set", list{"a"}, nil, update},
		{"a partly unknown set", "set", list{"a"}, list{"a", unknown("b")}, update},
		{"the removal of every block", "pairs", onePair, nil, update},
		{"an unknown value in a block", "pairs", onePair, list{pair("k", unknown("a"))}, update},
		{"an unknown name", "pairs", onePair, list{pair("k", "a"), values{"name": unknown("j"), "value": "b"}}, update},
		{"unknown blocks", "pairs", onePair, unknown(onePair), update},
		{"an unknown number in a block", "numbers", list{pair("k", 1)}, list{pair("k", unknown(1))}, update},
		{"blocks that a Set function merges", "by_name", onePair, list{pair("j", "a"), pair("j", "b")}, update},
		{"a repeated name", "pairs", onePair, list{pair("k", "a"), pair("k", "b")}, update},
		{"an attribute that the rule cannot see", "triples", list{values{"name": "k", "value": "a", "when": "now"}}, list{values{"name": "k", "value": "a", "when": "later"}}, update},
		{"a rule of the wrong shape", "misfit", "a", "b", update},
		{"a block of a set, which has a new hash", "in_set", list{values{"name": "a", "list": list{"a"}}}, list{values{"name": "b", "list": list{"b"}}}, update},
		{"a removed block of a list", "in_list", list{values{"name": "a", "list": list{"a"}}}, nil, update},
	})
}

func TestNoRuleHidesCreationOrDestruction(t *testing.T) {
	config := values{
		"string": "a", "bool": true, "int": 1, "by_key": values{"k": "a"}, "by_index": list{"a"}, "by_hash": list{"a"},
		"map": values{"k": "a"}, "list": list{"a"}, "set": list{"a"}, "pairs": list{pair("k", "a")},
	}
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := e.Start(t, target(t, carelessThing()))
		state := s.Apply(config).State.Values
		for key, want := range config {
			assert.Equal(t, want, state[key], key)
		}
		assert.Equal(t, plantest.Delete, s.Destroy().Action)
	})
}

func TestSuppressCollections(t *testing.T) {
	checkRows(t, thing(schemas{
		"map":       suppress(anyCases, texts(schema.TypeMap)),
		"tags":      suppress(normalize.ServiceKeys{Reserved: true}, texts(schema.TypeMap)),
		"list":      suppress(anyOrder, texts(schema.TypeList)),
		"set":       suppress(anyOrder, texts(schema.TypeSet)),
		"pairs":     suppress(anyCases, pairs(schema.TypeSet)),
		"pair_list": suppress(anyCases, blocks(schema.TypeList, schemas{"key": text(), "value": text()})),
		"block":     blocks(schema.TypeList, schemas{"set": suppress(anyOrder, texts(schema.TypeSet)), "pairs": suppress(anyCases, pairs(schema.TypeSet))}),
	}), []row{
		{"a map", "map", values{"a.b": "x", "c": "y"}, values{"a.b": "X", "c": "Y"}, noOp},
		{"a changed map", "map", values{"a": "x", "b": "y"}, values{"a": "X", "b": "z"}, update},
		{"another count", "tags", values{"a": "x", "aws:b": "y"}, values{"a": "x"}, noOp},
		{"a configured empty map", "tags", values{"aws:b": "y"}, values{}, noOp},
		{"the user's last key", "tags", values{"a": "x", "aws:b": "y"}, values{}, update},
		{"a list", "list", list{"a", "b"}, list{"B", "A"}, noOp},
		{"a longer list", "list", list{"a", "b"}, list{"B", "A", "a"}, update},
		{"a set, whose hashes all change", "set", list{"a", "b"}, list{"A", "B"}, noOp},
		{"a changed set", "set", list{"a", "b"}, list{"A", "C"}, update},
		{"blocks", "pairs", list{pair("a", "x"), pair("b", "y")}, list{pair("a", "X"), pair("b", "y")}, noOp},
		{"a deleted block", "pairs", list{pair("a", "x"), pair("b", "y")}, list{pair("a", "X")}, update},
		{`a block's missing value is sent as ""`, "pairs", list{pair("a", "x"), pair("b", "")}, list{pair("a", "X"), pair("b", nil)}, noOp},
		{"a list of key and value blocks", "pair_list",
			list{values{"key": "a", "value": "x"}, values{"key": "b", "value": "y"}},
			list{values{"key": "b", "value": "Y"}, values{"key": "a", "value": "x"}}, noOp},
		{"blocks in a block", "block", list{values{"pairs": list{pair("a", "x")}}}, list{values{"pairs": list{pair("a", "X")}}}, noOp},
		{"a set in each block", "block", list{values{"set": list{"a"}}, values{"set": list{"b"}}}, list{values{"set": list{"A"}}, values{"set": list{"B"}}}, noOp},
		{"each block has its own verdict", "block", list{values{"set": list{"a"}}, values{"set": list{"b"}}}, list{values{"set": list{"A"}}, values{"set": list{"c"}}}, update},
	})
}

// The SDK diffs again while applying, and rebuilds a set from the diff alone.
func TestAChangedSetReachesUpdateWhole(t *testing.T) {
	for name, s := range map[string]*schema.Schema{
		"a rule for the set": suppress(anyOrder, texts(schema.TypeSet)),
		"a rule for strings": suppress(anyCase, texts(schema.TypeSet)),
	} {
		t.Run(name, func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) {
				var sent list
				r := thing(schemas{"set": s})
				r.UpdateContext = step(func(d *schema.ResourceData) error {
					sent = d.Get("set").(*schema.Set).List()
					return nil
				})
				start(t, e, r, values{"set": list{"a", "b", "c"}}).Apply(values{"set": list{"a", "B", "d"}})
				assert.ElementsMatch(t, list{"a", "B", "d"}, sent)
			})
		})
	}
}

func TestSuppressOnRefresh(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := thing(schemas{
			"secret": suppress(normalize.Masked{}, text()), "unset": suppress(normalize.Masked{}, text()),
			"newer": suppress(normalize.VersionPrefix{}, text()), "vaguer": suppress(normalize.VersionPrefix{}, text()),
		})
		answer := values{"secret": "****", "unset": "****", "newer": "5.7.44", "vaguer": "5.7"}
		for key := range answer {
			r.Schema[key].DiffSuppressOnRefresh = true
		}
		r.ReadContext = answering(answer)
		state := start(t, e, r, values{"secret": "hunter2", "unset": "", "newer": "5.7", "vaguer": "5.7.44"}).Refresh().State.Values
		assert.Equal(t, "hunter2", state["secret"], "a refresh asks Consistent")
		assert.Equal(t, "****", state["unset"], "a secret that was set elsewhere")
		assert.Equal(t, "5.7", state["newer"], "the prior value is the one wanted")
		assert.Equal(t, "5.7", state["vaguer"], "and the answer is not")
	})
}

func TestSuppressWithoutTerraform(t *testing.T) {
	const bare, prefixed = "sg-0123456789abcdef0", "111122223333/sg-0123456789abcdef0"
	r := thing(schemas{"source": {
		Type:             schema.TypeString,
		Optional:         true,
		DiffSuppressFunc: sdkv2.Suppress[*schema.ResourceData](normalize.AccountPrefixedID{}),
	}})
	state := &terraform.InstanceState{ID: "1", Attributes: map[string]string{"source": bare}}
	for config, isQuiet := range map[string]bool{prefixed: true, "sg-11111111": false, "": false} {
		diff, err := r.Diff(t.Context(), state, terraform.NewResourceConfigRaw(values{"source": config}), nil)
		require.NoError(t, err)
		assert.Equal(t, isQuiet, diff.Empty(), "Resource.Diff, with %q", config)
		assert.Equal(t, isQuiet, r.Schema["source"].DiffSuppressFunc("source", bare, config, nil), "a direct call, with %q", config)
	}
}

type counting struct {
	normalize.Rule[[]string]
	calls *atomic.Int64
}

func (c counting) Satisfied(want, have []string) bool {
	c.calls.Add(1)
	return c.Rule.Satisfied(want, have)
}

func TestACollectionIsComparedOncePerPlan(t *testing.T) {
	rule := counting{anyOrder, new(atomic.Int64)}
	s := start(t, runner.Plantest(), thing(schemas{"set": suppress(rule, texts(schema.TypeSet))}), values{"set": list{"a", "b", "c", "d"}})
	assert.Equal(t, noOp, s.Plan(values{"set": list{"A", "B", "C", "D"}}).Action)
	assert.EqualValues(t, 1, rule.calls.Load())
}

func TestConcurrentPlansKeepTheirOwnVerdicts(t *testing.T) {
	shared := target(t, thing(schemas{"set": suppress(anyOrder, texts(schema.TypeSet))}))
	var plans sync.WaitGroup
	for range 8 {
		s := runner.Plantest().Start(t, shared)
		setState(s, values{"set": list{"a", "b"}})
		plans.Go(func() {
			for range 25 {
				assert.Equal(t, noOp, s.Try().Plan(values{"set": list{"A", "B"}}).Action)
				assert.Equal(t, update, s.Try().Plan(values{"set": list{"A", "C"}}).Action)
			}
		})
	}
	plans.Wait()
}

func TestValid(t *testing.T) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		r := thing(schemas{"cidr": text(), "cidrs": texts(schema.TypeMap)})
		r.Schema["cidr"].ValidateFunc = sdkv2.Valid(normalize.CIDR{})
		r.Schema["cidrs"].ValidateFunc = sdkv2.Valid(normalize.MapOf[normalize.Exact, normalize.CIDR]{})
		s := start(t, e, r, values{"cidr": "what the service said"}).Try()
		assert.NoError(t, s.Plan(values{"cidr": "10.0.0.1/8", "cidrs": values{"a": unknown("::/0")}}).Err(), "state and unknowns are not judged")
		assert.ErrorContains(t, s.Plan(values{"cidr": "10.0.0.1/33"}).Err(), "invalid cidr")
		assert.ErrorContains(t, s.Plan(values{"cidrs": values{"a": "nonsense"}}).Err(), "invalid cidrs")
	})
}
