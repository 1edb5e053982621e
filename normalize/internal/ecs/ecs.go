// Package ecs reads container definitions without the members that mean the same when absent.
package ecs

import (
	"errors"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/decimal"
	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var errNotArray = errors.New("container definitions must be a JSON array")

// Options are the facts of the task that the definitions belong to.
type Options struct {
	NetworkMode string
}

// Read is the [document.Reader] of container definitions.
func (o Options) Read(a *document.Arena, source string) (document.Node, error) {
	root, err := a.JSON(source, decimal.Canonical)
	if err != nil {
		return root, err
	}
	if root.Kind != document.Array {
		return root, errNotArray
	}
	o.fold(a, &root, container)
	return root, nil
}

// fold folds an object that f describes, or a list of them.
func (o Options) fold(a *document.Arena, n *document.Node, f field) {
	if n.Kind == document.Array {
		for i := range n.Items {
			if n.Items[i].Kind == document.Object {
				o.fold(a, &n.Items[i], f)
			}
		}
		if f.keyed {
			sortByName(a, n)
		}
		return
	}
	var impliedPort string
	if port := n.Member("containerPort"); f.isPortList && o.sharesPorts() && port != nil && port.Kind == document.Literal {
		impliedPort = port.Text
	}
	n.Keep(func(member *document.Node) bool {
		described, known := f.fields[member.Name]
		if !known {
			return true
		}
		if described.fields != nil {
			o.fold(a, member, described)
		}
		isImpliedPort := member.Name == "hostPort" && member.Is(document.Literal, impliedPort)
		return !isImpliedPort && !described.meansAbsent(member)
	})
}

// sharesPorts reports whether the host port can only be the container port.
func (o Options) sharesPorts() bool { return o.NetworkMode == "awsvpc" || o.NetworkMode == "host" }

func (f field) meansAbsent(n *document.Node) bool {
	switch n.Kind {
	case document.Array:
		return f.emptyList && len(n.Items) == 0
	case document.Object:
		return f.emptyMap && len(n.Items) == 0
	case document.String:
		return f.quoted && n.Text == f.byDefault
	default:
		return n.Text == "null" || !f.quoted && n.Text == f.byDefault
	}
}

// sortByName keeps the order among entries of one name, since it decides which of them wins.
func sortByName(a *document.Arena, list *document.Node) {
	unnamed := func(entry document.Node) bool { return entry.Member("name") == nil }
	if len(list.Items) > 1 && !slices.ContainsFunc(list.Items, unnamed) {
		list.Items = a.Sorted(list.Items, func(i, j int32) int {
			return strings.Compare(list.Items[i].Member("name").Text, list.Items[j].Member("name").Text)
		})
	}
}
