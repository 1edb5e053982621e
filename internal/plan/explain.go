package plan

import (
	"fmt"
	"slices"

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
		if !s.HasRule || s.Open || s.WriteOnly || !s.IsWhole() {
			return
		}
		isRespelled := p.showsRespelling(s)
		if !isRespelled && !isKnownMisfit(s) {
			return
		}
		path := describe(s)
		switch {
		case said[path]:
		case isRespelled:
			sayRespelled(path)
		default:
			say(path, explain(s))
		}
		said[path] = true
	})
}

// Decisions returns a line for each kind of decision at each place in the schema, sorted. It holds no value.
func (r *Result) Decisions() []string {
	type kind struct {
		place  *shape.Node
		reason string
	}
	var lines []string
	seen := map[kind]bool{}
	for s, note := range r.planner.notes {
		if this := (kind{s.Original, note.decision.reason}); this.reason != "" && !seen[this] {
			seen[this], lines = true, append(lines, s.String()+": "+this.reason)
		}
	}
	slices.Sort(lines)
	return lines
}

// showsRespelling reports whether the provider planned no change at s, and we show another spelling.
func (p *planner) showsRespelling(s *shape.Site) bool {
	note := p.notes[s]
	return note != nil && note.taken && !tfvalue.Equal(note.planned, s.Have) && tfvalue.Equal(note.theirs, s.Have) && note.decision.action == settle
}

// explain says why s, a known misfit, is not satisfied.
func explain(s *shape.Site) string {
	if s.Rule != nil {
		if line := s.Rule.Explain(s.Want, s.Have, s.HoldsSecret()); line != "" {
			return line
		}
		return "the service's last answer is not the wanted value"
	}
	parts := s.Items()
	if entry := s.Misfit(); entry != nil {
		parts = []*shape.Site{entry}
	}
	switch i := slices.IndexFunc(parts, isKnownMisfit); {
	case i < 0:
		return "an element was added or removed"
	case s.IsSecret() || s.IsSet():
		return explain(parts[i])
	default:
		return fmt.Sprintf("at %s: %s", step(parts[i]), explain(parts[i]))
	}
}

func isKnownMisfit(s *shape.Site) bool {
	return tfvalue.Present(s.Want) && tfvalue.Present(s.Have) && s.IsFullyKnown() && !s.Holds(shape.Satisfied)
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
