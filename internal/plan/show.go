package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// unchanged shows value as configured and applied, as Terraform does for ignore_changes.
func unchanged(value tftypes.Value) View { return View{value, value, value} }

// showRoot leaves what a table does not name as Terraform sent it.
func (p *planner) showRoot() View {
	v := showFields(p.root, func(s *shape.Site) View {
		if s.Declared || p.SeesModifiers || p.renewing && !s.IsSet() {
			return p.show(s)
		}
		return View{s.Written, s.Have, s.In(p.request.Proposed, s.Member)}
	})
	v.Prior = p.Dialect.Diffable(p.Root, v.Prior)
	return v
}

// show returns what the provider is shown at s.
func (p *planner) show(s *shape.Site) View {
	switch d := p.decide(s); d.action {
	case force:
		hidesOurUnknown := p.KeepsComputed || p.withoutDoubts && p.followsUnrecordedSecret(s)
		if hidesOurUnknown && !d.value.IsKnown() { // It would replace where the attribute is ForceNew.
			return View{s.Written, s.Have, s.Have}
		}
		return View{d.value, s.Have, d.value}
	case settle:
		return unchanged(s.Have)
	case spare:
		if !s.IsFullyKnown() {
			return unchanged(s.Have)
		}
		return View{s.Written, d.value, d.value}
	case hold, open:
		return p.showOpen(s, d.action == hold)
	case omit:
		return View{s.Absent(), s.Have, s.Absent()}
	case contrast:
		if p.reversingRemovals && p.isHiddenRemoval(s) {
			return View{s.Have, d.value, s.Have}
		}
		return View{s.Written, d.value, s.Want}
	}
	return p.showConfigured(s)
}

func (p *planner) showConfigured(s *shape.Site) (v View) {
	switch {
	case s.WriteOnly:
		return View{s.Written, s.Have, s.Written}
	case !s.Nested || !tfvalue.Present(s.Want):
		return View{s.Written, s.Have, s.Want}
	case s.IsSequence():
		v = p.showItems(s)
	default:
		v = showFields(s, p.show)
	}
	if s.Written.IsNull() { // The whole of it is a Default.
		if v.Config = s.Written; s.Holds(shape.Satisfied) {
			v.Config = v.Proposed
		}
	}
	return v
}

func (p *planner) showOpen(s *shape.Site, isHeld bool) View {
	// The framework leaves a value known if the configuration has it. An unknown that comes back
	// is then the provider's own doing. But a hand-written modifier may be waiting for the null.
	holdCanBeShown := isHeld && !p.KeepsComputed && !mayAwaitNull(s)
	// The framework would put Defaults into a value that UseStateForUnknown keeps, and take that for a change.
	isKeptWithDefaults := s.HasDefault && onlyCopiesState(s) && s.Existed() && !s.InsideSet()
	switch {
	case p.notes[s].isQuiet() || holdCanBeShown || isKeptWithDefaults:
		return unchanged(s.Have)
	case s.Up.Have.IsNull() || !p.carriesOver(s) || p.isLeftOutAfterUse(s):
		return View{s.Written, s.Have, tfvalue.Null(s.Type)}
	case p.renewing && !s.InsideSet(): // Any difference from state makes the framework renew all that is computed.
		return View{s.Written, s.Have, tfvalue.Unknown(s.Type)}
	}
	return View{s.Written, s.Have, s.Have}
}

func mayAwaitNull(s *shape.Site) bool { return s.Optional && s.Others.HandWritten }

func onlyCopiesState(s *shape.Site) bool { return s.Others.CopiesState && !s.Others.HandWritten }

// carriesOver reports whether s starts from its prior value. In a set that takes an unchanged
// element: to Terraform an edited one is new.
func (p *planner) carriesOver(s *shape.Site) bool {
	return !s.Within(func(s *shape.Site) bool {
		return s.IsItem() && s.Up.IsSet() && (s.Bond >= shape.Guessed || !s.Holds(shape.Satisfied) || p.isRenewed(s))
	})
}

// isRenewed reports whether an unchanged element of a set gets new computed values in an
// update. The framework does that where Terraform has not recognised the element, which it
// cannot if a further set in it holds computed values. A provider may count on it.
func (p *planner) isRenewed(element *shape.Site) bool {
	if !p.SeesModifiers || element.Up.InsideSet() {
		return false
	}
	note := p.note(element)
	if note.editedByOthers {
		return true
	}
	if isUpdate := p.renewing || !p.MayHideEdits && !p.root.Holds(shape.Satisfied); !isUpdate {
		return false
	}
	if note.renewed == nil {
		renewed := !mayMeetStockReplace(element) && holdsComputedInASet(element, false)
		note.renewed = &renewed
	}
	return *note.renewed
}

// learnEditInSet is for a modifier of the provider's that has changed s. If Terraform would not have
// recognised the element, a stock RequiresReplace around it would have seen that as an edit.
func (p *planner) learnEditInSet(s *shape.Site) {
	element := s.LastWithin(func(s *shape.Site) bool { return s.IsItem() && s.Up.IsSet() })
	if p.SeesModifiers && element.Holds(shape.Satisfied) && holdsComputedInASet(element, false) {
		p.learn(&p.note(element).editedByOthers)
	}
}

func holdsComputedInASet(s *shape.Site, inSet bool) bool {
	if s.Open || s.Written.IsNull() {
		return inSet && !s.IsAbsent(s.Have)
	}
	return s.Nested && slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool { return holdsComputedInASet(part, inSet || s.IsSet()) })
}

// isLeftOutAfterUse reports whether the open site s holds a nested attribute that only a
// configuration can have set. Terraform takes leaving such a value out for a change.
func (p *planner) isLeftOutAfterUse(s *shape.Site) bool {
	return s.Optional && s.Nested && !s.Others.CopiesState && p.holdsConfiguredPart(s.Node, s.Have)
}

func (p *planner) holdsConfiguredPart(n *shape.Node, value tftypes.Value) bool {
	return n.Nested && n.AnyPart(value, func(part *shape.Node, value tftypes.Value) bool {
		if part.Default != nil {
			byDefault, err := part.Default(p.Context, tftypes.NewAttributePath())
			return err != nil || !part.Satisfies(byDefault, value)
		}
		isArgument := part.Name != "" && !part.Computed
		return !value.IsNull() && (isArgument || p.holdsConfiguredPart(part, value))
	})
}

// showFields assembles the view of an object or a map.
func showFields(s *shape.Site, show func(*shape.Site) View) View {
	// Most proposed objects are the configured ones, and are then encoded once.
	prior, unlikeConfig := tfvalue.Edit(s.Have), map[string]tftypes.Value{}
	config := tfvalue.MapFields(s.Want, func(name string, _ tftypes.Value) tftypes.Value {
		v := show(s.Field(name))
		if prior.Replace(name, v.Prior); !tfvalue.Shared(v.Proposed, v.Config) {
			unlikeConfig[name] = v.Proposed
		}
		return v.Config
	})
	proposed := tfvalue.Edit(config)
	for name, field := range unlikeConfig {
		proposed.Replace(name, field)
	}
	return View{config, prior.Value(), proposed.Value()}
}
