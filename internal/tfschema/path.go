package tfschema

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Step is an attribute name, a map key or an index. Elements of a set go by index too.
type Step = tftypes.AttributePathStep

// Path leads from a resource to one of its values.
type Path []Step

// To returns a new path, one step longer.
func (p Path) To(step Step) Path { return append(slices.Clip(p), step) }

// String writes p as a configuration would: rule[0].tags["a"].
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch step := step.(type) {
		case tftypes.AttributeName:
			text.WriteString("." + string(step))
		case tftypes.ElementKeyString:
			text.WriteString("[" + strconv.Quote(string(step)) + "]")
		case tftypes.ElementKeyInt:
			text.WriteString("[" + strconv.Itoa(int(step)) + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Pattern is [Path.String] with [*] for each index and key.
func (p Path) Pattern() string {
	var text strings.Builder
	for _, step := range p {
		if name, ok := step.(tftypes.AttributeName); ok {
			text.WriteString("." + string(name))
		} else {
			text.WriteString("[*]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Within reports whether p is parent, or leads through it.
func (p Path) Within(parent Path) bool {
	return len(p) >= len(parent) && slices.EqualFunc(p[:len(parent)], parent, Step.Equal)
}

// Find returns the value at p within v, and whether there is one.
func (p Path) Find(v tftypes.Value) (tftypes.Value, bool) {
	for _, step := range p {
		var ok bool
		if v, ok = Member(v, step); !ok {
			return v, false
		}
	}
	return v, true
}

// At describes the value at p.
func (n *Node) At(p Path) *Node {
	for _, step := range p {
		n = n.Child(step)
	}
	return n
}

var stepSyntax = regexp.MustCompile(`^(?:\.([\w-]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\])`)

// ParsePath reads what [Path.String] writes, and checks that n has such a path.
func (n *Node) ParsePath(text string) (Path, error) {
	var path Path
	typ := n.Type
	for rest := "." + text; rest != ""; {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return nil, fmt.Errorf(`%s is not a path such as rule[0].tags["a"]`, text)
		}
		rest = rest[len(match[0]):]
		var step Step = tftypes.AttributeName(match[1])
		if index, err := strconv.Atoi(match[2]); err == nil {
			step = tftypes.ElementKeyInt(index)
		} else if key, err := strconv.Unquote(match[3]); err == nil {
			step = tftypes.ElementKeyString(key)
		}
		path = append(path, step)
		next, err := typ.ApplyTerraform5AttributePathStep(step)
		if err != nil {
			return nil, fmt.Errorf("the schema has no %s", path)
		}
		typ, _ = next.(tftypes.Type)
	}
	return path, nil
}
