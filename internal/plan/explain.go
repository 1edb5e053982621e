package plan

import (
	"fmt"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Explain calls say for each attribute whose rule did not hold, with a line that says why.
// The line holds no value, and for a sensitive attribute no position. It calls sayRespelled for
// each whose rule held, and that we had to plan as it is configured.
func (r *Result) Explain(say func(path, line string), sayRespelled func(path string)) {
	p := r.planner
	said := map[string]bool{}
	p.walkIf(!p.isCreating() && p.Root.HasRule && !tfvalue.Equal(r.Planned, p.root.Have), func(s *shape.Site) {
		if !s.HasRule || s.Open || s.WriteOnly || s.Nested && s.Rule == nil {
			return
		}
		isRespelled := p.showsRespelling(s)
		if !isRespelled && s.Holds(shape.Satisfied) {
			return
		}
		switch path := describe(s); {
		case said[path]:
		case isRespelled:
			said[path] = true
			sayRespelled(path)
		default:
			if line := explain(s); line != "" {
				said[path] = true
				say(path, line)
			}
		}
	})
}

// showsRespelling reports whether the provider planned no change at s, and we show another spelling.
func (p *planner) showsRespelling(s *shape.Site) bool {
	note := p.notes[s]
	return note != nil && note.composed && !tfvalue.Equal(note.planned, s.Have) && tfvalue.Equal(note.theirs, s.Have) && p.isSettled(s)
}

func explain(s *shape.Site) string {
	if !tfvalue.Present(s.Want) || !tfvalue.Present(s.Have) || !s.IsFullyKnown() || s.Holds(shape.Satisfied) {
		return ""
	}
	if s.Rule != nil {
		if line := s.Rule.Explain(s.Want, s.Have, s.HoldsSecret()); line != "" {
			return line
		}
		return "the service's last answer is not the wanted value"
	}
	for _, part := range s.Parts() {
		line := explain(part)
		switch {
		case line == "":
		case s.IsSecret() || s.IsSet():
			return line
		default:
			return fmt.Sprintf("at %s: %s", step(part), line)
		}
	}
	return "an element was added or removed"
}

// describe returns the path of s as Terraform writes it, with [*] for an element of a set.
func describe(s *shape.Site) string {
	if s.Up.Up == nil {
		return s.Member
	}
	return describe(s.Up) + step(s)
}

func step(s *shape.Site) string {
	switch {
	case s.Name != "":
		return "." + s.Name
	case s.Up.IsSet() || s.Up.IsSecret():
		return "[*]"
	case s.IsItem():
		return fmt.Sprintf("[%d]", s.Index)
	}
	return fmt.Sprintf("[%q]", s.Member)
}
