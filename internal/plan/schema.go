package plan

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Way is how the engine is reached.
type Way int

// The ways in.
const (
	// ServedSchema: we are around a framework provider, and see its defaults and modifiers.
	ServedSchema Way = iota
	// ServedTable: we are around any server, and see only what Terraform does.
	ServedTable
)

// Dialect is what sets an SDKv2 resource apart.
type Dialect struct {
	// SDK: null and zero are one, computed values stay known in an update, and an unknown
	// that is put into the plan does nothing.
	SDK bool
	// Forgiven: Terraform takes a plan that differs from the configuration.
	Forgiven bool
}

// Schema is a resource's schema with its declarations. It does not change after
// [Schema.Finish], and is then safe for concurrent use.
type Schema struct {
	Root *shape.Node
	Way  Way
	Dialect
	// ProviderType is the type of the provider's configuration, around the server.
	ProviderType tftypes.Type
	// Mistakes is what is wrong with the declarations. With one, nothing can be planned.
	Mistakes []error

	behaviors map[*shape.Node]*behavior
	// mayReplace holds the nodes that have a modifier of ours that replaces, or hold one that has.
	mayReplace map[*shape.Node]bool
	// claims holds the records that a table writes.
	claims map[claim]bool
	// ours: something was declared.
	ours bool
	// handWrittenOnArgument: a modifier that is neither ours nor the framework's may hide an edit.
	handWrittenOnArgument bool
	// keepsRecords: a plan or an apply may have something to record about an attribute.
	keepsRecords                bool
	hasTriggers, watchesSecrets bool
	// mayStoreBlankBlocks: see [Schema.withoutBlankBlocks].
	mayStoreBlankBlocks bool
	// mayFillBlocks: see [outcome.filledBlocks].
	mayFillBlocks bool
}

// behavior is what was declared on one node.
type behavior struct {
	replace  *Replace
	reset    *Reset
	absent   *absence
	triggers []shape.Path
	choosers []Chooser
	// secret is the write-only attribute that this computed one follows. That one is watched.
	secret                   *shape.Path
	watched, replaceOnSecret bool
	// filledBy is the sibling whose being set makes the service fill this attribute.
	filledBy *shape.Path
	// countsWhile is nil if the attribute always counts.
	countsWhile *condition
	// merge is on tags_all, and mergedInto on tags.
	merge, mergedInto *merge
	// isSource: a reset takes its default from this attribute, or asks it whether to act.
	isSource bool

	followsKey, unknownDoesNotReplace, handlesMasks, showSuppressed bool
	ignoreAnswer, managedKeys, onlyAtCreation                       bool

	// The rest is only set by a chooser, for one site.

	// idle: the attribute does not count at present.
	idle bool
	// provisional: the chooser read an unknown, and may choose otherwise in the apply.
	provisional bool
	// failure is why the chooser gave no answer.
	failure error
}

// undeclared is the behavior of most nodes. It is never written to.
var undeclared behavior

// NewSchema returns a Schema with no declaration yet.
func NewSchema(root *shape.Node, way Way) *Schema {
	return &Schema{Root: root, Way: way, behaviors: map[*shape.Node]*behavior{}, mayReplace: map[*shape.Node]bool{}}
}

func (sc *Schema) of(n *shape.Node) *behavior {
	if b, ok := sc.behaviors[n.Original]; ok {
		return b
	}
	return &undeclared
}

// edit returns the behavior of n, for writing.
func (sc *Schema) edit(n *shape.Node) *behavior {
	if sc.behaviors[n] == nil {
		sc.behaviors[n], n.Declared = new(behavior), true
	}
	return sc.behaviors[n]
}

// Declare puts one list of modifiers on n. Its rule takes the place of an earlier list's. Call it
// once the nodes know whether they are Computed, and so on.
func (sc *Schema) Declare(n *shape.Node, declarations ...Declaration) {
	for i, d := range declarations {
		sc.ours = true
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
			sc.handWrittenOnArgument = sc.handWrittenOnArgument || n.Others.HandWritten && (n.Optional || !n.Computed)
		}
		b := sc.of(n)
		n.Declared = n.Declared || n.WriteOnly || n.Default != nil
		if b.replace != nil || b.replaceOnSecret || len(b.choosers) > 0 || sc.mayReplace[n] {
			sc.mayReplace[n], sc.mayReplace[n.Parent] = true, true
		}
		sc.keepsRecords = sc.keepsRecords || b.watched || b.reset != nil || b.absent != nil || b.showSuppressed || len(b.choosers) > 0
		if err := b.check(); err != nil {
			sc.Mistakes = append(sc.Mistakes, fmt.Errorf("%s: %w", n, err))
		}
	})
	sc.Root.Summarize()
	sc.mayStoreBlankBlocks = sc.SDK && sc.anyNode(func(n *shape.Node, _ *behavior) bool { return mayHoldOurNull(n) })
	sc.mayFillBlocks = sc.SDK && sc.anyNode(func(n *shape.Node, _ *behavior) bool { return n.Block && n.Inside((*shape.Node).IsKeyed) })
	if sc.Way == ServedTable {
		sc.claims = sc.claimsOf(sc.behaviors)
	}
	slices.SortFunc(sc.Mistakes, byText)
}

// IsEmpty reports whether the engine has nothing to do for the resource: it has none of our
// types and modifiers, and neither shape that the framework plans wrongly by itself.
func (sc *Schema) IsEmpty() bool {
	return !sc.ours && len(sc.Mistakes) == 0 && !sc.anyNode(func(n *shape.Node, _ *behavior) bool {
		hasDefaultInASet := n.IsSet() && n.Element.HasDefault
		isKeptNestedAttribute := n.Nested && n.Optional && n.Computed && n.Others.CopiesState
		return hasDefaultInASet || isKeptNestedAttribute
	})
}

// anyNode reports whether some node passes test.
func (sc *Schema) anyNode(test func(*shape.Node, *behavior) bool) (found bool) {
	sc.Root.Walk(func(n *shape.Node) { found = found || test(n, sc.of(n)) })
	return found
}
