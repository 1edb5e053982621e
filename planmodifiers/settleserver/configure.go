package settleserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// configuration is what holds from one ConfigureProvider to the next.
type configuration struct {
	config *encoded
	// lookups holds a func() (tftypes.Value, error) for each data source and its arguments.
	lookups   sync.Map
	validated validated

	decoding sync.Once
	decoded  tftypes.Value
}

func (c *core) configure(config *encoded) {
	c.configured.Store(&configuration{config: config})
}

// configuredProvider is the provider, as a modifier's function sees it during one call.
type configuredProvider struct {
	ctx  context.Context
	core *core
	*configuration
}

func (c *core) configuration(ctx context.Context) configuredProvider {
	c.configured.CompareAndSwap(nil, new(configuration))
	return configuredProvider{ctx, c, c.configured.Load()}
}

// Config is null throughout if the provider has not been configured.
func (p configuredProvider) Config() tftypes.Value {
	p.decoding.Do(func() {
		schema, err := p.core.schemas.one(p.ctx, providerSchema)
		if err != nil {
			return
		}
		typ := schema.valueType()
		if p.decoded = tfvalue.Null(typ); p.config != nil {
			if decoded, err := p.config.decode(typ); err == nil {
				p.decoded = decoded
			}
		}
	})
	return p.decoded
}

// DataSource remembers a failure too. Every element of every resource may ask.
func (p configuredProvider) DataSource(ctx context.Context, typeName string, config map[string]any) (tftypes.Value, error) {
	arguments, err := json.Marshal(config)
	if err != nil {
		return tftypes.Value{}, err
	}
	lookup, _ := p.lookups.LoadOrStore(typeName+string(arguments), sync.OnceValues(func() (tftypes.Value, error) {
		value, err := p.readDataSource(ctx, typeName, config)
		if err != nil {
			return value, fmt.Errorf("the data source %s: %w", typeName, err)
		}
		return value, nil
	}))
	return lookup.(func() (tftypes.Value, error))()
}

func (p configuredProvider) readDataSource(ctx context.Context, typeName string, arguments map[string]any) (value tftypes.Value, err error) {
	schema, err := p.core.schemas.one(ctx, schemaName{dataSourceSection, typeName})
	if err != nil {
		return value, err
	}
	if schema == nil {
		return value, fmt.Errorf("%w: the provider has none of that name", declare.ErrBadLookup)
	}
	root := schema.tree()
	if arguments == nil {
		arguments = map[string]any{}
	}
	config, err := root.FromGo(arguments)
	if err != nil {
		return value, fmt.Errorf("%w: %w", declare.ErrBadLookup, err)
	}
	wire, err := newEncoded(root.Type, config)
	if err != nil {
		return value, err
	}
	state, err := p.core.backend.readDataSource(ctx, typeName, wire)
	if err != nil {
		return value, err
	}
	if state == nil {
		return value, errors.New("it gave no answer")
	}
	return state.decode(root.Type)
}
