package sdkv2

import (
	"reflect"
	"strings"
)

// mayHideChanges reports whether the schema at key, around it or inside it has a
// function by which the SDK equates two spellings. A *schema.ResourceDiff does not offer
// its schema, so this reads it by reflection, and says yes to whatever it cannot read.
func mayHideChanges(resourceDiff any, key string) bool {
	return anyHides(field(reflect.ValueOf(resourceDiff), "schema"), strings.Split(key, "."))
}

// anyHides looks at the schema that path names in a map of them, or at all if path is empty.
func anyHides(schemas reflect.Value, path []string) bool {
	if schemas.Kind() != reflect.Map || schemas.IsNil() { // nil with a SchemaFunc
		return true
	}
	if len(path) > 0 {
		const nameAndIndex = 2
		return hides(schemas.MapIndex(reflect.ValueOf(path[0])), path[min(nameAndIndex, len(path)):])
	}
	for _, schema := range schemas.Seq2() {
		if hides(schema, nil) {
			return true
		}
	}
	return false
}

func hides(schema reflect.Value, path []string) bool {
	for _, name := range []string{"DiffSuppressFunc", "StateFunc", "Set"} {
		if function := field(schema, name); !function.IsValid() || !function.IsZero() {
			return true
		}
	}
	elem := field(schema, "Elem")
	if schemas := field(elem, "Schema"); schemas.IsValid() {
		return anyHides(schemas, path)
	}
	return field(elem, "Type").IsValid() && hides(elem, nil)
}

// field returns the zero Value unless v leads to a struct with that field.
func field(v reflect.Value, name string) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}
