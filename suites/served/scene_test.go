package served_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"

	"github.com/tfsettle/tfsettle/internal/testkit/remote"
	"github.com/tfsettle/tfsettle/internal/testkit/runner"
	"github.com/tfsettle/tfsettle/normalize"
	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/planmodifiers/settleserver"
	"github.com/tfsettle/tfsettle/suites/served"
)

type (
	values = plantest.Values
	list   = []any
	fields = served.Schema
	table  = settleserver.Attributes

	declarations = []planmodifiers.Declaration
)

var (
	with    = plantest.With
	unknown = plantest.Unknown

	text      = served.Attribute{Kind: served.String}
	replacing = served.Attribute{Kind: served.String, Replaces: true}
	secret    = served.Attribute{Kind: served.String, Sensitive: true}
	computed  = served.Attribute{Kind: served.String, Computed: true}
	readOnly  = served.Attribute{Kind: served.String, ReadOnly: true}

	caseless = planmodifiers.UseStateIfSatisfied(normalize.CaseInsensitive{})
	masked   = planmodifiers.UseStateIfSatisfied(normalize.Masked{})
)

// resource is a schema, what is declared on it, and how its service behaves.
type resource struct {
	schema        fields
	declared      table
	store, answer func(values)
	provider      values
}

// scene is a resource, served in one way on one engine.
type scene struct {
	*runner.Session
	*remote.Service
	t        *testing.T
	way      served.Way
	resource resource
}

func (r resource) start(t *testing.T, way served.Way, e runner.Engine) scene {
	s := scene{t: t, way: way, resource: r, Service: &remote.Service{Store: r.store, Answer: r.answer}}
	s.Session = e.Start(t, s.target())
	return s
}

func (s scene) target() plantest.Target {
	target := s.way.Target(s.resource.schema, s.Service, s.resource.declared)
	target.ProviderConfig = s.resource.provider
	return target
}

// configure gives the provider another configuration.
func (s scene) configure(provider values) {
	s.resource.provider = provider
	s.Switch(s.target())
}

// quickly plays a story in every way, on plantest alone.
func (r resource) quickly(t *testing.T, play func(*testing.T, scene)) {
	for _, way := range r.schema.Ways() {
		t.Run(string(way), func(t *testing.T) { play(t, r.start(t, way, runner.Plantest())) })
	}
}

// story plays it in every way, and under the CLIs too once for each SDK.
func (r resource) story(t *testing.T, play func(*testing.T, scene), needs ...runner.Need) {
	t.Parallel()
	for _, way := range r.schema.Ways() {
		t.Run(string(way), func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) { play(t, r.start(t, way, e)) },
				append(needs, func(e runner.Engine) bool { return !e.IsCLI() || way != served.FrameworkTable })...)
		})
	}
}

// onEachSDK plays a story once for each SDK, and not under a table around the framework.
func (r resource) onEachSDK(t *testing.T, play func(*testing.T, scene), needs ...runner.Need) {
	for _, way := range []served.Way{served.InSchema, served.SDKTable} {
		t.Run(string(way), func(t *testing.T) {
			runner.Each(t, func(t *testing.T, e runner.Engine) { play(t, r.start(t, way, e)) }, needs...)
		})
	}
}

func (s scene) plans(want plantest.Action, why string, config values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Plan(config, options...)
	assert.Equal(s.t, want, result.Action, "%s\n%s", why, result)
	return result
}

func (s scene) quiet(why string, config values, options ...plantest.Option) {
	s.t.Helper()
	assert.Empty(s.t, s.plans(plantest.NoOp, why, config, options...).Warnings(), why)
}

func (s scene) updates(why string, config values, options ...plantest.Option) {
	s.t.Helper()
	s.plans(plantest.Update, why, config, options...)
}

func (s scene) replaces(why string, config values, options ...plantest.Option) {
	s.t.Helper()
	s.plans(plantest.Replace, why, config, options...)
}

// applies checks what an apply's first plan does.
func (s scene) applies(want plantest.Action, why string, config values, options ...plantest.Option) plantest.Result {
	s.t.Helper()
	result := s.Apply(config, options...)
	assert.Equal(s.t, want, result.Action, "%s\n%s", why, result)
	return result
}

func warnings(result plantest.Result) string { return fmt.Sprint(result.Warnings()) }

// everywhere returns an edit of each object that has the attribute name, at any depth.
func everywhere(name string, edit func(object values)) func(values) {
	var walk func(value any)
	walk = func(value any) {
		switch value := value.(type) {
		case list:
			for _, element := range value {
				walk(element)
			}
		case values:
			for _, member := range value {
				walk(member)
			}
			if value[name] != nil {
				edit(value)
			}
		}
	}
	return func(object values) { walk(object) }
}

func lowers(name string) func(values) {
	return everywhere(name, func(object values) { object[name] = strings.ToLower(object[name].(string)) })
}

func masks(name string) func(values) {
	return everywhere(name, func(object values) { object[name] = "****" })
}

func omits(name string) func(values) {
	return everywhere(name, func(object values) { delete(object, name) })
}

// fills gives value to each object that has a name and lacks attribute.
func fills(attribute string, value any) func(values) {
	return everywhere("name", func(object values) {
		if elements, isList := object[attribute].(list); object[attribute] == nil || isList && len(elements) == 0 {
			object[attribute] = value
		}
	})
}

func all(edits ...func(values)) func(values) {
	return func(object values) {
		for _, edit := range edits {
			edit(object)
		}
	}
}

// byName returns an attribute of each object in a collection, by the object's name.
func byName(collection any, attribute string) values {
	indexed := values{}
	everywhere("name", func(object values) { indexed[object["name"].(string)] = object[attribute] })(values{"": collection})
	return indexed
}

var (
	whole   = served.Attribute{Kind: served.Int}
	boolean = served.Attribute{Kind: served.Bool}
)

// inSDK plays a story on the SDKv2 resource, after edit has changed its schema.
func (r resource) inSDK(t *testing.T, edit func(map[string]*schema.Schema), play func(*testing.T, scene), needs ...runner.Need) {
	r.editedSDK(t, func(thing *schema.Resource) { edit(thing.Schema) }, play, needs...)
}

func (r resource) editedSDK(t *testing.T, edit func(*schema.Resource), play func(*testing.T, scene), needs ...runner.Need) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := scene{t: t, way: served.SDKTable, resource: r, Service: &remote.Service{Store: r.store, Answer: r.answer}}
		thing := r.schema.SDK(s.Service)
		edit(thing)
		server := served.SDKProvider(s.Service, map[string]*schema.Resource{remote.TypeName: thing}).GRPCProvider()
		s.Session = e.Start(t, plantest.Target{Server5: settleserver.Wrap5(server, settleserver.Resources{remote.TypeName: r.declared}), TypeName: remote.TypeName})
		play(t, s)
	}, needs...)
}

// servedAs plays a story on a framework resource of the test's own, over a new service.
func servedAs(t *testing.T, newResource func(*remote.Service) framework.Resource, play func(*testing.T, scene)) {
	runner.Each(t, func(t *testing.T, e runner.Engine) {
		s := scene{t: t, Service: new(remote.Service)}
		s.Session = e.Start(t, plantest.Target{Server: settleserver.NewProtocol6(remote.Provider(s.Service, newResource(s.Service)))(), TypeName: remote.TypeName})
		play(t, s)
	})
}

// failsToApply is an update that the service answers with an error.
func (s scene) failsToApply(config values) {
	s.Err = errors.New("timed out")
	assert.Error(s.t, s.Try().Apply(config).Err())
	s.Err = nil
}

// single is a resource with the attribute "it", and a note.
func single(it served.Attribute, declared ...planmodifiers.Declaration) resource {
	return resource{schema: fields{"it": it, "note": text}, declared: table{"it": declared}}
}
