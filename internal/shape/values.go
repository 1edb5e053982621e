package shape

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/text/unicode/norm"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Zero returns false, 0, an empty string or collection, or an object of those. A list of blocks
// gets one block, since a provider may not act on none.
func (n *Node) Zero() tftypes.Value {
	switch n.Type.(type) {
	case tftypes.Object:
		return n.MapParts(n.EmptyObject(), func(field *Node, absent tftypes.Value) tftypes.Value {
			if field.Block || field.WriteOnly || field.IsReadOnly() {
				return absent
			}
			return field.Zero()
		})
	case tftypes.List, tftypes.Set:
		if n.Block {
			return tftypes.NewValue(n.Type, []tftypes.Value{n.Element.Zero()})
		}
		return tftypes.NewValue(n.Type, []tftypes.Value{})
	case tftypes.Map:
		return tftypes.NewValue(n.Type, map[string]tftypes.Value{})
	}
	for _, zero := range []any{"", 0, false} {
		if !tftypes.DynamicPseudoType.Is(n.Type) && tftypes.ValidateValue(n.Type, zero) == nil {
			return tftypes.NewValue(n.Type, zero)
		}
	}
	return tfvalue.Null(n.Type)
}

// EmptyObject returns the object n with every attribute left out.
func (n *Node) EmptyObject() tftypes.Value {
	fields := make(map[string]tftypes.Value, len(n.Fields))
	for name, field := range n.Fields {
		fields[name] = field.Absent()
	}
	return tfvalue.New(n.Type, fields)
}

// WithoutUnknowns returns value with null for each unknown.
func (n *Node) WithoutUnknowns(value tftypes.Value) tftypes.Value {
	switch {
	case !value.IsKnown():
		return tfvalue.Null(n.Type)
	case value.IsFullyKnown():
		return value
	}
	return n.MapParts(value, (*Node).WithoutUnknowns)
}

// WithoutWriteOnly returns value with null for each write-only attribute.
func (n *Node) WithoutWriteOnly(value tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Type)
	case !n.HasWriteOnly:
		return value
	}
	return n.MapParts(value, (*Node).WithoutWriteOnly)
}

// AsNew returns the configured value want as it is planned for a new resource.
func (n *Node) AsNew(want tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Type)
	case want.IsNull() && n.Computed && n.Default == nil:
		return tfvalue.Unknown(n.Type)
	case !n.Nested:
		return want
	}
	return n.MapParts(want, (*Node).AsNew)
}

// InNFC returns value with its strings and map keys in Unicode's composed form. Terraform converts
// all that it stores, and a provider's answer has not been through Terraform yet.
func (n *Node) InNFC(value tftypes.Value) tftypes.Value {
	if text, isText := tfvalue.Text(value); isText {
		if norm.NFC.IsNormalString(text) {
			return value
		}
		return tftypes.NewValue(tftypes.String, norm.NFC.String(text))
	}
	if value = n.MapParts(value, (*Node).InNFC); !tfvalue.Present(value) || !value.Type().Is(tftypes.Map{}) {
		return value
	}
	for key := range tfvalue.Fields(value) {
		if !norm.NFC.IsNormalString(key) {
			return withComposedKeys(value)
		}
	}
	return value
}

func withComposedKeys(value tftypes.Value) tftypes.Value {
	entries := map[string]tftypes.Value{}
	for key, entry := range tfvalue.Sorted(value) {
		entries[norm.NFC.String(key)] = entry
	}
	return tfvalue.New(value.Type(), entries)
}

// ValuesIn returns every value of n in container, which is a value of its ancestor. An unknown on
// the way counts as one.
func (n *Node) ValuesIn(ancestor *Node, container tftypes.Value) (values []tftypes.Value) {
	if n == ancestor {
		return []tftypes.Value{container}
	}
	for _, parent := range n.Parent.ValuesIn(ancestor, container) {
		switch {
		case !parent.IsKnown():
			values = append(values, tfvalue.Unknown(n.Type))
		case n.Name != "" && !parent.IsNull():
			values = append(values, n.In(parent, n.Name))
		case n.Name == "":
			values = append(values, tfvalue.Elements(parent)...)
			for _, element := range tfvalue.Sorted(parent) {
				values = append(values, element)
			}
		}
	}
	return values
}

// Satisfies reports whether have is what want asks for, under the rules of n alone.
func (n *Node) Satisfies(want, have tftypes.Value) bool {
	return Comparison{}.Root(n, want, want, have).Holds(Satisfied)
}
