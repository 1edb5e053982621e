package tfschema

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"

	"github.com/tfsettle/tfsettle/internal/step"
)

// Simplify reduces the top level of a Go value to one of nil, string, bool,
// [json.Number], []any, map[string]any and [step.Later]. It returns any other value as it is.
func Simplify(value any) any {
	reflected := reflect.ValueOf(value)
	switch kind := reflected.Kind(); kind {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if reflected.IsNil() {
			return nil
		}
	}
	switch value := value.(type) {
	case nil, string, bool, json.Number, []any, map[string]any, step.Later:
		return value
	case *big.Float:
		return json.Number(value.Text('f', -1))
	}
	switch kind := reflected.Kind(); {
	case kind == reflect.Pointer:
		return Simplify(reflected.Elem().Interface())
	case kind == reflect.String:
		return reflected.String()
	case kind == reflect.Bool:
		return reflected.Bool()
	case reflected.CanInt(), reflected.CanUint():
		return json.Number(fmt.Sprintf("%d", value))
	case reflected.CanFloat():
		return json.Number(fmt.Sprintf("%g", value))
	case kind == reflect.Slice, kind == reflect.Array:
		elements := make([]any, reflected.Len())
		for i := range elements {
			elements[i] = reflected.Index(i).Interface()
		}
		return elements
	case kind == reflect.Map && reflected.Type().Key().Kind() == reflect.String:
		fields := make(map[string]any, reflected.Len())
		for key, field := range reflected.Seq2() {
			fields[key.String()] = field.Interface()
		}
		return fields
	}
	return value
}
