// Package message holds the diagnostics that both ways in give.
package message

// SetUpMistake is the summary of an error that only the provider's author can mend.
const SetUpMistake = "Mistake in the provider's use of tfsettle"

// UseTheServer is the way out of anything that cannot be right on a stock provider.
const UseTheServer = "In main, call settleserver.Serve(ctx, newProvider, opts) in place of providerserver.Serve"

// MustNotBeWrapped follows the name of a modifier that the schema does not show.
const MustNotBeWrapped = "must stand in the attribute's PlanModifiers itself, and not inside another modifier"

// Warning is about one attribute, whose name goes before Predicate.
type Warning struct{ Summary, Predicate string }

// These explain an update that may have to be a replacement.
var (
	MayTurnOutDifferent = mayTurnOutDifferent("is not known yet")
	DependsOnUnknown    = mayTurnOutDifferent("depends on a value that is not known yet")
	StateSaysTooLittle  = CannotTell("is masked in state, or state has a shorter spelling that says less")
)

func mayTurnOutDifferent(cause string) Warning {
	return Warning{
		"Replacement may turn out to be needed",
		cause + ", so this plan does not replace the resource. If it turns out different, " +
			"the apply will stop without changing the resource, and planning again will show the replacement.",
	}
}

// CannotTell explains an update where cause hides whether the value differs.
func CannotTell(cause string) Warning {
	return Warning{
		"Cannot tell whether the value changed",
		cause + ", so this plan updates the resource. If the value really differs, replace the resource with -replace.",
	}
}
