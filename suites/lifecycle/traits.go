package lifecycle

import "slices"

// trait says where a trait can stand, and how often the generator puts it there.
type trait struct {
	name    Feature
	percent int // 0 for a trait that comes with an attribute made for it
	fits    func(a *attribute, w Way) bool
}

// answerTraits exclude each other: each says how the service answers.
var answerTraits = []Feature{
	caseType, caseRule, maskType, maskRule, absentIs, absentIsZero, ignoreAnswer, managedKeys,
	onlyAtCreation, countsOnlyWhile, filledWhileSet, ruleBy, rounded, reference, atLeast,
}

// traits is in the order in which the generator adds them.
var traits = []trait{
	{atMostOne, 25, func(a *attribute, w Way) bool { return w.sdk && a.is(list, set) && !a.keyed() }},
	{caseType, 20, func(a *attribute, w Way) bool { return respellable(a) && w.hasTypes() && w.reaches(a) }},
	{caseRule, 30, func(a *attribute, w Way) bool { return respellable(a) && w.reaches(a) }},
	{maskType, 10, func(a *attribute, w Way) bool { return w.hasTypes() && w.restoresMask(a) }},
	{maskRule, 15, func(a *attribute, w Way) bool { return w.restoresMask(a) }},
	{handlesMasks, 50, func(a *attribute, _ Way) bool { return a.masked() }},
	{reference, 10, func(a *attribute, w Way) bool {
		return !w.sdkCalls() && w.reaches(a) && maskable(a) && a.is(text)
	}},
	{absentIs, 10, func(a *attribute, w Way) bool {
		return w.server && free(a) && (a.is(optional, required) && a.is(text, textList, textMap) || simpleBlocks(a) || blocksWithUnread(a))
	}},
	{absentIsZero, 8, func(a *attribute, w Way) bool {
		return w.server && free(a) && a.is(optional) && a.is(text, number, textList, textSet, textMap)
	}},
	{ignoreAnswer, 6, func(a *attribute, w Way) bool {
		return w.server && (maskable(a) || a.is(number) && a.is(required, optional))
	}},
	{managedKeys, 45, func(a *attribute, w Way) bool {
		return w.server && a.exact() && free(a) && a.is(textMap) && a.is(required, optional)
	}},
	{onlyAtCreation, 10, func(a *attribute, w Way) bool { return w.server && plainOptional(a) && a.topLevel() }},
	{countsOnlyWhile, 30, besideType},
	{filledWhileSet, 25, besideType},
	{unlessOff, 50, func(a *attribute, _ Way) bool { return a.is(countsOnlyWhile) }},
	{outerType, 0, func(a *attribute, _ Way) bool { return a.is(countsOnlyWhile, filledWhileSet) && !a.topLevel() }},
	{ruleBy, 35, besideType},
	{atLeast, 65, func(a *attribute, w Way) bool { return w.server && a.exact() && a.is(number) }},
	{rounded, 60, func(a *attribute, w Way) bool { return !w.sdkCalls() && w.reaches(a) && a.is(number) }},
	{sensitive, 10, func(a *attribute, _ Way) bool { return a.is(caseType, caseRule, managedKeys) && a.name != keyName }},
	{byKey, 55, func(a *attribute, w Way) bool { return keyable(a) && w.server }},
	{byTwoKeys, 60, func(a *attribute, w Way) bool { return keyable(a) && w.server && a.child(typeName).is(required) }},
	{managedElements, 45, func(a *attribute, w Way) bool {
		return shareable(a, w) && !a.is(reset, resetToKnown) && (!a.nested() || a.keyed() && !a.contains(writeOnly))
	}},
	{serviceAdds, 15, shareable},
	{answeredIn, 0, func(a *attribute, w Way) bool {
		return w.server && plainOptional(a) && a.sibling(twinName).is(isTwin) && a.count(answerTraits...) == a.count(caseRule)
	}},
	{isTwin, 0, func(a *attribute, _ Way) bool {
		if a.name != twinName || !a.is(text) || !a.hasSibling(answeredIn) {
			return false
		}
		// The two are one setting, so they are declared alike.
		return a.is(computed) && len(a.traits) == 1 || a.is(optional) && slices.Equal(a.traits[1:], a.twin().traits[1:])
	}},
	{ownDefault, 15, func(a *attribute, w Way) bool { return !w.sdk && a.is(text) && a.is(optionalComputed) }},
	{reset, 40, func(a *attribute, w Way) bool { return resettable(a) && w.server && !w.sdk && a.exact() }},
	{resetToKnown, 35, func(a *attribute, w Way) bool { return resettable(a) && (w.server || w.sdk && a.topLevel()) }},
	{defaultFrom, 0, func(a *attribute, w Way) bool {
		return w.server && a.is(resetToKnown) && a.is(text) && a.sibling(standardName).is(holdsDefault)
	}},
	{unlessElsewhere, 0, func(a *attribute, w Way) bool {
		return w.server && a.topLevel() && a.is(resetToKnown) && a.sibling(elsewhereName).is(boolean)
	}},
	{holdsDefault, 0, func(a *attribute, _ Way) bool { return a.is(computed) && a.topLevel() }},
	// SDKv2 has no such modifier, but keeps the ID of a resource by itself.
	{useState, 35, func(a *attribute, w Way) bool { return keepable(a) && (!w.sdk || a.topLevel() && a.name == idName) }},
	{useNonNullState, 20, func(a *attribute, w Way) bool { return !w.sdk && keepable(a) && a.is(text) && !a.is(useState) }},
	{replaceIfKnown, 14, func(a *attribute, w Way) bool {
		return replaceable(a) && w.reaches(a) && (!w.sdkCalls() || a.topLevel())
	}},
	{notFromNull, 20, func(a *attribute, w Way) bool { return !w.sdkCalls() && a.is(replaceIfKnown) && !a.nested() }},
	{nullIsEmpty, 50, func(a *attribute, w Way) bool {
		return !w.sdk && a.is(replaceIfKnown) && a.is(optional) && a.is(textList, textSet, textMap)
	}},
	{onlyIfOn, 30, func(a *attribute, w Way) bool {
		return !w.sdkCalls() && a.is(replaceIfKnown) && a.root().child(typeName) != nil
	}},
	{replace, 10, func(a *attribute, w Way) bool {
		// ForceNew on a block sees only the number of elements.
		return replaceable(a) && !a.is(replaceIfKnown) && (!w.sdk || !a.nested())
	}},
	{unknownPasses, 35, func(a *attribute, w Way) bool { return w.server && a.is(replace) }},
	{unknownReplaces, 4, func(a *attribute, w Way) bool { return w.server && replaceable(a) && !a.is(unknownPasses) }},
	{secretReplaces, 20, func(a *attribute, w Way) bool { return w.server && a.is(writeOnly) && a.name == secretName }},
	{suppressed, 25, func(a *attribute, w Way) bool {
		plainOrMasked := maskable(a) && a.is(text) && a.count(answerTraits...) == a.count(maskTraits...)
		return w.sdk && w.server && a.topLevel() && (plainOrMasked || simpleBlocks(a) && !a.is(absentIs))
	}},
	{sentIfChanged, 40, func(a *attribute, w Way) bool {
		asksTheLibrary := a.name == secretName && !w.sdk
		return w.server && a.topLevel() && (asksTheLibrary || a.is(maskType, maskRule, ignoreAnswer, reference, atLeast, suppressed))
	}},
	{lookedUp, 15, func(a *attribute, w Way) bool {
		return w.server && a.is(lookUpTraits...) && free(a) && !a.is(defaultFrom)
	}},
	{unlessChanged, 0, func(a *attribute, w Way) bool { return derivable(a) && !w.sdkCalls() && w.reaches(a) }},
	{staysNull, 0, func(a *attribute, w Way) bool { return w.server && a.is(unlessChanged) && a.is(textList) }},
	{fromPlan, 0, func(a *attribute, w Way) bool { return derivable(a) && !w.sdk }},
	{fromConfig, 0, func(a *attribute, w Way) bool { return derivable(a) && !w.sdk }},
	{onSecretChange, 0, func(a *attribute, w Way) bool {
		return w.server && a.exact() && a.is(computed) && a.sibling(secretName).is(writeOnly)
	}},
	{digestKnown, 0, besideToken},
	{digestUnknown, 0, besideToken},
	{everyUpdate, 0, func(a *attribute, _ Way) bool { return a.is(computed) && a.topLevel() }},
	{mergeDefaults, 0, func(a *attribute, w Way) bool {
		return w.server && a.topLevel() && a.is(computed) && a.is(textMap) && a.sibling(tagsName).is(textMap)
	}},
}

func (a *attribute) count(features ...Feature) int {
	return len(slices.DeleteFunc(slices.Clone(a.traits), func(f Feature) bool { return !slices.Contains(features, f) }))
}

// free reports whether no other attribute depends on a.
func free(a *attribute) bool {
	return !slices.Contains([]string{keyName, typeName, tagsName, elsewhereName}, a.name)
}

func respellable(a *attribute) bool {
	return a.is(text, textList, textSet, textMap) && !a.is(computed, writeOnly) && (free(a) || a.name == keyName)
}

func maskable(a *attribute) bool { return free(a) && a.is(text, textMap) && a.is(required, optional) }

func plainOptional(a *attribute) bool { return free(a) && a.is(text) && a.is(optional) }

// simpleBlocks reports whether a is a list of blocks that hold one plain string.
func simpleBlocks(a *attribute) bool {
	if !a.is(block) || !a.is(list) || len(a.children) != 1 {
		return false
	}
	only := a.children[0]
	return only.is(text) && only.is(optional) && len(only.traits) == 0
}

func besideType(a *attribute, w Way) bool {
	return w.server && plainOptional(a) && a.condition() != nil
}

// blocksWithUnread is simpleBlocks with a second string, which the service makes up in its default.
func blocksWithUnread(a *attribute) bool {
	if len(a.children) != 2 {
		return false
	}
	first, second := *a, a.children[1]
	first.children = a.children[:1]
	return simpleBlocks(&first) && plainOptional(second) && slices.Equal(second.traits, []Feature{ignoreAnswer})
}

func shareable(a *attribute, w Way) bool {
	hasNames := a.is(list, set) && a.child(keyName).is(required) && !a.is(atMostOne)
	return w.server && a.exact() && (a.is(textList, textSet) || hasNames) && !a.is(computed, absentIs) && !a.computesSecret()
}

func besideToken(a *attribute, w Way) bool {
	return !w.sdk && a.topLevel() && a.is(computed) && a.sibling(tokenName).is(writeOnly)
}

func keyable(a *attribute) bool {
	return a.is(list, set) && a.child(keyName).is(required) && a.count(keyTraits...) == 1
}

func resettable(a *attribute) bool {
	return a.is(optionalComputed) && a.is(text, textList, textSet, textMap) && a.count(ownDefault, reset, resetToKnown) == 1
}

func keepable(a *attribute) bool {
	followsKey := a.name == idName && a.parent.keyed()
	return a.is(optionalComputed) || a.is(computed) && a.name == idName && !followsKey
}

func replaceable(a *attribute) bool { return !a.is(computed, writeOnly) }

func derivable(a *attribute) bool { return a.is(computed) && a.sibling(keyName) != nil }
