package planmodifiers

import (
	"slices"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/normalize"
)

// CountsOnlyWhile makes an attribute count only while a sibling in the same object has one
// of values, such as "io1" or "true". With no values, it counts while the sibling is set and
// not false, 0 or empty. At other times the service's answer is no diff, and an edit is an
// update that only stores it. The update in which it starts to count sends it. It needs the server.
func CountsOnlyWhile(sibling string, values ...string) Modifier {
	return modifier{declaration: declare.CountsOnlyWhile(shape.ParseSibling(sibling), slices.Clone(values))}
}

// FilledWhileSet is for an attribute that the service fills in while a sibling is configured,
// such as a deprecated alias. While the attribute is absent and the sibling is set, the
// answer is no diff. A value that the user configures compares as usual. It needs the server.
func FilledWhileSet(sibling string) Modifier {
	return modifier{declaration: declare.FilledWhileSet(shape.ParseSibling(sibling))}
}

// RuleBy is [UseStateIfSatisfied] with the rule for the value of a sibling in the same
// object: DNSName where the type is "CNAME". For any other value, and while the sibling
// changes, the attribute is compared as it is written. It needs the server.
func RuleBy(sibling string, rules map[string]normalize.Rule[string]) Modifier {
	adapted := make(map[string]semantic.Rule, len(rules))
	for value, rule := range rules {
		adapted[value] = semantic.Of(rule)
	}
	return modifier{declaration: declare.RuleBy(shape.ParseSibling(sibling), adapted)}
}
