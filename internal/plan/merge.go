package plan

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/declare"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// merged returns the plan of tags_all.
func (p *planner) merged(s *shape.Site, m *declare.Merge) tftypes.Value {
	defaults, _ := shape.Lookup(p.Provider.Config(), m.Defaults.Steps)
	own := s.Find(m.Own)
	ownValue := own.Want
	if p.decide(own).action == settle {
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
