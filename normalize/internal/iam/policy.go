// Package iam reads a policy in the grammar of AWS Identity and Access
// Management. What does not fit the grammar is left to be compared as JSON.
package iam

import (
	"errors"
	"net/url"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var (
	errNotObject = errors.New("a policy must be a JSON object")
	errPercent   = errors.New(`a percent-encoded policy has a "%" without two hexadecimal digits`)
)

// Options are the facts of the place where a policy is attached.
type Options struct {
	FoldEveryone bool
	Partition    string
}

// Policy is a policy that has been read.
type Policy struct {
	Tree document.Node
	// Partition is that of the root ARNs that became account IDs, or "" if none did.
	Partition string
}

// Equal reports whether two policies mean the same.
func Equal(_ *document.Arena, p, q Policy) bool {
	return (p.Partition == q.Partition || p.Partition == "" || q.Partition == "") && document.Equal(&p.Tree, &q.Tree)
}

// Read reads a policy, which may be percent-encoded once.
func (o Options) Read(a *document.Arena, source string) (Policy, error) {
	if strings.HasPrefix(strings.TrimLeft(source, " \t\r\n"), "%") {
		var err error
		if source, err = url.PathUnescape(source); err != nil {
			return Policy{}, errPercent
		}
	}
	f := folder{Arena: a, Options: o}
	policy, err := f.read(source)
	if f.mixesPartitions {
		// Account IDs would no longer say which account is in which partition.
		f = folder{Arena: a, Options: o, keepRootARNs: true}
		return f.read(source)
	}
	return policy, err
}

// Tree is Read without the partition.
func (o Options) Tree(a *document.Arena, source string) (document.Node, error) {
	policy, err := o.Read(a, source)
	return policy.Tree, err
}

type folder struct {
	*document.Arena
	Options
	hasVariables    bool // under the older version, ${...} is literal text
	keepRootARNs    bool
	seenPartition   string
	mixesPartitions bool
}

func (f *folder) read(source string) (Policy, error) {
	// A condition may compare a number as a string, so 1.0 is not 1.
	root, err := f.JSON(source, document.AsWritten)
	if err != nil {
		return Policy{}, err
	}
	if root.Kind != document.Object {
		return Policy{}, errNotObject
	}
	version := root.Member("Version")
	f.hasVariables = version != nil && version.Is(document.String, "2012-10-17")
	if statements := root.Member("Statement"); statements != nil {
		f.set(statements, isObject, f.statement)
	}
	return Policy{Tree: root, Partition: f.seenPartition}, nil
}

func (f *folder) statement(statement *document.Node) {
	statement.Keep(func(element *document.Node) bool {
		switch element.Name {
		case "Sid":
			return !element.Is(document.String, "")
		case "Action", "NotAction":
			f.values(element, f.lower)
		case "Resource", "NotResource":
			f.values(element, f.lowerVariables)
		case "Principal", "NotPrincipal":
			f.principal(element)
		case "Condition":
			f.condition(element)
			return !isObject(element) || len(element.Items) > 0
		}
		return true
	})
}

// values folds one value or a list of them. Quotes around a number or a Boolean are optional.
func (f *folder) values(n *document.Node, respell func(string) string) {
	f.set(n, isValue, func(value *document.Node) { value.Kind, value.Text = document.String, respell(value.Text) })
}

// set makes one item or a list of items a set without repeats, if they all fit.
func (f *folder) set(n *document.Node, fits func(*document.Node) bool, fold func(*document.Node)) {
	if fits(n) {
		only := f.List(document.Node{Kind: n.Kind, Text: n.Text, Items: n.Items})
		fold(&only[0])
		n.Kind, n.Text, n.Items = document.Set, "", only
		return
	}
	if n.Kind != document.Array {
		return
	}
	for i := range n.Items {
		if !fits(&n.Items[i]) {
			return
		}
	}
	for i := range n.Items {
		fold(&n.Items[i])
	}
	f.Unorder(n)
	var previous *document.Node
	n.Keep(func(item *document.Node) bool {
		isRepeat := previous != nil && document.Equal(previous, item)
		previous = item
		return !isRepeat
	})
}

func isObject(n *document.Node) bool { return n.Kind == document.Object }

func isValue(n *document.Node) bool {
	return n.Kind == document.String || n.Kind == document.Literal && n.Text != "null"
}

func verbatim(s string) string { return s }
