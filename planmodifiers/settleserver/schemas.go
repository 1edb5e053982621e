package settleserver

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// schemas is a provider's answer to GetProviderSchema. A tree is only built when it is asked for.
type schemas struct {
	provider               tftypes.Type
	resources, dataSources map[string]func() *shape.Node
}

func lazily[S any](byName map[string]S, read func(S) *shape.Node) map[string]func() *shape.Node {
	trees := make(map[string]func() *shape.Node, len(byName))
	for name, schema := range byName {
		trees[name] = func() *shape.Node { return read(schema) }
	}
	return trees
}

// resource returns a new tree of a resource type that exists.
func (s *schemas) resource(typeName string) *shape.Node { return s.resources[typeName]() }

// matching returns the resource types that a key of a table names.
func (s *schemas) matching(key string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.resources)), func(typeName string) bool {
		matches, _ := path.Match(key, typeName)
		return !matches
	})
}
