package pluginclient

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// converter copies between terraform-plugin-go's structs and the generated messages, in either
// direction. The two have the same fields under the same names, with few exceptions.
type converter struct {
	types  map[string]tftypes.Type // a large schema repeats a few types many thousand times
	events map[string]reflect.Type
}

// wireNames holds the fields of those structs that the protocol calls otherwise.
var wireNames = map[string]string{
	"UnsafeToUseLegacyTypeSystem": "LegacyTypeSystem",
	"IncludeResource":             "IncludeResourceObject",
	"Resource":                    "ResourceObject",
	"Diagnostics":                 "Diagnostic",
}

func (c *converter) convert(to, from reflect.Value) error {
	if from.Kind() != reflect.Struct && from.IsZero() {
		return nil
	}
	switch to.Type() {
	case from.Type():
		to.Set(from)
		return nil
	case reflect.TypeFor[tftypes.Type]():
		return c.convertType(to, from.Bytes())
	case reflect.TypeFor[*tftypes.AttributePath]():
		to.Set(reflect.ValueOf(attributePath(from)))
		return nil
	case reflect.TypeFor[time.Time]():
		to.Set(reflect.ValueOf(from.Interface().(*timestamppb.Timestamp).AsTime()))
		return nil
	}

	switch from = reflect.Indirect(from); to.Kind() {
	case reflect.Interface: // Beside tftypes.Type, the only one is an action's event.
		return c.convertEvent(to, from)
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return c.convert(to.Elem(), from)
	case reflect.Struct:
		return c.convertFields(to, from)
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			if err := c.convert(to.Index(i), from.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Map:
		to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
		for key, value := range from.Seq2() {
			element := reflect.New(to.Type().Elem()).Elem()
			if err := c.convert(element, value); err != nil {
				return err
			}
			to.SetMapIndex(key, element)
		}
	default:
		to.Set(from.Convert(to.Type())) // an enumeration
	}
	return nil
}

func (c *converter) convertFields(to, from reflect.Value) error {
	for _, pair := range fieldPairs(to.Type(), from.Type()) {
		if err := c.convert(to.Field(pair.to), from.Field(pair.from)); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) convertType(to reflect.Value, encoded []byte) (err error) {
	parsed, seen := c.types[string(encoded)]
	if !seen {
		if parsed, err = parseType(encoded); err != nil {
			return err
		}
		if c.types == nil {
			c.types = map[string]tftypes.Type{}
		}
		c.types[string(encoded)] = parsed
	}
	to.Set(reflect.ValueOf(parsed))
	return nil
}

func (c *converter) convertEvent(to, oneOf reflect.Value) error {
	name, body := chosen(oneOf)
	typ, known := c.events[name]
	if !known {
		return fmt.Errorf("unknown action event %s", name)
	}
	event := reflect.New(typ).Elem()
	err := c.convert(event, body)
	to.Set(event)
	return err
}

func attributePath(message reflect.Value) *tftypes.AttributePath {
	path := tftypes.NewAttributePath()
	for _, step := range message.Elem().FieldByName("Steps").Seq2() {
		switch name, value := chosen(step.Elem().FieldByName("Selector")); name {
		case "AttributeName":
			path = path.WithAttributeName(value.String())
		case "ElementKeyString":
			path = path.WithElementKeyString(value.String())
		case "ElementKeyInt":
			path = path.WithElementKeyInt(int(value.Int()))
		}
	}
	return path
}

// chosen opens a protobuf oneof, which is an interface that points to a struct of one field.
func chosen(oneOf reflect.Value) (name string, value reflect.Value) {
	if oneOf.IsNil() {
		return "", value
	}
	choice := oneOf.Elem().Elem()
	return choice.Type().Field(0).Name, choice.Field(0)
}

type fieldPair struct{ to, from int }

var pairsByTypes sync.Map // [2]reflect.Type to []fieldPair

func fieldPairs(to, from reflect.Type) []fieldPair {
	key := [2]reflect.Type{to, from}
	if pairs, known := pairsByTypes.Load(key); known {
		return pairs.([]fieldPair)
	}
	var pairs []fieldPair
	for target := range to.Fields() {
		for source := range from.Fields() {
			if target.IsExported() && source.IsExported() && wireName(target) == wireName(source) {
				pairs = append(pairs, fieldPair{target.Index[0], source.Index[0]})
			}
		}
	}
	pairsByTypes.Store(key, pairs)
	return pairs
}

// wireName ignores case, since the generator writes Id and Json.
func wireName(field reflect.StructField) string {
	return strings.ToLower(cmp.Or(wireNames[field.Name], field.Name))
}
