package restore

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// managedKeys returns the entries of value that are the user's: those whose key is in applied, and
// in a read those that a failed update set out to add.
func (r *restorer) managedKeys(s *shape.Site, value, applied tftypes.Value) tftypes.Value {
	if !tfvalue.Present(value) {
		return value
	}
	mayHaveBeenAdded := !r.isApply && len(r.Records.Doubts) > 0
	managed := maps.Clone(tfvalue.Fields(value))
	maps.DeleteFunc(managed, func(key string, _ tftypes.Value) bool {
		_, wasApplied := tfvalue.Fields(applied)[key]
		return !wasApplied && (!mayHaveBeenAdded || !r.Records.Doubts.Has(s.Field(key)))
	})
	if len(managed) == len(tfvalue.Fields(value)) {
		return value
	}
	return tftypes.NewValue(s.Type, managed)
}

// priorAt returns what the state before an apply has at s.
func (r *restorer) priorAt(s *shape.Site) tftypes.Value {
	if r.before == nil {
		r.before = r.CompareKnown(s.Top().Want, r.Prior)
	}
	return s.Twin(r.before).Have
}

// ownEntries returns what a read stores in tags: those of tags_all that are not just the
// provider's default, now or when they were applied. A key that the user has set stays, also
// where it equals the default.
func (r *restorer) ownEntries(s *shape.Site, m *declare.Merge) tftypes.Value {
	if r.isApply && s.Written.IsFullyKnown() {
		return s.Written
	}
	defaults, _ := shape.Lookup(r.Provider.Config(), m.Defaults.Steps)
	all, applied, entries := s.Find(m.All), tfvalue.Fields(s.Written), map[string]tftypes.Value{}
	for key, value := range tfvalue.Fields(r.restore(all)) {
		_, isOwn := applied[key]
		wasDefault := !r.isImporting() && tfvalue.Equal(tfvalue.Fields(all.Written)[key], value)
		if isDefault := tfvalue.Equal(tfvalue.Fields(defaults)[key], value); isOwn || !wasDefault && !isDefault {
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
