//go:build aws

package awsfixes_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/examples/awsfixes"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

func TestTableFitsTheProvider(t *testing.T) {
	upstream := upstream.Server5()
	require.NoError(t, settleserver.Check5(t.Context(), upstream, awsfixes.Table))
}

// Some resources have a block for a policy, and some have tags that are no map.
func TestAPatternFitsEveryTypeThatItCan(t *testing.T) {
	lines := settleserver.Attributes{"policy": {planmodifiers.UseStateIfSatisfied(normalize.IAMPolicy{})}, "tags": {planmodifiers.ManagedKeysOnly()}}
	require.NoError(t, settleserver.Check5(t.Context(), upstream.Server5(), settleserver.Resources{"aws_*": lines}))
}

// The engine reads only the schemas for which something is declared, so this declares
// something on every attribute of every resource, at every depth.
func TestEngineReadsEverySchema(t *testing.T) {
	schemas, err := upstream.Server5().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	require.NoError(t, err)
	table := settleserver.Resources{}
	for typeName, schema := range schemas.ResourceSchemas {
		table[typeName] = settleserver.Attributes{}
		declareEverywhere(table[typeName], "", schema.Block)
	}
	require.Len(t, table, 1659)
	require.NoError(t, upstream.Check(t.Context(), table))

	table["aws_vpc"]["cidr_blok"] = table["aws_vpc"]["cidr_block"]
	require.ErrorContains(t, upstream.Check(t.Context(), settleserver.Resources{"aws_vpc": table["aws_vpc"]}), "cidr_blok")
}

func declareEverywhere(attributes settleserver.Attributes, prefix string, block *tfprotov5.SchemaBlock) {
	for _, attribute := range block.Attributes {
		if !attribute.WriteOnly {
			attributes[prefix+attribute.Name] = []planmodifiers.Declaration{planmodifiers.UnknownDoesNotReplace()}
		}
	}
	for _, nested := range block.BlockTypes {
		step := "[*]."
		if nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeSingle {
			step = "."
		}
		declareEverywhere(attributes, prefix+nested.TypeName+step, nested.Block)
	}
}
