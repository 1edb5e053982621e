package lifecycle

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// judge finds the first promise that one apply broke.
type judge struct {
	*player
	step
	before object // what the service held
	want   object
	result plantest.Result
}

func (j judge) fault() Fault {
	return cmp.Or(j.planFault(), j.errorFault(), j.serviceFault(), j.privateFault())
}

func (j judge) asking(q question) comparison { return comparison{j.memory, j.Way, q} }

func (j judge) change() verdict {
	v := j.asking(needsChange).objects(j.root, j.want, j.before)
	if j.inDoubt && j.root.contains(maskType, maskRule, writeOnly, reset, resetToKnown, ignoreAnswer, onlyAtCreation, managedKeys) {
		return max(v, unsure)
	}
	return v
}

func (j judge) replacement(want value) verdict {
	return replacement{comparison: j.asking(needsChange), changes: j.change() != same}.objects(j.root, asObject(want), j.before)
}

func (j judge) timedOut() bool { return j.says(errTimedOut.Error()) }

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
	change := j.change()
	j.counts["verdicts: "+[]string{"same", "unsure", "different"}[change]]++
	reachedService := len(j.service.requests) > 0
	switch {
	case action == plantest.NoOp && change == different:
		return HiddenChange
	case action == plantest.Replace && j.replacement(j.want) == same:
		return j.unlessTolerated(NeedlessReplacement)
	case action != plantest.NoOp && change == same:
		return j.unlessTolerated(NeedlessDiff)
	case action == plantest.Update && j.replacement(j.want) == different,
		action == plantest.Update && reachedService && j.replacement(resolved(j.want)) == different:
		return j.unlessTolerated(MissedReplacement)
	}
	return ""
}

func (j judge) errorFault() Fault {
	switch {
	case j.result.Failure() == "":
		return ""
	case j.says("Duplicate Set Element"):
		return j.unlessTolerated(DuplicateElement)
	case j.before != nil && j.service.held == nil:
		return StopAfterDestroy
	case j.timedOut():
		j.counts["failed updates"]++
		return ""
	}
	return j.unlessTolerated(Fault(j.result.Failure()))
}

func (j judge) serviceFault() Fault {
	if len(j.service.requests) == 0 {
		return ""
	}
	if anyPart(j.service.requests[0], func(v value) bool { return v == mask }) {
		return MaskSent
	}
	c, want := j.asking(wasApplied), j.want
	if j.result.Action != plantest.Update {
		c.memory, want = memory{}, j.config // ignore_changes does not apply to a new resource.
	} else if idMoved(j.root, j.before, j.service.held, !hasUnknown(j.want)) {
		return MovedID
	}
	if c.objects(j.root, asObject(resolved(want)), j.service.held) == different {
		return j.unlessTolerated(WrongValueSent)
	}
	return ""
}

// idMoved reports whether an element of a keyed collection has another's ID or, if mustKeep, has lost its own.
func idMoved(parent *attribute, before, after object, mustKeep bool) bool {
	return slices.ContainsFunc(parent.children, func(a *attribute) bool {
		if !a.nested() || a.is(set) && !a.keyed() {
			return false
		}
		old := before[a.name]
		return slices.ContainsFunc(a.elements(after[a.name]), func(e element) bool {
			partner, id := a.partner(e, old), e.object[idName]
			stolen := slices.ContainsFunc(a.elements(old), func(other element) bool { return other.object[idName] == id })
			lost := mustKeep && partner[idName] != nil
			return a.keyed() && id != partner[idName] && (stolen && id != nil || lost) || idMoved(a, partner, e.object, mustKeep)
		})
	})
}

func (j judge) privateFault() Fault {
	if strings.Contains(strings.ToLower(readable(j.result.State.Private)), secretPrefix) {
		return SecretInPrivate
	}
	return ""
}

var quotedBase64 = regexp.MustCompile(`"[A-Za-z0-9+/]+=*"`)

// readable returns private state with each Base64 string that holds text decoded.
func readable(private []byte) string {
	return quotedBase64.ReplaceAllStringFunc(string(private), func(quoted string) string {
		decoded, err := base64.StdEncoding.DecodeString(strings.Trim(quoted, `"`))
		if err != nil || slices.ContainsFunc(decoded, func(b byte) bool { return b < ' ' || b > '~' }) {
			return quoted
		}
		return readable(decoded)
	})
}

// nextPlanFault judges the plan that follows a successful apply.
func (j judge) nextPlanFault(next plantest.Result) Fault {
	j.result, j.service.requests = next, nil
	switch {
	case next.Failure() != "":
		return j.errorFault()
	case next.Action != plantest.NoOp:
		return j.unlessTolerated(DiffAfterApply)
	}
	return ""
}
