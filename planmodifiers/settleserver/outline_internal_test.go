package settleserver

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/shape"
)

func TestAnOutlineKeepsASchemaThroughItsEncoding(t *testing.T) {
	pair := tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Bool, tftypes.Set{ElementType: tftypes.Number}}}
	plain := []*tfprotov6.SchemaAttribute{
		{Name: "token", Type: tftypes.String, Optional: true, WriteOnly: true},
		{Name: "any", Type: tftypes.DynamicPseudoType, Computed: true},
		{Name: "table", Type: tftypes.Map{ElementType: tftypes.Object{AttributeTypes: map[string]tftypes.Type{"pair": pair}}}, Sensitive: true},
	}
	block := &tfprotov6.SchemaBlock{Attributes: plain}
	schema := &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{
			{Name: "entries", Optional: true, NestedType: &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeMap, Attributes: plain}},
		},
		BlockTypes: []*tfprotov6.SchemaNestedBlock{
			{TypeName: "list", Nesting: tfprotov6.SchemaNestedBlockNestingModeList, MaxItems: 1, Block: block},
			{TypeName: "set", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet, Block: block},
			{TypeName: "group", Nesting: tfprotov6.SchemaNestedBlockNestingModeGroup},
		},
	}}
	encoded, err := json.Marshal(schemas6(&tfprotov6.GetProviderSchemaResponse{Provider: schema})[providerSchema]())
	require.NoError(t, err)
	var decoded outline
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	root := decoded.tree()
	assert.True(t, schema.ValueType().Equal(root.Type), "%s", root.Type)

	for path, want := range map[string]shape.Node{
		"entries":              {Nested: true, Optional: true},
		"entries[*].token":     {Optional: true, WriteOnly: true},
		"list":                 {Nested: true, Block: true, HoldsOne: true},
		"list[*]":              {Nested: true},
		"list[*].any":          {Computed: true},
		"set[*].table":         {Sensitive: true},
		"set[*].table[*].pair": {},
		"group":                {Nested: true, Block: true},
	} {
		n, err := root.ResolveAll(shape.ParsePath(path))
		require.NoError(t, err)
		got := shape.Node{Nested: n.Nested, Block: n.Block, HoldsOne: n.HoldsOne, Optional: n.Optional, Computed: n.Computed, Sensitive: n.Sensitive, WriteOnly: n.WriteOnly}
		assert.Equal(t, want, got, path)
		assert.True(t, decoded.has(shape.ParsePath(path).Steps), path)
	}
	for _, path := range []string{"", "list.any", "list[0].any", "group[*]", "set[*].table[*].pair[*]"} {
		assert.False(t, decoded.has(shape.ParsePath(path).Steps), path)
	}
}
