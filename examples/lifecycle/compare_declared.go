package lifecycle

import "maps"

// spellingOfAbsent judges two values that both mean "absent", or both mean something else.
// Terraform lets no plan hide an edit between null and the default written out.
func (c comparison) spellingOfAbsent(wantIsWrittenOut, heldIsWrittenOut bool) verdict {
	if c.question == needsChange && (wantIsWrittenOut != heldIsWrittenOut || wantIsWrittenOut && c.blind) {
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
	case want == nil || a.is(managedKeys) && isPartOf(asObject(want), asObject(held)):
		return unsure // State cannot know of what is to be removed.
	}
	return max(v, unsure)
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
	wantedType := wantIn[typeName]
	if kept, ok := wantedType.(ignored); ok {
		wantedType = kept.held
	}
	want, held := object{a.name: wantIn[a.name], typeName: wantedType}, object{a.name: heldIn[a.name], typeName: wantedType}
	v := differsIf(a.meaning(want) != a.meaning(held))
	switch {
	case wantedType != heldIn[typeName] && (want[a.name] != nil || held[a.name] != nil || a.is(filledWhileSet)):
		return unsure
	case a.is(filledWhileSet) && want[a.name] == nil && wantedType != nil && c.forReplacement():
		return min(v, unsure) // The service may fill in the same value.
	case a.is(filledWhileSet) && wantedType != nil && c.blind && c.question == needsChange && held[a.name] != nil:
		return unsure // State cannot tell the user's value from one that the service filled in.
	case a.dormant(want) && c.question == needsChange:
		return unsure // Terraform lets no plan hide that a value was added or removed.
	}
	return v
}

func withDefaultTags(tags value) object {
	merged := maps.Clone(defaultTags)
	maps.Copy(merged, asObject(tags))
	return merged
}
