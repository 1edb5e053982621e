package semantic

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// PairValue is the attribute of a name/value object that holds the value.
const PairValue = "value"

var (
	errNoText       = errors.New("it is or holds a null, or something other than a string")
	errRepeatedName = errors.New("two entries have the same name")
)

// Decode returns value as plain Go data. A collection of name/value objects decodes to a
// map, and a map's null element counts as absent. With an error, the result still holds
// every string that is there. A number or a Boolean decodes to its text.
func Decode[T Data](value tftypes.Value) (T, error) {
	var data T
	if text, isText := tfvalue.Text(value); isText {
		if data, fits := any(text).(T); fits {
			return data, nil
		}
	}
	if !tfvalue.Present(value) || !decodable[T](value.Type()) {
		return data, errNoText
	}
	var err error
	switch target := any(&data).(type) {
	case *string:
		*target, _ = Text(value)
	case *[]string:
		*target, err = decodeSlice(value)
	case *map[string]string:
		if nameAttribute := pairName(sequenceElement(value.Type())); nameAttribute != "" {
			*target, err = decodePairs(value, nameAttribute)
		} else {
			*target, err = decodeMap(value)
		}
	}
	return data, err
}

func decodable[T Data](typ tftypes.Type) bool {
	var data T
	switch any(data).(type) {
	case string:
		return isScalar(typ)
	case []string:
		return isScalar(sequenceElement(typ))
	}
	return typ.Equal(tftypes.Map{ElementType: tftypes.String}) || pairName(sequenceElement(typ)) != ""
}

func isScalar(typ tftypes.Type) bool {
	return typ != nil && (tftypes.String.Is(typ) || tftypes.Number.Is(typ) || tftypes.Bool.Is(typ))
}

// Text returns a string, a number or a Boolean that is present, as a rule sees it.
func Text(value tftypes.Value) (string, bool) {
	switch text, isText := tfvalue.Text(value); {
	case isText || !tfvalue.Present(value):
		return text, isText
	case tftypes.Number.Is(value.Type()):
		return tfvalue.NumberText(value), true
	case tftypes.Bool.Is(value.Type()):
		return strconv.FormatBool(tfvalue.True(value)), true
	}
	return "", false
}

// encode is the reverse of [Decode]. It fails if typ cannot hold data.
func encode[T Data](typ tftypes.Type, data T) (tftypes.Value, error) {
	if texts, isSlice := any(data).([]string); isSlice && tftypes.String.Is(sequenceElement(typ)) {
		elements, elementType := make([]tftypes.Value, len(texts)), sequenceElement(typ)
		for i, text := range texts {
			elements[i] = tfvalue.New(elementType, text)
		}
		return tfvalue.New(typ, elements), nil
	}
	entries, isMap := any(data).(map[string]string)
	nameAttribute := pairName(sequenceElement(typ))
	if !isMap || nameAttribute == "" {
		return tfvalue.FromGo(typ, data)
	}
	pairs := []map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		pairs = append(pairs, map[string]string{nameAttribute: name, PairValue: entries[name]})
	}
	return tfvalue.FromGo(typ, pairs)
}

func decodeSlice(value tftypes.Value) (texts []string, err error) {
	elements := tfvalue.Elements(value)
	texts = make([]string, 0, len(elements))
	for _, element := range elements {
		if text, ok := Text(element); ok {
			texts = append(texts, text)
		} else {
			err = errNoText
		}
	}
	return texts, err
}

func decodeMap(value tftypes.Value) (texts map[string]string, err error) {
	fields := tfvalue.Fields(value)
	texts = make(map[string]string, len(fields))
	for name, field := range fields {
		if text, ok := tfvalue.Text(field); ok {
			texts[name] = text
		} else if !field.IsNull() {
			err = errNoText
		}
	}
	return texts, err
}

func decodePairs(value tftypes.Value, nameAttribute string) (texts map[string]string, err error) {
	pairs := tfvalue.Elements(value)
	texts = make(map[string]string, len(pairs))
	for _, pair := range pairs {
		fields := tfvalue.Fields(pair)
		name, hasName := tfvalue.Text(fields[nameAttribute])
		text, hasText := tfvalue.Text(fields[PairValue])
		switch _, repeated := texts[name]; {
		case !hasName || !hasText:
			err = errNoText
		case repeated:
			err = errRepeatedName
		default:
			texts[name] = text
		}
	}
	return texts, err
}

// sequenceElement returns the element type of a list or set, and otherwise nil.
func sequenceElement(typ tftypes.Type) tftypes.Type {
	if _, isMap := typ.(tftypes.Map); isMap {
		return nil
	}
	return tfvalue.ElementType(typ)
}

// pairName returns the other attribute of an object of two strings, one of them "value".
func pairName(typ tftypes.Type) string {
	object, _ := typ.(tftypes.Object)
	if len(object.AttributeTypes) == 2 && tftypes.String.Equal(object.AttributeTypes[PairValue]) {
		for name, attribute := range object.AttributeTypes {
			if name != PairValue && tftypes.String.Is(attribute) {
				return name
			}
		}
	}
	return ""
}
