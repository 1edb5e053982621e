package settleserver

import (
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

// hasResource reports whether a key of a table names a resource type.
func (s *schemas) hasResource(key string) bool {
	if !isPattern(key) {
		return s.resources[key] != nil
	}
	for typeName := range s.resources {
		if matches(key, typeName) {
			return true
		}
	}
	return false
}
