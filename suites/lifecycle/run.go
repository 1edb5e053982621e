package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Run takes the story's steps on engine, up to the first broken promise. If log is not nil,
// it gets each plan, the state and what the service holds.
func Run(story Story, engine runner.Engine, log io.Writer) Outcome {
	outcome := play(story, engine, log)
	outcome.Stock = outcome.Breach != nil && story.withoutLibrary().hasBreach(outcome.Breach, engine)
	return outcome
}

// player is a story in progress.
type player struct {
	Story
	memory
	service *service
	session *runner.Session
	bare    *bareProvider // nil if the story itself is without the library
	heard   vocabulary
	counts  Counts
	log     io.Writer
	stale   bool // the service has changed since state was last refreshed
}

func play(story Story, engine runner.Engine, log io.Writer) (outcome Outcome) {
	p := &player{Story: story, service: &service{root: story.root}, heard: vocabulary{}, counts: Counts{}, log: log}
	outcome.Counts = p.counts
	taken := 0
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Breach = &Breach{Panic, taken, fmt.Sprintf("%v\n%s", cause, debug.Stack())}
		}
	}()
	target := story.Way.serve(story.Way, story.root, p.service)
	defer stop(target)
	p.session = engine.Start(nil, target)
	defer p.session.Close()
	if !story.Way.stock {
		p.bare = newBareProvider(story)
		defer stop(p.bare.target)
	}
	for _, step := range story.steps {
		taken++
		p.counts["steps"]++
		if fault, result := p.take(step); fault != "" {
			outcome.Breach = &Breach{fault, taken, fmt.Sprintf("%s\nstate: %s\nservice: %s", result, format(result.State.Values), format(p.service.held))}
			break
		}
	}
	return outcome
}

// stop ends the goroutine that SDKv2 starts for each call, and that would keep the whole story in memory.
func stop(target plantest.Target) {
	if target.Server5 != nil {
		_, _ = target.Server5.StopProvider(context.Background(), &tfprotov5.StopProviderRequest{})
	}
}

func (p *player) take(s step) (Fault, plantest.Result) {
	switch {
	case s.action == apply:
		return p.apply(s)
	case p.service.held == nil:
		return "", plantest.Result{}
	case s.action == importing:
		return p.importAgain(s)
	case s.action == othersAct:
		p.letOthersAct()
	default:
		p.drift(s)
	}
	return "", p.show(s.String(), plantest.Result{State: p.session.State()})
}

func (p *player) importAgain(s step) (Fault, plantest.Result) {
	p.counts["imports"]++
	result := p.show(s.String(), p.session.Import(asText(p.service.held[idName])))
	p.learnImport()
	return cmp.Or(Fault(result.Failure()), p.inventionIn(result.State.Values)), result
}

func (p *player) letOthersAct() {
	if p.service.held != nil {
		p.counts["acts of others"]++
		p.service.othersAct(!p.stale) // Or state may still have the contested element as the user's.
		p.service.held = division{failed: true}.of(p.root, p.service.held, p.service.held, nil)
		p.hearService()
		p.stale = true
	}
}

func (p *player) drift(s step) {
	if drifted := p.service.drift(s.target); drifted != nil {
		p.counts["drifts"]++
		p.hearService()
		p.learnDrift(drifted)
	}
}

func (p *player) apply(s step) (Fault, plantest.Result) {
	j := judge{player: p, step: s, before: p.service.held, want: p.wanted(s), stateBefore: fromPlantest(p.session.State().Values)}
	j.takeOver()
	if p.bare != nil {
		j.bareResult = p.bare.apply(s, p.service)
		p.counts["bare plans: "+cmp.Or(string(j.bareResult.Action), "refused")]++
	}
	p.heard.add(p.root, asObject(resolved(s.config)))
	p.service.visit = visit{failure: s.failure(), lookUpsFail: s.has(lookUpFails)}
	options := s.lifecycle()
	if s.has(noRefresh) && !p.stale { // Without a refresh no plan could see what the service holds.
		options = append(options, plantest.NoRefresh())
	}
	untaken := p.service.held
	options = append(options, plantest.Meanwhile(func() {
		if p.service.lookUpsFail = s.has(lookUpFails) || s.has(lookUpFailsLate); s.has(othersAct) {
			p.letOthersAct()
		}
		untaken = p.service.held
		j.beforeApply, _ = p.root.takingOver(untaken, j.effective())
	}))
	j.result = p.show(s.String(), p.session.Apply(toPlantest(s.config), options...))
	p.service.lookUpsFail = false
	p.lookUpFailed = p.lookUpFailed || p.service.failedLookUps > 0
	p.counts["plans: "+cmp.Or(string(j.result.Action), "refused")]++
	p.hearService()

	j.divide()
	if fault := j.fault(); fault != "" {
		return fault, j.result
	}
	if j.result.Action == plantest.Update && j.timedOut() {
		p.service.held = division{failed: true}.of(p.root, p.service.held, untaken, j.effective())
	}
	if p.learn(j); j.result.State.Tainted {
		return p.untaint()
	}
	wasQuiet := j.result.Action == plantest.NoOp && !s.has(noRefresh) && !s.has(othersAct)
	if j.result.Failure() != "" || wasQuiet || p.service.failedLookUps > 0 {
		return "", j.result
	}
	again := p.show("the next plan", p.session.Plan(toPlantest(resolved(s.config)), s.lifecycle()...))
	return j.nextPlanFault(again), again
}

func (p *player) untaint() (Fault, plantest.Result) {
	p.counts["untainted creates"]++
	state := p.session.State()
	state.Tainted = false
	result := p.session.SetState(state)
	return Fault(result.Failure()), result
}

// wanted returns the step's configuration, with each ignored value marked.
func (p *player) wanted(s step) object {
	want := asObject(deepCopy(s.config))
	for _, path := range s.ignored {
		at, _ := p.root.slotAt(want, path)
		old, isKept := p.root.slotAt(p.service.held, path)
		if at.parent.is(absentIs) { // Terraform goes by state, and only one of the two may have the default block.
			if !isKept {
				old.in = asObject(asList(at.parent.likeAbsent())[0])
			}
			_, isInState := p.root.slotAt(fromPlantest(p.session.State().Values), path)
			isKept = isInState || isKept && p.inDoubt
		}
		if isKept {
			at.set(ignored{old.in[at.name]})
		}
	}
	return p.root.withOuterTypes(want)
}

func (p *player) show(title string, result plantest.Result) plantest.Result {
	if p.log != nil {
		_, _ = fmt.Fprintf(p.log, "== %s\n%s\n   state:   %s\n   private: %s\n   service: %s\n",
			title, result, format(result.State.Values), readable(result.State.Private), format(p.service.held))
	}
	return result
}
