package settleserver_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
)

// schemaCounter counts the calls of GetProviderSchema.
type schemaCounter struct {
	tfprotov6.ProviderServer
	calls int
}

func (c *schemaCounter) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	c.calls++
	return c.ProviderServer.GetProviderSchema(ctx, req)
}

// alias is a process that is not asked for its schemas, since Terraform has them from first.
type alias struct {
	tfprotov6.ProviderServer
	first *tfprotov6.GetProviderSchemaResponse
}

func (a alias) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return a.first, nil
}

func TestTheFirstProcessHandsItsSchemasToTheOthers(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TF_PLUGIN_MAGIC_COOKIE", "set")
	start := func() (tfprotov6.ProviderServer, *schemaCounter) {
		settleserver.StartAnotherProcess()
		counter := &schemaCounter{ProviderServer: unlikeResources()}
		return settleserver.Wrap6(counter, settleserver.Resources{"test_*": {"name": {caseless}}}), counter
	}
	first, _ := start()
	schemas, err := first.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)

	callsOfAnAlias := func() int {
		server, counter := start()
		h := plantest.New(t, plantest.Target{Server: alias{server, schemas}, TypeName: "test_role"})
		h.Apply(values{"name": "web"})
		assertAction(t, plantest.NoOp, h.Plan(values{"name": "WEB"}))
		assertAction(t, plantest.Update, h.Plan(values{"name": "db"}))
		return counter.calls
	}
	assert.Zero(t, callsOfAnAlias())

	left, err := filepath.Glob(filepath.Join(temporary, "tfsettle-*", "*.zip"))
	require.NoError(t, err)
	require.Len(t, left, 1)
	require.NoError(t, os.Truncate(left[0], 100))
	assert.Equal(t, 1, callsOfAnAlias(), "with a damaged file")

	t.Setenv("TMPDIR", filepath.Join(temporary, "missing"))
	first, _ = start()
	schemas, err = first.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	require.NoError(t, err)
	assert.Empty(t, schemas.Diagnostics)
	assert.Equal(t, 1, callsOfAnAlias(), "with nowhere to write")
}
