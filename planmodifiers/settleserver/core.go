package settleserver

import (
	"cmp"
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
	schemas *schemaSource
	// One of table and framework says what is declared.
	table     Resources
	framework *frameworkSchemas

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

func (c *core) connect(b backend) { c.backend, c.schemas = b, newSchemaSource(b) }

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
	described, err := c.schemas.one(ctx, schemaName{resourceSection, r.typeName})
	provider, providerErr := c.schemas.one(ctx, providerSchema)
	if err = cmp.Or(err, providerErr); err != nil {
		r.schema = declare.NewSchema(shape.NewNode(tftypes.Object{}), dialect.HandWritten{})
		r.schema.Mistakes = []error{err}
		return
	}
	if described == nil { // The provider will say so.
		return
	}
	if lines = concerning(lines, described); len(lines) == 0 {
		return
	}
	beneath := c.discover(ctx, r.typeName)
	f := fitting{blank: func() *declare.Schema {
		schema := declare.NewSchema(described.tree(), beneath.dialect)
		schema.ProviderType = provider.valueType()
		return schema
	}}
	f.base = func() *declare.Schema {
		if beneath.framework != nil {
			r.framework = beneath.framework.read(ctx, r.typeName)
		}
		if r.framework == nil {
			return f.blank()
		}
		return declared(r.framework, provider.valueType())
	}
	for _, table := range slices.Backward(beneath.tables) {
		f.tables = append(f.tables, concerning(table.linesFor(r.typeName), described))
	}
	f.tables = append(f.tables, slices.Clone(lines))
	r.schema, r.fits = f.schema(), map[lineName]error{}
	for _, l := range lines {
		r.fits[l.lineName] = f.misfits[l]
	}
}
