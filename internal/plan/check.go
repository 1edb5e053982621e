package plan

import (
	"errors"
	"strings"

	"github.com/tfsettle/tfsettle/internal/shape"
)

var (
	errNeedsServer = errors.New("it needs the answer of Read, which only the server sees. " +
		"In main, call settleserver.Serve(ctx, newProvider, opts) in place of providerserver.Serve")
	errMaskMoves = errors.New("a type that accepts masks cannot be inside a set or a list with a key, where the framework would " +
		"give a mask another element's secret. Serve the provider with settleserver.Serve. Or use a plain string with " +
		"UseStateIfSatisfied, which Read restores with normalize.ReconcileByKey")
	errNoDefault = errors.New("SDKv2 does not act on an unknown that is put into its plan, so ResetOnRemoval needs " +
		"the service's default here. Give it with DefaultIs or DefaultFrom")
)

// check finds the mistakes that only show once everything is declared.
func (sc *Schema) check(n *shape.Node, b *behavior) error {
	switch {
	case sc.Way == InResource && b.ruleFromType && n.Rule.Masks() && n.MayMove():
		return errMaskMoves
	case b.mergedInto != nil && (b.managedKeys || b.ignoreAnswer):
		return errors.New("MergeDefaults works this map out from the merged one, so put ManagedKeysOnly or IgnoreAnswer there")
	case b.replaceOnSecret && !b.watched:
		return errors.New("RequiresReplaceOnSecretChange needs UnknownOnSecretChange on a Computed attribute, " +
			"since only an update can record the secret after an import")
	}
	return nil
}

// replacesBeforeSettle reports whether a mark made without n's rule may outlast Settle.
// Terraform drops a mark only if all that it is on is kept, as a satisfied string is.
func (sc *Schema) replacesBeforeSettle(n *shape.Node) bool {
	replaces := func(n *shape.Node) bool { return sc.of(n).replace != nil }
	return n.Inside(replaces) || replaces(n) && (n.Element != nil || n.HasMask || n.MayMove())
}

// NeedsSettle names a modifier that is incomplete unless the resource calls Settle.
func (sc *Schema) NeedsSettle() (subject string, needed bool) {
	// Only Settle can make these unknown, or known again, after a modifier has had its say.
	volatile := sc.handWritten || sc.anyNode(func(n *shape.Node, b *behavior) bool {
		return n.Computed && n.Default == nil && !b.others.CopiesState && !b.followsKey && b.reset == nil && b.secret == nil && b.triggers == nil
	})
	return sc.firstSubject(func(n *shape.Node, b *behavior) bool {
		forces := b.reset != nil || b.secret != nil
		ruled := n.HasRule && (n.Rule != nil || !n.Nested)
		switch {
		case b.ruleFromType, b.replaceOnSecret:
			return true
		case n.Inside((*shape.Node).IsKeyed): // The framework gives modifiers the element at the same index.
			return len(b.names) > 0 || b.others.exist()
		case forces:
			return b.others.exist() || volatile || n.InsideSet()
		case b.triggers != nil:
			return b.others.CopiesState
		}
		return ruled && len(b.names) > 0 && (volatile || n.InsideSet())
	})
}

// NeedsRemember names a modifier that is incomplete unless Create and Update call Remember.
func (sc *Schema) NeedsRemember() (subject string, needed bool) {
	return sc.firstSubject(func(_ *shape.Node, b *behavior) bool {
		return b.reset != nil && !b.reset.hasFixedDefault() || b.secret != nil
	})
}

func (sc *Schema) firstSubject(test func(*shape.Node, *behavior) bool) (subject string, found bool) {
	for n, b := range sc.behaviors {
		this := "a plan modifier on " + n.String()
		if len(b.names) > 0 {
			this = b.names[0] + " on " + n.String()
		}
		if test(n, b) && (!found || this < subject) {
			subject, found = this, true
		}
	}
	return subject, found
}

func byText(a, b error) int { return strings.Compare(a.Error(), b.Error()) }
