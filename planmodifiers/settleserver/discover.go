package settleserver

import (
	"context"
	"strings"

	"github.com/tfsettle/tfsettle/internal/dialect"
)

// No schema says what serves a resource, and a muxed server has several SDKs. So a table asks for
// one plan with a configuration that cannot be decoded, and goes by the way in which it is
// refused. None of the resource's own code runs.
//
// The same request finds the servers of ours beneath the table, also through a mux. Each hands over
// its declarations, and from then on passes through what the table sends it. One engine then acts
// on all of them, and alone writes the records.

// discovery is what lies beneath a table, for one resource type.
type discovery struct {
	dialect dialect.Dialect
	// tables is outermost first. framework is nil unless a server of ours reads the schemas.
	tables    []Resources
	framework *frameworkSchemas
}

type discoveryKey struct{}

// These start the summary of the error for a configuration that cannot be decoded.
const (
	frameworkRefusal = "Unable to Convert"
	sdkv2Refusal     = "an object is required"
)

func (c *core) discover(ctx context.Context, typeName string) (found *discovery) {
	found = &discovery{dialect: dialect.HandWritten{}}
	defer func() { _ = recover() }() // Neither SDK panics, and a server written by hand may.
	forgiven, failure := c.backend.planInVain(context.WithValue(ctx, discoveryKey{}, found), typeName)
	switch {
	case forgiven:
		found.dialect = dialect.SDKv2{}
	case failure == nil:
	case strings.HasPrefix(failure.Error(), sdkv2Refusal):
		found.dialect = dialect.SDKv2{Strict: true}
	case strings.HasPrefix(failure.Error(), frameworkRefusal):
		found.dialect = dialect.Framework{}
	}
	return found
}

// join hands c's declarations to a table around it, if the plan with ctx is that table's discovery.
func (c *core) join(ctx context.Context) (isDiscovery bool) {
	found, isDiscovery := ctx.Value(discoveryKey{}).(*discovery)
	if isDiscovery && c.framework != nil {
		found.framework = c.framework
	} else if isDiscovery {
		found.tables = append(found.tables, c.table)
	}
	return isDiscovery
}

// actedOnKey marks a call that comes from a server of ours, with the resource type that it acts on.
type actedOnKey struct{}
