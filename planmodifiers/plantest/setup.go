package plantest

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/probe"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// On a stock provider the framework compares an element of a set with every prior one, and an
// element of a list with the one at its index. A type there can give it a neighbour's spelling or
// secret. A type is not told where it stands, so only plantest can say so.

// checkPlacesOfTypes fails if the plan met one of our types without the server, and one stands where it needs it.
func (r *run) checkPlacesOfTypes(plan *probe.Log) {
	_, isTyped := plan.Saw(probe.Typed)
	if _, isServed := plan.Saw(probe.Served); !isTyped || isServed {
		return
	}
	if r.misplacedTypes == nil {
		found := r.findMisplacedTypes("", r.schema.Type, func(config tftypes.Value) tftypes.Value { return config })
		r.misplacedTypes = &found
	}
	r.reject(SetupMistake, message.SetUpMistake, *r.misplacedTypes)
}

// findMisplacedTypes looks at the place of type typ. enclose returns a configuration with nothing but a value there.
func (r *run) findMisplacedTypes(place string, typ tftypes.Type, enclose func(tftypes.Value) tftypes.Value) (found []string) {
	if object, isObject := typ.(tftypes.Object); isObject {
		for _, name := range slices.Sorted(maps.Keys(object.AttributeTypes)) {
			found = append(found, r.findMisplacedTypes(place+"."+name, object.AttributeTypes[name], func(value tftypes.Value) tftypes.Value {
				fields := mapAttributes(object, tfvalue.Null)
				fields[name] = value
				return enclose(tftypes.NewValue(object, fields))
			})...)
		}
		return found
	}
	element := tfvalue.ElementType(typ)
	if element == nil {
		return nil
	}
	isSet, holdsObjects := tfvalue.IsSet(typ), element.Is(tftypes.Object{})
	if isSet || holdsObjects && typ.Is(tftypes.List{}) {
		for _, seen := range r.typesThatSeeUnknowns(enclose(unknownThroughout(typ))) {
			if isInside := !seen.Of.Equal(typ); isInside && (seen.Masks || isSet && holdsObjects) {
				found = append(found, fmt.Sprintf("%s is inside %s, where the framework would give an element its neighbour's value. %s.",
					seen.Name, place[1:], message.UseTheServer))
			}
		}
	}
	if slices.Sort(found); len(found) > 0 {
		return found
	}
	return r.findMisplacedTypes(place+"[*]", element, func(value tftypes.Value) tftypes.Value { return enclose(holding(typ, value)) })
}

// typesThatSeeUnknowns has the provider validate config, which hands each value to its type.
func (r *run) typesThatSeeUnknowns(config tftypes.Value) []probe.Sighting {
	ctx, log := probe.Attach(context.Background())
	call(ctx, r, r.client.ValidateResourceConfig, &tfprotov6.ValidateResourceConfigRequest{TypeName: r.TypeName, Config: r.send(config)})
	return log.Sightings()
}

// unknownThroughout returns a value with one element in each collection, and an unknown for each string, number and so on.
func unknownThroughout(typ tftypes.Type) tftypes.Value {
	if object, isObject := typ.(tftypes.Object); isObject {
		return tftypes.NewValue(typ, mapAttributes(object, unknownThroughout))
	}
	if element := tfvalue.ElementType(typ); element != nil {
		return holding(typ, unknownThroughout(element))
	}
	return tfvalue.Unknown(typ)
}

func holding(collection tftypes.Type, element tftypes.Value) tftypes.Value {
	if collection.Is(tftypes.Map{}) {
		return tftypes.NewValue(collection, map[string]tftypes.Value{"key": element})
	}
	return tftypes.NewValue(collection, []tftypes.Value{element})
}

func mapAttributes(object tftypes.Object, valueOf func(tftypes.Type) tftypes.Value) map[string]tftypes.Value {
	fields := make(map[string]tftypes.Value, len(object.AttributeTypes))
	for name, typ := range object.AttributeTypes {
		fields[name] = valueOf(typ)
	}
	return fields
}
