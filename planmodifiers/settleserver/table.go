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
// such as "aws_iam_*". A pattern skips the resources that lack one of its paths, but each
// path must be in one at least. Where a type and a pattern give an attribute a rule, the
// type's counts. Around a server of this package, the table joins that server's declarations.
type Resources map[string]Attributes

// Attributes holds the modifiers of each attribute or block, by a path such as "name" or
// "rule[*].filter". [*] stands for every element of a list, set or map.
type Attributes map[string][]planmodifiers.Declaration

func isPattern(key string) bool { return strings.ContainsAny(key, `*?[\`) }

// keysFor returns the keys that name typeName, patterns first.
func (table Resources) keysFor(typeName string) (keys []string) {
	for key := range table {
		if matches, _ := path.Match(key, typeName); matches && isPattern(key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	if _, named := table[typeName]; named {
		keys = append(keys, typeName)
	}
	return keys
}

// declareOn puts on schema what the table says about typeName.
func (table Resources) declareOn(typeName string, schema *declare.Schema) {
	for _, key := range table.keysFor(typeName) {
		for _, text := range slices.Sorted(maps.Keys(table[key])) {
			n, err := schema.Root.ResolveAll(shape.ParsePath(text))
			if err != nil {
				if !isPattern(key) {
					schema.Mistakes = append(schema.Mistakes, err)
				}
				continue
			}
			var declarations []declare.Declaration
			for _, modifier := range table[key][text] {
				if modifier == nil {
					schema.Mistakes = append(schema.Mistakes, fmt.Errorf("a modifier of %s is nil", n))
				} else {
					declarations = append(declarations, modifier.Declaration())
				}
			}
			schema.Declare(n, declarations...)
		}
	}
}

// concerns reports whether the table says anything about typeName, whose tree is root.
func (table Resources) concerns(typeName string, root *shape.Node) bool {
	return slices.ContainsFunc(table.keysFor(typeName), func(key string) bool {
		for text := range table[key] {
			if _, err := root.ResolveAll(shape.ParsePath(text)); err == nil || !isPattern(key) {
				return true
			}
		}
		return false
	})
}

// strays returns an error for each key that names no resource, and for each path of a
// pattern that none of its resources has.
func (table Resources) strays(schemas *schemas) (mistakes []error) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		named := schemas.matching(key)
		if len(named) == 0 {
			mistakes = append(mistakes, fmt.Errorf("the table names %q, and the provider has no such resource", key))
		}
		for _, text := range slices.Sorted(maps.Keys(table[key])) {
			has := func(typeName string) bool {
				_, err := schemas.resource(typeName).ResolveAll(shape.ParsePath(text))
				return err == nil
			}
			if isPattern(key) && len(named) > 0 && !slices.ContainsFunc(named, has) {
				mistakes = append(mistakes, fmt.Errorf("%s: the path %q matches nothing in any of these resources", key, text))
			}
		}
	}
	return mistakes
}
