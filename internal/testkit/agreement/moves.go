package agreement

import (
	"math/rand/v2"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

type stepName string

const (
	apply    stepName = "apply"
	plan     stepName = "plan"
	refresh  stepName = "refresh"
	reimport stepName = "import"
	destroy  stepName = "destroy"
)

// move is one step, and what goes wrong in it.
type move struct {
	step      stepName
	config    plantest.Values
	ignored   []string
	noRefresh bool
	fault     fault
	seed      uint64 // of the fault
}

func randomMoves(random *rand.Rand, schema *tfschema.Node, ignorable []string) []move {
	g := generator{Rand: random, configuring: true}
	config := g.value(schema, schema.Type)
	moves := make([]move, movesPerStory)
	for i := range moves {
		for range random.IntN(3) {
			config = g.edit(schema, schema.Type, config)
		}
		written := config
		for range random.IntN(2) * random.IntN(7) {
			written = g.obscure(schema, written)
		}
		m := move{
			step:      pick(random, apply, apply, apply, apply, apply, apply, apply, apply, apply, apply, plan, refresh, reimport, destroy),
			config:    written.(plantest.Values),
			noRefresh: random.IntN(8) == 0,
			seed:      random.Uint64(),
		}
		if i == 0 {
			m.step = apply
		} else if random.IntN(2) == 0 {
			m.fault = pick(random, drift, drift, vanish, wrongPlan, wrongPlan, wrongSecondPlan, wrongResult, wrongResult, failedApply)
		}
		for range max(0, random.IntN(6)-3) {
			m.ignored = append(m.ignored, pick(random, ignorable...))
		}
		moves[i] = m
	}
	return moves
}

func pick[V any](random *rand.Rand, choices ...V) V { return choices[random.IntN(len(choices))] }
