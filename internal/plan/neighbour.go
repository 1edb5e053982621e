package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// In an apply SDKv2 fills a Computed argument that is empty in the plan from the prior element at
// the same index. In a keyed list that may be another element, and the plan has not shown it.

// movedElement returns the outermost element around s that has another index in Want than in Have, or nil.
func movedElement(s *shape.Site) *shape.Site {
	if s.InsideSet() {
		return nil
	}
	return s.LastWithin(func(s *shape.Site) bool { return s.IsItem() && s.Index != s.HaveIndex })
}

// wouldFillANeighbour reports whether Have must be kept from the SDK at s.
func (c *Call) wouldFillANeighbour(s *shape.Site) bool {
	isFilled := s.Optional && s.Computed || s.Block && slices.Contains(c.Records.Pending.Filled, records.PlaceOf(s.Node))
	if !isFilled {
		return false
	}
	moved := movedElement(s)
	if moved == nil || !tfvalue.Present(plannedInPlace(s.Up)) {
		return false
	}
	if theirs := plannedInPlace(s); theirs.IsKnown() && !tfvalue.NullOrEmpty(theirs) {
		return false
	}
	// Update may need a value that it changes or removes. That goes before a new element.
	items := moved.Up.Items()
	neighbourIsNew := moved.HaveIndex >= len(items) || items[moved.HaveIndex].Bond == shape.Unpaired
	isChanged := moved.Bond == shape.Unpaired || !s.Holds(shape.Satisfied)
	return !neighbourIsNew || !isChanged || c.holdsNoValue(s) || containsPlaceholder(s.Node, s.Have)
}

// filledBlocks returns the blocks that the SDK would fill from a neighbour. Its schema does not
// say which blocks are Computed, so where that matters it is asked to plan with nothing moved for it.
func (o *outcome) filledBlocks() (filled []records.Address) {
	hasBlocks := func(value tftypes.Value, s *shape.Site) bool {
		blocks, _, _ := tftypes.WalkAttributePath(value, s.Path())
		found, _ := blocks.(tftypes.Value)
		return found.Type() != nil && found.Type().Is(s.Type) && !s.IsAbsent(found)
	}
	var atRisk []*shape.Site
	o.walkIf(o.mayFillBlocks && !o.isCreating(), func(s *shape.Site) {
		if s.Block && s.IsAbsent(s.Want) && movedElement(s) != nil && hasBlocks(o.served.Prior, s) {
			atRisk = append(atRisk, s)
		}
	})
	if len(atRisk) == 0 {
		return nil
	}
	answer := o.served.Ask(View{o.served.Config, o.root.Have, o.served.Proposed})
	if answer == nil { // Either guess could lose a change.
		o.refuse(atRisk[0], "Cannot tell whether a block would be copied", "is absent from an element that moves to where another has one. "+
			"The provider's SDK may copy it there, and the provider refuses the plan that would tell. "+
			"Give the element such a block, or leave it where it is.")
		return nil
	}
	for _, s := range atRisk {
		if place := records.PlaceOf(s.Node); hasBlocks(answer.Planned, s) && !slices.Contains(filled, place) {
			filled = append(filled, place)
		}
	}
	return filled
}
