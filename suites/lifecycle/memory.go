package lifecycle

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// memory is what state may fail to know, through no fault of the library.
type memory struct {
	blind        bool // it may have a mask for a secret, or a keyed list in another order
	unrecorded   bool // it may not know that an attribute or a secret was once configured
	inDoubt      bool // an update or a create has failed
	imported     bool // no update has followed the import
	restated     bool // it has taken spellings that the service was not sent
	lookUpFailed bool // it may have values that were stored without their modifier
}

// learn notes what state knows after an apply.
func (p *player) learn(j judge) {
	action, ignores := j.result.Action, len(j.ignored) > 0
	isNew := action == plantest.Create || action == plantest.Replace
	if !isNew {
		p.noteMinimums(j)
		p.noteRemovedArguments(j)
	}
	switch {
	case j.timedOut():
		if isNew {
			p.memory = memory{}
		}
		p.blind, p.inDoubt, p.stale = true, true, true
	case j.result.Failure() != "":
		return
	case isNew:
		p.memory, p.stale = memory{}, false
	case j.calledUpdate() && !ignores:
		complete := comparison{way: p.Way, question: wasApplied}.objects(p.root, asObject(resolved(j.want)), p.service.held) != different
		p.memory, p.stale = memory{unrecorded: p.unrecorded && !complete}, false
	default:
		p.restated = p.restated || action == plantest.Update
		p.stale = j.has(othersAct)
	}
	p.unrecorded = p.unrecorded || ignores
	if p.service.failedLookUps > 0 {
		p.lookUpFailed, p.stale = true, true
	}
}

func (p *player) learnImport() {
	p.memory, p.stale = memory{blind: true, unrecorded: true, imported: true}, false
	// An import takes a raised number for the minimum.
	p.service.held = asObject(deepCopy(p.service.held))
	for _, at := range p.root.slots(p.service.held) {
		if raised := at.in[at.theirs()]; at.is(atLeast) && raised != nil {
			at.set(raised)
			delete(at.in, at.theirs())
		}
	}
	p.service.held = division{}.of(p.root, p.service.held, nil, nil) // It claims no element that may be others'.
}

// noteRemovedArguments marks each argument for the creation that the service keeps, and the configuration no longer has.
func (p *player) noteRemovedArguments(j judge) {
	p.service.held = maps.Clone(p.service.held)
	for _, a := range p.root.children {
		if held := asText(p.service.held[a.name]); a.is(onlyAtCreation) && held != "" && j.effective()[a.name] == nil {
			p.service.held[a.name] = strings.TrimSuffix(held, leftOver) + leftOver
		}
	}
}

// takeOver judges the step as if the elements that it takes over had been imported.
func (j *judge) takeOver() {
	var gaining []*attribute
	j.before, gaining = j.root.takingOver(j.before, j.effective())
	if j.takesOver = len(gaining) > 0; j.takesOver {
		j.counts["takeovers"]++
	}
	if slices.ContainsFunc(gaining, func(a *attribute) bool {
		return a.above(unreadTraits...) || a.above(managedKeys, reset, filledWhileSet, answeredIn, writeOnly, byKey, byTwoKeys)
	}) {
		j.blind, j.unrecorded = true, true
	}
}

// divide settles whose each element is, after an apply.
func (j judge) divide() {
	switch action := j.result.Action; {
	case j.service.held == nil, j.result.Failure() != "" && !j.touchedService():
	case action == plantest.Update:
		j.service.held = division{}.of(j.root, j.service.held, j.beforeApply, j.effective())
	case j.touchedService():
		j.service.held = division{}.of(j.root, j.service.held, nil, asObject(resolved(j.config)))
	}
}

// learnDrift notes that an element with no key may now pass for another, and so lose what no read can see.
func (p *player) learnDrift(drifted *attribute) {
	p.stale = true
	for a := drifted.parent; a != nil; a = a.parent {
		hasUnread := a.contains(unreadTraits...) || a.contains(filledWhileSet)
		if a.guessesElements() && (a.is(set) || hasUnread) {
			p.blind, p.unrecorded = true, true
		}
	}
}
