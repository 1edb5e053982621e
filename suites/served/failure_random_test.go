package served_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// meaning prints a value without its nulls and empty collections, and on SDKv2 without its zeros.
// The order of elements does not count.
func meaning(value any, way served.Way) string {
	var parts []string
	switch value := value.(type) {
	case nil:
	case list:
		for _, element := range value {
			parts = append(parts, "<"+meaning(element, way)+">")
		}
	case values:
		for name, member := range value {
			if text := meaning(member, way); text != "" {
				parts = append(parts, name+"=("+text+")")
			}
		}
	default:
		if text := fmt.Sprint(value); way != served.SDKTable || text != "0" && text != "false" {
			return text
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

// editable is an attribute with a few values, between which updates fail at random.
type editable struct {
	it       served.Attribute
	declared declarations
	choices  list
}

func editables() map[string]editable {
	ignored, managed := declarations{planmodifiers.IgnoreAnswer()}, declarations{planmodifiers.ManagedKeysOnly()}
	of := func(kind served.Kind) served.Attribute {
		return served.Attribute{Kind: kind, Of: fields{"size": whole, "on": boolean, "zone": replacing}}
	}
	one, on, both := values{"size": 1}, values{"on": true}, values{"size": 2, "on": true}
	bools, blocks := list{nil, true, false}, list{nil, list{one}, list{on}, list{both}, list{one, on}, list{one, both}}
	entries := list{nil, values{"a": "1"}, values{"a": "1", "b": "2"}, values{"b": "1"}}
	objects := list{nil, values{"a": one}, values{"b": one}, values{"a": one, "b": on}}
	withSecret := served.Attribute{Kind: served.ListBlock, Of: fields{"size": whole, "on": boolean, "password": secret}}
	return map[string]editable{
		"Boolean":           {boolean, ignored, bools},
		"Boolean, by From":  {boolean, declarations{chosen(ignored[0])}, bools},
		"number":            {whole, ignored, list{nil, 0, 1, 2}},
		"list":              {served.Attribute{Kind: served.List}, ignored, list{nil, list{"a"}, list{"a", "b"}}},
		"map":               {served.Attribute{Kind: served.Map}, ignored, entries},
		"dynamic":           {served.Attribute{Kind: served.Dynamic}, ignored, list{nil, "a", true, 1, list{"a"}, values{"a": true}}},
		"list of blocks":    {of(served.ListBlock), ignored, blocks},
		"blocks, sensitive": {withSecret, ignored, append(blocks, list{values{"password": "p", "size": 1}})},
		"set of blocks":     {of(served.SetBlock), ignored, blocks},
		"object":            {of(served.SingleNested), ignored, list{nil, values{}, one, on, values{"on": false}, both}},
		"list of objects":   {of(served.ListNested), ignored, append(blocks, list{})},
		"map of objects":    {of(served.MapNested), ignored, objects},
		"keys":              {served.Attribute{Kind: served.Map}, managed, entries},
		"keys of objects":   {of(served.MapNested), managed, objects},
	}
}

func randomFailureSeeds() uint64 {
	if testing.Short() {
		return 1
	}
	return 3
}

func TestRandomFailuresEndInWhatIsConfigured(t *testing.T) {
	t.Parallel()
	for name, c := range editables() {
		r, isReturned := single(c.it, c.declared...), strings.HasPrefix(name, "keys")
		nest := place.nestWithKeys
		if !isReturned {
			r.answer, nest = omits("it"), place.nest
		}
		for seed := range randomFailureSeeds() {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				r.nestedBy(t, nest, []place{{}, {served.SetBlock}, {served.ListBlock}}, values{"it": c.choices[1]}, func(t *testing.T, s nested) {
					s.Patches = true
					random, steps := rand.New(rand.NewPCG(seed, 1)), ""
					var applied any
					note := "first"
					for step := range 7 {
						it, fails := c.choices[random.IntN(len(c.choices))], step > 0 && random.IntN(2) == 0
						var options []plantest.Option
						if random.IntN(3) == 0 && !isReturned {
							options = append(options, plantest.NoRefresh())
						}
						s.Err, s.Admit = nil, nil
						arrives := !fails || random.IntN(2) == 0
						if !arrives {
							s.Admit = func(_, _ values) error { return errTimeout }
						} else if fails {
							s.Err = errTimeout
						}
						steps += fmt.Sprintf("%v, fails: %v, arrives: %v, refresh: %v\n", it, fails, arrives, options == nil)
						config, writes := with(s.at(values{"it": it}), values{"note": note}), s.Writes
						result := s.Try().Apply(config, options...)
						if result.Action == plantest.NoOp && strings.Contains(warnings(result), inDoubt) {
							require.Equal(t, served.SDKTable, s.way, steps)
							note = fmt.Sprint("step ", step)
							config["note"] = note
							result = s.Try().Apply(config, options...)
						}
						require.NotEqual(t, plantest.Replace, result.Action, steps)
						if result.Err() == nil || s.Writes > writes {
							require.Equal(t, meaning(it, s.way), meaning(s.held("it"), s.way), steps)
						}
						if err := result.Err(); err != nil {
							require.ErrorContains(t, err, errTimeout.Error(), steps)
						} else {
							applied = it
							s.quiet(steps, config)
						}
						if !isReturned {
							require.Equal(t, meaning(applied, s.way), meaning(byName(s.State().Values, "it")["a"], s.way), steps)
						}
					}
				})
			})
		}
	}
}
