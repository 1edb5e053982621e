package shape

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A signature is text that is the same for values that match. It finds an element's
// likely partners without trying every pair. It is never stored.

// detail is what a signature holds of a value that has a rule, or is loose.
type detail uint8

const (
	literally detail = iota
	byMeaning
	// withoutRules leaves out a value whose rule may accept an answer with another hash.
	withoutRules
)

// appendSignature leaves out the attributes of objects that may match though they differ:
// computed and write-only ones. Loose ones count only literally.
func (c *Comparison) appendSignature(signature []byte, n *Node, how detail, value tftypes.Value) []byte {
	switch {
	case n.Loose && how != literally || n.Rule != nil && how == withoutRules && (n.HasMask || !n.Rule.Lossless()):
		return signature
	case c.isNothing(n, value):
		return append(signature, '~')
	case n.Rule != nil && how != literally:
		return tfvalue.AppendText(signature, n.Rule.Hash(value))
	case !value.IsKnown() || !n.Nested && (!n.HasRule || how == literally):
		return tfvalue.AppendKey(signature, value)
	}
	for name, field := range tfvalue.Sorted(value) {
		if member := n.Member(name); !member.Computed && !member.WriteOnly {
			signature = c.appendSignature(tfvalue.AppendText(signature, name), member, how, field)
		}
	}
	var parts []string
	for _, element := range tfvalue.Elements(value) {
		parts = append(parts, string(c.appendSignature(nil, n.Elements(), how, element)))
	}
	if n.PairsByIdentity() {
		slices.Sort(parts)
	}
	for _, part := range parts {
		signature = tfvalue.AppendText(signature, part)
	}
	return append(signature, ';')
}

// appendAttributes appends the signatures of the named attributes of object.
func (c *Comparison) appendAttributes(signature []byte, n *Node, names []string, how detail, object tftypes.Value) []byte {
	for _, name := range names {
		field := n.Member(name)
		signature = c.appendSignature(signature, field, how, field.In(object, name))
	}
	return signature
}

// setComputed returns the computed attributes that the object want sets all the same.
func (n *Node) setComputed(want tftypes.Value) (names []string) {
	for name, field := range tfvalue.Fields(want) {
		if n.Member(name).Computed && !field.IsNull() && field.IsFullyKnown() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// specificity counts the computed attributes, at any depth, that want sets.
func (n *Node) specificity(want tftypes.Value) (count int) {
	if n.Computed && tfvalue.Present(want) {
		count++
	}
	if n.Nested {
		n.AnyPart(want, func(part *Node, value tftypes.Value) bool {
			count += part.specificity(value)
			return false
		})
	}
	return count
}

// signatureIndex lists elements by a signature of theirs.
type signatureIndex map[string][]int

func newSignatureIndex(elements []tftypes.Value, signature func(tftypes.Value) string) signatureIndex {
	index := make(signatureIndex, len(elements))
	for i, element := range elements {
		key := signature(element)
		index[key] = append(index[key], i)
	}
	return index
}

// candidates returns a look-up of the haves with a want's signature. That includes the
// computed attributes that the want sets: without them, objects whose attributes are all
// Optional and Computed would have one signature.
func (s *Site) candidates(how detail) func(want int) []int {
	n, indexes := s.Elements(), map[string]signatureIndex{}
	return func(want int) []int {
		wanted := n.At(s.Want, want)
		names := n.setComputed(wanted)
		signature := func(value tftypes.Value) string {
			return string(s.Comparison.appendAttributes(s.Comparison.appendSignature(make([]byte, 0, 64), n, how, value), n, names, how, value))
		}
		choice := strings.Join(names, " ")
		if indexes[choice] == nil {
			indexes[choice] = newSignatureIndex(tfvalue.Elements(s.Have), signature)
		}
		return indexes[choice][signature(wanted)]
	}
}
