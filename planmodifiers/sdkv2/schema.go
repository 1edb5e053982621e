package sdkv2

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// mayHideChanges reports whether the schema at key, around it or inside it has a
// function by which the SDK equates two spellings. A *schema.ResourceDiff does not offer
// its schema, so this reads it by reflection, and says yes to whatever it cannot read.
func mayHideChanges(resourceDiff any, key string) bool {
	return anyHides(schemaOf(resourceDiff).attributes, strings.Split(key, "."))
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
	if mayHave(schema, "DiffSuppressFunc", "StateFunc", "Set") {
		return true
	}
	elem := field(schema, "Elem")
	if schemas := field(elem, "Schema"); schemas.IsValid() {
		return anyHides(schemas, path)
	}
	return field(elem, "Type").IsValid() && hides(elem, nil)
}

// blockSchema holds the schemas of a block's attributes. Its zero value knows nothing.
type blockSchema struct{ attributes reflect.Value }

// schemaOf returns that of a *schema.ResourceDiff.
func schemaOf(resourceDiff any) blockSchema {
	return blockSchema{field(reflect.ValueOf(resourceDiff), "schema")}
}

// blockSchemaAt returns that of the blocks at key, in which names and indexes alternate.
func blockSchemaAt(resourceDiff any, key string) blockSchema {
	block := schemaOf(resourceDiff)
	for nameAndIndex := range slices.Chunk(strings.Split(key, "."), 2) {
		block = block.inner(nameAndIndex[0])
	}
	return block
}

func (b blockSchema) attribute(name string) reflect.Value {
	if b.attributes.Kind() != reflect.Map {
		return reflect.Value{}
	}
	return b.attributes.MapIndex(reflect.ValueOf(name))
}

func (b blockSchema) inner(name string) blockSchema {
	if mayHave(b.attribute(name), "DiffSuppressFunc") { // which is asked about all that is inside
		return blockSchema{}
	}
	return blockSchema{field(field(b.attribute(name), "Elem"), "Schema")}
}

// mayFillIn reports whether an attribute that is left out may keep a value.
func (b blockSchema) mayFillIn(name string) bool {
	return mayHave(b.attribute(name), "Computed", "Default", "DefaultFunc", "DiffSuppressFunc", "StateFunc")
}

// defaultOf returns the Default of the named attribute as text, if it has one.
func (b blockSchema) defaultOf(name string) (text string, ok bool) {
	setting := field(b.attribute(name), "Default")
	return fmt.Sprint(setting), setting.IsValid() && !setting.IsZero()
}

// mayHave reports whether one of a schema's fields is set, or cannot be read.
func mayHave(schema reflect.Value, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		setting := field(schema, name)
		return !setting.IsValid() || !setting.IsZero()
	})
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
