package send

import (
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// unlike returns a prior value from which Update sends Want at s, where the service may hold Have
// or one of mayHold. With none of those it may hold anything. The result never reaches state.
//
//	state  a failed update tried  sent  the provider is shown
//	10     20                     20    10
//	10     20                     10    20
//	old    a secret               old   ****
func unlike(s *shape.Site, mayHold []tftypes.Value) tftypes.Value {
	if !s.Want.IsFullyKnown() {
		return s.Have
	}
	prior := s.Have
	if s.IsSet() {
		prior = doubtfulElements(s, mayHold)
	} else if s.Type.Is(tftypes.Map{}) {
		prior = doubtfulEntries(s, mayHold)
	}
	for _, candidate := range slices.Backward(append(slices.Clip(mayHold), prior)) {
		if !s.With(s.Want, candidate).Holds(shape.Satisfied) {
			return candidate
		}
	}
	return anotherValue(s.Node, s.Want)
}

// unlikeThroughout is [unlike] for each argument that a block sets, where the service may hold anything.
func (c *sender) unlikeThroughout(s *shape.Site) tftypes.Value {
	switch {
	case s.Open || s.IsReadOnly() || s.Want.IsNull() || c.Unsent.Has(s):
		return s.Have
	case s.IsWhole() || s.IsSet():
		return unlike(s, nil)
	}
	return s.MapHave(c.unlikeThroughout)
}

// doubtfulElements returns the wanted elements that the service surely has, and the others that it
// may have. An update from there adds and removes all that it may have to.
func doubtfulElements(s *shape.Site, mayHold []tftypes.Value) tftypes.Value {
	sets := []*shape.Site{s}
	for _, value := range mayHold {
		sets = append(sets, s.With(s.Want, value))
	}
	isWanted := func(item *shape.Site) bool {
		return item.Index != shape.None && item.Bond != shape.Unpaired && item.Holds(shape.Satisfied)
	}
	isSure := func(item *shape.Site) bool {
		return len(mayHold) > 0 && !slices.ContainsFunc(sets, func(set *shape.Site) bool { return !isWanted(set.Items()[item.Index]) })
	}
	elements, seen := []tftypes.Value{}, map[string]bool{}
	for _, set := range sets {
		for i, element := range tfvalue.Elements(set.Have) {
			item, key := set.ItemOfHave(i), tfvalue.Key(element)
			if !seen[key] && (!isWanted(item) || set == s && isSure(item)) {
				seen[key], elements = true, append(elements, element)
			}
		}
	}
	return tfvalue.New(s.Type, elements)
}

// doubtfulEntries is [doubtfulElements] for a map. An entry that is only a mask stays: there is nothing to send for it.
func doubtfulEntries(s *shape.Site, mayHold []tftypes.Value) tftypes.Value {
	entries := map[string]tftypes.Value{}
	for _, value := range append(slices.Clip(mayHold), s.Have) {
		maps.Copy(entries, tfvalue.Fields(value))
	}
	maps.DeleteFunc(entries, func(key string, entry tftypes.Value) bool {
		wanted := s.Field(key).Want
		lacksIt := func(value tftypes.Value) bool { return !tfvalue.Equal(wanted, s.Element.In(value, key)) }
		isMask := s.HoldsMask(tfvalue.New(s.Type, map[string]tftypes.Value{key: entry}), shape.WrittenOut)
		return tfvalue.Equal(wanted, entry) && !isMask && (len(mayHold) == 0 || slices.ContainsFunc(mayHold, lacksIt))
	})
	return tfvalue.New(s.Type, entries)
}

// anotherValue returns a value of n that differs from value, also to SDKv2. It is not null, which a
// provider's model may have no room for.
func anotherValue(n *shape.Node, value tftypes.Value) tftypes.Value {
	switch isEmpty := tfvalue.NullOrEmpty(value); {
	case n.IsSequence() && isEmpty:
		return tfvalue.New(n.Type, []tftypes.Value{anotherValue(n.Element, n.Element.Absent())})
	case n.IsSequence():
		return tfvalue.New(n.Type, []tftypes.Value{})
	case n.Element != nil:
		return tfvalue.New(n.Type, map[string]tftypes.Value{semantic.Placeholder: anotherValue(n.Element, n.Element.Absent())})
	case n.Fields != nil && isEmpty:
		return n.EmptyObject()
	case tftypes.Bool.Is(n.Type):
		return tftypes.NewValue(n.Type, !tfvalue.True(value))
	case tftypes.Number.Is(n.Type):
		number := new(big.Float)
		_ = value.As(&number) // Null leaves it nil.
		if number == nil {
			number = new(big.Float)
		}
		return tftypes.NewValue(n.Type, new(big.Float).Add(number, big.NewFloat(1)))
	case tftypes.String.UsableAs(n.Type):
		return tftypes.NewValue(tftypes.String, semantic.Placeholder)
	}
	return n.Absent()
}
