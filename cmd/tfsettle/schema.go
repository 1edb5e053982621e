package main

import (
	"maps"
	"path"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// schemas converts a schema when it is first asked for. Each method returns nil for one that is not here.
type schemas struct {
	providers map[string]*tfjson.ProviderSchema
	converted map[*tfjson.Schema]*advice.Node
}

func newSchemas(all tfjson.ProviderSchemas) *schemas {
	return &schemas{all.Schemas, map[*tfjson.Schema]*advice.Node{}}
}

func (s *schemas) of(provider, typeName string) *advice.Node {
	return s.convert(s.provider(provider).ResourceSchemas[typeName])
}

func (s *schemas) ofMode(mode tfjson.ResourceMode, provider, typeName string) *advice.Node {
	if mode == tfjson.DataResourceMode {
		return s.convert(s.provider(provider).DataSourceSchemas[typeName])
	}
	return s.of(provider, typeName)
}

func (s *schemas) ofProvider(provider string) *advice.Node {
	return s.convert(s.provider(provider).ConfigSchema)
}

// provider also goes by the last part of an address: Terraform and OpenTofu have one provider under two registries.
func (s *schemas) provider(address string) *tfjson.ProviderSchema {
	if exact := s.providers[address]; exact != nil {
		return exact
	}
	for _, other := range slices.Sorted(maps.Keys(s.providers)) {
		if path.Base(other) == path.Base(address) && s.providers[other] != nil {
			return s.providers[other]
		}
	}
	return &tfjson.ProviderSchema{}
}

func (s *schemas) convert(schema *tfjson.Schema) *advice.Node {
	if schema != nil && s.converted[schema] == nil {
		s.converted[schema] = fromBlock(schema.Block)
	}
	return s.converted[schema]
}

func fromBlock(block *tfjson.SchemaBlock) *advice.Node {
	if block == nil {
		return fromAttributes(nil)
	}
	object := fromAttributes(block.Attributes)
	for name, nested := range block.NestedBlocks {
		if nested != nil {
			node := nest(nested.NestingMode, fromBlock(nested.Block))
			node.Block, node.HoldsOne = true, nested.MaxItems == 1
			object.Fields[name] = node
		}
	}
	return object
}

func fromAttributes(attributes map[string]*tfjson.SchemaAttribute) *advice.Node {
	object := &advice.Node{Shape: advice.Object, Nested: true, Fields: map[string]*advice.Node{}}
	for name, attribute := range attributes {
		if attribute == nil {
			continue
		}
		node := fromType(attribute.AttributeType)
		if nested := attribute.AttributeNestedType; nested != nil {
			node = nest(nested.NestingMode, fromAttributes(nested.Attributes))
		}
		node.Required, node.Computed, node.Sensitive = attribute.Required, attribute.Computed, attribute.Sensitive
		node.ReadOnly, node.WriteOnly = attribute.Computed && !attribute.Optional, attribute.WriteOnly
		object.Fields[name] = node
	}
	return object
}

var collections = map[tfjson.SchemaNestingMode]advice.Shape{
	tfjson.SchemaNestingModeList: advice.List, tfjson.SchemaNestingModeSet: advice.Set, tfjson.SchemaNestingModeMap: advice.Map,
}

func nest(mode tfjson.SchemaNestingMode, object *advice.Node) *advice.Node {
	if shape, ok := collections[mode]; ok {
		return &advice.Node{Shape: shape, Nested: true, Element: object}
	}
	return object
}

func fromType(typ cty.Type) *advice.Node {
	switch {
	case typ.IsListType():
		return &advice.Node{Shape: advice.List, Element: fromType(typ.ElementType())}
	case typ.IsSetType():
		return &advice.Node{Shape: advice.Set, Element: fromType(typ.ElementType())}
	case typ.IsMapType():
		return &advice.Node{Shape: advice.Map, Element: fromType(typ.ElementType())}
	case typ.IsObjectType():
		object := &advice.Node{Shape: advice.Object, Fields: map[string]*advice.Node{}}
		for name, field := range typ.AttributeTypes() {
			object.Fields[name] = fromType(field)
		}
		return object
	case typ.IsTupleType():
		return &advice.Node{Shape: advice.Tuple}
	case typ.IsPrimitiveType():
		return &advice.Node{Shape: advice.Scalar}
	}
	return &advice.Node{Shape: advice.Dynamic}
}
