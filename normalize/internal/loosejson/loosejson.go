// Package loosejson applies the options of the JSON rule.
package loosejson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfsettle/tfsettle/normalize/internal/decimal"
	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

// each stands for every element or member, in a path and in the defaults.
const each = "*"

var errDefaults = errors.New("the rule's Defaults must be a JSON object")

// Options say what a service does to a document. The JSON rule describes them.
type Options struct {
	Defaults                   string
	UnorderedKeys, NumericKeys []string
}

// Read is the [document.Reader] of JSON under these options.
func (o Options) Read(a *document.Arena, source string) (document.Node, error) {
	root, err := a.JSON(source, decimal.Canonical)
	if err != nil || o.Defaults == "" && len(o.UnorderedKeys) == 0 && len(o.NumericKeys) == 0 {
		return root, err
	}
	f := folder{Arena: a, Options: o, path: make([]string, 0, 8)}
	var defaults *document.Node
	if o.Defaults != "" {
		tree, err := a.JSON(o.Defaults, decimal.Canonical)
		if err != nil {
			return root, fmt.Errorf("the rule's Defaults: %w", err)
		}
		if tree.Kind != document.Object {
			return root, errDefaults
		}
		defaults = &tree
		f.fold(defaults, nil)
	}
	f.fold(&root, defaults)
	return root, nil
}

type folder struct {
	*document.Arena
	Options
	path []string // to the node being folded
}

// fold works from the leaves up, so that what it sorts or compares is already folded.
func (f *folder) fold(n, defaults *document.Node) {
	if n.Kind == document.String && f.selected(f.NumericKeys) {
		unquoteNumber(n)
	}
	isArray, forEach := n.Kind == document.Array, defaults.Member(each)
	holdsNumbers := isArray && f.selected(f.NumericKeys)
	n.Keep(func(item *document.Node) bool {
		step, own := each, (*document.Node)(nil)
		if !isArray && item.Name != each {
			step, own = item.Name, defaults.Member(item.Name)
		}
		if holdsNumbers {
			unquoteNumber(item)
		}
		f.path = append(f.path, step)
		if own != nil {
			f.fold(item, own)
		} else {
			f.fold(item, forEach)
		}
		f.path = f.path[:len(f.path)-1]
		return own == nil || !isDefault(item, own)
	})
	if isArray && f.selected(f.UnorderedKeys) {
		f.Unorder(n)
	}
}

// selected reports whether one of keys names the node being folded.
func (f *folder) selected(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		if !strings.HasPrefix(key, "/") {
			return len(f.path) > 0 && f.path[len(f.path)-1] == key
		}
		if key == "/" {
			return len(f.path) == 0
		}
		rest := f.path
		for step := range jsontext.Pointer(key).Tokens() {
			if len(rest) == 0 || step != each && step != rest[0] {
				return false
			}
			rest = rest[1:]
		}
		return len(rest) == 0
	})
}

func unquoteNumber(n *document.Node) {
	if n.Kind != document.String {
		return
	}
	// Only JSON's own spellings count: "007" may be a code.
	if number, err := decimal.Canonical(n.Text); err == nil && jsontext.Value(n.Text).IsValid() {
		n.Kind, n.Text = document.Literal, number
	}
}

// isDefault reports whether a folded member says no more than its absence would.
func isDefault(member, byDefault *document.Node) bool {
	if byDefault.Kind != document.Object {
		return document.Equal(member, byDefault)
	}
	return member.Kind == document.Object && len(member.Items) == 0 && isAdded(byDefault)
}

// isAdded reports whether the service adds a default, which it cannot if that only leads to an "each".
func isAdded(byDefault *document.Node) bool {
	return byDefault.Kind != document.Object || len(byDefault.Items) == 0 ||
		slices.ContainsFunc(byDefault.Items, func(member document.Node) bool { return member.Name != each && isAdded(&member) })
}
