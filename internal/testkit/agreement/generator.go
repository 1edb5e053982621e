package agreement

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// generator makes and edits Go values that fit a schema. It draws on few leaves, so
// that edits often collide or return to an earlier value.
type generator struct {
	*rand.Rand
	configuring bool // leave out what only a provider can set
}

func (g generator) value(node *tfschema.Node, typ tftypes.Type) any {
	switch typ := typ.(type) {
	case tftypes.Object:
		fields := plantest.Values{}
		for _, name := range g.names(node, typ) {
			fields[name] = g.member(node, typ, tftypes.AttributeName(name))
		}
		return fields
	case tftypes.Map:
		entries := plantest.Values{}
		for range g.IntN(3) {
			entries[g.key()] = g.value(node.Child(nil), typ.ElementType)
		}
		return entries
	case tftypes.List, tftypes.Set:
		elements := make([]any, g.IntN(g.limit(node)+1))
		for i := range elements {
			elements[i] = g.member(node, typ, tftypes.ElementKeyInt(i))
		}
		return elements
	}
	switch {
	case typ.Is(tftypes.Bool):
		return g.IntN(2) == 0
	case typ.Is(tftypes.Number):
		return pick[any](g.Rand, 0, 2, 10, 0.1)
	}
	return pick(g.Rand, "a", "b", "B", "a b", "")
}

// member leaves out a third of the attributes that may be left out.
func (g generator) member(parent *tfschema.Node, typ tftypes.Type, at tfschema.Step) any {
	node := parent.Child(at)
	if _, isAttribute := at.(tftypes.AttributeName); isAttribute && !node.Required && g.IntN(3) == 0 {
		return nil
	}
	return g.value(node, tfschema.MemberType(typ, at))
}

func (g generator) key() string { return pick(g.Rand, "a", "b", "c") }

func (generator) limit(node *tfschema.Node) int {
	if node.MaxItems > 0 {
		return node.MaxItems
	}
	return 3
}

func (g generator) names(node *tfschema.Node, typ tftypes.Object) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(typ.AttributeTypes)), func(name string) bool {
		field := node.Child(tftypes.AttributeName(name))
		// SDKv2 declares id as optional, but refuses a configured one.
		return g.configuring && (field.Computed && !field.Optional || name == "id")
	})
}

// edit returns value with one change, at any depth. It leaves value itself alone.
func (g generator) edit(node *tfschema.Node, typ tftypes.Type, value any) any {
	switch value := value.(type) {
	case plantest.Values:
		var at tfschema.Step
		name := g.key()
		if object, ok := typ.(tftypes.Object); ok {
			name = pick(g.Rand, g.names(node, object)...)
			at = tftypes.AttributeName(name)
		} else {
			at = tftypes.ElementKeyString(name)
		}
		edited := maps.Clone(value)
		if edited[name] = g.edit(node.Child(at), tfschema.MemberType(typ, at), value[name]); !node.Child(at).Required && g.IntN(4) == 0 {
			delete(edited, name)
		}
		return edited
	case []any:
		if len(value) == 0 {
			break
		}
		edited, i := slices.Clone(value), g.IntN(len(value))
		at := tftypes.ElementKeyInt(i)
		switch choice := g.IntN(6); {
		case choice == 0:
			return slices.Delete(edited, i, i+1)
		case choice == 1 && len(value) < g.limit(node):
			return slices.Insert(edited, i, g.member(node, typ, at))
		case choice == 2:
			slices.Reverse(edited)
		default:
			edited[i] = g.edit(node.Child(at), tfschema.MemberType(typ, at), value[i])
		}
		return edited
	}
	return g.value(node, typ)
}

// obscure returns value with one of its members unknown, at any depth.
func (g generator) obscure(node *tfschema.Node, value any) any {
	hide := func(child *tfschema.Node, member any) any {
		_, isFields := member.(plantest.Values)
		_, isElements := member.([]any)
		// HCL cannot write a list of blocks with one unknown element, and the CLIs differ
		// among themselves on an unknown element of a nested map.
		if _, isMap := node.Type.(tftypes.Map); node.Element != nil && (node.Block || isMap) || (isFields || isElements) && g.IntN(5) > 1 {
			return g.obscure(child, member)
		}
		return plantest.Unknown(member)
	}
	switch value := value.(type) {
	case plantest.Values:
		if len(value) > 0 {
			name := pick(g.Rand, slices.Sorted(maps.Keys(value))...)
			return plantest.With(value, plantest.Values{name: hide(node.Child(tftypes.AttributeName(name)), value[name])})
		}
	case []any:
		if len(value) > 0 {
			edited, i := slices.Clone(value), g.IntN(len(value))
			edited[i] = hide(node.Child(nil), value[i])
			return edited
		}
	}
	return value
}
