package plantest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
	"github.com/tfsettle/tfsettle/normalize"
)

// The functions here return modifiers as Go source, without their package's name.

// isAbsent reports whether v is null, or no blocks.
func isAbsent(node *tfschema.Node, v tftypes.Value) bool {
	return v.IsNull() || node.Block && node.Element != nil && tfschema.Count(v) == 0
}

// forAbsence is for a value that only one side has.
func (m mismatch) forAbsence(node *tfschema.Node, want, have tftypes.Value) (modifiers []string) {
	present := want
	if isAbsent(node, want) {
		present = have
	}
	isAdded := m.byService && isAbsent(node, want)
	switch _, isMap := node.Type.(tftypes.Map); {
	case isZero(node, present):
		return []string{"AbsentIsZero()"}
	case isAdded && isMap && !node.Nested():
		modifiers = append(modifiers, "ManagedKeysOnly()")
	}
	// What a service leaves out is no default, and a secret must not be printed.
	isOmitted := m.byService && !isAdded
	if !isOmitted && present.IsFullyKnown() && !node.HoldsSecret() {
		modifiers = append(modifiers, "AbsentIs("+goLiteral(tfschema.PlainValue(present))+")")
	}
	if m.byService && (isAdded || !m.imported) { // It brings back nothing that an import has lost.
		modifiers = append(modifiers, "IgnoreAnswer()")
	}
	return modifiers
}

// isZero reports whether v is "", 0, false, empty, or one object of those.
func isZero(node *tfschema.Node, v tftypes.Value) bool {
	if elements := tfvalue.Elements(v); node.Block && len(elements) == 1 {
		return isZero(node.Element, elements[0])
	}
	if _, isObject := v.Type().(tftypes.Object); isObject && v.IsKnown() {
		for at, field := range tfschema.Members(v) {
			if !isZero(node.Child(at), field) {
				return false
			}
		}
		return true
	}
	plain := tfschema.PlainValue(v)
	return tfvalue.NullOrEmpty(v) || tfschema.Count(v) == 0 && (plain == 0 || plain == false)
}

// forContent is for two values that are not nested.
func (m mismatch) forContent(want, have tftypes.Value) (modifiers []string) {
	wanted, isText := texts(want)
	held, isHeld := texts(have)
	if !isText || !isHeld {
		return nil
	}
	switch want.Type().(type) {
	case tftypes.Map:
		return m.forMap(wanted, held)
	case tftypes.List, tftypes.Set:
		return m.forList(inOrder(wanted), inOrder(held), tfvalue.IsSet(want.Type()))
	}
	return m.forEachText(wanted, held)
}

// forEachText returns the rules under which each held text stands for the wanted one of its key.
func (m mismatch) forEachText(want, have map[string]string) (modifiers []string) {
	onlyCase := maps.EqualFunc(want, have, strings.EqualFold)
	for _, rule := range stringRules {
		if maps.EqualFunc(want, have, question(m, rule)) && (!onlyCase || !foldsAnyCase(rule)) {
			modifiers = append(modifiers, useRule(fmt.Sprintf("%T", rule)))
		}
	}
	return modifiers
}

func (m mismatch) forMap(want, have map[string]string) []string {
	modifiers := m.forEachText(want, have)
	for _, rule := range mapRules {
		if question(m, rule)(want, have) {
			modifiers = append(modifiers, useRule(fmt.Sprintf("%T", rule)))
		}
	}
	managed := maps.Clone(have)
	maps.DeleteFunc(managed, func(key, _ string) bool { _, isWanted := want[key]; return !isWanted })
	if m.byService && maps.Equal(want, managed) {
		modifiers = append(modifiers, "ManagedKeysOnly()")
	}
	return modifiers
}

func (m mismatch) forList(want, have []string, isSet bool) (modifiers []string) {
	if (normalize.Unordered[normalize.Exact]{}).Satisfied(want, have) {
		return []string{useRule("normalize.Unordered[normalize.Exact]")}
	}
	for _, rule := range stringRules {
		switch name := fmt.Sprintf("%T", rule); {
		case !isSet && slices.EqualFunc(want, have, question(m, rule)):
			modifiers = append(modifiers, useRule(name))
		case normalize.Unordered[normalize.Rule[string]]{Element: rule}.Satisfied(want, have):
			modifiers = append(modifiers, useRule("normalize.Unordered["+name+"]"))
		}
	}
	return modifiers
}

// question returns what rule must answer with yes to end m.
func question[T any](m mismatch, rule normalize.Rule[T]) func(want, have T) bool {
	if m.byService {
		return rule.Consistent
	}
	return rule.Satisfied
}

// importPath is what %T puts before a type argument's package.
var importPath = regexp.MustCompile(`[\w./-]+/`)

func useRule(typeName string) string {
	return "UseStateIfSatisfied(" + strings.ReplaceAll(importPath.ReplaceAllString(typeName, ""), ",", ", ") + "{})"
}

// texts returns a primitive under the key "", or the strings of a collection by key or index.
func texts(v tftypes.Value) (map[string]string, bool) {
	switch plain := tfschema.PlainValue(v).(type) {
	case []any, Values:
	default:
		return map[string]string{"": fmt.Sprint(plain)}, true
	}
	found := map[string]string{}
	for at, member := range tfschema.Members(v) {
		text, isText := tfvalue.Text(member)
		if _, isAttribute := at.(tftypes.AttributeName); isAttribute || !isText {
			return nil, false
		}
		found[fmt.Sprint(at)] = text
	}
	return found, true
}

func inOrder(byIndex map[string]string) []string {
	list := make([]string, len(byIndex))
	for i := range list {
		list[i] = byIndex[strconv.Itoa(i)]
	}
	return list
}

// goLiteral writes a plain value as Go source, without its null attributes.
func goLiteral(plain any) string {
	var parts []string
	switch plain := plain.(type) {
	case nil:
		return "nil"
	case string:
		return strconv.Quote(plain)
	case []any:
		for _, element := range plain {
			parts = append(parts, goLiteral(element))
		}
		return "[]any{" + strings.Join(parts, ", ") + "}"
	case Values:
		for _, name := range slices.Sorted(maps.Keys(plain)) {
			if plain[name] != nil {
				parts = append(parts, strconv.Quote(name)+": "+goLiteral(plain[name]))
			}
		}
		return "map[string]any{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(plain)
}
