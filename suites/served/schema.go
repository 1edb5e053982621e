// Package served tests settleserver as a provider's author uses it. One description of a
// resource is served in three ways: by the framework with modifiers in its schema, by the
// framework under a table, and by SDKv2 under a table. None of the resources calls the library.
package served

// Kind is the type of an attribute, or the nesting of its objects.
type Kind string

// The kinds that both SDKs have.
const (
	String    Kind = "string"
	Int       Kind = "int"
	Float     Kind = "float"
	Bool      Kind = "bool"
	List      Kind = "list" // of strings, as are Set and Map
	Set       Kind = "set"
	Map       Kind = "map"
	ListBlock Kind = "list block"
	SetBlock  Kind = "set block"
)

// The kinds that only the framework has.
const (
	Dynamic      Kind = "dynamic"
	SingleBlock  Kind = "single block"
	ListNested   Kind = "nested list"
	SetNested    Kind = "nested set"
	MapNested    Kind = "nested map"
	SingleNested Kind = "nested object"
)

// Schema holds attributes and blocks by name.
type Schema map[string]Attribute

// Attribute is an attribute or a block. It is Optional unless it is ReadOnly.
type Attribute struct {
	Kind Kind
	// Of describes the objects of a nested kind.
	Of Schema

	Computed, ReadOnly, Sensitive, WriteOnly bool
	// Replaces is ForceNew, or the stock RequiresReplace. The framework's is here for a string, a map and a list block.
	Replaces bool
	// Suppress is a string's DiffSuppressFunc, or a hand-written modifier that does the same.
	Suppress func(prior, planned string) bool
}

// FitsSDK reports whether SDKv2 has each kind in s.
func (s Schema) FitsSDK() bool {
	for _, a := range s {
		if _, ok := sdkTypes[a.Kind]; !ok || !a.Of.FitsSDK() {
			return false
		}
	}
	return true
}
