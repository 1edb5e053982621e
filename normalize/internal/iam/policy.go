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

const whiteSpace = " \t\r\n"

// Options are the facts of the place where a policy is attached.
type Options struct {
	FoldEveryone bool
	Partition    string
	// DropEmpty takes an empty text for {}, and an element that holds nothing for none.
	DropEmpty bool
	// Forgiving passes over the case of Effect, and a list around the policy.
	Forgiving bool
}

// Policy is a policy that has been read.
type Policy struct {
	Tree document.Node
	// Partition is that of the root ARNs that became account IDs, or "" if none did.
	Partition string
}

// IsEncoded reports whether source is percent-encoded. JSON cannot start with "%".
func IsEncoded(source string) bool {
	return !strings.HasPrefix(source, "{") && strings.HasPrefix(strings.TrimLeft(source, whiteSpace), "%")
}

// Decode undoes the percent-encoding of source, if it has any.
func Decode(source string) (string, error) {
	if !IsEncoded(source) {
		return source, nil
	}
	decoded, err := url.PathUnescape(source)
	if err != nil {
		return "", errPercent
	}
	return decoded, nil
}

// Equal reports whether two policies mean the same.
func (o Options) Equal(want, have string) bool {
	return document.MatchJSON(want, have, o.parse, func(a *document.Arena, wanted, held document.Node) bool {
		both := folders{o.folder(a, &wanted), o.folder(a, &held)}
		return both.equal(&wanted, &held)
	})
}

// Explain says where two readable policies differ, if they do.
func (o Options) Explain(want, have string) string {
	read := document.Reader(o.Tree)
	line := read.Explain(want, have, nil)
	if line == "" && !o.Equal(want, have) && read.Validate(want) == nil && read.Validate(have) == nil {
		return "an account's root ARN is in another partition"
	}
	return line
}

// Read reads a policy, which may be percent-encoded once.
func (o Options) Read(a *document.Arena, source string) (Policy, error) {
	root, err := o.parse(a, source)
	if err != nil {
		return Policy{}, err
	}
	f := o.folder(a, &root)
	f.policy(&root)
	return Policy{Tree: root, Partition: f.rootPartition}, nil
}

// Tree is Read without the partition.
func (o Options) Tree(a *document.Arena, source string) (document.Node, error) {
	policy, err := o.Read(a, source)
	return policy.Tree, err
}

// parse leaves numbers as written. A condition may compare one as a string, so 1.0 is not 1.
func (o Options) parse(a *document.Arena, source string) (document.Node, error) {
	source, err := Decode(source)
	if err != nil {
		return document.Node{}, err
	}
	if o.DropEmpty && !strings.HasPrefix(source, "{") && strings.TrimLeft(source, whiteSpace) == "" {
		source = "{}"
	}
	root, err := a.JSON(source)
	if o.Forgiving && root.Kind() == document.Array && len(root.Items()) == 1 {
		root = root.Items()[0]
	}
	if err == nil && root.Kind() != document.Object {
		err = errNotObject
	}
	return root, err
}
