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
//
// "../type" names an attribute of the enclosing block or resource, here and wherever a modifier takes a sibling.
func CountsOnlyWhile(sibling string, values ...string) Modifier {
	return modifier{declaration: declare.CountsOnlyWhile(shape.ParseSibling(sibling), slices.Clone(values))}
}

// CountsUnless is the opposite of [CountsOnlyWhile]: the attribute counts except while the
// sibling has one of values or, with none, while it is set and not false, 0 or empty. It needs the server.
func CountsUnless(sibling string, values ...string) Modifier {
	return modifier{declaration: declare.CountsUnless(shape.ParseSibling(sibling), slices.Clone(values))}
}

// AnsweredIn is for an attribute whose value the service reports in a sibling, such as a
// deprecated twin. While the attribute is configured, a read takes its value from there, so
// drift in the twin shows on the attribute. A user who configures the twin itself is not
// affected. The two have one type, or one is a list or set of the other. It needs the server.
func AnsweredIn(sibling string) Modifier {
	return modifier{declaration: declare.AnsweredIn(shape.ParseSibling(sibling))}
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
