package advice

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// The functions here write Go. Text from a plan goes through strconv.Quote or quote, and nowhere else.

func call(modifier string, arguments ...string) string {
	return "planmodifiers." + modifier + "(" + strings.Join(arguments, ", ") + ")"
}

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return quoted
}

func quote(text string) string {
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) && isPrintable(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' })
}

// ruleSource writes the very rule that was tried, with the options that are set.
func ruleSource[T any](rule normalize.Rule[T]) string { return literal(reflect.ValueOf(rule)) }

func literal(v reflect.Value) string {
	if rule, ok := v.Interface().(answeredEmpty); ok {
		return rule.source()
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface:
		return literal(v.Elem())
	case reflect.Pointer: // The only one is a Timestamp's Zone.
		return "time." + fmt.Sprint(v)
	case reflect.String:
		return quote(v.String())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, literal(v.Index(i)))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+literal(v.Field(i)))
			}
		}
	default:
		if direction, ok := v.Interface().(normalize.Rounding); ok {
			return roundings[direction]
		}
		return fmt.Sprint(v)
	}
	return typeNames.Replace(v.Type().String()) + "{" + strings.Join(parts, ", ") + "}"
}

var roundings = map[normalize.Rounding]string{
	normalize.RoundUp: "normalize.RoundUp", normalize.RoundDown: "normalize.RoundDown", normalize.RoundNearest: "normalize.RoundNearest",
}

// typeNames writes type arguments as in source: reflect gives them their import paths.
var typeNames = strings.NewReplacer(reflect.TypeFor[normalize.Exact]().PkgPath(), "normalize", ",", ", ")

// plainSource writes v as AbsentIs takes it: without the attributes that are empty or read-only.
func plainSource(n *Node, v *Value) string {
	var parts []string
	if n.Shape == Dynamic || n.Shape == Tuple {
		n = &Node{Shape: Dynamic, Element: n}
	}
	switch v.kind {
	case stringKind:
		return quote(v.text)
	case numberKind, boolKind:
		return v.text
	case listKind:
		for _, element := range v.elements {
			parts = append(parts, plainSource(n.Element, element))
		}
		return "[]any{" + strings.Join(parts, ", ") + "}"
	case objectKind:
		for _, name := range v.names() {
			if field := n.Fields[name]; n.Shape != Object {
				parts = append(parts, quote(name)+": "+plainSource(n.Element, v.fields[name]))
			} else if !field.ReadOnly && !v.fields[name].isEmpty() {
				parts = append(parts, quote(name)+": "+plainSource(field, v.fields[name]))
			}
		}
		return "map[string]any{" + strings.Join(parts, ", ") + "}"
	}
	return "nil"
}

// longestNumber is the most characters of a number that an int or a float64 is sure to hold.
const longestNumber = 15

// canWrite reports whether v fits n, and [plainSource] loses nothing of it.
func canWrite(n *Node, v *Value) bool {
	switch {
	case v.kind == numberKind && len(v.text) > longestNumber, v.hasUnknown, n.Shape == Tuple:
		return false
	case v.kind == nullKind || v.isScalar():
		return v.kind == nullKind || n.Shape == Scalar || n.Shape == Dynamic
	case n.Shape == Dynamic:
		return v.all(func(part *Value) bool { return canWrite(n, part) })
	case n.Shape == Object:
		return v.kind == objectKind && every(v.names(), func(name string) bool { return n.Fields[name] != nil && canWrite(n.Fields[name], v.fields[name]) })
	}
	return n.Element != nil && n.isSequence() == (v.kind == listKind) && v.all(func(part *Value) bool { return canWrite(n.Element, part) })
}
