package planmodifiers

import (
	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/ordinary"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/normalize"
)

// UseStateIfSatisfied compares an attribute of a plain type by rule, and keeps the prior
// value where it satisfies the configuration. The other modifiers then compare by rule too.
//
// Under the server, a list in another order is an update that only stores it, and does not call
// the provider. In a framework resource, so is a respelled collection or dynamic value.
//
// Without the server, Read must keep the spelling too, by a type or [normalize.Reconcile]. A
// respelled collection is then one update, and so is any respelling in a resource with a
// computed attribute that every update makes unknown.
//
// A string rule fits a string, a number or a Boolean as its text, a dynamic value as JSON,
// and each element of a list, set or map of those. A []string rule fits a list or set. A map
// rule fits a map of strings, and a list or set of objects with two strings, one of them
// named "value".
func UseStateIfSatisfied[T string | []string | map[string]string](rule normalize.Rule[T]) Modifier {
	adapted := semantic.Of(rule)
	return modifier{declare.Rule(adapted), &ordinary.Modifier{Rule: adapted}}
}

// ShowSuppressedChange plans a real change that the provider's own suppressor hides. Afterwards
// the resource is read again, and a warning says if the service did not take the change. It
// needs the server.
//
// On SDKv2, Update sees the real old value of a string, a list, a value in a list of blocks, and
// a set that is emptied. Any other old value is empty, so Update must send the new one whole,
// and a change to empty, false or 0 is refused in the plan.
func ShowSuppressedChange() Modifier { return modifier{declaration: declare.ShowSuppressedChange()} }
