package lifecycle

import "slices"

// Feature is a word of a story. The generator can be told to leave any of them out.
type Feature string

// The kinds of attribute. The last four hold nested attributes or blocks.
const (
	text      Feature = "string"
	number    Feature = "number"
	dynamic   Feature = "dynamic"
	textList  Feature = "string-list"
	textSet   Feature = "string-set"
	textMap   Feature = "string-map"
	list      Feature = "list"
	set       Feature = "set"
	objectMap Feature = "map"
	single    Feature = "object"
)

// The modes of an attribute.
const (
	required         Feature = "required"
	optional         Feature = "optional"
	optionalComputed Feature = "optional-computed"
	computed         Feature = "computed"
	defaulted        Feature = "defaulted" // has a Default
	writeOnly        Feature = "write-only"
	block            Feature = "block"
)

// Traits that say how the service answers, and how the schema declares that.
const (
	caseType     Feature = "case-type" // answered in upper case and in another order; a semantic type
	caseRule     Feature = "case-rule" // the same, with UseStateIfSatisfied
	maskType     Feature = "mask-type" // answered as asterisks; a semantic type
	maskRule     Feature = "mask-rule" // the same, with UseStateIfSatisfied
	handlesMasks Feature = "handles-masks"
	sensitive    Feature = "sensitive"
	everyUpdate  Feature = "every-update" // the service changes it in each update
)

// Traits that are modifiers of the library.
const (
	replaceIfKnown Feature = "replace-if-known"
	reset          Feature = "reset"
	resetToKnown   Feature = "reset-to-known"   // ResetOnRemoval with a known default
	byKey          Feature = "by-key"           // by "name", for "id"; a list is answered in another order
	unlessChanged  Feature = "unless-changed"   // derived from the sibling "name"
	onSecretChange Feature = "on-secret-change" // watches the sibling "secret"
)

// Traits that are modifiers of the library, and work only around the server.
const (
	unknownPasses   Feature = "unknown-passes" // UnknownDoesNotReplace
	byTwoKeys       Feature = "by-two-keys"    // as byKey, by "name" and "type"
	notFromNull     Feature = "not-from-null"  // an option of replaceIfKnown
	secretReplaces  Feature = "secret-replaces"
	absentIs        Feature = "absent-is"         // the service adds the usual value, or drops it
	absentIsZero    Feature = "absent-is-zero"    // the same for zero
	ignoreAnswer    Feature = "ignore-answer"     // the service never returns it
	managedKeys     Feature = "managed-keys"      // the service adds a key
	onlyAtCreation  Feature = "only-at-creation"  // the same
	countsOnlyWhile Feature = "counts-only-while" // the service drops it unless the sibling "type" is "on"
	filledWhileSet  Feature = "filled-while-set"  // the service fills it while the sibling "type" is set
	ruleBy          Feature = "rule-by"           // as caseRule while the sibling "type" is "on"
	rounded         Feature = "rounded"           // a number that is answered in single precision
	mergeDefaults   Feature = "merge-defaults"    // the sibling "tags" over the provider's default tags
)

// Traits that are stock or hand-written modifiers.
const (
	useState        Feature = "use-state"
	useNonNullState Feature = "use-non-null-state"
	replace         Feature = "replace"     // RequiresReplace or ForceNew
	ownDefault      Feature = "own-default" // plans a default
	fromPlan        Feature = "from-plan"   // plans a value derived from the sibling "name"
	fromConfig      Feature = "from-config"
	digestKnown     Feature = "digest-known"   // keeps a digest of "token" in private state, and plans a new version
	digestUnknown   Feature = "digest-unknown" // the same, but plans an unknown
)

// The steps, and what can happen in an apply.
const (
	apply         Feature = "apply"
	importing     Feature = "import"
	drift         Feature = "drift"
	unknownValues Feature = "unknown"
	ignoreChanges Feature = "ignore"
	noRefresh     Feature = "no-refresh"
	failBefore    Feature = "fail-before" // an update fails before it reaches the service
	failAfter     Feature = "fail-after"
)

var (
	leafKinds   = []Feature{text, number, dynamic, textList, textSet, textMap}
	nestedKinds = []Feature{list, set, objectMap, single}
	modes       = []Feature{required, optional, optionalComputed, computed, defaulted, writeOnly, block}
	events      = []Feature{importing, drift, unknownValues, ignoreChanges, noRefresh, failBefore, failAfter}

	caseTraits      = []Feature{caseType, caseRule}
	maskTraits      = []Feature{maskType, maskRule}
	keyTraits       = []Feature{byKey, byTwoKeys}
	derivedTraits   = []Feature{unlessChanged, fromPlan, fromConfig}
	digestTraits    = []Feature{digestKnown, digestUnknown}
	replacingTraits = []Feature{replace, replaceIfKnown, secretReplaces}
)

// Features returns every feature that the generator can leave out.
func Features() []Feature {
	all := slices.Concat(leafKinds, nestedKinds, modes, events)
	for _, trait := range traits {
		all = append(all, trait.name)
	}
	return all
}
