package protocol_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/internal/protocol"
)

// largeProvider answers only a request for its schemas.
type largeProvider struct {
	tfprotov5.ProviderServer
	schemas tfprotov5.GetProviderSchemaResponse
}

func (p *largeProvider) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return &p.schemas, nil
}

func clientOf(resources, attributes int) protocol.Client {
	block := &tfprotov5.SchemaBlock{}
	for i := range attributes {
		block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{Name: fmt.Sprint("a", i), Type: tftypes.String, Optional: true})
	}
	provider := &largeProvider{}
	provider.schemas.ResourceSchemas = map[string]*tfprotov5.Schema{}
	for i := range resources {
		provider.schemas.ResourceSchemas[fmt.Sprint("r", i)] = &tfprotov5.Schema{Version: int64(i), Block: block}
	}
	client, _ := protocol.Connect(provider, nil)
	return client
}

func TestASchemaIsTranslatedWhenItIsAskedFor(t *testing.T) {
	schemasOf := func(client protocol.Client) protocol.Schemas {
		response, err := client.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		require.NoError(t, err)
		return response.ResourceSchemas
	}
	narrow, wide := clientOf(100, 1), clientOf(100, 100)
	assert.Equal(t, &tfprotov6.Schema{Version: 7, Block: &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{{Name: "a0", Type: tftypes.String, Optional: true}},
	}}, schemasOf(narrow).Of("r7"))
	assert.Nil(t, schemasOf(narrow).Of("r100"))

	allocations := func(client protocol.Client) float64 { return testing.AllocsPerRun(3, func() { schemasOf(client) }) }
	assert.InEpsilon(t, allocations(narrow), allocations(wide), 0.1, "the attributes of unused resources cost nothing")
}

func BenchmarkSchemasOfALargeProvider(b *testing.B) {
	client := clientOf(2000, 60)
	for b.Loop() {
		response, _ := client.GetProviderSchema(b.Context(), &tfprotov6.GetProviderSchemaRequest{})
		require.NotNil(b, response.ResourceSchemas.Of("r7"))
	}
}
