package lifecycle

import (
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// bareProvider is the story's provider without the library, over its own copy of the service.
type bareProvider struct {
	service *service
	target  plantest.Target
	harness *plantest.Harness
}

func newBareProvider(story Story) *bareProvider {
	way, s := story.Way.bare(), &service{root: story.root}
	target := way.serve(way, story.root, s)
	return &bareProvider{s, target, plantest.New(nil, target)}
}

// apply takes a step from what the judged run's service holds. So an earlier step that went otherwise
// without the library is no more than drift here.
func (b *bareProvider) apply(s step, judged *service) plantest.Result {
	b.service.held, b.service.serial, b.service.visit = judged.held, judged.serial, visit{}
	switch state := b.harness.State(); {
	case judged.held == nil:
		b.harness.SetState(plantest.State{})
	case state.Values == nil || state.Tainted:
		b.harness.Import(asText(judged.held[idName]))
	}
	return b.harness.Apply(toPlantest(s.config), s.lifecycle()...)
}
