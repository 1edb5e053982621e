package protocol

import (
	"context"
	"reflect"
)

// translate makes a client's method call a server's, whose messages are of other types.
func translate[Request, Response, ServerRequest, ServerResponse any](
	method *Method[Request, Response], served func(context.Context, *ServerRequest) (*ServerResponse, error),
) {
	*method = func(ctx context.Context, request *Request) (*Response, error) {
		response, err := served(ctx, twin[ServerRequest](request))
		return twin[Response](response), err
	}
}

// twin returns a message in the other protocol. The two declare their messages with
// the same field names and the same numbers for constants.
func twin[To, From any](message *From) *To {
	return copyAs(reflect.TypeFor[*To](), reflect.ValueOf(message)).Interface().(*To)
}

func copyAs(typ reflect.Type, from reflect.Value) reflect.Value {
	to := reflect.New(typ).Elem()
	copyByName(to, from)
	return to
}

// copyByName leaves out the fields that only one side has. Where to is a function, that
// makes the copy when it is called.
func copyByName(to, from reflect.Value) {
	switch {
	case from.IsZero():
	case from.CanConvert(to.Type()):
		to.Set(from.Convert(to.Type()))
	case to.Kind() == reflect.Func:
		to.Set(reflect.MakeFunc(to.Type(), func([]reflect.Value) []reflect.Value {
			return []reflect.Value{copyAs(to.Type().Out(0), from)}
		}))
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
			to.SetMapIndex(key, copyAs(to.Type().Elem(), entry))
		}
	default:
		for i := range from.NumField() {
			if namesake := to.FieldByName(from.Type().Field(i).Name); namesake.CanSet() {
				copyByName(namesake, from.Field(i))
			}
		}
	}
}
