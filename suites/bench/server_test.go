package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

var byCIDR = planmodifiers.UseStateIfSatisfied(normalize.CIDR{})

// collection is a large attribute whose elements each hold a network.
type collection struct {
	name  string
	thing thing
	// The largest sizes that are timed against a real server. Where that is below 10,000,
	// the bare server's own time grows with the square of the size.
	mostOnFramework, mostOnSDK int
}

var collections = []collection{
	{"keyed list", thing{layout: listOfBlocks, fixes: settleserver.Attributes{
		"it": {planmodifiers.UseStateByKey("name", "extra")}, "it[*].value": {byCIDR},
	}}, 10_000, 1000},
	{"set of blocks", thing{layout: setOfBlocks, fixes: settleserver.Attributes{"it[*].value": {byCIDR}}}, 100, 100},
	{"set of strings", thing{layout: setOfStrings, fixes: settleserver.Attributes{
		"it": {planmodifiers.UseStateIfSatisfied(normalize.Unordered[normalize.CIDR]{})},
	}}, 300, 1000},
	{"map", thing{layout: mapOfStrings, fixes: settleserver.Attributes{"it": {byCIDR}}}, 10_000, 10_000},
}

// of returns a value for "it" that holds networks.
func (c layout) of(networks []any) any {
	switch c {
	case setOfStrings:
		return networks
	case mapOfStrings:
		entries := plantest.Values{}
		for i, network := range networks {
			entries[fmt.Sprint("key", i)] = network
		}
		return entries
	}
	return generate(len(networks), func(i int) any {
		return plantest.Values{"name": fmt.Sprint("rule", i), "value": networks[i], "extra": "set"}
	})
}

// edit is what has happened to the networks since they were applied.
type edit struct {
	name    string
	network func(i, count int) any
	want    plantest.Action
}

func otherNetwork(i int) string { return fmt.Sprintf("2001:db9:%x::/48", i+1) }

var (
	unchanged = edit{"unchanged", func(i, _ int) any { return network(i) }, plantest.NoOp}
	respelled = edit{"respelled", func(i, _ int) any { return strings.ToLower(network(i)) }, plantest.NoOp}
	oneEdited = edit{"one edited", func(i, count int) any {
		if i == count-1 {
			return otherNetwork(i)
		}
		return respelled.network(i, count)
	}, plantest.Update}
	allEdited     = edit{"all edited", func(i, _ int) any { return otherNetwork(i) }, plantest.Update}
	partlyUnknown = edit{"partly unknown", func(i, count int) any {
		if i%10 == 0 {
			return plantest.Unknown(otherNetwork(i))
		}
		return respelled.network(i, count)
	}, plantest.Update}
)

func (c collection) after(e edit, count int) any {
	return c.thing.layout.of(generate(count, func(i int) any { return e.network(i, count) }))
}

// stage is one of Terraform's three calls, with a scenario in which an edit reaches it.
type stage struct {
	name     string
	call     call
	scenario func(applied, edited any, want plantest.Action) scenario
}

var (
	reading = stage{"read", sendRead, func(applied, edited any, want plantest.Action) scenario {
		return scenario{applied: plantest.Values{"it": applied}, answer: edited, config: plantest.Values{"it": applied}, want: want}
	}}
	planning = stage{"plan", sendPlan, func(applied, edited any, want plantest.Action) scenario {
		return scenario{applied: plantest.Values{"it": applied}, config: plantest.Values{"it": edited}, want: want}
	}}
	applying = stage{"apply", sendApply, func(applied, edited any, _ plantest.Action) scenario {
		return scenario{applied: plantest.Values{"it": applied}, config: plantest.Values{"it": edited, "note": "new"}, want: plantest.Update}
	}}
	stages = []stage{reading, planning, applying}
)

func (c collection) scenario(at stage, e edit, count int) scenario {
	s := at.scenario(c.after(unchanged, count), c.after(e, count), e.want)
	s.thing = c.thing
	holdsStrings := c.thing.layout == setOfStrings || c.thing.layout == mapOfStrings
	s.respellsStrings = holdsStrings && at.name == planning.name && e.name == respelled.name
	return s
}

// BenchmarkServer times each call on a resource that the server acts on.
func BenchmarkServer(b *testing.B) {
	for _, c := range collections {
		for _, row := range []struct {
			way  way
			most int
		}{{bySchema, c.mostOnFramework}, {byTableSDK, c.mostOnSDK}, {alone, 10_000}} {
			for _, at := range stages {
				for _, e := range []edit{respelled, oneEdited} {
					for _, count := range []int{10, row.most} {
						name := fmt.Sprintf("%s, %s, %s of %d, %s", row.way.name, at.name, c.name, count, e.name)
						race(b, name, row.way, func() scenario { return c.scenario(at, e, count) }, at.call)
					}
				}
			}
		}
	}
}

// unlisted has a table that names another resource.
var unlisted = way{"unlisted", func(th *thing) tfprotov5.ProviderServer {
	return settleserver.Wrap5(stubOfFramework(th), settleserver.Resources{"bench_other": th.fixes})
}, stubOfFramework}

func unlistedScenario() scenario { return collections[0].scenario(applying, oneEdited, 100) }

func BenchmarkServerUnlisted(b *testing.B) {
	recorded := unlistedScenario().record(b, alone)
	for _, at := range stages {
		b.Run(at.name+"/ours", recorded.timer(unlisted.ours, at.call))
		b.Run(at.name+"/stub alone", recorded.timer(unlisted.bare, at.call))
	}
}

func TestAnUnlistedResourceCostsNoAllocation(t *testing.T) {
	recorded := unlistedScenario().record(t, alone)
	for _, at := range stages {
		bare := testing.AllocsPerRun(100, recorded.player(t, unlisted.bare, at.call))
		assert.Equal(t, bare, testing.AllocsPerRun(100, recorded.player(t, unlisted.ours, at.call)), at.name)
		assert.Less(t, bare, testing.AllocsPerRun(1, recorded.player(t, alone.ours, at.call)), "%s of a listed resource", at.name)
	}
}

func TestOurPartGrowsWithTheInput(t *testing.T) {
	for _, c := range collections {
		for _, at := range stages {
			for _, e := range []edit{unchanged, respelled, oneEdited, allEdited, partlyUnknown} {
				if at.name == reading.name && e.name == partlyUnknown.name {
					continue // No answer is unknown.
				}
				t.Run(fmt.Sprintf("%s, %s, %s", at.name, c.name, e.name), func(t *testing.T) {
					assertLinear(t, func(count int) scenario { return c.scenario(at, e, count) }, at.call)
				})
			}
		}
	}
}

// assertLinear allows 15 times the allocations for 10 times the elements.
func assertLinear(t *testing.T, newScenario func(count int) scenario, calls ...call) {
	allocations := func(count int) float64 {
		return testing.AllocsPerRun(1, newScenario(count).record(t, alone).player(t, alone.ours, calls...))
	}
	assert.LessOrEqual(t, allocations(300), 15*allocations(30))
}
