package settleserver

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/plan"
)

// core is a wrapper without its protocol. It is safe for concurrent use.
type core struct {
	backend backend
	// One of table and framework says what is declared.
	table     Resources
	framework *frameworkSchemas

	// known holds the schemas once they have been seen. loading is held while they are fetched.
	known   atomic.Pointer[schemas]
	loading sync.Mutex
	// resources holds a func() *resource for each type that has been asked for.
	resources   map[string]func() *resource
	resourcesMu sync.RWMutex

	configured atomic.Pointer[configuration]
	// hasRead: there has been a ReadResource since ConfigureProvider. Terraform configures the
	// provider again for an apply, and reads nothing there.
	hasRead atomic.Bool
}

// resource is a resource type that we act on.
type resource struct {
	typeName string
	schema   *plan.Schema
	// framework is nil under a table.
	framework *fwschema.Schema
}

// schemas asks the provider, unless Terraform has. Terraform may have its schemas from
// another process of the same provider.
func (c *core) schemas(ctx context.Context) (*schemas, error) {
	if known := c.known.Load(); known != nil {
		return known, nil
	}
	c.loading.Lock()
	defer c.loading.Unlock()
	if c.known.Load() == nil {
		fetched, err := c.backend.schemas(context.WithoutCancel(ctx))
		if err != nil {
			return nil, fmt.Errorf("cannot read the provider's schemas: %w", err)
		}
		c.known.Store(fetched)
	}
	return c.known.Load(), nil
}

// resource returns nil if nothing is declared for typeName. It then allocates nothing, after the first time.
func (c *core) resource(ctx context.Context, typeName string) *resource {
	c.resourcesMu.RLock()
	read := c.resources[typeName]
	c.resourcesMu.RUnlock()
	if read != nil {
		return read()
	}
	return c.firstResource(ctx, typeName)
}

func (c *core) firstResource(ctx context.Context, typeName string) *resource {
	c.resourcesMu.Lock()
	if c.resources == nil {
		c.resources = map[string]func() *resource{}
	}
	if c.resources[typeName] == nil {
		c.resources[typeName] = sync.OnceValue(func() *resource { return c.readResource(context.WithoutCancel(ctx), typeName) })
	}
	read := c.resources[typeName]
	c.resourcesMu.Unlock()
	return read()
}

func (c *core) readResource(ctx context.Context, typeName string) *resource {
	r := &resource{typeName: typeName}
	switch {
	case c.framework != nil:
		if r.framework = c.framework.read(ctx, typeName); r.framework == nil {
			return nil
		}
		r.schema = c.framework.declared(r.framework)
	case len(c.table.keysFor(typeName)) == 0:
		return nil
	default:
		schemas, err := c.schemas(ctx)
		if err != nil {
			r.schema = &plan.Schema{Mistakes: []error{err}}
			return r
		}
		if schemas.resources[typeName] == nil {
			return nil // The provider will say so.
		}
		r.schema = c.tableSchema(ctx, typeName, schemas)
	}
	if r.schema.IsEmpty() {
		return nil
	}
	for i, err := range r.schema.Mistakes {
		r.schema.Mistakes[i] = fmt.Errorf("%s: %w", typeName, err)
	}
	return r
}

func (c *core) tableSchema(ctx context.Context, typeName string, schemas *schemas) *plan.Schema {
	schema := plan.NewSchema(schemas.resource(typeName), plan.ServedTable)
	schema.ProviderType = schemas.provider
	if mayBeSDK(schema.Root) {
		schema.Dialect = c.dialect(ctx, typeName)
	}
	c.table.declare(typeName, schema)
	schema.Finish()
	return schema
}

// dialect finds out whether SDKv2 serves typeName. No schema says so, and a muxed server has
// both SDKs. Neither request gets as far as the resource's own code.
func (c *core) dialect(ctx context.Context, typeName string) plan.Dialect {
	// SDKv2 answers a plan of nothing before it decodes the configuration. The framework fails.
	failed, forgiven := c.backend.planInVain(ctx, typeName, nullValue)
	if !failed && !forgiven { // terraform-plugin-mux answers that one for it, and passes this one on.
		_, forgiven = c.backend.planInVain(ctx, typeName, emptyObject)
	}
	return plan.Dialect{SDK: !failed || forgiven, Forgiven: forgiven}
}

// wrapper is a server of ours, on either protocol.
type wrapper interface{ check(context.Context) error }

// check returns every mistake in what is declared.
func (c *core) check(ctx context.Context) error {
	schemas, err := c.schemas(ctx)
	if err != nil {
		return err
	}
	mistakes := c.table.strays(schemas)
	for _, typeName := range schemas.matching("*") {
		// Not c.resource, which would keep every tree.
		if r := c.readResource(ctx, typeName); r != nil {
			mistakes = append(mistakes, r.schema.Mistakes...)
		}
	}
	return errors.Join(mistakes...)
}
