package tfvalue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// numberPrecision is the precision in bits at which Terraform reads numbers.
const numberPrecision = 512

// NumberText returns a number that is present as its shortest decimal text.
func NumberText(v tftypes.Value) string {
	number := as[*big.Float](v)
	if number.IsInt() && number.MantExp(nil) <= numberPrecision {
		return number.Text('f', 0)
	}
	return number.Text('g', -1)
}

// ToJSON encodes a value that is fully known.
func ToJSON(v tftypes.Value) ([]byte, error) {
	if !v.IsFullyKnown() {
		return nil, errors.New("the value is not known yet")
	}
	return json.Marshal(toPlain(v))
}

func toPlain(v tftypes.Value) any {
	if v.IsNull() {
		return nil
	}
	switch typ := v.Type(); typ.(type) {
	case tftypes.Object, tftypes.Map:
		plain := map[string]any{}
		for name, field := range Fields(v) {
			plain[name] = toPlain(field)
		}
		return plain
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		plain := []any{}
		for _, element := range Elements(v) {
			plain = append(plain, toPlain(element))
		}
		return plain
	default:
		switch {
		case tftypes.Number.Is(typ):
			return json.Number(NumberText(v))
		case tftypes.Bool.Is(typ):
			return as[bool](v)
		}
		return as[string](v)
	}
}

// FromGo converts strings, numbers, Booleans, slices and maps to a value of typ. An
// attribute that a map leaves out is null.
func FromGo(typ tftypes.Type, plain any) (tftypes.Value, error) {
	data, err := json.Marshal(plain)
	if err != nil {
		return tftypes.Value{}, err
	}
	return FromJSON(typ, data)
}

// FromJSON is the reverse of [ToJSON]. Unlike tftypes.ValueFromJSON it needs no type
// written beside a dynamic value, and its errors hold no value.
func FromJSON(typ tftypes.Type, data []byte) (tftypes.Value, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var plain any
	if err := decoder.Decode(&plain); err != nil {
		return tftypes.Value{}, err
	}
	return fromPlain(typ, plain)
}

func fromPlain(typ tftypes.Type, plain any) (tftypes.Value, error) {
	if plain == nil {
		return Null(typ), nil
	}
	if tftypes.DynamicPseudoType.Is(typ) {
		typ = impliedType(plain)
	}
	var content any
	var err error
	switch plain := plain.(type) {
	case json.Number:
		content, _, err = big.ParseFloat(plain.String(), 10, numberPrecision, big.ToNearestEven)
	case []any:
		content, err = elementsFromPlain(typ, plain)
	case map[string]any:
		content, err = fieldsFromPlain(typ, plain)
	default:
		content = plain
	}
	if err != nil {
		return tftypes.Value{}, err
	}
	if tftypes.ValidateValue(typ, content) != nil {
		return tftypes.Value{}, mismatch(typ)
	}
	return tftypes.NewValue(typ, content), nil
}

func mismatch(typ tftypes.Type) error {
	switch typ.(type) {
	case tftypes.Object, tftypes.Map:
		return errors.New("a map is needed")
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return errors.New("a slice is needed")
	}
	return fmt.Errorf("a %s is needed", strings.ToLower(strings.TrimPrefix(typ.String(), "tftypes.")))
}

func elementsFromPlain(typ tftypes.Type, plain []any) (elements []tftypes.Value, err error) {
	elements = make([]tftypes.Value, len(plain))
	for i := range plain {
		element := ElementType(typ)
		if tuple, ok := typ.(tftypes.Tuple); ok && i < len(tuple.ElementTypes) {
			element = tuple.ElementTypes[i]
		}
		if element == nil {
			return nil, mismatch(typ)
		}
		if elements[i], err = fromPlain(element, plain[i]); err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
	}
	return elements, nil
}

func fieldsFromPlain(typ tftypes.Type, plain map[string]any) (fields map[string]tftypes.Value, err error) {
	fields = map[string]tftypes.Value{}
	object, isObject := typ.(tftypes.Object)
	if _, isMap := typ.(tftypes.Map); !isObject && !isMap {
		return nil, mismatch(typ)
	}
	for name, field := range object.AttributeTypes {
		fields[name] = Null(field)
	}
	for name := range plain {
		field := ElementType(typ)
		if isObject {
			if field = object.AttributeTypes[name]; field == nil {
				return nil, fmt.Errorf("there is no attribute %q", name)
			}
		}
		if fields[name], err = fromPlain(field, plain[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return fields, nil
}

// impliedType is the type that Terraform gives the same literal.
func impliedType(plain any) tftypes.Type {
	switch plain := plain.(type) {
	case string:
		return tftypes.String
	case bool:
		return tftypes.Bool
	case json.Number:
		return tftypes.Number
	case []any:
		tuple := tftypes.Tuple{ElementTypes: []tftypes.Type{}}
		for _, element := range plain {
			tuple.ElementTypes = append(tuple.ElementTypes, impliedType(element))
		}
		return tuple
	case map[string]any:
		object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}
		for name, field := range plain {
			object.AttributeTypes[name] = impliedType(field)
		}
		return object
	}
	return tftypes.DynamicPseudoType
}
