package lifecycle

import "strings"

func (c comparison) leaf(a *attribute, wantIn, heldIn object) verdict {
	want, held := wantIn[a.name], heldIn[a.name]
	if a.is(ruleBy, countsOnlyWhile, filledWhileSet) {
		return c.dependent(a, wantIn, heldIn)
	}
	v := differsIf(a.meaning(wantIn) != a.meaning(heldIn))
	switch {
	case a.is(unlessElsewhere) && want == nil && evenIfIgnored(wantIn[elsewhereName]) != nil:
		return same
	case a.is(writeOnly):
		return c.secret(a, asText(want), asText(held))
	case a.masked():
		return c.masked(v, want, held)
	case a.is(reference):
		return c.reference(a, v, want, held)
	case a.is(atLeast):
		return c.minimum(a, v, want, heldIn)
	case a.is(answeredIn, isTwin):
		return c.twins(a, v, wantIn, heldIn)
	case a.is(onlyAtCreation):
		return c.atCreation(a, want, held)
	case a.is(ignoreAnswer, managedKeys):
		return c.unanswered(a, v, want, held)
	case a.name == tagsName && c.blind && isZero(want) && isZero(held):
		return unsure // The merged map does not say whether these were null or empty.
	case a.is(absentIs, absentIsZero) && v == same:
		return c.spellingOfAbsent(a.isLikeAbsent(want), a.isLikeAbsent(held))
	case want != nil || !a.is(optionalComputed) || a.whenAbsent() != nil:
		return v
	case a.is(reset) && c.unrecorded && c.question == needsChange:
		return unsure // Under ignore_changes, the service's own choice passes for configured.
	case !a.is(reset) || held == nil || strings.Contains(strings.ToLower(format(held)), preset):
		return same // The service's own choice may stay, even after drift.
	case c.unrecorded || c.question == stockDiffers || c.inDoubt && c.forReplacement():
		return unsure
	}
	return different
}

func (c comparison) masked(v verdict, want, held value) verdict {
	switch {
	case c.inDoubt && (c.question == wasKept || c.forReplacement()):
		return min(v, unsure)
	case c.forgetsDoubt():
		return unsure
	case !c.blind || want == nil || held == nil:
		return v
	case c.forReplacement():
		return min(v, unsure)
	}
	return max(v, unsure)
}

// secret compares a write-only value.
func (c comparison) secret(a *attribute, want, held string) verdict {
	live, isLeftOver := strings.CutSuffix(held, leftOver)
	v := differsIf(want != live)
	if isLeftOver {
		v = differsIf(want != "" && want != live)
	}
	switch {
	case c.question == stockDiffers, c.question == wasKept:
		return min(v, unsure)
	case c.forReplacement() && (c.blind || c.unrecorded || isLeftOver):
		return min(v, unsure)
	case want == "" && c.unrecorded:
		return unsure
	case c.blind && want != "", isLeftOver && want != "", a.name == tokenName && c.unrecorded:
		return max(v, unsure)
	}
	return v
}
