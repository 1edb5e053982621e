package planmodifiers

import (
	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// AbsentIs says that leaving an attribute or a block out means value. The service may add
// that default or drop it, and neither is a diff. Removing any other value shows, and so
// does drift away from the default. It needs the server.
//
// value is a string, a number, a Boolean, or slices and maps of those. Blocks are a slice of
// maps, which may leave out the attributes that are null, false, 0 or empty. The service may
// fill in anything for one that is Computed and left out, or has [IgnoreAnswer]. On a Required
// attribute, it says that the service answers value as nothing.
//
// Spelling out the default where state has null is an update that only stores it: the provider
// is not called, and nothing is replaced. In a framework resource, so is removing it again.
func AbsentIs(value any) Modifier { return modifier{declaration: declare.AbsentIs(value)} }

// AbsentIsZero is [AbsentIs] for false, 0, an empty string or collection, or one block of those.
func AbsentIsZero() Modifier { return modifier{declaration: declare.AbsentIsZero()} }

// IgnoreAnswer makes a read keep the value last applied, for an attribute that the service
// never returns or always rewrites. An edit still shows. A change made outside Terraform does
// not. An import stores the answer, and where that is empty the next plan is an update and
// no replacement. After a failed update, the next update sends the value again. It needs the server.
func IgnoreAnswer() Modifier { return modifier{declaration: declare.IgnoreAnswer()} }

// OnlyAtCreation is [IgnoreAnswer] for an argument that counts only when the resource is
// created, such as the snapshot that it starts from. After an import, the first plan is an
// update that stores the configured value, and no replacement. A later edit shows as the
// provider plans it, but removing the argument never replaces. It needs the server.
func OnlyAtCreation() Modifier { return modifier{declaration: declare.OnlyAtCreation()} }

// ManagedKeysOnly goes on a map to which the service or others add keys. A read keeps only
// the keys that were applied, so the others are no diff, and removing one of the user's still
// shows. The resource is read just before each update, and Update is given the others too, so
// that it does not erase them. An import keeps no key, and one update then stores the
// configured ones. It needs the server, and inside a list or set a key: see [UseStateByKey].
func ManagedKeysOnly() Modifier { return modifier{declaration: declare.ManagedKeysOnly()} }

// MergeDefaults goes on a Computed map such as tags_all. It plans the provider's defaults,
// at a path in its configuration such as "default_tags[0].tags", with the sibling map own
// laid over them. It needs the server.
//
// The resource sends this map, and stores in it all that the service has. own is then
// worked out: what is not just a default. A provider is not told which values come from a
// sensitive variable, so the plan prints such a tag in this map.
func MergeDefaults(own, providerDefaults string) Modifier {
	return modifier{declaration: declare.MergeDefaults(shape.ParseSibling(own), shape.ParsePath(providerDefaults))}
}
