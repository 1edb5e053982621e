package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// judge finds the first promise that one apply broke.
type judge struct {
	*player
	step
	want        object
	stateBefore object
	before      object // what the service held when the plan was made
	beforeApply object // what it held when the saved plan was applied
	takesOver   bool   // the configuration names an element that was not the user's; in those two it is
	result      plantest.Result
	bareResult  plantest.Result // of the same step without the library
}

func (j judge) fault() Fault {
	faults := []Fault{j.planFault(), j.errorFault(), j.updateFault(), j.stateFault(), j.harmFault()}
	if j.sought != "" && slices.Contains(faults, j.sought) {
		return j.sought
	}
	return cmp.Or(faults...)
}

func (j judge) asking(q question) comparison {
	return comparison{memory: j.memory, way: j.Way, question: q}
}

func (j judge) change(want value) verdict {
	v := j.asking(needsChange).objects(j.root, asObject(want), j.before)
	if j.inDoubt || j.takesOver || slices.ContainsFunc(j.ignoredSlots(), staysUnknown) {
		return max(v, unsure)
	}
	return v
}

// staysUnknown reports whether the ignored s is an unknown map, which Terraform does not replace by the prior one.
func staysUnknown(s slot) bool { return s.is(textMap, objectMap) && isUnknown(s.get()) }

// hides reports whether the service needs a change, given that the step has not called it.
// After a failure, a plan that has nothing to show may warn instead. Any other update must
// send what is in doubt.
func (j judge) hides(want value) bool {
	c := j.asking(needsChange)
	c.warnedOfDoubt = j.inDoubt && j.warned() && (len(j.result.Changed) == 0 || hasUnknown(j.want))
	return c.objects(j.root, asObject(want), j.before) == different
}

func (j judge) replacing() replacement {
	mayUpdateForSpelling := j.Way.plain() && j.root.contains(spellingTraits...)
	return replacement{
		comparison: j.asking(needsChange),
		changes:    j.change(j.want) != same || mayUpdateForSpelling,
		takesOver:  j.takesOver,
		wasOn:      j.before[typeName] == switchedOn,
	}
}

func (j judge) replacement(want value) verdict {
	// want also has, in each block, a copy of the type outside it.
	if replacesWhileUnknown(j.root, asObject(want)) && replacesWhileUnknown(j.root, j.config) {
		return different
	}
	v := j.replacing().objects(j.root, asObject(want), j.before)
	if j.mayKeepAnothersValue() || replacesWhileUnknown(j.root, j.config) { // ignore_changes leaves a map unknown.
		return max(v, unsure)
	}
	return v
}

// mayKeepAnothersValue reports whether ignore_changes, which goes by the index in state, may meet an element that is taken over.
func (j judge) mayKeepAnothersValue() bool { return j.takesOver && len(j.ignored) > 0 }

func (j judge) timedOut() bool     { return j.says(errTimedOut.Error()) }
func (j judge) warned() bool       { return len(j.result.Warnings()) > 0 }
func (j judge) calledUpdate() bool { return j.service.updates > 0 }

// says reports whether an error holds phrase, wherever a CLI has broken its lines.
func (j judge) says(phrase string) bool {
	err := j.result.Err()
	return err != nil && strings.Contains(strings.Join(strings.Fields(err.Error()), " "), phrase)
}

func (j judge) planFault() Fault {
	action := j.result.Action
	if j.before == nil || action == "" {
		return ""
	}
	change := j.change(j.want)
	j.counts["verdicts: "+[]string{"same", "unsure", "different"}[change]]++
	switch {
	case action == plantest.NoOp && j.hides(j.want):
		return HiddenChange
	case action != plantest.NoOp && change == same && j.result.Diff == j.bareResult.Diff && j.isLeftToFramework():
		j.counts["diffs that the bare provider has too"]++
	case action == plantest.Replace && j.replacement(j.want) == same:
		return j.unlessTolerated(NeedlessReplacement)
	case action == plantest.Replace && change == same && !j.Way.plain():
		return j.unlessTolerated(NeedlessDiff)
	case action == plantest.Update && change == same:
		return j.unlessTolerated(j.spellingFault())
	case j.service.failedLookUps > 0 && j.warned() && !j.touchedService(): // Without its rule, no difference is certain.
	case action == plantest.Update && j.replacement(j.want) == different,
		action == plantest.Update && len(j.service.requests) > 0 && j.replacement(resolved(j.want)) == different:
		return j.unlessTolerated(MissedReplacement)
	}
	return ""
}

func (j judge) errorFault() Fault {
	switch {
	case j.result.Failure() == "":
		return ""
	case j.says("Duplicate Set Element"):
		return DuplicateElement
	case j.before != nil && j.service.held == nil:
		return StopAfterDestroy
	case j.timedOut() && len(j.result.Diagnostics)-len(j.result.Warnings()) == 1:
		j.counts["failed requests"]++
		return ""
	case j.bareStopsToo():
		j.counts["stops that the bare provider has too"]++
		return ""
	case j.mayRefuse():
		return ""
	}
	return j.unlessTolerated(Fault(j.result.Failure()))
}

// nextPlanFault judges the plan that follows a successful apply.
func (j judge) nextPlanFault(next plantest.Result) Fault {
	// Others may remove an element after the plan that only stores it.
	isLost := j.takesOver && j.has(othersAct) && !j.touchedService() &&
		j.asking(needsChange).objects(j.root, asObject(resolved(j.want)), j.service.held) == different
	j.result, j.bareResult, j.service.visit = next, plantest.Result{}, visit{}
	switch {
	case next.Failure() != "":
		return j.errorFault()
	case isLost && next.Action == plantest.NoOp:
		return HiddenChange
	case isLost:
		return ""
	case next.Action != plantest.NoOp && j.bareHasTheSame(next):
		j.counts["diffs that the bare provider has too"]++
		return ""
	case next.Action != plantest.NoOp:
		return j.unlessTolerated(DiffAfterApply)
	}
	return j.readFault(next.Planned, resolved(j.config))
}
