package lifecycle

import "slices"

// Feature is a word of a story. The generator can be told to leave any of them out.
type Feature string

// The kinds of attribute. The last four hold nested attributes or blocks.
const (
	text      Feature = "string"
	number    Feature = "number"
	boolean   Feature = "bool"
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
	rounded      Feature = "rounded"   // a number that is answered in single precision
	reference    Feature = "reference" // "ref-x" is answered as "found-x"
	handlesMasks Feature = "handles-masks"
	sensitive    Feature = "sensitive"
	everyUpdate  Feature = "every-update"  // the service changes it in each update
	staysNull    Feature = "stays-null"    // a computed list that no read sets
	isTwin       Feature = "is-twin"       // the service reports a sibling in it; the user may write either
	holdsDefault Feature = "holds-default" // the service reports its default in it
)

// Traits that are modifiers of the library, and work on any framework provider.
const (
	replaceIfKnown Feature = "replace-if-known"
	notFromNull    Feature = "not-from-null"  // an option of replaceIfKnown
	nullIsEmpty    Feature = "null-is-empty"  // another
	onlyIfOn       Feature = "only-if-on"     // another: only if the top-level "type" was "on"
	unlessChanged  Feature = "unless-changed" // derived from the sibling "name"
)

// Traits that are modifiers of the library, and need the server.
const (
	reset           Feature = "reset"
	resetToKnown    Feature = "reset-to-known"   // ResetOnRemoval with a known default; also in package sdkv2
	defaultFrom     Feature = "default-from"     // an option of resetToKnown: the default is in the sibling "standard"
	unlessElsewhere Feature = "unless-elsewhere" // another: nothing is reset while the sibling "elsewhere" is true
	byKey           Feature = "by-key"           // by "name", for "id"; a list is answered in another order
	byTwoKeys       Feature = "by-two-keys"      // as byKey, by "name" and "type"
	onSecretChange  Feature = "on-secret-change" // watches the sibling "secret"
	unknownPasses   Feature = "unknown-passes"   // UnknownDoesNotReplace
	secretReplaces  Feature = "secret-replaces"
	absentIs        Feature = "absent-is"         // the service adds the usual value, or drops it
	absentIsZero    Feature = "absent-is-zero"    // the same for zero
	ignoreAnswer    Feature = "ignore-answer"     // the service never returns it
	managedKeys     Feature = "managed-keys"      // the service and others add keys
	onlyAtCreation  Feature = "only-at-creation"  // as ignoreAnswer
	countsOnlyWhile Feature = "counts-only-while" // the service drops it unless the sibling "type" is "on"
	filledWhileSet  Feature = "filled-while-set"  // the service fills it while the sibling "type" is set
	ruleBy          Feature = "rule-by"           // as caseRule while the sibling "type" is "on"
	atLeast         Feature = "at-least"          // a number that others raise
	suppressed      Feature = "suppressed"        // ShowSuppressedChange, beside a suppressor that hides real edits
	lookedUp        Feature = "looked-up"         // one of the other modifiers comes from From
	unlessOff       Feature = "unless-off"        // an option of countsOnlyWhile: CountsUnless "type" is "off"
	outerType       Feature = "outer-type"        // an option of that and of filledWhileSet: "type" is in the enclosing object
	managedElements Feature = "managed-elements"  // others add and remove elements
	serviceAdds     Feature = "service-adds"      // the service adds the element "implied"
	answeredIn      Feature = "answered-in"       // the service reports it in the sibling "twin"
	unknownReplaces Feature = "unknown-replaces"
	mergeDefaults   Feature = "merge-defaults" // the sibling "tags" over the provider's default tags
)

// Traits that a provider has without the library.
const (
	atMostOne       Feature = "at-most-one"     // MaxItems is 1
	sentIfChanged   Feature = "sent-if-changed" // Update sends it only if it sees a change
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
	apply           Feature = "apply"
	importing       Feature = "import"
	drift           Feature = "drift"
	othersAct       Feature = "others-act" // they raise each minimum and change their keys and elements; in an apply, after its plan was saved
	unknownValues   Feature = "unknown"
	ignoreChanges   Feature = "ignore"
	marking         Feature = "mark" // a value comes from a sensitive variable
	noRefresh       Feature = "no-refresh"
	failBefore      Feature = "fail-before" // an update fails before it reaches the service
	failAfter       Feature = "fail-after"
	failCreate      Feature = "fail-create" // a create fails before it has set what no read can see, and the user untaints
	lookUpFails     Feature = "look-up-fails"
	lookUpFailsLate Feature = "look-up-fails-late" // only once the plan is saved
)

var (
	leafKinds    = []Feature{text, number, boolean, dynamic, textList, textSet, textMap}
	nestedKinds  = []Feature{list, set, objectMap, single}
	modes        = []Feature{required, optional, optionalComputed, computed, defaulted, writeOnly, block}
	applyOptions = []Feature{noRefresh, failBefore, failAfter, failCreate, othersAct, lookUpFails, lookUpFailsLate}
	events       = append([]Feature{importing, drift, unknownValues, ignoreChanges, marking}, applyOptions...)

	caseTraits      = []Feature{caseType, caseRule}
	maskTraits      = []Feature{maskType, maskRule}
	keyTraits       = []Feature{byKey, byTwoKeys}
	derivedTraits   = []Feature{unlessChanged, fromPlan, fromConfig}
	digestTraits    = []Feature{digestKnown, digestUnknown}
	replacingTraits = []Feature{replace, replaceIfKnown, secretReplaces}
	// othersTraits let others act.
	othersTraits = []Feature{atLeast, managedKeys, managedElements}
	// spellingTraits give an attribute more than one spelling of a value.
	spellingTraits = []Feature{caseType, caseRule, rounded, reference}
	// unreadTraits hide from a read what was applied.
	unreadTraits = []Feature{maskType, maskRule, ignoreAnswer, onlyAtCreation, reference}
	// lookUpTraits can come from From. An attribute looks up the first of them that it has.
	lookUpTraits = []Feature{atLeast, managedKeys, managedElements, serviceAdds, reference, absentIs, resetToKnown, caseRule}
)

// Features returns every feature that the generator can leave out.
func Features() []Feature {
	all := slices.Concat(leafKinds, nestedKinds, modes, events)
	for _, trait := range traits {
		all = append(all, trait.name)
	}
	return all
}
