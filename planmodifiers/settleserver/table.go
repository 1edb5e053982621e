package settleserver

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/planmodifiers"
)

// Resources is a table of fixes. A key is a resource type, or a pattern as in [path.Match],
// such as "aws_iam_*".
//
// A line of a pattern skips each resource that it does not fit, but must fit one. Two patterns
// must not disagree about an attribute. A type's own entry adds to the patterns, and counts
// where it differs from them. With no modifiers for a path it exempts that attribute from the
// patterns, and with no paths the whole type.
//
// Around a server of this package, the table joins that server's declarations.
type Resources map[string]Attributes

// Attributes holds the modifiers of each attribute or block, by a path such as "name" or
// "rule[*].filter". [*] stands for every element of a list, set or map.
type Attributes map[string][]planmodifiers.Declaration

func isPattern(key string) bool { return strings.ContainsAny(key, `*?[\`) }

func matches(key, typeName string) bool {
	matched, _ := path.Match(key, typeName) // A malformed pattern matches nothing, which is reported.
	return matched
}

// lineName is the two keys of a line in a table.
type lineName struct{ key, path string }

// line is one path of a table with its modifiers.
type line struct {
	lineName
	modifiers []planmodifiers.Declaration
}

func (table Resources) lines(key string) (lines []*line) {
	for _, path := range slices.Sorted(maps.Keys(table[key])) {
		lines = append(lines, &line{lineName{key, path}, table[key][path]})
	}
	return lines
}

// linesFor returns the lines that may hold for typeName, the patterns' first.
func (table Resources) linesFor(typeName string) (lines []*line) {
	own, isNamed := table[typeName]
	if isNamed && len(own) == 0 {
		return nil
	}
	var patterns []string
	for key := range table {
		if isPattern(key) && matches(key, typeName) {
			patterns = append(patterns, key)
		}
	}
	slices.Sort(patterns)
	for _, key := range patterns {
		lines = append(lines, table.lines(key)...)
	}
	for _, l := range table.lines(typeName) {
		if len(l.modifiers) == 0 {
			lines = slices.DeleteFunc(lines, func(other *line) bool { return other.isPattern() && other.attribute() == l.attribute() })
		}
		lines = append(lines, l)
	}
	return lines
}

func (l *line) isPattern() bool { return isPattern(l.key) }

// attribute is the same for "tags" and "tags[*]", since a rule for the first may go to the second.
func (l *line) attribute() string { return strings.TrimRight(strings.TrimSpace(l.path), "[*]") }

func (l *line) declareOn(schema *declare.Schema) {
	n, err := schema.Root.ResolveAll(shape.ParsePath(l.path))
	if err != nil {
		schema.Mistakes = append(schema.Mistakes, err)
		return
	}
	var declarations []declare.Declaration
	for _, modifier := range l.modifiers {
		if modifier == nil {
			schema.Mistakes = append(schema.Mistakes, fmt.Errorf("a modifier of %s is nil", n))
		} else {
			declarations = append(declarations, modifier.Declaration())
		}
	}
	schema.Declare(n, declarations...)
}
