package served_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfsettle/tfsettle/planmodifiers"
	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
	"github.com/tfsettle/tfsettle/suites/served"
)

// place is the nestings, outermost first, that lead to an object. Each is named "in".
type place []served.Kind

var places = []place{
	{},
	{served.ListBlock}, {served.SetBlock}, {served.SingleBlock},
	{served.ListNested}, {served.SetNested}, {served.MapNested}, {served.SingleNested},
	{served.SetBlock, served.ListBlock}, {served.ListBlock, served.SetBlock}, {served.SetBlock, served.SetBlock},
}

func (p place) String() string {
	if len(p) == 0 {
		return "top"
	}
	return strings.Trim(fmt.Sprint([]served.Kind(p)), "[]")
}

func (p place) isInSet() bool {
	return slices.Contains(p, served.SetBlock) || slices.Contains(p, served.SetNested)
}

// nest moves r's attributes to p, and adds a name beside them.
func (p place) nest(r resource) resource {
	schema, prefix := fields{"name": text}, ""
	for name, attribute := range r.schema {
		schema[name] = attribute
	}
	for i := len(p) - 1; i >= 0; i-- {
		schema = fields{"in": {Kind: p[i], Of: schema}, "label": text}
		if p[i] == served.SingleBlock || p[i] == served.SingleNested {
			prefix = "in." + prefix
		} else {
			prefix = "in[*]." + prefix
		}
	}
	schema["note"] = text
	declared := table{}
	for path, modifiers := range r.declared {
		declared[prefix+path] = modifiers
	}
	r.schema, r.declared = schema, declared
	return r
}

// nestWithKeys is nest with a key on each list and set, which makes p an exact place.
func (p place) nestWithKeys(r resource) resource {
	r = p.nest(r)
	path := "in"
	for i, kind := range p {
		key := "label"
		if i == len(p)-1 {
			key = "name"
		}
		switch kind {
		case served.SingleBlock, served.SingleNested:
			path += ".in"
		case served.MapNested:
			path += "[*].in"
		default:
			r.declared[path] = declarations{planmodifiers.UseStateByKey(key)}
			path += "[*].in"
		}
	}
	return r
}

// config puts object at p. Where p holds several objects it gets a neighbour, if that is not nil.
func (p place) config(object, neighbour values) values {
	config := with(object, values{"name": "a"})
	for i := len(p) - 1; i >= 0; i-- {
		if i < len(p)-1 {
			config["label"] = "outer"
		}
		elements := list{config}
		if i == len(p)-1 && neighbour != nil {
			elements = append(elements, with(neighbour, values{"name": "b"}))
		}
		switch p[i] {
		case served.SingleBlock, served.SingleNested:
			config = values{"in": config}
		case served.MapNested:
			keyed := values{}
			for i, element := range elements {
				keyed[fmt.Sprint("k", i)] = element
			}
			config = values{"in": keyed}
		default:
			config = values{"in": elements}
		}
	}
	return config
}

// nested is a scene whose steps concern the object named "a", which stands beside an unchanging neighbour.
type nested struct {
	scene
	at      func(object values) values
	isInSet bool
}

// drift sets an attribute of the object in the service.
func (s nested) drift(attribute string, value any) { s.driftIn("a", attribute, value) }

// driftIn sets an attribute of the object with that name in the service.
func (s scene) driftIn(name, attribute string, value any) {
	everywhere("name", func(object values) {
		if object["name"] == name {
			object[attribute] = value
		}
	})(s.Held)
}

// held returns an attribute of the object in the service.
func (s nested) held(attribute string) any { return byName(s.Held, attribute)["a"] }

// staysQuiet checks that object is quiet now, and after an update of something else.
func (s nested) staysQuiet(why string, object values) {
	s.t.Helper()
	s.quiet(why, s.at(object))
	other := with(s.at(object), values{"note": "edited"})
	s.applies(plantest.Update, why+": an unrelated update", other)
	s.quiet(why+": after an unrelated update", other)
	s.Apply(s.at(object))
}

// atEachPlace plays a story at every depth, in every way, on plantest. Under -short it takes the first three.
func (r resource) atEachPlace(t *testing.T, neighbour values, play func(*testing.T, nested)) {
	r.atPlaces(t, places, neighbour, play)
}

func (r resource) atPlaces(t *testing.T, places []place, neighbour values, play func(*testing.T, nested)) {
	r.nestedBy(t, place.nest, places, neighbour, play)
}

// atEachExactPlace is atEachPlace for a modifier that must know which element is which.
func (r resource) atEachExactPlace(t *testing.T, neighbour values, play func(*testing.T, nested)) {
	r.atExactPlaces(t, places, neighbour, play)
}

func (r resource) atExactPlaces(t *testing.T, places []place, neighbour values, play func(*testing.T, nested)) {
	r.nestedBy(t, place.nestWithKeys, places, neighbour, play)
}

func (r resource) nestedBy(t *testing.T, nest func(place, resource) resource, places []place, neighbour values, play func(*testing.T, nested)) {
	if testing.Short() {
		places = places[:min(3, len(places))]
	}
	for _, p := range places {
		if !p.canHold(r.schema) {
			continue
		}
		t.Run(p.String(), func(t *testing.T) {
			nest(p, r).quickly(t, func(t *testing.T, s scene) {
				play(t, nested{s, func(object values) values { return p.config(object, neighbour) }, p.isInSet()})
			})
		})
	}
}

// canHold is false for a block in a nested attribute, and for a dynamic value in a collection.
func (p place) canHold(schema fields) bool {
	for _, kind := range p {
		for _, attribute := range schema {
			if isBlock(attribute.Kind) && !isBlock(kind) || attribute.Kind == served.Dynamic && kind != served.SingleBlock && kind != served.SingleNested {
				return false
			}
		}
	}
	return true
}

func isBlock(kind served.Kind) bool { return strings.HasSuffix(string(kind), "block") }

// sample is a kind of attribute, with three values that differ and its zero.
type sample struct {
	attribute                  served.Attribute
	usual, first, second, zero any
}

func objects(kind served.Kind, wrap func(values) any) sample {
	of := fields{"level": text, "days": {Kind: served.Int}}
	return sample{served.Attribute{Kind: kind, Of: of}, wrap(values{"level": "Off"}), wrap(values{"level": "Info", "days": 7}), wrap(values{"level": "Debug"}), wrap(values{"level": "", "days": 0})}
}

func inList(object values) any { return list{object} }
func alone(object values) any  { return object }

var samples = []sample{
	{text, "Off", "Info", "Debug", ""},
	{served.Attribute{Kind: served.Int}, 30, 7, 14, 0},
	{served.Attribute{Kind: served.Float}, 0.5, 0.1, 2.25, 0},
	{served.Attribute{Kind: served.List}, list{"x"}, list{"y", "z"}, list{"z", "y"}, list{}},
	{served.Attribute{Kind: served.Set}, list{"x"}, list{"y", "z"}, list{"y"}, list{}},
	{served.Attribute{Kind: served.Map}, values{"k": "x"}, values{"k": "y"}, values{"j": "y"}, values{}},
	{served.Attribute{Kind: served.Dynamic}, values{"k": "x"}, list{"y"}, "z", ""},
	objects(served.ListBlock, inList), objects(served.SetBlock, inList), objects(served.SingleBlock, alone),
	objects(served.ListNested, inList), objects(served.SetNested, inList), objects(served.SingleNested, alone),
	objects(served.MapNested, func(object values) any { return values{"k": object} }),
}

// places is every place for a string. The other kinds go at the top and in a set, which is the hardest.
func (k sample) places() []place {
	if k.attribute.Kind == served.String {
		return places
	}
	return []place{{}, {served.SetBlock}}
}

func eachKind(t *testing.T, play func(*testing.T, sample)) {
	t.Parallel()
	for _, k := range samples {
		t.Run(string(k.attribute.Kind), func(t *testing.T) { play(t, k) })
	}
}
