package served_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

func TestAComputedMapThatIsLeftOutKeepsOthersKeys(t *testing.T) {
	resource{
		schema: fields{"note": text, "tags": {Kind: served.Map, Computed: true}}, declared: table{"tags": {planmodifiers.ManagedKeysOnly()}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{})
		s.Held["tags"] = values{"scanned": "today"}
		s.Apply(values{"note": "new"})
		assert.Equal(t, values{"scanned": "today"}, s.Held["tags"])
	})
}

func TestAComputedMapThatIsLeftOutKeepsTheUsersKeysTheirs(t *testing.T) {
	resource{
		schema: fields{"note": text, "tags": {Kind: served.Map, Computed: true}}, declared: table{"tags": {planmodifiers.ManagedKeysOnly()}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"tags": values{"a": "1", "b": "2"}})
		s.Store = func(held values) {
			if held["tags"] == nil {
				held["tags"] = values{"a": "1", "b": "2"}
			}
		}
		s.Apply(values{"note": "new"})
		s.Apply(values{"note": "new", "tags": values{"a": "1"}})
		assert.Equal(t, values{"a": "1"}, s.Held["tags"])
	})
}

func TestSetElementsWithComputedMinimumsKeepTheirOwn(t *testing.T) {
	resource{
		schema:   fields{"note": text, "disk": {Kind: served.SetBlock, Of: fields{"name": computed, "size": {Kind: served.Int, Computed: true}}}},
		declared: table{"disk": {keyedByName}, "disk[*].size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		disks := list{values{"name": "a", "size": 10}, values{"name": "b", "size": 500}}
		s.Apply(values{"disk": disks})
		s.driftIn("a", "size", 40)
		s.Apply(values{"disk": disks, "note": "new"})
		assert.Equal(t, "map[a:40 b:500]", fmt.Sprint(byName(s.Held, "size")))
	})
}

func TestAMinimumSurvivesDriftBesideIt(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			resource{
				schema:   fields{"note": text, "disk": {Kind: kind, Of: fields{"name": text, "type": text, "size": whole}}},
				declared: table{"disk": {keyedByName}, "disk[*].size": {atLeast}, "disk[*].type": {caseless}}, store: lowers("type"),
			}.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"disk": list{values{"name": "a", "type": "HDD", "size": 10}, values{"name": "b", "type": "HDD", "size": 10}}})
				s.driftIn("a", "size", 40)
				s.Apply(values{"note": "new", "disk": list{values{"name": "b", "type": "Hdd", "size": 10}, values{"name": "a", "type": "Hdd", "size": 10}}})
				assert.Equal(t, "map[a:40 b:10]", fmt.Sprint(byName(s.Held, "size")))
			})
		})
	}
}

func TestMinimumsInOtherPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		it               served.Attribute
		declared         table
		config, raisedTo any
	}{
		"map":              {served.Attribute{Kind: served.Map}, table{"it": {atLeast}}, values{"a": "1", "b": "1"}, values{"a": "5", "b": "1"}},
		"sensitive map":    {served.Attribute{Kind: served.Map, Sensitive: true}, table{"it": {atLeast}}, values{"a": "1", "b": "1"}, values{"a": "5", "b": "1"}},
		"map with others":  {served.Attribute{Kind: served.Map}, table{"it": {atLeast, planmodifiers.ManagedKeysOnly()}}, values{"a": "1"}, values{"a": "5", "z": "1"}},
		"map from":         {served.Attribute{Kind: served.Map}, table{"it": {chosen(atLeast)}}, values{"a": "1", "b": "1"}, values{"a": "5", "b": "1"}},
		"from":             {whole, table{"it": {chosen(atLeast)}}, 1, 5},
		"sensitive from":   {served.Attribute{Kind: served.Int, Sensitive: true}, table{"it": {chosen(atLeast)}}, 1, 5},
		"computed":         {served.Attribute{Kind: served.Int, Computed: true}, table{"it": {atLeast}}, 1, 5},
		"absent is":        {whole, table{"it": {atLeast, planmodifiers.AbsentIs(1)}}, 1, 5},
		"counts while set": {whole, table{"it": {atLeast, planmodifiers.CountsOnlyWhile("note")}}, 1, 5},
	} {
		t.Run(name, func(t *testing.T) {
			resource{schema: fields{"it": c.it, "note": text}, declared: c.declared}.story(t, func(t *testing.T, s scene) {
				s.Apply(values{"it": c.config, "note": "a"})
				s.Held["it"] = c.raisedTo
				s.quiet("raised", values{"it": c.config, "note": "a"})
				s.failsToApply(values{"it": c.config, "note": "b"})
				s.Apply(values{"it": c.config, "note": "c"}, plantest.NoRefresh())
				s.Apply(values{"it": c.config, "note": "d"}, plantest.NoRefresh())
				assert.Equal(t, fmt.Sprint(c.raisedTo), fmt.Sprint(s.Held["it"]))
				s.quiet("as applied", values{"it": c.config, "note": "d"})
			})
		})
	}
}

func TestARaisedEntrySurvivesAnEditOfAnother(t *testing.T) {
	single(served.Attribute{Kind: served.Map}, atLeast).story(t, func(t *testing.T, s scene) {
		s.Apply(values{"it": values{"a": "1", "b": "1"}})
		s.Held["it"] = values{"a": "5", "b": "1"}
		s.Apply(values{"it": values{"a": "1", "b": "2"}})
		assert.Equal(t, values{"a": "5", "b": "2"}, s.Held["it"])
	})
}

func TestASensitiveMinimumWhoseResourceCannotBeRead(t *testing.T) {
	resource{
		schema: fields{"note": text, "size": {Kind: served.Int, Sensitive: true}}, declared: table{"size": {atLeast}},
	}.story(t, func(t *testing.T, s scene) {
		s.Apply(values{"size": 10})
		s.Held["size"] = 4711
		s.Refresh()
		s.Gone = true
		err := s.Try().Apply(values{"size": 10, "note": "new"}, plantest.NoRefresh()).Err()
		assert.ErrorContains(t, err, "Cannot read the resource before its update")
		assert.Equal(t, 1, s.Writes)
	})
}

func TestOthersKeysSurviveTwoUpdatesWithoutARefresh(t *testing.T) {
	for name, more := range map[string]declarations{"plain": nil, "caseless": {caseless}, "minimum": {atLeast}} {
		for _, fails := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " fails=", fails), func(t *testing.T) {
				single(served.Attribute{Kind: served.Map}, append(more, planmodifiers.ManagedKeysOnly())...).story(t, func(t *testing.T, s scene) {
					config := func(note string) values { return values{"it": values{"a": "1"}, "note": note} }
					s.Apply(config("a"))
					s.Held["it"] = values{"a": "1", "z": "1"}
					if fails {
						s.failsToApply(config("b"))
					} else {
						s.Apply(config("b"))
					}
					assert.Contains(t, s.Held["it"], "z", "the first")
					s.Apply(config("c"), plantest.NoRefresh())
					assert.Contains(t, s.Held["it"], "z", "the second")
					s.Apply(config("d"), plantest.NoRefresh())
					assert.Contains(t, s.Held["it"], "z", "the third")
				})
			})
		}
	}
}

// saving stores what the service holds when its Update fails.
type saving struct{ remote.Resource }

func (r saving) Update(ctx context.Context, req framework.UpdateRequest, resp *framework.UpdateResponse) {
	if r.Resource.Update(ctx, req, resp); resp.Diagnostics.HasError() {
		read := framework.ReadResponse{State: resp.State}
		r.Read(ctx, framework.ReadRequest{}, &read)
		resp.State = read.State
	}
}

func TestARaisedValueStaysWithItsElementWhenAFailedUpdateStoresState(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		t.Run(string(kind), func(t *testing.T) {
			r := disks(kind, keyedByName)
			servedAs(t, func(s *remote.Service) framework.Resource {
				return saving{r.schema.Framework(s, r.declared)}
			}, func(t *testing.T, s scene) {
				a, b, c := values{"name": "a", "size": 10}, values{"name": "b", "size": 10}, values{"name": "c", "size": 10}
				s.Apply(values{"disk": list{a, b}})
				s.driftIn("a", "size", 40)
				s.failsToApply(values{"disk": list{b, c}})
				s.Apply(values{"disk": list{b, c}, "note": "a"}, plantest.NoRefresh())
				assert.Equal(t, "map[b:10 c:10]", fmt.Sprint(byName(s.Held, "size")))
			})
		})
	}
}

func TestOthersKeysStayWithTheirElementWhenAFailedUpdateStoresState(t *testing.T) {
	servedAs(t, func(s *remote.Service) framework.Resource {
		return saving{fields{"note": text, "in": {Kind: served.SetBlock, Of: fields{"name": text, "type": text, "tags": {Kind: served.Map}}}}.Framework(s,
			table{"in": {planmodifiers.UseStateByKey("name")}, "in[*].tags": {planmodifiers.ManagedKeysOnly()}})}
	}, func(t *testing.T, s scene) {
		config := func(kind, note string) values {
			return values{"note": note, "in": list{values{"name": "a", "type": kind, "tags": values{"k": "1"}}}}
		}
		s.Apply(config("x", "a"))
		s.driftIn("a", "tags", values{"k": "1", "theirs": "x"})
		s.failsToApply(config("y", "a"))
		assert.Contains(t, fmt.Sprint(s.Held), "theirs", "the failed update")
		s.Apply(config("y", "b"), plantest.NoRefresh())
		assert.Contains(t, fmt.Sprint(s.Held), "theirs", "the next")
	})
}

func TestRandomUpdatesKeepWhatTheServiceAdded(t *testing.T) {
	for _, kind := range []served.Kind{served.ListBlock, served.SetBlock} {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint(kind, "/", seed), func(t *testing.T) {
				r := resource{
					schema: fields{"note": text, "in": {Kind: kind, Of: fields{
						"name": text, "size": whole, "tags": {Kind: served.Map}, "on": boolean, "ratio": {Kind: served.Float}, "zones": {Kind: served.Set}, "arn": readOnly,
					}}},
					declared: table{"in": {keyedByName}, "in[*].size": {atLeast}, "in[*].tags": {planmodifiers.ManagedKeysOnly()}}, store: fills("arn", "x"),
				}
				r.quickly(t, func(t *testing.T, s scene) {
					random, names, steps := rand.New(rand.NewPCG(seed, 2)), []string{"a", "b"}, ""
					config := func(step int) values {
						var in list
						for _, name := range names {
							element := values{"name": name, "size": 10, "ratio": 0.1}
							if seed%2 == 0 {
								element["tags"] = values{"k": "1"}
							}
							in = append(in, element)
						}
						return values{"in": in, "note": fmt.Sprint(step)}
					}
					s.Apply(config(0))
					s.driftIn("a", "size", 40)
					tags := values{"theirs": "x"}
					if seed%2 == 0 {
						tags["k"] = "1"
					}
					s.driftIn("a", "tags", tags)
					s.Refresh()
					for step := 1; step < 6; step++ {
						was := names
						switch random.IntN(3) {
						case 0:
							names = [][]string{{"a", "b"}, {"b", "a"}, {"a"}, {"c", "b", "a"}, {"a", "c"}}[random.IntN(5)]
						case 1:
							in := s.Held["in"].(list)
							random.Shuffle(len(in), func(i, j int) { in[i], in[j] = in[j], in[i] })
						}
						var options []plantest.Option
						if random.IntN(2) == 0 {
							options = append(options, plantest.NoRefresh())
						}
						if s.Err = nil; random.IntN(3) == 0 {
							s.Err = errTimeout
						}
						steps += fmt.Sprintln(was, names, "refresh:", options == nil, s.Err)
						if err := s.Try().Apply(config(step), options...).Err(); err != nil {
							require.ErrorContains(t, err, errTimeout.Error(), steps)
						}
						for name, size := range byName(s.Held, "size") {
							require.Equal(t, name == "a", fmt.Sprint(size) == "40", "%s%v", steps, s.Held)
							require.Equal(t, name == "a", plantest.At(byName(s.Held, "tags"), name, "theirs") != nil, "%s%v", steps, s.Held)
						}
					}
				})
			})
		}
	}
}
