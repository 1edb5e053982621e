package records

import (
	"crypto/sha256"
	"encoding/hex"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Digests and addresses are made from these encodings, so they are a stored format. They
// look like the keys that pair elements, and share no code with them: those may change.

// encode returns value, which n describes, in full.
func encode(n *shape.Node, value tftypes.Value) string {
	switch {
	case n.IsAbsent(value):
		return "~"
	case !value.IsKnown():
		return "?"
	}
	switch typ := value.Type(); typ.(type) {
	case tftypes.Object, tftypes.Map:
		return "{" + encodeFields(n, value, encode, func(*shape.Node, tftypes.Value) bool { return true }) + "}"
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return "[" + strings.Join(encodeElements(n, value, encode), "") + "]"
	default:
		if text, ok := tfvalue.Text(value); ok {
			return encodeText(text)
		}
		if tftypes.Bool.Is(typ) {
			return strconv.FormatBool(tfvalue.True(value))
		}
		number, format := new(big.Float), byte('g')
		if _ = value.As(&number); number.IsInt() { // What is left is a number.
			format = 'p'
		}
		return "#" + number.Text(format, -1) + ";"
	}
}

// encodeIdentity leaves out what a provider fills in and what is unset, so that the result
// is the same for a configured element and its state, also after the schema gains an attribute.
func encodeIdentity(n *shape.Node, value tftypes.Value) string { return encodePresent(n, value, false) }

// encodePresent encodes the attributes that are set, and the computed ones only if asked.
func encodePresent(n *shape.Node, value tftypes.Value, withComputed bool) string {
	if !n.Nested || !value.IsKnown() || n.IsAbsent(value) {
		return encode(n, value)
	}
	encodePart := func(part *shape.Node, value tftypes.Value) string { return encodePresent(part, value, withComputed) }
	var identity strings.Builder
	identity.WriteString(encodeFields(n, value, encodePart, func(member *shape.Node, field tftypes.Value) bool {
		return member.Name == "" || (withComputed || !member.Computed) && !member.WriteOnly && !member.IsAbsent(field)
	}))
	for _, element := range encodeElements(n, value, encodePart) {
		identity.WriteString(encodeText(element))
	}
	return identity.String() + ";"
}

type encoder func(*shape.Node, tftypes.Value) string

func encodeFields(n *shape.Node, value tftypes.Value, encodeField encoder, counts func(*shape.Node, tftypes.Value) bool) string {
	var encoded strings.Builder
	for name, field := range tfvalue.Sorted(value) {
		if member := n.Member(name); counts(member, field) {
			encoded.WriteString(encodeText(name))
			encoded.WriteString(encodeField(member, field))
		}
	}
	return encoded.String()
}

func encodeElements(n *shape.Node, value tftypes.Value, encodeElement encoder) (encoded []string) {
	for _, element := range tfvalue.Elements(value) {
		encoded = append(encoded, encodeElement(n.Elements(), element))
	}
	if tfvalue.IsSet(value.Type()) {
		slices.Sort(encoded)
	}
	return encoded
}

func encodeText(text string) string { return strconv.Itoa(len(text)) + ":" + text }

// fingerprint is only for values that state holds anyway, so it need not be slow.
func fingerprint(encoded string) string {
	sum := sha256.Sum256([]byte(encoded))
	return "#" + hex.EncodeToString(sum[:8])
}
