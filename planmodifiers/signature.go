package planmodifiers

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// spelling says how a signature treats values that have a rule.
type spelling bool

const (
	literally spelling = true
	byMeaning spelling = false
)

// appendSignature appends text that is the same for values that match: literally, if
// they are also spelled alike. It leaves out the computed and write-only attributes of objects.
func (n *node) appendSignature(signature []byte, how spelling, value tftypes.Value) []byte {
	switch {
	case n.rule != nil && how == byMeaning:
		return tfvalue.AppendText(signature, n.rule.Hash(value))
	case !tfvalue.Present(value) || !n.nested && (!n.hasRule || how == literally):
		return tfvalue.AppendKey(signature, value)
	}
	for name, field := range tfvalue.Sorted(value) {
		// Addresses are made of signatures, and must outlast a new attribute in the schema.
		if member := n.member(name); member.name == "" || !member.computed && !member.writeOnly && !field.IsNull() {
			signature = member.appendSignature(tfvalue.AppendText(signature, name), how, field)
		}
	}
	var parts []string
	for _, element := range tfvalue.Elements(value) {
		parts = append(parts, n.elements().signature(how, element))
	}
	if n.isSet() {
		slices.Sort(parts)
	}
	for _, part := range parts {
		signature = tfvalue.AppendText(signature, part)
	}
	return append(signature, ';')
}

func (n *node) signature(how spelling, value tftypes.Value) string {
	return n.signatureWith("", how, value)
}

// configuredComputed lists, with spaces between, the attributes that a signature leaves
// out and that the object config sets all the same.
func (n *node) configuredComputed(config tftypes.Value) string {
	var names []string
	for name, field := range tfvalue.Fields(config) {
		if !field.IsNull() && n.member(name).computed {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// signatureWith also counts the attributes in names. Without them, objects whose
// attributes are all Optional and Computed would have one signature.
func (n *node) signatureWith(names string, how spelling, value tftypes.Value) string {
	signature := n.appendSignature(make([]byte, 0, 64), how, value)
	for name := range strings.FieldsSeq(names) {
		field := n.member(name)
		signature = field.appendSignature(signature, how, field.in(value, name))
	}
	return string(signature)
}
