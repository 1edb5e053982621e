// Package loose applies the options of the JSON and YAML rules.
//
// What never counts is folded out of each tree alone (fold.go), which decides Satisfied.
// What only a read may pass over is then undone in the answer, with the help of the
// value last applied (restore.go), which decides Consistent and gives Reconcile its result.
package loose

import (
	"errors"
	"fmt"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var errDefaults = errors.New("the rule's Defaults must be a JSON object")

// Options say what a service does to a document. The JSON rule describes them.
type Options struct {
	Defaults                   string
	UnorderedKeys, NumericKeys []string

	IgnoredKeys, OmittedKeys, NullKeys, ManagedKeysOnly []string
	Masks                                               interface{ Consistent(want, have string) bool }

	// Spell gives the value of a number, which a read goes by. If ByValue is set, so does a plan.
	Spell   document.Spelling
	ByValue bool

	// keptDefaults names the members that folding leaves in place even at their default.
	keptDefaults []string
}

// ForReads returns the options for the trees that Consistent and Restore are given. A member of
// OmittedKeys stays in them at its default. Otherwise a service that has reset it would seem to omit it.
func (o Options) ForReads() *Options {
	o.keptDefaults = o.OmittedKeys
	return &o
}

// JSON is the [document.Reader] of JSON.
func (o *Options) JSON(a *document.Arena, source string) (document.Node, error) {
	root, err := a.JSON(source)
	if err != nil {
		return root, err
	}
	return o.fold(a, root)
}

// YAML is the [document.Reader] of YAML, for reads.
func (o *Options) YAML(a *document.Arena, source string) (document.Node, error) {
	root, _, err := o.yaml(a, source)
	return root, err
}

// CertainYAML is the [document.Reader] of YAML for plans, in which a disputed text equals only itself.
func (o *Options) CertainYAML(a *document.Arena, source string) (document.Node, error) {
	root, disputed, err := o.yaml(a, source)
	if disputed {
		root = document.Scalar(document.Verbatim, source)
	}
	return root, err
}

func (o *Options) yaml(a *document.Arena, source string) (root document.Node, disputed bool, err error) {
	if document.IsScript(source) {
		return document.Scalar(document.Verbatim, source), false, nil
	}
	if root, disputed, err = a.YAML(source, document.Dialect{}); err == nil {
		root, err = o.fold(a, root)
	}
	return root, disputed, err
}

func (o *Options) fold(a *document.Arena, root document.Node) (document.Node, error) {
	if o.ByValue {
		root.Respell(o.Spell)
	}
	if !o.folds() {
		return root, nil
	}
	defaults, err := o.defaults(a)
	(&folder{Arena: a, Options: *o}).fold(&root, defaults)
	return root, err
}

// Consistent reports whether a service may answer have after being sent want. It changes both trees.
func (o *Options) Consistent(a *document.Arena, want, have document.Node) bool {
	if document.Equal(&want, &have) {
		return true
	}
	want, have = o.asRead(a, want, have)
	return document.Equal(&want, &have)
}

// Explain says where have differs from want. It prefers a difference that a read would not pass over.
func (o *Options) Explain(forReads, forPlans document.Reader, want, have string) string {
	drift := forReads.Explain(want, have, func(a *document.Arena, want, have *document.Node) { *want, *have = o.asRead(a, *want, *have) })
	if drift != "" {
		return drift
	}
	return document.OnlyInPlans(forPlans.Explain(want, have, nil))
}

// asRead returns the trees with no difference left but drift.
func (o *Options) asRead(a *document.Arena, want, have document.Node) (wanted, held document.Node) {
	byValue := *o
	byValue.ByValue = true
	// Defaults were accepted when the trees were read, so fold cannot fail.
	wanted, _ = byValue.fold(a, want)
	held, _ = byValue.fold(a, have)
	isRestored := o.Restores() && byValue.Restore(a, &wanted, &held)
	hasKeptDefaults := o.Defaults != "" && len(o.keptDefaults) > 0
	byValue.keptDefaults = nil
	if hasKeptDefaults {
		wanted, _ = byValue.fold(a, wanted)
	}
	if hasKeptDefaults || isRestored {
		held, _ = byValue.fold(a, held)
	}
	return wanted, held
}

func (o *Options) folds() bool {
	return o.Defaults != "" || len(o.UnorderedKeys)+len(o.NumericKeys) > 0
}

// Restores reports whether the service hides, adds or leaves out anything.
func (o *Options) Restores() bool {
	return o.Masks != nil || len(o.IgnoredKeys)+len(o.OmittedKeys)+len(o.NullKeys)+len(o.ManagedKeysOnly) > 0
}

// defaults returns the folded tree of Defaults, or nil if there are none.
func (o *Options) defaults(a *document.Arena) (*document.Node, error) {
	if o.Defaults == "" {
		return nil, nil
	}
	tree, err := a.JSON(o.Defaults)
	if err != nil {
		return nil, fmt.Errorf("the rule's Defaults: %w", err)
	}
	if tree.Kind() != document.Object {
		return nil, errDefaults
	}
	if o.ByValue {
		tree.Respell(o.Spell)
	}
	(&folder{Arena: a, Options: *o}).fold(&tree, nil)
	return &tree, nil
}
