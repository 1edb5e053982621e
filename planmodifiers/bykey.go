package planmodifiers

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"github.com/tfsettle/tfsettle/internal/declare"
)

// CollectionModifier is a plan modifier for lists and sets.
type CollectionModifier interface {
	Declaration
	planmodifier.List
	planmodifier.Set
}

// UseStateByKey goes on a nested list or set. It makes the named Computed attributes follow
// their element by its key attribute, through insertion, removal and reordering. They
// stay unknown in a new element, and in one whose key is unknown, unset or repeated.
// Keys compare by their rule.
//
// The other modifiers then pair the elements by that key too. So does a read, and an
// answer in another order is no drift. It needs the server.
//
// Unless the collection holds one block at most, these need a key: [ManagedKeysOnly],
// [UnknownOnSecretChange], [ResetOnRemoval] without a default, and a rule for a minimum.
//
// The order of a list may mean something, so another order in the configuration is an
// update. So is an import that finds another. Use a set where it means nothing.
func UseStateByKey(key string, attributes ...string) CollectionModifier {
	return UseStateByKeys([]string{key}, attributes...)
}

// UseStateByKeys is [UseStateByKey] for a key of several attributes, such as the name and
// the type of a DNS record. Some of them may be unset.
func UseStateByKeys(key []string, attributes ...string) CollectionModifier {
	return modifier{declaration: declare.Key(key, attributes)}
}
