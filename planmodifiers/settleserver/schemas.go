package settleserver

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfsettle/tfsettle/internal/handover"
	"github.com/tfsettle/tfsettle/internal/message"
)

// Terraform asks one process of a provider for its schemas, and then starts another for each alias,
// which it does not ask. We need a few of the schemas there too, and the protocol gives only all at once.
// For the AWS provider that takes about a second. So the first process hands them over to the others.

// schemas is a provider's answer to GetProviderSchema. An outline is only made when it is asked for.
type schemas map[schemaName]func() outline

// schemaName is a resource type, a data source, or the provider's own configuration.
type schemaName struct{ section, typeName string }

const resourceSection, dataSourceSection = "resource", "data"

var providerSchema = schemaName{"provider", "configuration"}

func (name schemaName) fileName() string { return name.section + "/" + name.typeName }

func addSchemas[S any](to schemas, section string, byName map[string]S, read func(S) outline) {
	for typeName, schema := range byName {
		to[schemaName{section, typeName}] = func() outline { return read(schema) }
	}
}

// resources returns the resource types that a key of a table names, in no order.
func (s schemas) resources(key string) iter.Seq2[string, func() outline] {
	return func(yield func(string, func() outline) bool) {
		if !isPattern(key) {
			if read := s[schemaName{resourceSection, key}]; read != nil {
				yield(key, read)
			}
			return
		}
		for name, read := range s {
			if name.section == resourceSection && matches(key, name.typeName) && !yield(name.typeName, read) {
				return
			}
		}
	}
}

// schemaSource gives the schemas of the server beneath one of ours. It is safe for concurrent use.
type schemaSource struct {
	backend backend
	place   handover.Place
	// handedOver opens what the first process has left in place.
	handedOver func() (fs.FS, error)

	// known holds the schemas once they have been seen. loading is held while they are fetched.
	known   atomic.Pointer[schemas]
	loading sync.Mutex
}

// serversMade tells a server from others of ours in the process, as beneath a mux.
var serversMade atomic.Int64

func newSchemaSource(b backend) *schemaSource {
	place := handover.Find(fmt.Sprint("the schemas of server ", serversMade.Add(1)))
	return &schemaSource{backend: b, place: place, handedOver: sync.OnceValues(place.Collect)}
}

// all asks the provider, unless Terraform has.
func (s *schemaSource) all(ctx context.Context) (schemas, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.known.Load() == nil {
		fetched, err := s.backend.schemas(context.WithoutCancel(ctx))
		if err != nil {
			return nil, fmt.Errorf("cannot read the provider's schemas: %w", err)
		}
		s.known.Store(&fetched)
	}
	return *s.known.Load(), nil
}

// one returns nil if the provider has no schema of that name. Only the provider can say so.
func (s *schemaSource) one(ctx context.Context, name schemaName) (*outline, error) {
	if s.known.Load() == nil {
		found, err := s.collect(name)
		if err == nil {
			return found, nil
		}
		if isLogged(ctx) {
			tflog.Debug(ctx, fmt.Sprintf("tfsettle: asking for all schemas, since %s was not handed over: %v", name.fileName(), err))
		}
	}
	all, err := s.all(ctx)
	if err != nil || all[name] == nil {
		return nil, err
	}
	found := all[name]()
	return &found, nil
}

func (s *schemaSource) collect(name schemaName) (*outline, error) {
	files, err := s.handedOver()
	if err != nil {
		return nil, err
	}
	encoded, err := fs.ReadFile(files, name.fileName())
	if err != nil {
		return nil, err
	}
	found := new(outline)
	return found, json.Unmarshal(encoded, found)
}

// leave hands over what table may need. A modifier's function may read any data source.
func (s *schemaSource) leave(all schemas, table Resources) error {
	wanted := map[string]bool{}
	for key := range table {
		for typeName := range all.resources(key) {
			wanted[typeName] = true
		}
	}
	return s.place.Leave(func(yield func(string, []byte) bool) {
		for name, read := range all {
			if name.section == resourceSection && !wanted[name.typeName] {
				continue
			}
			if encoded, err := json.Marshal(read()); err == nil && !yield(name.fileName(), encoded) {
				return
			}
		}
	})
}

// learnSchemas is called when Terraform has asked for the schemas. othersAreNotAsked is the provider's
// capability GetProviderSchemaOptional. It returns the table's mistakes that no resource would ever show.
func (c *core) learnSchemas(ctx context.Context, all schemas, othersAreNotAsked bool) (diagnostics []message.Diagnostic) {
	c.schemas.known.Store(&all)
	if othersAreNotAsked && len(c.table) > 0 {
		if err := c.schemas.leave(all, c.table); err != nil && isLogged(ctx) {
			tflog.Debug(ctx, "tfsettle: the schemas are not handed over: "+err.Error())
		}
	}
	for _, err := range c.table.strays(all) {
		diagnostics = append(diagnostics, message.Mistake(err))
	}
	return diagnostics
}
