// Package cloudformation reads a template, in JSON or YAML, with its intrinsic
// functions in their long form.
package cloudformation

import (
	"regexp"
	"strings"
	"time"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var date = regexp.MustCompile(`^[0-9]{4}-[0-9]{2}-[0-9]{2}$`)

// Read is the [document.Reader] of templates. Numbers count as written, since
// CloudFormation hands them to resources as text: version 1.10 is not 1.1.
func Read(a *document.Arena, source string) (document.Node, error) {
	root, disputed, err := a.YAML(source, document.Dialect{LowerBooleans: true, IsString: isString, IntegerKeys: true})
	if disputed {
		return document.Scalar(document.Verbatim, source), nil
	}
	lengthen(a, &root)
	return root, err
}

// isString knows what templates write without quotes and mean as text: the date
// in "Version: 2012-10-17" and the letter in "AttributeType: N".
func isString(text string) bool {
	switch text {
	case "y", "Y", "n", "N":
		return true
	}
	return len(text) == len(time.DateOnly) && date.MatchString(text)
}

// lengthen rewrites short forms.
func lengthen(a *document.Arena, n *document.Node) {
	items := n.Items()
	if n.Kind() == document.Tagged {
		if name := longName(items[0].Name()); name != "" {
			items[0] = document.Named(name, items[0])
			n.Set(document.Container(document.Object, items))
		}
	}
	for i := range items {
		lengthen(a, &items[i])
	}
	if len(items) != 1 {
		return
	}
	// A logical ID has no dot, but an attribute's name may.
	if argument := n.Member("Fn::GetAtt"); argument != nil && argument.Kind() == document.String {
		if resource, attribute, ok := strings.Cut(argument.Text(), "."); ok {
			parts := a.List(document.Scalar(document.String, resource), document.Scalar(document.String, attribute))
			argument.Set(document.Container(document.Array, parts))
		}
	}
}

// longName returns the key that a tag is short for, or "".
func longName(tag string) string {
	switch tag {
	case "!Ref", "!Condition":
		return tag[1:]
	case "!And", "!Base64", "!Cidr", "!Contains", "!EachMemberEquals", "!EachMemberIn", "!Equals", "!FindInMap",
		"!GetAZs", "!GetAtt", "!If", "!ImportValue", "!Join", "!Length", "!Not", "!Or", "!RefAll", "!Select",
		"!Split", "!Sub", "!ToJsonString", "!Transform", "!ValueOf", "!ValueOfAll":
		return "Fn::" + tag[1:]
	}
	return ""
}
