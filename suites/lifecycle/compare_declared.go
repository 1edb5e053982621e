package lifecycle

import (
	"maps"
	"strings"
)

// spellingOfAbsent judges two values that both mean "absent", or both mean something else.
// Terraform lets no plan hide an edit between null and the default written out.
func (c comparison) spellingOfAbsent(wantIsWrittenOut, heldIsWrittenOut bool) verdict {
	if c.question == needsChange && wantIsWrittenOut != heldIsWrittenOut {
		return unsure
	}
	return same
}

// unanswered judges a value of which a read does not show what the user applied.
func (c comparison) unanswered(a *attribute, v verdict, want, held value) verdict {
	switch {
	case a.is(managedKeys) && isZero(want) && isZero(held):
		return unsure // The service's own key hides whether the map was null or empty.
	case !c.blind && !c.unrecorded:
		return v
	case c.forReplacement(), c.question == wasKept:
		return min(v, unsure)
	case c.unrecorded && (want == nil || a.is(managedKeys) && isPartOf(asObject(want), asObject(held))):
		return unsure // State cannot know of what is to be removed.
	}
	return max(v, unsure)
}

// reference judges a value that the service looks up. v compares what the two stand for.
func (c comparison) reference(a *attribute, v verdict, want, held value) verdict {
	if want == nil || held == nil {
		return v
	}
	stateMayDiffer := c.blind || c.restated || c.lookUpFailed
	stateMayHaveAnswer := !isReference(held) || stateMayDiffer
	knowsAnswer := c.way.server && a.exact() && !c.inDoubt
	switch {
	case c.forgetsDoubt(), c.question == wasKept && c.inDoubt:
		return unsure
	case c.question == needsChange && (want != held || stateMayDiffer):
		return max(v, unsure) // Every edit may show, also one to what the service found.
	case !c.forReplacement():
		return v
	case isReference(want) && stateMayHaveAnswer && c.question == stockDiffers:
		return unsure
	case isReference(want) && stateMayHaveAnswer, !isReference(want) && (isReference(held) || c.inDoubt) && !knowsAnswer:
		return min(v, unsure) // The rule takes any answer for the right one.
	}
	return v
}

// minimum judges a number that others may have raised. v compares it with the one last applied.
func (c comparison) minimum(a *attribute, v verdict, want value, heldIn object) verdict {
	wanted, applied, actual := asNumber(want), asNumber(heldIn[a.name]), a.actual(heldIn)
	switch {
	case c.question == wasApplied && want != nil, c.question == wasKept:
		return same // othersFault knows what the service must have.
	case v == same:
		return same
	case c.forReplacement() && wanted == actual:
		return same
	case applied < wanted && wanted <= actual:
		return unsure // The service has it already.
	case c.forReplacement() && c.inDoubt:
		return unsure
	case want != nil && wanted < applied && (c.question == certainlyDiffers || c.question == stockDiffers && c.unrecorded):
		return unsure // The rule takes the number in state for a rise, and after an import it may be one.
	}
	return v
}

func isPartOf(part, whole object) bool {
	for key, entry := range part {
		if whole[key] != entry {
			return false
		}
	}
	return true
}

// dependent judges a value whose meaning depends on the sibling "type".
func (c comparison) dependent(a *attribute, wantIn, heldIn object) verdict {
	condition := a.conditionName()
	wantedType := evenIfIgnored(wantIn[condition])
	want, held := object{a.name: wantIn[a.name], condition: wantedType}, object{a.name: heldIn[a.name], condition: wantedType}
	v := differsIf(a.meaning(want) != a.meaning(held))
	typeChanges := wantedType != heldIn[condition] || a.is(outerType) && c.outerTypeChanges
	switch {
	case typeChanges && (want[a.name] != nil || held[a.name] != nil || a.is(filledWhileSet)):
		return unsure
	case a.dormant(heldIn) && !a.dormant(want) && c.forReplacement():
		return unsure // State may have a value that the service had dropped.
	case a.is(filledWhileSet) && want[a.name] == nil && wantedType != nil && c.forReplacement():
		return min(v, unsure) // The service may fill in the same value.
	case a.is(filledWhileSet) && c.blind && c.question == wasKept,
		a.is(filledWhileSet) && wantedType != nil && c.blind && c.question == needsChange && held[a.name] != nil:
		return unsure // State cannot tell the user's value from one that the service filled in.
	}
	return v
}

// twins judges a setting that a read reports in the twin. v compares it wherever it is written.
func (c comparison) twins(a *attribute, v verdict, wantIn, heldIn object) verdict {
	stateMayHaveMoved := c.blind || c.unrecorded
	isMoved := (wantIn[a.name] == nil) != (heldIn[a.name] == nil)
	switch {
	case v == same && c.question == needsChange && a.setting(wantIn) != nil && (isMoved || stateMayHaveMoved || c.restated):
		return unsure
	case !a.hasRival() && (wantIn[a.name] == nil || c.question == wasKept) && c.unrecorded:
		return min(v, unsure) // State cannot know of what is to be removed, or kept.
	}
	return v
}

// atCreation judges an argument that counts only in a create. Its removal asks nothing of the service.
func (c comparison) atCreation(a *attribute, want, held value) verdict {
	created, wasRemoved := strings.CutSuffix(asText(held), leftOver)
	switch {
	case want == nil && held != nil && c.question == needsChange:
		return unsure // State may drop it.
	case want == nil:
		return same
	case wasRemoved && want == created:
		return unsure // State may have dropped it.
	}
	return c.unanswered(a, differsIf(want != held), want, held)
}

func withDefaultTags(tags value) object {
	merged := maps.Clone(defaultTags)
	maps.Copy(merged, asObject(tags))
	return merged
}
