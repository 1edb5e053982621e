// Package declare is what an author has said about a resource: its schema, the rules and
// modifiers on it, and the mistakes among them. It compares no values.
package declare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// Schema is a resource's schema with its declarations. It does not change after
// [Schema.Finish], and is then safe for concurrent use.
type Schema struct {
	Root    *shape.Node
	Dialect dialect.Dialect
	dialect.Traits
	// SeesModifiers: Root was read from a framework schema, and has its Defaults and other modifiers.
	// Otherwise we see only what Terraform does.
	SeesModifiers bool
	// ProviderType is the type of the provider's configuration.
	ProviderType tftypes.Type
	// Mistakes is what is wrong with the declarations. With one, nothing can be planned.
	Mistakes []error

	// MayHideEdits: an argument has a hand-written modifier.
	MayHideEdits bool
	// HasTriggers, WatchesSecrets: UseStateUnlessChanged and UnknownOnSecretChange are in use.
	HasTriggers, WatchesSecrets bool
	// TracksChanges: a plan may have something to tell its apply about an attribute.
	TracksChanges bool
	// MayHoldMore: the service may hold more than state does, as others' keys, a raised minimum or a default.
	MayHoldMore bool
	// MayShare: others, or the service, may add elements to a list or set.
	MayShare bool

	behaviors map[*shape.Node]*Behavior
	// mayReplace holds the nodes that have a modifier of ours that replaces, or hold one that has.
	mayReplace  map[*shape.Node]bool
	anyDeclared bool
}

// NewSchema returns a Schema with no declaration yet.
func NewSchema(root *shape.Node, d dialect.Dialect) *Schema {
	return &Schema{Root: root, Dialect: d, Traits: d.Traits(), behaviors: map[*shape.Node]*Behavior{}, mayReplace: map[*shape.Node]bool{}}
}

// Of returns what is declared on n. It must not be written to.
func (sc *Schema) Of(n *shape.Node) *Behavior {
	if b, ok := sc.behaviors[n.Original]; ok {
		return b
	}
	return Undeclared
}

// MayReplace reports whether n is or holds an attribute with a modifier of ours that replaces.
func (sc *Schema) MayReplace(n *shape.Node) bool { return sc.mayReplace[n.Original] }

// edit returns the behavior of n, for writing.
func (sc *Schema) edit(n *shape.Node) *Behavior {
	if sc.behaviors[n] == nil {
		sc.behaviors[n], n.Declared = new(Behavior), true
	}
	return sc.behaviors[n]
}

// Declare puts one list of modifiers on n. Its rule takes the place of an earlier list's. Call it
// once the nodes know whether they are Computed, and so on.
func (sc *Schema) Declare(n *shape.Node, declarations ...Declaration) {
	for i, d := range declarations {
		sc.anyDeclared = true
		err := d.bind(sc, n, sc.edit(n))
		if isRule(d) && slices.ContainsFunc(declarations[:i], isRule) {
			err = shape.ErrTwoRules
		}
		if err != nil {
			sc.Mistakes = append(sc.Mistakes, fmt.Errorf("%s on %s: %w", d.Name, n, err))
		}
	}
}

// Finish ends the declarations.
func (sc *Schema) Finish() {
	sc.Root.Walk(func(n *shape.Node) {
		if n.Others != (shape.Others{}) {
			sc.edit(n)
		}
		n.Declared = n.Declared || n.WriteOnly || n.Default != nil
		sc.summarize(n, sc.Of(n))
		if err := sc.check(n, sc.Of(n)); err != nil {
			sc.Mistakes = append(sc.Mistakes, fmt.Errorf("%s: %w", n, err))
		}
	})
	sc.Root.Summarize()
	slices.SortFunc(sc.Mistakes, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
}

// summarize notes which walks of a value the schema needs. A chooser may return anything.
func (sc *Schema) summarize(n *shape.Node, b *Behavior) {
	chooses := len(b.Choosers) > 0
	if chooses || b.Replace != nil || b.ReplaceOnSecret || b.UnknownReplaces || sc.mayReplace[n] {
		sc.mayReplace[n], sc.mayReplace[n.Parent] = true, true
	}
	sc.MayHideEdits = sc.MayHideEdits || n.Others.HandWritten && !n.IsReadOnly()
	sc.TracksChanges = sc.TracksChanges || chooses || b.Watched || b.Reset != nil || b.Absent != nil || b.ShowSuppressed
	sc.MayShare = sc.MayShare || chooses || b.IsShared()
	sc.MayHoldMore = sc.MayHoldMore || chooses || b.ManagedKeys || b.WithOthers || n.IsMinimum() || b.Absent != nil && sc.ZeroIsNull
}

// IsEmpty reports whether the engine has nothing to do for the resource: it has none of our
// types and modifiers, and neither shape that the framework plans wrongly by itself.
func (sc *Schema) IsEmpty() bool {
	isPlannedWrongly := false
	sc.Root.Walk(func(n *shape.Node) {
		hasDefaultInASet := n.IsSet() && n.Element.HasDefault
		isKeptNestedAttribute := n.Nested && n.Optional && n.Computed && n.Others.CopiesState
		isPlannedWrongly = isPlannedWrongly || hasDefaultInASet || isKeptNestedAttribute
	})
	return !sc.anyDeclared && len(sc.Mistakes) == 0 && !isPlannedWrongly
}

// declareThroughout makes the engine look at every attribute in n.
func declareThroughout(n *shape.Node) {
	n.Declared = true
	n.Walk(func(part *shape.Node) { part.Declared = part.Declared || part.Parent.Nested })
}
