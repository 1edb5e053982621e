// Package legacy converts what earlier releases stored after a failed update. They put an invented
// value into state, such as "****" or -9999999, wherever the service might hold either of two.
package legacy

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

var (
	textStandIn   = tftypes.NewValue(tftypes.String, semantic.Placeholder)
	numberStandIn = tftypes.NewValue(tftypes.Number, -9999999)
)

// Convert returns state without stand-ins, and puts their places in doubt in c.Records. A stand-in
// gives way to the old value where a record has it. Otherwise it gives way to nothing, and the
// resource counts as imported.
func Convert(c *pair.Call, state tftypes.Value) tftypes.Value {
	if !c.Records.Legacy.Exists() || state.IsNull() {
		return state
	}
	old := converter{c, c.Records.Legacy}
	c.Records, c.Prior = c.Records.Clone(), state
	return old.convert(c.Compare(state, state))
}

type converter struct {
	*pair.Call
	records.Legacy
}

func (c converter) convert(s *shape.Site) tftypes.Value {
	record, isRecorded := c.StandIn(s)
	if isRecorded && record.Old != nil {
		old := records.Decode(s.Node, record.Old)
		c.Records.Doubts.Add(s, old, records.Decode(s.Node, record.Tried))
		return old
	}
	if digest, found := c.Doubted.Of(s); found && c.IsDigestOf(digest, s, s.Have) {
		c.Records.Doubts.Add(s)
	}
	value := s.Have
	if s.Nested {
		value = withoutTwins(s, s.MapDeclared(c.convert))
	}
	switch {
	case c.IsUntold(s):
		return c.withoutUnrecorded(s, value, isRecorded)
	case isRecorded && c.Behavior(s).ManagedKeys:
		return without(s, value, func(entry *shape.Site) { c.Records.Doubts.Add(entry) })
	}
	return value
}

func (c converter) withoutUnrecorded(s *shape.Site, value tftypes.Value, isRecorded bool) tftypes.Value {
	if s.Nested && !isRecorded {
		return value
	}
	cleared := without(s, value, func(*shape.Site) {})
	if isRecorded && s.Element == nil && !s.Nested { // Null or false stood in for a Boolean.
		cleared = s.Absent()
	}
	if isRecorded || !tfvalue.Equal(cleared, value) {
		c.Records.Doubts.Add(s)
		c.Records.Origin = records.Imported
	}
	return cleared
}

// without returns value without the stand-in that it is, or those among its entries or elements. It calls dropped for each entry.
func without(s *shape.Site, value tftypes.Value, dropped func(entry *shape.Site)) tftypes.Value {
	switch {
	case isStandIn(s.Node, value):
		return s.Absent()
	case s.Element == nil || !tfvalue.Present(value):
		return value
	case s.IsSequence():
		isInvented := func(element tftypes.Value) bool { return isStandIn(s.Element, element) }
		return tfvalue.WithElements(value, slices.DeleteFunc(slices.Clone(tfvalue.Elements(value)), isInvented))
	}
	entries := maps.Clone(tfvalue.Fields(value))
	for key, entry := range entries {
		if key == semantic.Placeholder || isStandIn(s.Element, entry) {
			delete(entries, key)
			dropped(s.Field(key))
		}
	}
	return tfvalue.New(s.Type, entries)
}

func isStandIn(n *shape.Node, value tftypes.Value) bool {
	if n.Nested && n.Fields != nil {
		return tfvalue.Equal(value, n.EmptyObject())
	}
	return tfvalue.Equal(value, textStandIn) || tfvalue.Equal(value, numberStandIn) || n.Fields != nil && n.AnyPart(value, isStandIn)
}

// withoutTwins drops the elements of a set that differed only in their stand-ins.
func withoutTwins(s *shape.Site, value tftypes.Value) tftypes.Value {
	if !s.HasTwins(value) {
		return value
	}
	byKey := map[string]tftypes.Value{}
	for _, element := range tfvalue.Elements(value) {
		byKey[tfvalue.Key(element)] = element
	}
	return tfvalue.New(s.Type, slices.Collect(maps.Values(byKey)))
}
