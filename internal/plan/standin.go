package plan

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A placeholder is a value that nobody configures. State holds one where the service may or may
// not have taken a change. The number fits every numeric type of both SDKs.
var (
	placeholder       = tftypes.NewValue(tftypes.String, semantic.Placeholder)
	numberPlaceholder = tftypes.NewValue(tftypes.Number, -9999999)
)

func holdsPlaceholder(n *shape.Node, value tftypes.Value) bool {
	return tfvalue.Equal(value, placeholder) || tfvalue.Equal(value, numberPlaceholder) || !n.Nested && n.AnyPart(value, holdsPlaceholder)
}

// containsPlaceholder also looks into nested objects.
func containsPlaceholder(n *shape.Node, value tftypes.Value) bool {
	return holdsPlaceholder(n, value) || n.Nested && n.AnyPart(value, containsPlaceholder)
}

// filled returns a value of n with a placeholder wherever one fits. Nested objects are left
// empty, since the provider may replace the resource for what is in them.
func filled(n *shape.Node) tftypes.Value {
	switch typ := n.Type.(type) {
	case tftypes.List, tftypes.Set:
		return tftypes.NewValue(typ, []tftypes.Value{filled(n.Element)})
	case tftypes.Map:
		return tftypes.NewValue(typ, map[string]tftypes.Value{semantic.Placeholder: filled(n.Element)})
	case tftypes.Object:
		if n.Nested {
			return emptyObject(n)
		}
		return n.MapParts(emptyObject(n), func(field *shape.Node, _ tftypes.Value) tftypes.Value { return filled(field) })
	case tftypes.Tuple:
		var elements []tftypes.Value
		for _, element := range typ.ElementTypes {
			elements = append(elements, filled(shape.NewNode(element)))
		}
		return tftypes.NewValue(typ, elements)
	}
	switch {
	case tftypes.Number.Is(n.Type):
		return numberPlaceholder
	case tftypes.Bool.Is(n.Type):
		return tftypes.NewValue(n.Type, false)
	}
	return placeholder
}

// neitherOf returns a value for s that is not Have and, if there is such a one, not Want.
func (c *Call) neitherOf(s *shape.Site) tftypes.Value {
	candidates := []tftypes.Value{filled(s.Node), s.Absent()}
	if tftypes.Bool.Is(s.Type) {
		candidates = []tftypes.Value{s.Absent(), filled(s.Node)}     // Never true, which may turn on something like force_destroy.
		if c.SDK && !tfvalue.True(s.Want) && !tfvalue.True(s.Have) { // Absent means true, and is planned so.
			return s.Absent()
		}
	}
	for _, value := range candidates {
		isTaken := func(side tftypes.Value) bool {
			return tfvalue.Equal(value, side) || s.IsAbsent(value) && s.IsAbsent(side)
		}
		if holdsPlaceholder(s.Node, value) || !slices.ContainsFunc([]tftypes.Value{s.Want, s.Have}, isTaken) {
			return value
		}
	}
	return withoutUnknowns(s.Node, s.Want)
}

// withoutStandInParts returns value without the elements or entries that are [filled] ones.
func withoutStandInParts(n *shape.Node, value tftypes.Value) tftypes.Value {
	if n.Element == nil || !tfvalue.Present(value) {
		if n.Nested && tfvalue.Equal(value, filled(n)) {
			return n.Absent()
		}
		return value
	}
	standIn := filled(n.Element)
	if entries := maps.Clone(tfvalue.Fields(value)); entries != nil {
		maps.DeleteFunc(entries, func(_ string, entry tftypes.Value) bool { return tfvalue.Equal(entry, standIn) })
		return tftypes.NewValue(n.Type, entries)
	}
	isStandIn := func(element tftypes.Value) bool { return tfvalue.Equal(element, standIn) }
	return tftypes.NewValue(n.Type, slices.DeleteFunc(slices.Clone(tfvalue.Elements(value)), isStandIn))
}
