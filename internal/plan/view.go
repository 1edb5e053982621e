package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// View is what a provider is asked to plan from.
type View struct{ Config, Prior, Proposed tftypes.Value }

func (v View) equal(other View) bool {
	return tfvalue.Equal(v.Proposed, other.Proposed) && tfvalue.Equal(v.Config, other.Config) && tfvalue.Equal(v.Prior, other.Prior)
}

// unchanged shows value as configured and applied, as Terraform does for ignore_changes.
func unchanged(value tftypes.Value) View { return View{value, value, value} }

// view returns what the provider is shown at s.
func (p *planner) view(s *shape.Site) View {
	if s.WriteOnly {
		return View{s.Written, s.Have, s.Written}
	}
	if value, forced := p.forced(s); forced {
		if p.SDK && !value.IsKnown() { // It would replace where the attribute is ForceNew.
			return View{s.Written, s.Have, s.Have}
		}
		return View{value, s.Have, value}
	}
	switch value, isHidden := p.hidden[s]; {
	case p.isSettled(s), isHidden && !s.IsFullyKnown():
		return unchanged(s.Have)
	case isHidden:
		return View{s.Written, value, value}
	case s.Open:
		return p.viewOpen(s)
	case p.isDefaultInNewObject(s):
		return View{s.Absent(), s.Have, s.Absent()}
	case p.needsExplicitPrior(s):
		return View{s.Written, p.behavior(s).absent.explicit, s.Want}
	case p.notes[s].isSuppressed():
		return View{s.Written, s.Absent(), s.Want}
	case !s.Nested || !tfvalue.Present(s.Want):
		return View{s.Written, s.Have, s.Want}
	}
	var v View
	if s.IsSequence() {
		v = p.viewItems(s)
	} else {
		v = p.viewFields(s, p.view)
	}
	if s.Written.IsNull() { // The whole of it is a Default.
		if v.Config = s.Written; s.Holds(shape.Satisfied) {
			v.Config = v.Proposed
		}
	}
	return v
}

func (p *planner) viewOpen(s *shape.Site) View {
	held := p.isHeld(s)
	if note := p.notes[s]; note != nil && note.quiet {
		return unchanged(s.Have)
	}
	// A value in the configuration is one that the framework leaves known. An unknown that
	// comes back is then the provider's own doing. But a modifier may be waiting for the null.
	if mayAwaitNull := s.Optional && s.Others.HandWritten; held && !p.SDK && !mayAwaitNull {
		return unchanged(s.Have)
	}
	// The framework would put Defaults into the kept value, and take that for a change.
	if s.HasDefault && s.Others.CopiesState && !s.Others.HandWritten && s.Existed() && !s.InsideSet() {
		return unchanged(s.Have)
	}
	v := View{s.Written, s.Have, s.Have}
	switch isNew := s.Up.Have.IsNull() || !p.carriesOver(s); {
	case isNew || p.isLeftOutAfterUse(s):
		v.Proposed = tfvalue.Null(s.Type)
	case p.changing && !p.SDK && !s.InsideSet():
		// Any difference from the state makes the framework mark what is computed.
		v.Proposed = tfvalue.Unknown(s.Type)
	}
	return v
}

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
	isUpdate := p.changing || p.Way == ServedSchema && !p.handWrittenOnArgument && !p.root.Holds(shape.Satisfied)
	if !isUpdate || p.Way == ServedTable || element.Up.InsideSet() {
		return false
	}
	note := p.note(element)
	if note.renewed == nil {
		note.renewed = new(!p.mayBeMarked(element) && holdsComputedInASet(element, false))
	}
	return *note.renewed
}

// stockReplaces reports whether a stock RequiresReplace is on s or around it.
func (p *planner) stockReplaces(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return s.Others.Replaces })
}

// mayBeMarked also finds one in s.
func (p *planner) mayBeMarked(s *shape.Site) bool {
	found := p.stockReplaces(s)
	s.Node.Walk(func(n *shape.Node) { found = found || n.Others.Replaces })
	return found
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
			return err != nil || !(shape.Comparison{}).Root(part, byDefault, byDefault, value).Holds(shape.Satisfied)
		}
		return !value.IsNull() && (part.Name != "" && !part.Computed || p.holdsConfiguredPart(part, value))
	})
}

// viewFields assembles the view of an object or a map.
func (p *planner) viewFields(s *shape.Site, viewOf func(*shape.Site) View) View {
	// Most proposed objects are the configured ones, and are then encoded once.
	prior, unlikeConfig := tfvalue.Edit(s.Have), map[string]tftypes.Value{}
	config := tfvalue.MapFields(s.Want, func(name string, _ tftypes.Value) tftypes.Value {
		v := viewOf(s.Field(name))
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

// viewItems assembles the view of a list or set. Both SDKs give a nested modifier the prior
// element at the same index, so each element's partner is put there.
func (p *planner) viewItems(s *shape.Site) View {
	order, leftover := s.Items(), s.Removed()
	// An element of a list that has no partner, and no leftover one to stand opposite, gets
	// an empty one. Two of those would repeat each other in a set, and SDKv2 would count
	// them. There such elements go last.
	if s.IsSet() || p.SDK {
		order = slices.Clone(order)
		slices.SortStableFunc(order, func(a, b *shape.Site) int { return int(a.Bond/shape.Unpaired) - int(b.Bond/shape.Unpaired) })
	}
	newSide := func() []tftypes.Value { return make([]tftypes.Value, 0, len(order)) }
	config, prior, proposed := newSide(), newSide(), newSide()
	priorCount := 0
	for _, item := range order {
		v := p.view(item)
		switch {
		case item.Bond != shape.Unpaired:
			priorCount = len(prior) + 1
			if s.IsSet() && p.Way == ServedTable && !stemsFrom(item.Node, v.Prior, v.Config) {
				v.Proposed = v.Config // As Terraform proposes an element that it does not recognise.
			}
		case len(leftover) > 0:
			v.Prior, leftover, priorCount = leftover[0].Have, leftover[1:], len(prior)+1
			if !p.SDK {
				v.Prior = withoutComputed(item.Node, v.Prior)
			}
		default:
			v.Prior = emptyObject(item.Node)
		}
		config, prior, proposed = append(config, v.Config), append(prior, v.Prior), append(proposed, v.Proposed)
	}
	prior = prior[:priorCount]
	for _, removed := range leftover {
		prior = append(prior, removed.Have)
	}
	v := View{s.Written, s.Have, tfvalue.WithElements(s.Want, proposed)}
	v.Config = tfvalue.WithElements(v.Proposed, config)
	if tfvalue.Present(s.Have) {
		v.Prior = tfvalue.WithElements(s.Have, prior)
	}
	// Terraform's own sets have no twins, and the proposed one is looked at once.
	hasNewTwins := func(value, checked tftypes.Value) bool { return !tfvalue.Shared(value, checked) && s.HasTwins(value) }
	if s.IsSet() && !s.Holds(shape.Satisfied) &&
		(s.HasTwins(v.Proposed) || hasNewTwins(v.Config, v.Proposed) || hasNewTwins(v.Prior, s.Have)) {
		// The framework would refuse the set, and print the element.
		order, v = s.Items(), View{s.Written, s.Have, s.Want}
	}
	p.note(s).sequence = &shownSequence{View: v, order: order}
	if s.IsSet() && s.HasDefault && !s.InsideSet() {
		v.Config = p.shieldFromDefaults(s, v)
	}
	return v
}

// shieldFromDefaults returns a configuration of the set s that holds its proposed elements.
// The framework looks each of those up there. Where it finds none, it takes every attribute
// for unset, and overwrites configured values with their Default.
func (p *planner) shieldFromDefaults(s *shape.Site, v View) tftypes.Value {
	if !p.handWrittenOnArgument {
		return v.Proposed
	}
	// A hand-written modifier must still see what is unset. It reads by index, so the
	// proposed elements can follow the real ones.
	elements, present := slices.Clone(tfvalue.Elements(v.Config)), map[string]bool{}
	for _, element := range elements {
		present[tfvalue.Key(element)] = true
	}
	for _, element := range tfvalue.Elements(v.Proposed) {
		if !present[tfvalue.Key(element)] {
			elements = append(elements, element)
		}
	}
	return tfvalue.New(s.Type, elements)
}

// stemsFrom reports whether Terraform would take prior for what the element config became.
// It does not look into a set for that.
func stemsFrom(n *shape.Node, prior, config tftypes.Value) bool {
	switch {
	case tfvalue.Equal(prior, config):
		return true
	case !n.Nested || n.IsSet() || !tfvalue.Present(prior) || !tfvalue.Present(config):
		return n.Computed && config.IsNull() && !n.IsSet()
	}
	for name, field := range tfvalue.Fields(config) {
		if member := n.Member(name); !stemsFrom(member, member.In(prior, name), field) {
			return false
		}
	}
	return len(tfvalue.Fields(prior)) == len(tfvalue.Fields(config)) &&
		slices.EqualFunc(tfvalue.Elements(prior), tfvalue.Elements(config), func(prior, config tftypes.Value) bool { return stemsFrom(n.Element, prior, config) })
}

// withoutComputed keeps a new element from copying the ID of the one that it stands opposite.
func withoutComputed(n *shape.Node, value tftypes.Value) tftypes.Value {
	return n.MapParts(value, func(part *shape.Node, value tftypes.Value) tftypes.Value {
		switch {
		case part.Computed && part.Default == nil:
			return tfvalue.Null(part.Type)
		case part.Nested && !part.IsSet():
			return withoutComputed(part, value)
		}
		return value
	})
}

func emptyObject(n *shape.Node) tftypes.Value {
	fields := make(map[string]tftypes.Value, len(n.Fields))
	for name, field := range n.Fields {
		fields[name] = field.Absent()
	}
	return tfvalue.New(n.Type, fields)
}

// asNew returns want, which n describes, as it is planned for a new resource.
func asNew(n *shape.Node, want tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Type)
	case want.IsNull() && n.Computed && n.Default == nil:
		return tfvalue.Unknown(n.Type)
	case !n.Nested:
		return want
	}
	return n.MapParts(want, asNew)
}
