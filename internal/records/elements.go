package records

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Elements holds elements of a list or set that state does not, without their secrets. It is a view of
// two records. In [Answers] they are those that the service holds and that were not applied. In
// [Tried] they are those that a failed update set out to add.
type Elements Values

const elementsSuffix = "=elements"

// CanHoldElements reports whether a record can say which elements the list or set n has.
func CanHoldElements(n *shape.Node) bool {
	isKnownByASecret := slices.ContainsFunc(n.Identity(), func(part *shape.Node) bool { return part.IsSecret() || part.IsWhole() && part.MayBeSecret() })
	return n.IsExact() && !isKnownByASecret && (n.Rule == nil || !n.HasMask)
}

// AsRecorded returns elements of the list or set n as a record would hold them, for comparing them with one.
func AsRecorded(n *shape.Node, elements []tftypes.Value) []tftypes.Value {
	recorded := make([]tftypes.Value, len(elements))
	for i, element := range elements {
		recorded[i] = withoutSecrets(n.Element, element)
	}
	return recorded
}

func elementAddresses(s *shape.Site) []Address {
	addresses := addressOnEachSide(s)
	for i := range addresses {
		addresses[i] += elementsSuffix
	}
	return addresses
}

// Add records elements for s, whose node passes [CanHoldElements].
func (e Elements) Add(s *shape.Site, elements []tftypes.Value) {
	var encoded []json.RawMessage
	for _, element := range elements {
		if data, err := tfvalue.ToJSON(withoutSecrets(s.Element, s.Element.WithoutUnknowns(element))); err == nil {
			encoded = append(encoded, data)
		}
	}
	if len(encoded) == 0 {
		return
	}
	for _, address := range elementAddresses(s) {
		e[address] = slices.Concat(e[address], encoded)
	}
}

// AddAll copies the elements that other records, and nothing else of it.
func (e Elements) AddAll(other Elements) {
	for address, recorded := range other {
		if strings.HasSuffix(string(address), elementsSuffix) {
			e[address] = recorded
		}
	}
}

// Of returns the elements that are recorded for s.
func (e Elements) Of(s *shape.Site) []tftypes.Value {
	return slices.DeleteFunc(e.InOrder(s), tftypes.Value.IsNull)
}

// InOrder is [Elements.Of] with the nulls that stand for the elements in state, in a list whose order counts.
func (e Elements) InOrder(s *shape.Site) []tftypes.Value {
	if len(e) == 0 {
		return nil
	}
	for _, address := range elementAddresses(s) {
		if recorded, found := e[address]; found {
			return decodeAll(s.Element, recorded)
		}
	}
	return nil
}

// Strike takes gone, which are among [Elements.Of] s, out of the record.
func (e Elements) Strike(s *shape.Site, gone []tftypes.Value) {
	isGone := map[string]bool{}
	for _, element := range gone {
		isGone[tfvalue.Key(element)] = true
	}
	for _, address := range elementAddresses(s) {
		if recorded, found := e[address]; found {
			e[address] = slices.DeleteFunc(slices.Clone(recorded), func(data json.RawMessage) bool { return isGone[tfvalue.Key(Decode(s.Element, data))] })
		}
	}
}

func withoutSecrets(n *shape.Node, value tftypes.Value) tftypes.Value {
	switch {
	case !n.MayBeSecret():
		return value
	case n.IsSecret() || n.IsWhole():
		return n.Absent()
	}
	return n.MapParts(value, withoutSecrets)
}

// areElementsWithoutSecrets reports whether recorded is such a list, for the list or set n.
func areElementsWithoutSecrets(n *shape.Node, address Address, recorded []json.RawMessage) bool {
	if !strings.HasSuffix(string(address), elementsSuffix) || !n.IsSequence() {
		return false
	}
	return !slices.ContainsFunc(decodeAll(n.Element, recorded), func(element tftypes.Value) bool {
		return !tfvalue.Equal(element, withoutSecrets(n.Element, element))
	})
}
