package tfschema

import (
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Format prints v on one line, without its secrets or its null attributes.
func (n *Node) Format(v tftypes.Value) string {
	switch {
	case v.IsNull():
		return "null"
	case !v.IsKnown():
		return KnownAfterApply
	case n.Secret():
		return "(sensitive value)"
	}
	var parts []string
	for at, member := range Members(v) {
		part := n.Child(at).Format(member)
		switch at := at.(type) {
		case tftypes.AttributeName:
			if member.IsNull() {
				continue
			}
			part = string(at) + " = " + part
		case tftypes.ElementKeyString:
			part = strconv.Quote(string(at)) + " = " + part
		}
		parts = append(parts, part)
	}
	switch v.Type().(type) {
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return "[" + strings.Join(parts, ", ") + "]"
	case tftypes.Map, tftypes.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if text, ok := tfvalue.Text(v); ok {
		return strconv.Quote(text)
	}
	if number := asNumber(v); number != nil {
		return decimal(number)
	}
	return strconv.FormatBool(tfvalue.True(v))
}

// Printable cuts p at its first secret, whose keys are secret too.
func (n *Node) Printable(p Path) Path {
	for i, step := range p {
		if n = n.Child(step); n.Secret() {
			return p[:i+1]
		}
	}
	return p
}
