package protocol

import (
	"context"
	"reflect"
)

// translate makes method6 call method5.
func translate[Request6, Response6, Request5, Response5 any](
	method6 *Method[Request6, Response6], method5 func(context.Context, *Request5) (*Response5, error),
) {
	*method6 = func(ctx context.Context, request *Request6) (*Response6, error) {
		response, err := method5(ctx, twin[Request5](request))
		return twin[Response6](response), err
	}
}

// twin returns a message in the other protocol. The two declare their messages with
// the same field names and the same numbers for constants.
func twin[To, From any](message *From) (to *To) {
	copyByName(reflect.ValueOf(&to).Elem(), reflect.ValueOf(message))
	return to
}

// copyByName leaves out the fields that only one side has.
func copyByName(to, from reflect.Value) {
	switch {
	case from.IsZero():
	case from.CanConvert(to.Type()):
		to.Set(from.Convert(to.Type()))
	case to.Kind() == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		copyByName(to.Elem(), from.Elem())
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			copyByName(to.Index(i), from.Index(i))
		}
	case to.Kind() == reflect.Map:
		to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
		for key, entry := range from.Seq2() {
			copied := reflect.New(to.Type().Elem()).Elem()
			copyByName(copied, entry)
			to.SetMapIndex(key, copied)
		}
	default:
		for field, value := range from.Fields() {
			if namesake := to.FieldByName(field.Name); namesake.CanSet() {
				copyByName(namesake, value)
			}
		}
	}
}
