package lifecycle

import (
	"slices"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	stopped = Fault(plantest.InconsistentPlan)
	refused = Fault(plantest.ProviderError)
)

// tolerances are the limits of Terraform and its SDKs: outcomes that look like a fault, and
// that no library could avoid.
var tolerances = []struct {
	name    string
	applies func(judge, Fault) bool
}{
	{"an unknown passed with a warning, and differed", func(j judge, fault Fault) bool {
		// An SDKv2 resource cannot warn in a plan.
		return fault == stopped && hasUnknown(j.want) && (j.warned() || j.Way.sdkCalls()) && j.replacesOnceKnown()
	}},
	{"a look-up answered in one plan, and failed in the other", func(j judge, fault Fault) bool {
		return fault == stopped && j.has(lookUpFailsLate) && j.service.failedLookUps > 0 && j.warned()
	}},
	{"a modifier of the framework does not run below an unknown", func(j judge, fault Fault) bool {
		return fault == stopped && j.replacesOnceKnown() && slices.ContainsFunc(j.root.slots(j.config), func(s slot) bool {
			return isUnknown(s.get()) && (s.above(replace) || j.Way.plain() && s.above(replaceIfKnown))
		})
	}},
	{"a semantic type has no say in a plan", func(j judge, fault Fault) bool {
		return fault == ReplacesUnlikeBare && j.Way.plain() && j.root.contains(caseType) && j.hasAttribute(func(a *attribute) bool {
			// A respelling is an edit to the framework, and any edit makes computed values unknown.
			return a.is(caseType, computed, optionalComputed) && (a.is(replace) || a.inside(replace))
		})
	}},
	{"a modifier of the framework cannot see what a later one plans", func(j judge, fault Fault) bool {
		return fault == MissedReplacement && j.Way.plain() && j.hasAttribute(func(a *attribute) bool {
			defaultComesLater := a.above(ownDefault) || slices.Index(a.traits, ownDefault) > slices.Index(a.traits, replaceIfKnown)
			return a.is(replaceIfKnown) && defaultComesLater
		})
	}},
	{"the framework leaves computed values known if a modifier brings the only change", func(j judge, fault Fault) bool {
		cannotSeeModifiers := j.Way.table || j.Way.plain()
		isInconsistent := fault == stopped || fault == Fault(plantest.InconsistentResult)
		return isInconsistent && cannotSeeModifiers && j.root.contains(ownDefault, digestKnown, digestUnknown) && j.says("updated: was")
	}},
	{"ignore_changes keeps a mask that Update does not handle", func(j judge, fault Fault) bool {
		return fault == refused && j.blind && j.says("mask") && slices.ContainsFunc(j.ignoredSlots(), func(s slot) bool {
			return slices.ContainsFunc(slices.Collect(s.all()), func(a *attribute) bool { return a.masked() && !a.is(handlesMasks) })
		})
	}},
	{"a plan cannot tell an ignored write-only secret from a removed one", confusesIgnoredSecret},
	{"an import cannot tell whether a value was ever set", func(j judge, fault Fault) bool {
		return fault == MissedReplacement && j.imported && j.warned() && j.root.contains(filledWhileSet, writeOnly, ignoreAnswer, onlyAtCreation)
	}},
	{"SDKv2 plans a removed Computed value anew in a set", func(j judge, fault Fault) bool {
		return (fault == NeedlessReplacement || fault == ReplacesUnlikeBare) && j.Way.sdkCalls() && j.hasAttribute(func(a *attribute) bool {
			isPlannedAnew := slices.ContainsFunc(j.root.slots(fromPlantest(j.bareResult.Planned)), func(s slot) bool {
				return s.is(optionalComputed) && s.within(a) && isUnknown(s.get())
			})
			return a.is(set) && (a.is(replaceIfKnown) || a.inside(replaceIfKnown)) && isPlannedAnew
		})
	}},
}

// confusesIgnoredSecret lists what follows from Terraform showing a plan null for both.
func confusesIgnoredSecret(j judge, fault Fault) bool {
	ignores := func(test func(slot) bool) bool { return slices.ContainsFunc(j.ignoredSlots(), test) }
	removalReplaces := ignores(func(s slot) bool {
		return s.is(secretReplaces) || s.is(writeOnly) && s.inside(replaceIfKnown, replace)
	})
	switch fault {
	case refused, NeedlessReplacement, ReplacesUnlikeBare:
		return removalReplaces
	case WrongValueSent: // It is both removed and ignored, and Update removes it.
		return ignores(func(s slot) bool { return s.is(writeOnly) && s.get() == nil })
	case NeedlessDiff: // It is no longer ignored, and is sent once.
		return j.unrecorded && j.result.Action == plantest.Update && j.root.contains(writeOnly)
	case DiffAfterApply: // It was ignored from the start, and costs one update.
		// The stock RequiresReplace on a computed value makes a replacement of any update.
		isUpdate := j.result.Action == plantest.Update || j.hasAttribute(func(a *attribute) bool { return a.is(optionalComputed) && a.is(replace) })
		return removalReplaces || isUpdate && ignores(func(s slot) bool { return s.contains(writeOnly) && j.isNew(s) })
	}
	return false
}

// unlessTolerated returns fault, or counts it and returns none if it is one of the tolerances.
func (j judge) unlessTolerated(fault Fault) Fault {
	if fault == "" || (fault == stopped || fault == refused) && j.touchedService() {
		return fault
	}
	for _, tolerance := range tolerances {
		if tolerance.applies(j, fault) {
			j.counts["tolerated: "+tolerance.name]++
			return ""
		}
	}
	return fault
}

func (j judge) replacesOnceKnown() bool { return j.replacement(resolved(j.want)) != same }

// isNew reports whether the apply has made the object that holds s.
func (j judge) isNew(s slot) bool {
	_, existed := j.root.slotAt(j.before, s.path)
	return !existed || j.before[idName] != j.service.held[idName]
}

func (j judge) hasAttribute(test func(*attribute) bool) bool {
	return slices.ContainsFunc(slices.Collect(j.root.all()), test)
}

func (j judge) ignoredSlots() []slot {
	return slices.DeleteFunc(j.root.slots(j.config), func(s slot) bool { return !slices.Contains(j.ignored, s.path) })
}
