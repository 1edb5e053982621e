package tfschema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Reading says what [Node.Encode] is given.
type Reading int

// The readings.
const (
	AtPlan  Reading = iota // a configuration, while a [step.Later] is unknown
	AtApply                // a configuration, once it is known
	Stored                 // a state or a plan, which need not have what is required
)

// Encode converts Go values as Terraform converts a configuration. Errors hold no value.
func (n *Node) Encode(values map[string]any, reading Reading) (tftypes.Value, error) {
	if values == nil {
		values = map[string]any{}
	}
	return reading.encode(n, n.Type, values, nil)
}

func (r Reading) encode(node *Node, typ tftypes.Type, value any, path Path) (tftypes.Value, error) {
	value = Simplify(value)
	if later, ok := value.(step.Later); ok {
		switch {
		case r == AtApply:
			return r.encode(node, typ, later.Value, path)
		case r == AtPlan && node.Block && node.Element == nil:
			return r.mapping(node, typ, node.UnknownBody(later.Value), path)
		}
		return tfvalue.Unknown(typ), nil
	}
	switch value := value.(type) {
	case nil:
		return r.absent(node, typ, path)
	case []any:
		return r.sequence(node, typ, value, path)
	case map[string]any:
		return r.mapping(node, typ, value, path)
	}
	return primitive(typ, value, path)
}

// UnknownBody returns what a plan sees of a dynamic block whose for_each is unknown:
// all that block sets, and all that it must set, is unknown.
func (n *Node) UnknownBody(block any) map[string]any {
	if later, ok := block.(step.Later); ok {
		return n.UnknownBody(later.Value)
	}
	given, _ := Simplify(block).(map[string]any)
	body := map[string]any{}
	for name, field := range n.Fields {
		if Simplify(given[name]) != nil || field.Required || field.MinItems > 0 {
			body[name] = step.Later{Value: given[name]}
		}
	}
	return body
}

func (r Reading) absent(node *Node, typ tftypes.Type, path Path) (tftypes.Value, error) {
	switch _, isMap := typ.(tftypes.Map); {
	case node.Required && r != Stored:
		return tftypes.Value{}, fmt.Errorf("%s is required", path)
	case !node.Block || node.Element == nil:
		return tfvalue.Null(typ), nil
	case isMap:
		return r.mapping(node, typ, nil, path)
	}
	return r.sequence(node, typ, nil, path)
}

func (r Reading) sequence(node *Node, typ tftypes.Type, values []any, path Path) (tftypes.Value, error) {
	tuple, isTuple := typ.(tftypes.Tuple)
	_, isList := typ.(tftypes.List)
	if fits := isList || tfvalue.IsSet(typ) || isDynamic(typ) || isTuple && len(tuple.ElementTypes) == len(values); !fits {
		return mismatch(typ, path)
	}
	if r != Stored && (len(values) < node.MinItems || node.MaxItems > 0 && len(values) > node.MaxItems) {
		return tftypes.Value{}, fmt.Errorf("%s cannot have %d blocks", path, len(values))
	}
	elements, types := make([]tftypes.Value, len(values)), make([]tftypes.Type, len(values))
	for i, value := range values {
		var err error
		if elements[i], err = r.member(node, typ, tftypes.ElementKeyInt(i), value, path); err != nil {
			return tftypes.Value{}, err
		}
		types[i] = elements[i].Type()
	}
	if isDynamic(typ) {
		typ = tftypes.Tuple{ElementTypes: types}
	}
	return OrderSet(tftypes.NewValue(typ, elements)), nil
}

func (r Reading) mapping(node *Node, typ tftypes.Type, values map[string]any, path Path) (tftypes.Value, error) {
	object, isObject := typ.(tftypes.Object)
	if _, isMap := typ.(tftypes.Map); !isMap && !isObject && !isDynamic(typ) {
		return mismatch(typ, path)
	}
	names := slices.Sorted(maps.Keys(values))
	for _, name := range slices.Sorted(maps.Keys(object.AttributeTypes)) {
		if _, given := values[name]; given {
			continue
		}
		if !node.Nested() && r != Stored {
			return tftypes.Value{}, fmt.Errorf("%s is required, but may be nil", path.To(tftypes.AttributeName(name)))
		}
		names = append(names, name)
	}
	fields, types := make(map[string]tftypes.Value, len(names)), map[string]tftypes.Type{}
	for _, name := range names {
		field, err := r.member(node, typ, fieldStep(typ, name), values[name], path)
		if err != nil {
			return tftypes.Value{}, err
		}
		fields[name], types[name] = field, field.Type()
	}
	if isDynamic(typ) {
		typ = tftypes.Object{AttributeTypes: types}
	}
	return tftypes.NewValue(typ, fields), nil
}

func (r Reading) member(parent *Node, typ tftypes.Type, at Step, value any, path Path) (tftypes.Value, error) {
	if !isDynamic(typ) {
		if typ = MemberType(typ, at); typ == nil {
			return tftypes.Value{}, fmt.Errorf("the schema has no %s", path.To(at))
		}
	}
	return r.encode(parent.Child(at), typ, value, path.To(at))
}

// primitive converts between strings, numbers and booleans where Terraform does.
func primitive(typ tftypes.Type, value any, path Path) (tftypes.Value, error) {
	var text string
	var natural tftypes.Type
	switch value := value.(type) {
	case string:
		text, natural = value, tftypes.String
	case bool:
		text, natural = strconv.FormatBool(value), tftypes.Bool
	case json.Number:
		number, err := parseNumber(string(value))
		if err != nil || asNumber(number).IsInf() {
			return tftypes.Value{}, fmt.Errorf("%s is not a finite number", path)
		}
		text, natural = decimal(asNumber(number)), tftypes.Number
	default:
		return tftypes.Value{}, fmt.Errorf("%s is a %T: use strings, numbers, booleans, slices and maps", path, value)
	}
	if isDynamic(typ) {
		typ = natural
	}
	switch {
	case typ.Is(tftypes.String):
		return tftypes.NewValue(typ, text), nil
	case typ.Is(tftypes.Bool) && !natural.Is(tftypes.Number) && slices.Contains([]string{"true", "1", "false", "0"}, text):
		return tftypes.NewValue(typ, text == "true" || text == "1"), nil
	case typ.Is(tftypes.Number):
		if number, err := parseNumber(text); err == nil {
			return number, nil
		}
	}
	return mismatch(typ, path)
}

func mismatch(typ tftypes.Type, path Path) (tftypes.Value, error) {
	want := "a slice"
	switch typ := typ.(type) {
	case tftypes.List, tftypes.Set:
	case tftypes.Tuple:
		want = fmt.Sprintf("a slice of %d elements", len(typ.ElementTypes))
	case tftypes.Map, tftypes.Object:
		want = "a map"
	default:
		want = "a " + typ.String()[len("tftypes."):]
	}
	return tftypes.Value{}, fmt.Errorf("%s must be %s", path, want)
}
