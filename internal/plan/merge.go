package plan

import (
	"errors"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// merge ties a map such as tags_all to the resource's own tags and the provider's default tags.
type merge struct {
	own, all shape.Path
	defaults shape.Path
}

// MergeDefaults plans a computed map as the provider's defaults with the sibling own laid over them.
func MergeDefaults(own, defaults shape.Path) Declaration {
	return Declaration{
		Name: "MergeDefaults", Description: fmt.Sprintf("The value is the provider's %s together with %s.", defaults, own),
		structural: true,
		bind: func(sc *Schema, n *shape.Node, b *behavior) error {
			if !n.Computed || !n.Type.Is(tftypes.Map{}) || n.Nested {
				return errors.New("the attribute must be a Computed map")
			}
			if err := sc.readsFrom(n, &own, n.Type); err != nil {
				return err
			}
			if found, ok := shape.Lookup(tfvalue.Null(sc.ProviderType), defaults.Steps); !ok || !found.Type().Equal(n.Type) {
				return fmt.Errorf("the provider's configuration has no %s at %q", n.Type, defaults)
			}
			sibling, _ := n.Resolve(own)
			b.merge = &merge{own: own, all: shape.ParseSibling(n.Name), defaults: defaults}
			sc.edit(sibling).mergedInto = b.merge
			return nil
		},
	}
}

func (c *Call) providerDefaults(m *merge) tftypes.Value {
	defaults, _ := shape.Lookup(c.Provider.Config(), m.defaults.Steps)
	return defaults
}

// merged returns the plan of tags_all.
func (p *planner) merged(s *shape.Site, m *merge) tftypes.Value {
	own, defaults := s.Find(m.own), p.providerDefaults(m)
	ownValue := own.Want
	if p.isSettled(own) {
		ownValue = own.Have
	}
	if !ownValue.IsKnown() || !defaults.IsKnown() {
		return tfvalue.Unknown(s.Type)
	}
	entries := map[string]tftypes.Value{}
	maps.Copy(entries, tfvalue.Fields(defaults))
	maps.Copy(entries, tfvalue.Fields(ownValue))
	maps.DeleteFunc(entries, func(_ string, value tftypes.Value) bool { return value.IsNull() })
	if len(entries) == 0 && !s.Up.Have.IsNull() && tfvalue.NullOrEmpty(s.Have) {
		return s.Have
	}
	merged := tftypes.NewValue(s.Type, entries)
	if !merged.IsFullyKnown() { // An unknown entry may turn out null, and a key cannot vanish from a plan.
		return tfvalue.Unknown(s.Type)
	}
	return merged
}

// ownEntries returns what a read stores in tags: those of tags_all that are not just the
// provider's default, now or when they were applied. A key that the user has set stays, also
// where it equals the default.
func (a *answer) ownEntries(s *shape.Site, m *merge) tftypes.Value {
	if a.applied && s.Written.IsFullyKnown() {
		return s.Written
	}
	defaults, applied := tfvalue.Fields(a.providerDefaults(m)), tfvalue.Fields(s.Written)
	all, entries := s.Find(m.all), map[string]tftypes.Value{}
	for key, value := range tfvalue.Fields(a.restore(all)) {
		_, isOwn := applied[key]
		wasDefault := a.Records.Origin != records.Importing && tfvalue.Equal(tfvalue.Fields(all.Written)[key], value)
		if isOwn || !wasDefault && !tfvalue.Equal(defaults[key], value) {
			entries[key] = value
		}
	}
	for key, value := range applied {
		if _, answered := entries[key]; value.IsNull() && !answered {
			entries[key] = value
		}
	}
	own := tftypes.NewValue(s.Type, entries)
	isEmptyAsBefore := len(entries) == 0 && len(applied) == 0
	if isEmptyAsBefore || (shape.Comparison{}).Root(s.Node, s.Want, s.Want, own).Holds(shape.Consistent) {
		return s.Written
	}
	return own
}
