package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// learnTriggers notes each follower whose trigger changes in the plan just taken. One
// follower may be the trigger of another, so it goes on until there are no more.
func (p *planner) learnTriggers() {
	type question struct {
		origin *shape.Site
		path   *shape.Path
	}
	for again := true; again; {
		again = false
		asked := map[question]bool{} // Many elements may ask about the same many values.
		for _, s := range p.followers {
			triggers := p.Behavior(s).Triggers
			for i := 0; i < len(triggers) && !p.note(s).triggered; i++ {
				origin, _ := s.Origin(triggers[i])
				q := question{origin, &triggers[i]}
				if _, ok := asked[q]; !ok {
					asked[q] = slices.ContainsFunc(s.FindAll(triggers[i]), p.changes)
				}
				if asked[q] {
					p.note(s).triggered, p.learned, again = true, true, true
				}
			}
		}
	}
}

// changes reports whether the plan changes s, or may.
func (p *planner) changes(s *shape.Site) bool {
	if s.Open || !s.Holds(shape.Satisfied) {
		return !tfvalue.Equal(p.plannedAt(s), s.Have)
	}
	return p.changesInside(s)
}

// changesInside finds what a satisfied configuration does not show. A computed part that is
// unknown in every update does not count.
func (p *planner) changesInside(s *shape.Site) bool {
	if s.Open {
		note := p.note(s)
		return note.triggered || note.forced || note.byOthers
	}
	if p.Resends(s) && !p.KeepsComputed { // SDKv2 is forgiven what the update then changes.
		return true
	}
	return !s.IsWhole() && slices.ContainsFunc(s.Parts(), p.changesInside)
}

// plannedAt returns the plan of any site, also a part of a value that is planned as a whole.
func (p *planner) plannedAt(s *shape.Site) tftypes.Value {
	switch note := p.notes[s]; {
	case note != nil && note.triggered:
		return tfvalue.Unknown(s.Type)
	case note != nil && note.taken:
		return note.planned
	case !s.IsItem():
		return s.In(p.plannedAt(s.Up), s.Member)
	case s.Up.IsSet():
		return s.Want
	}
	return s.At(p.plannedAt(s.Up), s.Index)
}

// expected returns what s will hold, unless it is only unknown as everything is in an update.
func (p *planner) expected(s *shape.Site) tftypes.Value {
	if note := p.notes[s]; note != nil && s.Open && (note.triggered || note.byOthers) {
		return p.plannedAt(s)
	}
	return s.WantOrHave()
}
