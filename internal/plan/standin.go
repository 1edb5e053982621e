package plan

import (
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

// standIns returns values of n, of which no two are the same data.
func standIns(n *shape.Node) []tftypes.Value {
	if tftypes.Bool.Is(n.Type) {
		return []tftypes.Value{tfvalue.Null(n.Type), filled(n), tftypes.NewValue(n.Type, true)}
	}
	return []tftypes.Value{filled(n), n.Absent()}
}

// neitherOf returns a value for s that is not Have and, if there is such a one, not Want.
func neitherOf(s *shape.Site) tftypes.Value {
	for _, value := range standIns(s.Node) {
		isTaken := func(side tftypes.Value) bool {
			return tfvalue.Equal(value, side) || s.IsAbsent(value) && s.IsAbsent(side)
		}
		if holdsPlaceholder(s.Node, value) || !slices.ContainsFunc([]tftypes.Value{s.Want, s.Have}, isTaken) {
			return value
		}
	}
	return withoutUnknowns(s.Node, s.Want)
}

// unlike returns a value for s that does not pass for Want.
func (c *Call) unlike(s *shape.Site) tftypes.Value {
	want := c.spelledOut(s.Node, c.behavior(s), s.Want)
	switch {
	case tftypes.Bool.Is(s.Type):
		return tftypes.NewValue(s.Type, !tfvalue.True(want))
	case c.isUnset(s.Node, want):
		return filled(s.Node)
	}
	return s.Absent()
}
