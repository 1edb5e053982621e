package tfvalue

import (
	"reflect"
	"unsafe"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A [tftypes.Value] is a type and a content. Its As allocates, and NewValue checks the type of
// every part at every level, and sorts the keys of a map. That was most of what the server adds
// to a call, so this file reaches the two fields directly. It finds them by name, so that
// tftypes may gain others, and stops the program at its start if they are not as it expects.

var typeOffset, contentOffset = offsetOf[tftypes.Type]("typ"), offsetOf[any]("value")

const layoutChanged = "tfsettle does not know this version of terraform-plugin-go: tftypes.Value has changed"

func offsetOf[F any](name string) uintptr {
	field, found := reflect.TypeFor[tftypes.Value]().FieldByName(name)
	if !found || field.Type != reflect.TypeFor[F]() || len(field.Index) != 1 {
		panic(layoutChanged)
	}
	return field.Offset
}

func init() {
	text := New(tftypes.String, "text")
	for _, v := range []tftypes.Value{
		text, New(tftypes.Bool, true),
		New(tftypes.List{ElementType: tftypes.String}, []tftypes.Value{text}),
		New(tftypes.Set{ElementType: tftypes.String}, []tftypes.Value{text}),
		New(tftypes.Map{ElementType: tftypes.String}, map[string]tftypes.Value{"key": text}),
		New(tftypes.Object{AttributeTypes: map[string]tftypes.Type{"key": tftypes.String}}, map[string]tftypes.Value{"key": text}),
	} {
		if !reflect.DeepEqual(v, tftypes.NewValue(v.Type(), *contentOf(&v))) {
			panic(layoutChanged)
		}
	}
}

func contentOf(v *tftypes.Value) *any { return (*any)(unsafe.Add(unsafe.Pointer(v), contentOffset)) }

// New is [tftypes.NewValue] for a caller who knows that content fits typ.
func New[T string | bool | []tftypes.Value | map[string]tftypes.Value](typ tftypes.Type, content T) (v tftypes.Value) {
	*(*tftypes.Type)(unsafe.Add(unsafe.Pointer(&v), typeOffset)), *contentOf(&v) = typ, content
	return v
}

// Shared reports, in constant time, whether a and b are copies of one value. They are then
// [Identical]. Values that are not shared may be so too.
func Shared(a, b tftypes.Value) bool {
	type bits [unsafe.Sizeof(a)]byte
	return *(*bits)(unsafe.Pointer(&a)) == *(*bits)(unsafe.Pointer(&b))
}
