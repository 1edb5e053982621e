package plantest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// mismatch is a resource as it was asked for, and as it was stored, where the two should be equal.
type mismatch struct {
	want, have   tftypes.Value
	explanations map[string]string // by path, for the attributes that have a rule
	// byService is set if have is the service's answer to want. Otherwise want is another
	// spelling of what was applied, and a rule that only reads accept would not help.
	byService bool
	// imported is set if have comes from an import, which had no order to keep.
	imported bool
}

// adviser finds the declarations that would end a mismatch.
type adviser struct {
	mismatch
	paragraphs []string
	// reordered are the lists that differ in their order, where no modifier can help.
	reordered []string
}

// advice returns the lines to add for each attribute that differs and has no rule.
func (m mismatch) advice(schema *tfschema.Node) string {
	a := adviser{mismatch: m}
	if tfvalue.Present(m.want) && tfvalue.Present(m.have) {
		a.visitFields(schema, m.want, m.have, nil)
	}
	var text strings.Builder
	for _, path := range a.reordered {
		fmt.Fprintf(&text, "%s has its elements in another order, and order counts in a list. Make it a set", path)
		if m.imported {
			text.WriteString(", or add it to ImportIgnore")
		}
		text.WriteString(".\n")
	}
	if len(a.paragraphs) > 0 {
		text.WriteString(strings.Join(a.paragraphs, "") +
			"Add a line only if the service treats the two values alike. It goes in the resource's\n" +
			"settleserver.Attributes. Under settleserver the modifier also works in PlanModifiers.")
	}
	return text.String()
}

func (a *adviser) suggest(path tfschema.Path, modifiers ...string) {
	if len(modifiers) == 0 {
		return
	}
	var text strings.Builder
	fmt.Fprintf(&text, "For %s, any one of these would make the two values equal:\n", path.Pattern())
	for _, modifier := range modifiers {
		fmt.Fprintf(&text, "\t%q: {planmodifiers.%s},%s\n", path.Pattern(), modifier, costs[modifier])
	}
	if !slices.Contains(a.paragraphs, text.String()) {
		a.paragraphs = append(a.paragraphs, text.String())
	}
}

func (a *adviser) visitFields(node *tfschema.Node, want, have tftypes.Value, path tfschema.Path) {
	for at, wanted := range tfschema.Members(want) {
		held, _ := tfschema.Member(have, at)
		a.visit(node.Child(at), wanted, held, path.To(at))
	}
}

func (a *adviser) visit(node *tfschema.Node, want, have tftypes.Value, path tfschema.Path) {
	_, hasRule := a.explanations[path.String()]
	switch {
	case hasRule || !want.IsKnown() || !have.IsKnown() || len(contradicted(node, want, have, nil)) == 0 && want.IsNull() == have.IsNull():
	case isAbsent(node, want) || isAbsent(node, have):
		a.suggest(path, a.forAbsence(node, want, have)...)
	case !node.Nested():
		a.suggest(path, a.forContent(want, have)...)
	case node.Element == nil:
		a.visitFields(node, want, have, path)
	default:
		a.visitElements(node, want, have, path)
	}
}

func (a *adviser) visitElements(node *tfschema.Node, want, have tftypes.Value, path tfschema.Path) {
	wanted, held := tfvalue.Elements(want), tfvalue.Elements(have)
	key, partners := pairByKey(node.Element, wanted, held)
	isSet := tfvalue.IsSet(node.Type)
	if key != "" && !isSet && !slices.IsSorted(partners) {
		if a.imported || !a.byService {
			a.reordered = append(a.reordered, path.String())
			return
		}
		a.suggest(path, fmt.Sprintf("UseStateByKey(%q)", key))
	}
	if key == "" && isSet && len(wanted) > 1 || tfschema.Count(want) != tfschema.Count(have) {
		return
	}
	for at, element := range tfschema.Members(want) {
		partner, _ := tfschema.Member(have, at)
		if index, ok := at.(tftypes.ElementKeyInt); ok && key != "" {
			partner = held[partners[index]]
		}
		if tfvalue.Present(element) && tfvalue.Present(partner) {
			a.visitFields(node.Element, element, partner, path.To(at))
		}
	}
}

// pairByKey returns a configured attribute that tells the elements apart and has the same
// values on both sides, and for each wanted element the index of the held one. It prefers
// a required attribute.
func pairByKey(element *tfschema.Node, wanted, held []tftypes.Value) (key string, partners []int) {
	if len(wanted) == 0 || len(wanted) != len(held) {
		return "", nil
	}
	for name := range tfvalue.Sorted(wanted[0]) {
		field, keyOf := element.Fields[name], fieldsKey([]string{name})
		if field.Nested() || field.Secret() || !field.Required && (!field.Optional || key != "") {
			continue
		}
		byKey := groupBy(keyOf, held)
		var found []int
		for _, want := range wanted {
			found = append(found, byKey[keyOf(want)]...)
			delete(byKey, keyOf(want))
		}
		if len(found) == len(held) && len(groupBy(keyOf, held)) == len(held) {
			if key, partners = name, found; field.Required {
				break
			}
		}
	}
	return key, partners
}
