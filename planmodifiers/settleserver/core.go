package settleserver

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/dialect"
	"github.com/tfsettle/tfsettle/internal/fwschema"
	"github.com/tfsettle/tfsettle/internal/shape"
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
}

// resource is a resource type that we act on.
type resource struct {
	typeName string
	schema   *declare.Schema
	// framework is nil under a table alone.
	framework *fwschema.Schema
	// fits holds each line of the table that names something here, with nil or with why it is skipped.
	fits map[lineName]error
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

// resource returns nil if nothing is declared for typeName, or if a server of ours around this one
// acts on it. It then allocates nothing, after the first time.
func (c *core) resource(ctx context.Context, typeName string) *resource {
	if actedOn, _ := ctx.Value(actedOnKey{}).(string); actedOn == typeName {
		return nil
	}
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
		c.resources[typeName] = sync.OnceValue(func() *resource {
			if r := c.readResource(context.WithoutCancel(ctx), typeName); r.schema != nil {
				return r
			}
			return nil
		})
	}
	read := c.resources[typeName]
	c.resourcesMu.Unlock()
	return read()
}

// readResource returns a resource with no schema if nothing is declared for typeName.
func (c *core) readResource(ctx context.Context, typeName string) *resource {
	r := &resource{typeName: typeName}
	if c.framework == nil {
		c.readTables(ctx, r)
	} else if r.framework = c.framework.read(ctx, typeName); r.framework != nil {
		r.schema = declared(r.framework, c.framework.providerType)
		r.schema.Finish()
	}
	if r.schema == nil || r.schema.IsEmpty() {
		return &resource{fits: r.fits}
	}
	for i, err := range r.schema.Mistakes {
		r.schema.Mistakes[i] = fmt.Errorf("%s: %w", typeName, err)
	}
	return r
}

// readTables gives r the declarations of c's table and of our servers beneath it, if c's table has any.
func (c *core) readTables(ctx context.Context, r *resource) {
	lines := c.table.linesFor(r.typeName)
	if len(lines) == 0 {
		return
	}
	schemas, err := c.schemas(ctx)
	if err != nil {
		r.schema = declare.NewSchema(shape.NewNode(tftypes.Object{}), dialect.HandWritten{})
		r.schema.Mistakes = []error{err}
		return
	}
	if schemas.resources[r.typeName] == nil { // The provider will say so.
		return
	}
	root := schemas.resource(r.typeName)
	if lines = concerning(lines, root); len(lines) == 0 {
		return
	}
	beneath := c.discover(ctx, r.typeName)
	f := fitting{blank: func() *declare.Schema {
		schema := declare.NewSchema(schemas.resource(r.typeName), beneath.dialect)
		schema.ProviderType = schemas.provider
		return schema
	}}
	f.base = func() *declare.Schema {
		if beneath.framework != nil {
			r.framework = beneath.framework.read(ctx, r.typeName)
		}
		if r.framework == nil {
			return f.blank()
		}
		return declared(r.framework, schemas.provider)
	}
	for _, table := range slices.Backward(beneath.tables) {
		f.tables = append(f.tables, concerning(table.linesFor(r.typeName), root))
	}
	f.tables = append(f.tables, slices.Clone(lines))
	r.schema, r.fits = f.schema(), map[lineName]error{}
	for _, l := range lines {
		r.fits[l.lineName] = f.misfits[l]
	}
}
