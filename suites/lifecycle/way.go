package lifecycle

import (
	"fmt"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

const (
	resourceName    = "test_thing"
	defaultTagsName = "default_tags"
)

var providerConfig = plantest.Values{defaultTagsName: defaultTags}

// Way is one way for a provider to use the library.
type Way struct {
	Name string

	sdk    bool // SDKv2, and not the framework
	server bool // the library is around the server, and the resource calls nothing of it
	table  bool // the declarations are in a table, and not in the schema
	stock  bool // the library is not there at all
	serve  func(Way, *attribute, *service) plantest.Target
}

// Ways returns every way.
func Ways() []Way {
	return []Way{
		{Name: "server", server: true, serve: serveFramework},
		{Name: "table", server: true, table: true, serve: serveFramework},
		{Name: "sdkv2", sdk: true, server: true, table: true, serve: serveSDK},
		{Name: "plain", serve: serveFramework},
		{Name: "sdkv2-resource", sdk: true, serve: serveSDK},
	}
}

// WayNamed returns one of [Ways].
func WayNamed(name string) (Way, error) {
	var names []string
	for _, way := range Ways() {
		if way.Name == name {
			return way, nil
		}
		names = append(names, way.Name)
	}
	return Way{}, fmt.Errorf("there is no way %q, only %q", name, names)
}

// bare returns the way of the same provider without the library.
func (w Way) bare() Way { return Way{Name: "bare", sdk: w.sdk, stock: true, serve: w.serve} }

// sdkCalls reports whether the resource itself calls package sdkv2.
func (w Way) sdkCalls() bool { return w.sdk && !w.server && !w.stock }

// plain reports whether our types and modifiers are on a stock framework server.
func (w Way) plain() bool { return !w.sdk && !w.server && !w.stock }

func (w Way) hasTypes() bool { return !w.sdk && !w.table && !w.stock }

// reaches reports whether a can have a rule or a modifier of ours. Only the server pairs the elements of a set.
func (w Way) reaches(a *attribute) bool { return w.server || !a.inside(set) }

// restoresMask reports whether a can be a secret that the service answers with a mask.
func (w Way) restoresMask(a *attribute) bool {
	switch {
	case !maskable(a):
		return false
	case w.sdkCalls():
		return a.topLevel() && a.is(text, handlesMasks) && !a.is(replace)
	case w.plain():
		// Nothing but the provider's own Update keeps a mask from the service.
		return !a.inside(list, set) && a.is(handlesMasks)
	}
	return true
}

// builder makes a provider's schema.
type builder struct {
	Way
	service *service // for look-ups
}
