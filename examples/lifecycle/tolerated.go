package lifecycle

import (
	"slices"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	stopped = Fault(plantest.InconsistentPlan)
	refused = Fault(plantest.ProviderError)
)

// tolerances are the documented limits: outcomes that look like a fault, and are none.
var tolerances = []struct {
	name    string
	fault   Fault
	applies func(judge) bool
}{
	{"an unknown passed with a warning, and differed", stopped, func(j judge) bool {
		// An SDKv2 resource cannot warn in a plan.
		return hasUnknown(j.want) && (j.warned() || j.Way.sdkCalls()) && j.replacement(resolved(j.want)) != same
	}},
	{"the stock RequiresReplace did not run below an unknown", stopped, func(j judge) bool {
		return j.replacement(resolved(j.want)) != same && slices.ContainsFunc(j.root.slots(j.config), func(s slot) bool {
			return isUnknown(s.get()) && s.above(replace)
		})
	}},
	{"SDKv2 does not replace for a Computed set that is unknown", stopped, func(j judge) bool {
		return j.Way.sdk && j.replacement(resolved(j.want)) != same && slices.ContainsFunc(j.root.slots(j.config), func(s slot) bool {
			return isUnknown(s.get()) && s.is(textSet) && s.is(optionalComputed) && s.is(replace)
		})
	}},
	{"a mask that Update does not handle", refused, func(j judge) bool {
		return j.blind && len(j.ignoredPaths()) > 0 && j.says("mask") && j.hasAttribute(func(a *attribute) bool {
			return a.masked() && !a.is(handlesMasks) || j.inDoubt && a.is(ignoreAnswer, onlyAtCreation)
		})
	}},
	{"a secret whose element is not clear", refused, func(j judge) bool {
		return len(j.ignoredPaths()) > 0 && j.says("Cannot tell whose secret this is")
	}},
	{"an ignored secret whose removal replaces", refused, ignoresReplacingSecret},
	{"an ignored secret whose removal replaces", NeedlessReplacement, ignoresReplacingSecret},
	{"an ignored secret whose removal replaces", DiffAfterApply, ignoresReplacingSecret},
	{"a write-only secret that is both removed and ignored is removed", WrongValueSent, func(j judge) bool {
		return slices.ContainsFunc(j.ignoredPaths(), func(s slot) bool { return s.is(writeOnly) && s.get() == nil })
	}},
	{"a secret that is no longer ignored is sent once", NeedlessDiff, func(j judge) bool {
		return j.unrecorded && j.result.Action == plantest.Update && j.root.contains(writeOnly)
	}},
	{"an ignored secret costs one update", DiffAfterApply, func(j judge) bool {
		isNew := func(s slot) bool {
			return j.before == nil || j.before[idName] != j.service.held[idName] ||
				!slices.ContainsFunc(j.root.slots(j.before), func(old slot) bool { return old.path == s.path })
		}
		// The stock RequiresReplace on a computed value makes a replacement of any update.
		isUpdate := j.result.Action == plantest.Update || j.hasAttribute(func(a *attribute) bool { return a.is(optionalComputed) && a.is(replace) })
		return isUpdate && slices.ContainsFunc(j.ignoredPaths(), func(s slot) bool { return s.contains(writeOnly) && isNew(s) })
	}},
	{"setting what an import could not see is an update, with a warning", MissedReplacement, func(j judge) bool {
		return j.counts["imports"] > 0 && j.warned() && j.root.contains(filledWhileSet, writeOnly, ignoreAnswer, onlyAtCreation)
	}},
	{"a default that the service answered is removed from a framework resource's state", NeedlessDiff, func(j judge) bool {
		return !j.Way.sdk && j.inDoubt && j.result.Action == plantest.Update && j.root.contains(absentIs, absentIsZero)
	}},
	{"a tag that a failed update removed has fallen back to its default", NeedlessDiff, func(j judge) bool {
		return j.inDoubt && j.result.Action == plantest.Update && j.root.contains(mergeDefaults)
	}},
	{"a table cannot cure a nested Optional and Computed attribute", DiffAfterApply, func(j judge) bool {
		return j.Way.table && !j.Way.sdk && j.result.Action == plantest.Update &&
			j.hasAttribute(func(a *attribute) bool {
				return a.nested() && a.is(optionalComputed) && a.is(useState) && j.config[a.name] == nil
			})
	}},
	{"a table leaves a change that only the provider's own modifier brings", Fault(plantest.InconsistentResult), leavesUpdatedKnown},
	{"a table leaves a change that only the provider's own modifier brings", stopped, leavesUpdatedKnown},
	{"SDKv2 planned a removed Computed value anew, in a set of sets that replaces", NeedlessReplacement, func(j judge) bool {
		return j.Way.sdkCalls() && j.hasAttribute(func(a *attribute) bool {
			return a.is(set) && (a.is(replaceIfKnown) || a.inside(replaceIfKnown)) && a.contains(optionalComputed) &&
				slices.ContainsFunc(a.children, func(child *attribute) bool { return child.contains(set, textSet) })
		})
	}},
	{"a respelled collection without a refresh", NeedlessDiff, func(j judge) bool {
		return j.Way.server && !j.Way.sdk && j.has(noRefresh) && j.result.Action == plantest.Update && j.respelled()
	}},
}

// unlessTolerated returns fault, or counts it and returns none if it is a documented limit.
func (j judge) unlessTolerated(fault Fault) Fault {
	for _, tolerance := range tolerances {
		touched := (fault == stopped || fault == refused) && len(j.service.requests) > 0
		if tolerance.fault == fault && !touched && tolerance.applies(j) {
			j.counts["tolerated: "+tolerance.name]++
			return ""
		}
	}
	return fault
}

func (j judge) hasAttribute(test func(*attribute) bool) bool {
	return slices.ContainsFunc(slices.Collect(j.root.all()), test)
}

func (j judge) warned() bool { return len(j.result.Warnings()) > 0 }

// respelled reports whether state may spell a value otherwise than the configuration.
func (j judge) respelled() bool { return j.root.contains(caseType, caseRule, ruleBy, rounded) }

func (j judge) ignoredPaths() []slot {
	return slices.DeleteFunc(j.root.slots(j.config), func(s slot) bool { return !slices.Contains(j.ignored, s.path) })
}

func leavesUpdatedKnown(j judge) bool {
	return j.Way.table && !j.Way.sdk && j.root.contains(ownDefault) && j.root.contains(everyUpdate) && j.says("updated: was")
}

// ignoresReplacingSecret is a limit because a plan cannot tell that from the secret's removal.
func ignoresReplacingSecret(j judge) bool {
	return slices.ContainsFunc(j.ignoredPaths(), func(s slot) bool {
		return s.is(secretReplaces) || s.is(writeOnly) && (s.inside(replaceIfKnown) || s.inside(replace))
	})
}
