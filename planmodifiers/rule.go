package planmodifiers

import (
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/normalize"
)

// UseStateIfSatisfied compares an attribute of a plain type by rule, and keeps the prior
// value where it satisfies the configuration. The other modifiers then compare by rule too.
// Without the server, Read should store what [normalize.Reconcile] returns, and the
// resource needs [Settle] if it has computed attributes.
//
// A string rule fits a string, a number or a Boolean as its text, a dynamic value as JSON,
// and each element of a list, set or map of those. A []string rule fits a list or set. A map
// rule fits a map of strings, and a list or set of objects with two strings, one of them
// named "value".
func UseStateIfSatisfied[T string | []string | map[string]string](rule normalize.Rule[T]) Modifier {
	return modifier{plan.Rule(semantic.Of(rule))}
}

// ShowSuppressedChange plans a real change that the provider's own suppressor hides. The
// provider is then shown an empty prior value, in the plan and in the apply, so use it only
// where Update sends the whole value. Afterwards the resource is read again, and a warning
// says if the service did not take the change. It needs the server.
func ShowSuppressedChange() Modifier { return modifier{plan.ShowSuppressedChange()} }

// Option is an option of [Settle] and [ToSend].
type Option struct{ late plan.LateRule }

// WithRule compares the attributes at an expression by rule, as [UseStateIfSatisfied]
// would. It is for a rule that the schema cannot hold, such as one that needs the
// caller's account. The expression may name any element, but not a particular one. With
// the server, [From] does this with no call in the resource.
func WithRule[T string | []string | map[string]string](at path.Expression, rule normalize.Rule[T]) Option {
	return Option{plan.LateRule{At: adapter.Expression(at), Rule: semantic.Of(rule)}}
}

func lateRules(options []Option) (late []plan.LateRule) {
	for _, option := range options {
		late = append(late, option.late)
	}
	return late
}
