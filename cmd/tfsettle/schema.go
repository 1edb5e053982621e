package main

import (
	"path"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsettle/tfsettle/internal/advice"
)

// schemas converts the schema of a resource type when it is first asked for.
type schemas struct {
	providers map[string]*tfjson.ProviderSchema
	converted map[[2]string]*advice.Node
}

func newSchemas(all tfjson.ProviderSchemas) *schemas {
	return &schemas{all.Schemas, map[[2]string]*advice.Node{}}
}

// of returns nil for a type that has no schema here.
func (s *schemas) of(provider, typeName string) *advice.Node {
	key := [2]string{provider, typeName}
	node, isConverted := s.converted[key]
	if isConverted {
		return node
	}
	for address, schemas := range s.providers {
		// Terraform and OpenTofu have one provider under two registries.
		isAlike := s.providers[provider] == nil && path.Base(address) == path.Base(provider)
		if (address == provider || isAlike) && schemas != nil && schemas.ResourceSchemas[typeName] != nil {
			node = fromBlock(schemas.ResourceSchemas[typeName].Block)
		}
	}
	s.converted[key] = node
	return node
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
