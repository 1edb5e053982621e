package lifecycle

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// harmFault judges the third promise: no harm that the bare provider has not, unless a
// declaration asks for it. errorFault does the same for an apply that stops.
func (j judge) harmFault() Fault {
	switch {
	case j.bare == nil:
		return ""
	case storesSecret(j.result) && !storesSecret(j.bareResult):
		return SecretInPrivate
	case holdsSecret(j.result.String()) && !holdsSecret(j.bareResult.String()):
		return SecretPrinted
	case j.result.Action != plantest.Replace || j.bareResult.Action == plantest.Replace || j.bareResult.Action == "":
		return ""
	case j.asksForReplacement():
		return ""
	}
	return j.unlessTolerated(ReplacesUnlikeBare)
}

// asksForReplacement reports whether a declaration accounts for a replacement that the bare provider has not.
func (j judge) asksForReplacement() bool {
	ours := j.replacing()
	ours.oursOnly = true
	// The bare provider cannot see these changes, so its own modifiers do not replace for them.
	unseenByBare := j.replacement(j.want) == different || j.bareResult.Action == plantest.NoOp && j.change(resolved(j.want)) == different ||
		j.hasAttribute(j.losesWhatNoReadHas)
	revealsChange := slices.ContainsFunc(j.root.slots(j.config), func(s slot) bool {
		resets := s.is(reset, resetToKnown) && s.get() == nil
		return (resets || s.is(suppressed)) && (s.is(replace) || s.inside(replace))
	})
	// A key asks the provider's own modifiers to judge each element by its own past, and not by its index.
	pairsByKey := j.hasAttribute(func(a *attribute) bool { return a.is(replace) && a.inside(keyTraits...) })
	// ServiceAdds asks them not to take the service's element for the past of a new one.
	hidesAPast := (!j.takesOver || hasUnknown(j.want)) && j.hasAttribute(func(a *attribute) bool { return a.is(serviceAdds) && a.above(replace) })
	mayChangeOurs := ours.objects(j.root, j.want, j.before) != same || j.mayKeepAnothersValue() && j.root.contains(replaceIfKnown)
	return replacesWhileUnknown(j.root, j.config) || unseenByBare || revealsChange || pairsByKey || hidesAPast || mayChangeOurs
}

// losesWhatNoReadHas reports whether the step removes from a, under a stock replacement, a value that the bare provider's state lacks.
func (j judge) losesWhatNoReadHas(a *attribute) bool {
	count := func(in object) int {
		return len(slices.DeleteFunc(j.root.slots(in), func(s slot) bool { return s.attribute != a || s.get() == nil }))
	}
	return a.is(ignoreAnswer, answeredIn) && (a.is(replace) || a.inside(replace)) && count(j.effective()) < count(j.before)
}

// bareStopsToo reports whether Terraform stopped the bare provider's apply for the same reason.
func (j judge) bareStopsToo() bool {
	if j.result.Failure() != plantest.InconsistentResult {
		return j.result.Failure() == plantest.InconsistentPlan && j.bareResult.Failure() == plantest.InconsistentPlan
	}
	// The bare provider has many inconsistent results, so it must be the very same.
	return all(j.result.Diagnostics, func(d plantest.Diagnostic) bool {
		complaint, _, _ := strings.Cut(d.Detail, "\n")
		return d.Kind != plantest.InconsistentResult || j.bareResult.Err() != nil && strings.Contains(j.bareResult.Err().Error(), complaint)
	})
}

// isLeftToFramework reports whether nothing is declared on the changed attributes that could end a diff.
func (j judge) isLeftToFramework() bool {
	isUndeclared := func(changed *attribute) bool {
		return all(slices.Collect(changed.all()), func(a *attribute) bool {
			return all(a.traits, func(trait Feature) bool { return trait == replaceIfKnown || slices.Contains(stockTraits, trait) })
		})
	}
	return j.bare != nil && j.Way.plain() && all(j.changedAttributes(), isUndeclared)
}

// bareHasTheSame reports whether the bare provider makes the same plan from the same state, for such attributes.
func (j judge) bareHasTheSame(plan plantest.Result) bool {
	if !j.isLeftToFramework() {
		return false
	}
	j.bare.service.held = j.service.held
	j.bare.harness.SetState(plan.State)
	return j.bare.harness.Plan(toPlantest(resolved(j.config)), j.lifecycle()...).Diff == plan.Diff
}

func storesSecret(result plantest.Result) bool { return holdsSecret(readable(result.State.Private)) }

func holdsSecret(text string) bool { return strings.Contains(strings.ToLower(text), secretPrefix) }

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
