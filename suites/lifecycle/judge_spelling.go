package lifecycle

import (
	"regexp"
	"slices"
	"strings"
)

// spellingFault judges an update for a configuration that means what the service holds.
func (j judge) spellingFault() Fault {
	changed := j.changedAttributes()
	switch {
	case len(changed) == 0 && !j.calledUpdate():
		j.counts["updates of sensitivity alone"]++
		return ""
	case j.Way.plain() && costsOneUpdate(j.root, changed):
		j.counts["updates that store a spelling"]++
		return ""
	case !j.Way.server || len(changed) == 0 || !all(changed, j.Way.plansAsConfigured):
		return NeedlessDiff
	case j.calledUpdate():
		return NeedlessRequest
	}
	j.counts["updates that store a spelling"]++
	return ""
}

// plansAsConfigured reports whether the server may show a change of a that means nothing,
// and store it without calling the provider.
func (w Way) plansAsConfigured(a *attribute) bool {
	switch {
	case a.is(absentIs, absentIsZero, countsOnlyWhile) || a.shared() || a.inside(absentIs):
		return true
	case a.nested():
		return slices.ContainsFunc(a.children, w.plansAsConfigured)
	case w.sdk:
		return a.is(caseTraits...) && a.is(textList) // for its order
	}
	return a.is(lookedUp, ruleBy) || a.is(caseTraits...) && !a.is(text)
}

// costsOneUpdate reports whether a provider with no server may need an update to store the
// spelling of the changed attributes. It needs none for configured single values under UseStateIfSatisfied,
// as long as the framework leaves nothing unknown.
func costsOneUpdate(root *attribute, changed []*attribute) bool {
	respelled := slices.ContainsFunc(changed, func(a *attribute) bool { return a.is(spellingTraits...) })
	canBeKept := all(changed, func(a *attribute) bool { return a.is(caseRule, rounded) && a.is(text, number) && !a.is(ownDefault) })
	staysKnown := all(slices.Collect(root.all()), func(a *attribute) bool {
		return !a.is(computed, optionalComputed) || a.topLevel() && !a.nested() && a.is(useState, unlessChanged)
	})
	return respelled && (!canBeKept || !staysKnown)
}

var indexOrKey = regexp.MustCompile(`\[[^]]*]`)

// changedAttributes returns the attribute at each path that the plan changes.
func (j judge) changedAttributes() []*attribute {
	var changed []*attribute
	for _, path := range j.result.Changed {
		a := j.root
		for name := range strings.SplitSeq(indexOrKey.ReplaceAllString(path, ""), ".") {
			if child := a.child(name); child != nil {
				a = child
			}
		}
		changed = append(changed, a)
	}
	return changed
}

func all[E any](members []E, test func(E) bool) bool {
	return !slices.ContainsFunc(members, func(member E) bool { return !test(member) })
}
