package semantic

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// PairValue is the attribute of a name/value object that holds the value.
const PairValue = "value"

var (
	errNoText       = errors.New("it is or holds a null, or something other than a string")
	errRepeatedName = errors.New("two entries have the same name")
)

// Decode returns value as plain Go data. A collection of name/value objects decodes to a map.
func Decode[T Data](value tftypes.Value) (T, error) {
	var data T
	if !tfvalue.Present(value) || !decodable[T](value.Type()) {
		return data, errNoText
	}
	var err error
	switch target := any(&data).(type) {
	case *string:
		*target, err = decodeText(value)
	case *[]string:
		*target, err = decodeSlice(value)
	case *map[string]string:
		*target, err = decodeMap(value)
	}
	return data, err
}

func decodable[T Data](typ tftypes.Type) bool {
	var data T
	switch any(data).(type) {
	case string:
		return typ.Is(tftypes.String)
	case []string:
		return tftypes.String.Equal(sequenceElement(typ))
	}
	return typ.Equal(tftypes.Map{ElementType: tftypes.String}) || pairName(sequenceElement(typ)) != ""
}

func decodeText(value tftypes.Value) (string, error) {
	if text, ok := tfvalue.Text(value); ok {
		return text, nil
	}
	return "", errNoText
}

func decodeSlice(value tftypes.Value) (texts []string, err error) {
	elements := tfvalue.Elements(value)
	texts = make([]string, len(elements))
	for i, element := range elements {
		if texts[i], err = decodeText(element); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func decodeMap(value tftypes.Value) (texts map[string]string, err error) {
	fields := tfvalue.Fields(value)
	if nameAttribute := pairName(sequenceElement(value.Type())); nameAttribute != "" {
		if fields, err = pairsByName(tfvalue.Elements(value), nameAttribute); err != nil {
			return nil, err
		}
	}
	texts = make(map[string]string, len(fields))
	for name, field := range fields {
		if texts[name], err = decodeText(field); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func pairsByName(pairs []tftypes.Value, nameAttribute string) (map[string]tftypes.Value, error) {
	byName := make(map[string]tftypes.Value, len(pairs))
	for _, pair := range pairs {
		fields := tfvalue.Fields(pair)
		name, err := decodeText(fields[nameAttribute])
		if err != nil {
			return nil, err
		}
		if _, repeated := byName[name]; repeated {
			return nil, errRepeatedName
		}
		byName[name] = fields[PairValue]
	}
	return byName, nil
}

// sequenceElement returns the element type of a list or set, and otherwise nil.
func sequenceElement(typ tftypes.Type) tftypes.Type {
	switch typ := typ.(type) {
	case tftypes.List:
		return typ.ElementType
	case tftypes.Set:
		return typ.ElementType
	}
	return nil
}

// pairName returns the other attribute of an object of two strings, one of them "value".
func pairName(typ tftypes.Type) string {
	object, _ := typ.(tftypes.Object)
	if len(object.AttributeTypes) == 2 && tftypes.String.Equal(object.AttributeTypes[PairValue]) {
		for name, attribute := range object.AttributeTypes {
			if name != PairValue && attribute.Is(tftypes.String) {
				return name
			}
		}
	}
	return ""
}
