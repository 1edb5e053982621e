package iam

import "github.com/tfsettle/tfsettle/normalize/internal/document"

// folder gives the parts of one policy their one spelling, in place. Folding a part again changes nothing.
type folder struct {
	*document.Arena
	Options
	hasVariables  bool   // under the older version, ${...} is literal text
	rootPartition string // whose root ARNs become account IDs, or ""
}

func (o Options) folder(a *document.Arena, policy *document.Node) folder {
	version := policy.Member("Version")
	return folder{
		Arena: a, Options: o,
		hasVariables:  version != nil && version.Is(document.String, "2012-10-17"),
		rootPartition: o.onlyPartition(policy),
	}
}

func (f *folder) policy(policy *document.Node) {
	policy.Keep(func(element *document.Node) bool {
		switch element.Name() {
		case "Statement":
			if f.makeList(element, isObject) {
				statements := element.Items()
				for i := range statements {
					statements[i].Keep(f.element)
				}
				f.Distinct(element)
			}
			return !f.isDropped(element)
		case "Id", "Version":
			return !f.DropEmpty || !element.IsNull() && !element.Is(document.String, "")
		}
		return true
	})
}

// element folds an element of a statement, and reports whether it says anything.
func (f *folder) element(element *document.Node) bool {
	switch element.Name() {
	case "Sid":
		if element.Is(document.String, "") {
			return false
		}
	case "Effect":
		if f.Forgiving && element.Kind() == document.String {
			element.Set(document.Scalar(document.String, f.lower(element.Text())))
		}
	case "Action", "NotAction":
		f.values(element, f.lower)
	case "Resource", "NotResource":
		f.values(element, f.lowerVariables)
	case "Principal", "NotPrincipal":
		if f.principal(element); f.DropEmpty && element.IsEmpty(document.Object) {
			return false
		}
	case "Condition":
		if f.condition(element); element.IsEmpty(document.Object) {
			return false
		}
		return !f.DropEmpty || !element.IsNull()
	default:
		return true
	}
	return !f.isDropped(element)
}

func (f *folder) isDropped(n *document.Node) bool {
	return f.DropEmpty && (n.IsNull() || n.IsEmpty(document.Set))
}

// values folds one value or a list of them. Quotes around a number or a Boolean are optional.
func (f *folder) values(n *document.Node, respell func(string) string) {
	if f.makeList(n, isValue) {
		values := n.Items()
		for i := range values {
			values[i] = document.Scalar(document.String, respell(values[i].Text()))
		}
		f.Distinct(n)
	}
}

// makeList makes n a list if it is one item that fits, and reports whether it is now a list of such items.
func (f *folder) makeList(n *document.Node, fits func(*document.Node) bool) bool {
	if n.Kind() != document.Array {
		if !fits(n) {
			return false
		}
		n.Set(f.Wrap(document.Array, document.Named("", *n)))
		return true
	}
	items := n.Items()
	for i := range items {
		if !fits(&items[i]) {
			return false
		}
	}
	return true
}

func isObject(n *document.Node) bool { return n.Kind() == document.Object }

func isValue(n *document.Node) bool { return !n.IsContainer() && !n.IsNull() }

func verbatim(s string) string { return s }
