package lifecycle

import (
	"slices"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// refusals are the errors that a declaration asks for, in place of breaking a promise.
var refusals = []struct {
	name    string
	applies func(judge) bool
}{
	{"a look-up failed", func(j judge) bool { return j.service.failedLookUps > 0 }},
	{"an element of others has a value that no read gives", func(j judge) bool {
		return j.says("element of someone else's") && slices.ContainsFunc(j.root.slots(j.beforeApply), func(s slot) bool {
			return s.is(managedElements) && len(s.ofOthers(s.in, nil)) > 0 && s.above(maskType, maskRule, ignoreAnswer)
		})
	}},
	{"others have added the element since the plan", func(j judge) bool { return j.says("has appeared since the plan") && j.has(othersAct) }},
	{"Update cannot be shown a suppressed removal", func(j judge) bool {
		return slices.ContainsFunc(j.root.children, func(a *attribute) bool {
			return a.is(suppressed) && isZero(resolved(j.want[a.name])) && !isZero(j.before[a.name])
		})
	}},
	{"with no server, a respelling would meet the stock RequiresReplace", func(j judge) bool {
		return j.Way.plain() && j.says("A respelling would replace") && j.hasAttribute(func(a *attribute) bool {
			return a.is(caseRule, rounded, reference, maskRule, computed, optionalComputed) && (a.is(replace) || a.inside(replace))
		})
	}},
}

// mayRefuse reports whether the step ended in one of the refusals, before the service was called.
func (j judge) mayRefuse() bool {
	if j.result.Failure() != plantest.ProviderError || j.touchedService() {
		return false
	}
	for _, refusal := range refusals {
		if refusal.applies(j) {
			j.counts["refused: "+refusal.name]++
			return true
		}
	}
	return false
}

func (j judge) touchedService() bool { return j.calledUpdate() || len(j.service.requests) > 0 }
