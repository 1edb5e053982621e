package main

import (
	"cmp"
	"slices"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
)

const provider = "example.com/test/test"

func (r report) server(service *remote.Service) tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(r.provider(service))()
}

// provider returns a provider of the report's resource, whose schema follows from its values.
func (r report) provider(service *remote.Service) framework.Provider {
	resource := remote.Resource{Name: r.typeName, Service: service}
	resource.Attributes, resource.Blocks = r.schemaOf([]object{r.Config, r.Answer, r.NearMiss})
	return remote.Provider(service, resource)
}

func (r report) schemaOf(objects []object) (map[string]schema.Attribute, map[string]schema.Block) {
	byName := map[string][]any{}
	for _, o := range objects {
		for name, value := range o {
			byName[name] = append(byName[name], value)
		}
	}
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for name, values := range byName {
		var nested schema.NestedBlockObject
		nested.Attributes, nested.Blocks = r.schemaOf(objectsIn(values...))
		switch {
		case objectsIn(values...) == nil:
			attributes[name] = r.attribute(name, values)
		case slices.Contains(r.Sets, name):
			blocks[name] = schema.SetNestedBlock{NestedObject: nested}
		default:
			blocks[name] = schema.ListNestedBlock{NestedObject: nested}
		}
	}
	return attributes, blocks
}

func (r report) attribute(name string, values []any) schema.Attribute {
	required, computed, sensitive := slices.Contains(r.Required, name), slices.Contains(r.Computed, name), slices.Contains(r.Sensitive, name)
	if slices.Contains(r.Dynamic, name) {
		return schema.DynamicAttribute{Optional: true}
	}
	var objects []object
	for _, value := range values {
		switch value := value.(type) {
		case bool:
			return schema.BoolAttribute{Optional: true}
		case float64:
			return schema.NumberAttribute{Optional: true}
		case []any:
			return schema.ListAttribute{Optional: true, ElementType: types.StringType}
		case object:
			objects = append(objects, value)
		}
	}
	switch attributes, _ := r.schemaOf(objects); {
	case objects == nil:
		return schema.StringAttribute{Required: required, Optional: !required, Computed: computed, Sensitive: sensitive}
	case computed || slices.Contains(r.Objects, name):
		return schema.SingleNestedAttribute{Optional: true, Computed: computed, Attributes: attributes}
	}
	return schema.MapAttribute{Optional: true, Sensitive: sensitive, ElementType: types.StringType}
}

func (r report) block(t *testing.T) *tfprotov6.SchemaBlock {
	response, err := r.server(nil).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)
	require.Empty(t, response.Diagnostics)
	return response.ResourceSchemas[r.typeName].Block
}

// complete returns values with every attribute and block of the schema, as a plan has them.
func (r report) complete(t *testing.T, values object) object { return completed(r.block(t), values) }

func completed(block *tfprotov6.SchemaBlock, values object) object {
	all := object{}
	for _, attribute := range block.Attributes {
		all[attribute.Name] = values[attribute.Name]
		if fields, ok := values[attribute.Name].(object); ok && attribute.NestedType != nil {
			all[attribute.Name] = completed(&tfprotov6.SchemaBlock{Attributes: attribute.NestedType.Attributes}, fields)
		}
	}
	for _, nested := range block.BlockTypes {
		elements := []any{}
		for _, element := range objectsIn(values[nested.TypeName]) {
			elements = append(elements, completed(nested.Block, element))
		}
		all[nested.TypeName] = elements
	}
	return all
}

// schemaFile returns what "providers schema -json" prints for the reports.
func schemaFile(t *testing.T, reports ...report) object {
	resources := object{}
	for _, r := range reports {
		resources[r.typeName] = object{"block": blockJSON(r.block(t))}
	}
	return object{"format_version": "1.0", "provider_schemas": object{provider: object{"resource_schemas": resources}}}
}

func blockJSON(block *tfprotov6.SchemaBlock) object {
	attributes, blocks := object{}, object{}
	for _, a := range block.Attributes {
		attribute := object{"required": a.Required, "optional": a.Optional, "computed": a.Computed, "sensitive": a.Sensitive}
		if a.NestedType == nil {
			attribute["type"] = a.Type
		} else {
			nested := blockJSON(&tfprotov6.SchemaBlock{Attributes: a.NestedType.Attributes})
			attribute["nested_type"] = object{"nesting_mode": "single", "attributes": nested["attributes"]}
		}
		attributes[a.Name] = attribute
	}
	for _, nested := range block.BlockTypes {
		mode := map[tfprotov6.SchemaNestedBlockNestingMode]string{tfprotov6.SchemaNestedBlockNestingModeSet: "set"}[nested.Nesting]
		blocks[nested.TypeName] = object{"nesting_mode": cmp.Or(mode, "list"), "block": blockJSON(nested.Block)}
	}
	return object{"attributes": attributes, "block_types": blocks}
}
