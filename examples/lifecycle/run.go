package lifecycle

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"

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
	counts  Counts
	log     io.Writer
	stale   bool // the service has changed since state was last refreshed
}

func play(story Story, engine runner.Engine, log io.Writer) (outcome Outcome) {
	p := &player{Story: story, service: &service{root: story.root}, counts: Counts{}, log: log}
	outcome.Counts = p.counts
	taken := 0
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Breach = &Breach{Panic, taken, fmt.Sprintf("%v\n%s", cause, debug.Stack())}
		}
	}()
	p.session = engine.Start(nil, story.Way.serve(story.Way, story.root, p.service))
	defer p.session.Close()
	for _, step := range story.steps {
		taken++
		p.counts["steps"]++
		if fault, result := p.take(step); fault != "" {
			outcome.Breach = &Breach{fault, taken, fmt.Sprintf("%s\nservice: %s", result, format(p.service.held))}
			break
		}
	}
	return outcome
}

func (p *player) take(s step) (Fault, plantest.Result) {
	switch {
	case s.action == apply:
		return p.apply(s)
	case p.service.held == nil:
	case s.action == importing:
		p.counts["imports"]++
		result := p.show(s.String(), p.session.Import(asText(p.service.held[idName])))
		p.memory, p.stale = memory{blind: true, unrecorded: true}, false
		return Fault(result.Failure()), result
	default:
		p.drift(s)
	}
	return "", plantest.Result{}
}

func (p *player) drift(s step) {
	drifted := p.service.drift(s.target)
	if drifted == nil {
		return
	}
	p.counts["drifts"]++
	p.stale = true
	for a := drifted.parent; a != nil; a = a.parent {
		if !a.keyed() && (a.is(set) || a.is(list) && a.contains(maskTraits...)) { // Its elements are known by their content alone.
			p.blind, p.unrecorded = true, true
		}
	}
	p.show(s.String(), plantest.Result{State: p.session.State()})
}

func (p *player) apply(s step) (Fault, plantest.Result) {
	before := p.service.held
	p.service.requests, p.service.failure = nil, ""
	var options []plantest.Option
	for _, option := range s.options {
		if option != noRefresh {
			p.service.failure = option
		} else if !p.stale { // Without a refresh no plan could see what the service holds.
			options = append(options, plantest.NoRefresh())
		}
	}
	ignore := plantest.IgnoreChanges(s.ignored...)
	result := p.show(s.String(), p.session.Apply(forPlantest(s.config), append(options, ignore)...))
	p.counts["plans: "+cmp.Or(string(result.Action), "refused")]++

	j := judge{p, s, before, p.wanted(s, before), result}
	if fault := j.fault(); fault != "" {
		return fault, result
	}
	p.learn(j)
	if result.Failure() != "" || result.Action == plantest.NoOp && !s.has(noRefresh) {
		return "", result
	}
	again := p.show("the next plan", p.session.Plan(forPlantest(resolved(s.config)), ignore))
	return j.nextPlanFault(again), again
}

// wanted returns the step's configuration, with each ignored value marked.
func (p *player) wanted(s step, held object) object {
	want := asObject(deepCopy(s.config))
	for _, path := range s.ignored {
		if old, ok := p.root.slotAt(held, path); ok {
			at, _ := p.root.slotAt(want, path)
			at.set(ignored{old.get()})
		}
	}
	return want
}

// learn notes what state knows after an apply.
func (p *player) learn(j judge) {
	action := j.result.Action
	switch {
	case j.timedOut():
		p.blind, p.inDoubt, p.stale = true, true, true
		p.unrecorded = p.unrecorded || len(j.ignored) > 0 || p.root.contains(managedKeys)
		return
	case j.result.Failure() != "":
		return
	case action == plantest.Create || action == plantest.Replace:
		p.memory = memory{}
	case action == plantest.Update && len(j.ignored) == 0 && len(p.service.requests) > 0:
		complete := comparison{way: p.Way, question: wasApplied}.objects(p.root, asObject(resolved(j.want)), p.service.held) != different
		p.memory = memory{unrecorded: p.unrecorded && !complete}
	}
	p.stale = false
	p.unrecorded = p.unrecorded || len(j.ignored) > 0
}

func (p *player) show(title string, result plantest.Result) plantest.Result {
	if p.log != nil {
		_, _ = fmt.Fprintf(p.log, "== %s\n%s\n   state:   %s\n   private: %s\n   service: %s\n",
			title, result, format(result.State.Values), readable(result.State.Private), format(p.service.held))
	}
	return result
}

func forPlantest(config value) plantest.Values {
	var convert func(value) value
	convert = func(v value) value {
		if u, ok := v.(unknown); ok {
			return plantest.Unknown(resolved(u))
		}
		return rebuild(v, convert)
	}
	return asObject(convert(config))
}
