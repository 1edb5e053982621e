package plan

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Request is a plan that Terraform asks of a server.
type Request struct {
	// View is what Terraform sent.
	View
	// MayBeApplied: the plan follows no Read, so it may be the second one of an apply.
	MayBeApplied bool
	// Written has the secrets of each configuration, before ignore_changes, that may be this one.
	// It is empty if none is known.
	Written []SecretPaths
	// Ask has the provider plan. It returns nil if there is no plan to work on.
	Ask func(View) *Answer
}

// Answer is a provider's plan for a [View].
type Answer struct {
	Planned tftypes.Value
	Marks   []*tftypes.AttributePath
}

// Plan plans around a server. It also returns the answer on which the result rests. Both
// are nil if Ask returned nil.
func (c *Call) Plan(request Request) (*Result, *Answer) {
	c.prior, c.written = request.Prior, request.Written
	root := c.configured(planning, request.Config, request.Prior)
	if len(c.Records.Unsure) > 0 {
		root = c.lay(planning, root.Written, root.Want, c.pastFor(root))
	}
	outcome := c.negotiate(root, &request, nil)
	if outcome == nil {
		return nil, nil
	}
	// See whether the provider replaces only for values that may not have changed at all.
	if doubtful := outcome.doubtfulSites(); len(doubtful) > 0 {
		without := c.negotiate(root, &request, doubtful)
		if without == nil {
			return nil, nil
		}
		if len(without.marks) == 0 {
			outcome = without
			outcome.warnOfHiddenSites()
		}
	}
	result := outcome.finish(outcome.planned, outcome.isInsideAMark)
	if filled := outcome.filledBlocks(); filled != nil {
		result.Records.Pending.Filled = filled
	}
	outcome.marks = append(outcome.marks, result.Marks...)
	result.Marks = outcome.marks
	outcome.refuseBlindReplacement()
	if outcome.hasStandIns() && tfvalue.Equal(result.Planned, request.Prior) {
		result.Planned = c.withVisibleChange(root.Have, request.Prior)
	}
	return result, outcome.answer
}

// outcome is where the provider and we have come to rest.
type outcome struct {
	*planner
	answer  *Answer
	planned tftypes.Value
	// marks are the provider's, until the plan is finished.
	marks []*tftypes.AttributePath
}

func (c *Call) negotiate(root *shape.Site, request *Request, hidden map[*shape.Site]tftypes.Value) *outcome {
	o := &outcome{planner: newPlanner(c, root)}
	o.served, o.hidden, o.asConfigured = request, hidden, request.MayBeApplied
	o.changing = !o.SDK && o.hasStandIns() // The provider may see no change, and Terraform does.
	shown := o.rehearse()
	for o.answer = request.Ask(shown); o.answer != nil; {
		o.planned = o.composeAll(o.answer.Planned)
		changes := !tfvalue.Equal(o.planned, root.Have)
		if changes {
			o.learnOfChange(shown)
		}
		if o.keptSecret && (changes || o.hasStandIns()) && !o.learned { // Another round may still find the plan empty.
			o.learn(&o.updating)
		}
		if !o.learned {
			return o.withMarks(shown)
		}
		if next := o.viewRoot(); !next.equal(shown) {
			shown, o.answer = next, request.Ask(next)
		}
	}
	return nil
}

// hasStandIns reports whether the provider is shown another state than Terraform has.
func (o *outcome) hasStandIns() bool { return !tfvalue.Shared(o.root.Have, o.served.Prior) }

// withMarks leaves out the marks that only our own unknowns have caused. With a stock
// RequiresReplace around a computed value, they would make a reordering a replacement.
func (o *outcome) withMarks(shown View) *outcome {
	if o.marks = o.realMarks(shown, o.answer); len(o.marks) == 0 || !o.changing {
		return o
	}
	o.changing = false
	shown = o.viewRoot()
	o.changing = true
	answer := o.served.Ask(shown)
	if answer == nil {
		return nil
	}
	o.marks = o.realMarks(shown, answer)
	return o
}

// showsChange reports whether the framework finds a change in v. It first sets aside the
// write-only values, which no state has.
func (o *outcome) showsChange(v View) bool {
	return !tfvalue.Equal(withoutWriteOnly(o.Root, v.Proposed), v.Prior)
}

func withoutWriteOnly(n *shape.Node, value tftypes.Value) tftypes.Value {
	switch {
	case n.WriteOnly:
		return tfvalue.Null(n.Type)
	case !n.HasWriteOnly:
		return value
	}
	return n.MapParts(value, withoutWriteOnly)
}

// rehearse learns what it can without the provider, so that most plans ask it once, and
// returns the first view.
func (o *outcome) rehearse() View {
	shown := o.viewRoot()
	// Only the provider knows whether an edit counts, if it has suppressors or defaults that we cannot see.
	editsCount := o.Way == ServedSchema && !o.handWrittenOnArgument
	if o.SDK || o.isCreating() {
		return shown
	}
	showsChange := o.showsChange(shown)
	if showsChange && (!editsCount || !o.hasTriggers) {
		return shown
	}
	if planned := o.composeAll(withoutWriteOnly(o.Root, shown.Proposed)); !showsChange && !tfvalue.Equal(planned, o.root.Have) {
		o.learn(&o.changing)
	}
	if o.learned {
		return o.viewRoot()
	}
	return shown
}

// learnOfChange is called when the plan is not empty.
func (o *outcome) learnOfChange(shown View) {
	if o.keptCollection {
		o.learn(&o.asConfigured)
	}
	if o.SDK || o.changing || !o.keptVolatile || o.showsChange(shown) {
		return
	}
	// The framework saw no change, and left updated_at known. A table leaves it at that
	// where the change is the provider's own, as with default tags.
	if o.Way == ServedSchema || tfvalue.Equal(o.answer.Planned, shown.Prior) {
		o.learn(&o.changing)
	}
}

// viewRoot leaves what a table does not name as Terraform sent it.
func (p *planner) viewRoot() View {
	v := p.viewFields(p.root, func(s *shape.Site) View {
		if s.Declared || p.Way == ServedSchema || p.changing && !s.IsSet() {
			return p.view(s)
		}
		return View{s.Written, s.Have, s.In(p.served.Proposed, s.Member)}
	})
	v.Prior = p.withoutBlankBlocks(v.Prior)
	return v
}

// realMarks returns the provider's marks that Terraform would keep if the view were real.
// Where elements were moved for the view, a mark goes on their collection.
func (p *planner) realMarks(shown View, answer *Answer) (marks []*tftypes.AttributePath) {
	verdicts := map[string]bool{}
	for _, mark := range answer.Marks {
		s, prior, planned, at := p.root, shown.Prior, answer.Planned, tftypes.NewAttributePath()
		n, cut := p.Root, false
		for _, step := range mark.Steps() {
			cut = cut || n.PairsByIdentity()
			if n.IsSet() {
				break
			}
			if index, isIndex := step.(tftypes.ElementKeyInt); isIndex {
				n = n.Elements()
				prior, planned = n.At(prior, int(index)), n.At(planned, int(index))
			} else {
				name := memberName(step)
				n = n.Member(name)
				prior, planned = n.In(prior, name), n.In(planned, name)
			}
			if !cut {
				at = tftypes.NewAttributePathWithSteps(append(at.Steps(), step))
			}
		}
		if top, ok := mark.NextStep().(tftypes.AttributeName); ok {
			s = s.Field(string(top))
		}
		if s.Up == nil || !s.Declared && p.Way == ServedTable {
			at = mark // We changed nothing there.
		}
		if key := at.String(); !verdicts[key] && (n.WriteOnly || !tfvalue.Equal(prior, planned)) {
			verdicts[key], marks = true, append(marks, at)
		}
	}
	return marks
}

func memberName(step tftypes.AttributePathStep) string {
	if key, ok := step.(tftypes.ElementKeyString); ok {
		return string(key)
	}
	name, _ := step.(tftypes.AttributeName)
	return string(name)
}

// isMarked reports whether the provider has a mark in the same attribute of the resource as s.
func (o *outcome) isMarked(s *shape.Site) bool {
	top := s.Path().NextStep()
	return slices.ContainsFunc(o.marks, func(mark *tftypes.AttributePath) bool { return mark.NextStep() != nil && mark.NextStep().Equal(top) })
}

// isInsideAMark reports whether the provider has a mark on s, or on what holds it.
func (o *outcome) isInsideAMark(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return slices.ContainsFunc(o.marks, s.Path().Equal) })
}

// doubtfulSites returns the sites that differ from state, may be the same all the same, and
// may be why the provider replaces. With each comes what is to be planned there.
func (o *outcome) doubtfulSites() map[*shape.Site]tftypes.Value {
	if len(o.marks) == 0 || o.isCreating() {
		return nil
	}
	doubtful := map[*shape.Site]tftypes.Value{}
	o.root.Walk(func(s *shape.Site) {
		switch note := o.notes[s]; {
		case s.Up == nil || s.WriteOnly || s.Up.Have.IsNull():
		case note != nil && note.byOthers && o.importMayHaveLost(s, o.behavior(s)) && o.isMarked(s): // A default that we cannot see.
			doubtful[s] = note.planned
		case o.SDK && o.isDoubtful(s) && o.mayTurnOutAbsent(s, o.behavior(s)):
			doubtful[s] = tfvalue.Unknown(s.Type)
		case !s.Open && o.isDoubtful(s) && !s.Holds(shape.Satisfied) && s.Holds(shape.Possible):
			// The second plan may keep spellings in a block, as this one has.
			if doubtful[s] = s.Want; s.Nested && s.HasRule && !s.IsFullyKnown() && !o.SDK && note != nil && note.composed {
				doubtful[s] = note.planned
			}
		}
	})
	return doubtful
}

func (o *outcome) isDoubtful(s *shape.Site) bool {
	b := o.behavior(s)
	if !s.IsFullyKnown() {
		return b.unknownDoesNotReplace
	}
	if !o.importMayHaveLost(s, b) && (!s.HasRule || !o.isJudgedWhole(s)) {
		return false
	}
	// An empty secret is one that the service leaves out, unless we saw it created empty.
	mayBeOmitted := s.HasMask && o.Records.Origin != records.Created
	isMasked := s.HoldsMask(s.Have, isWrittenOut) || mayBeOmitted
	isMasked = isMasked || o.Records.Answers.Withholds(s.Original)
	return (isMasked || o.Records.Origin == records.Imported || o.importMayHaveLost(s, b)) && o.isMarked(s)
}

func (o *outcome) warnOfHiddenSites() {
	o.root.Walk(func(s *shape.Site) {
		if _, isHidden := o.hidden[s]; isHidden && s.IsFullyKnown() {
			o.warnOfHidden(s)
		} else if isHidden {
			o.warnOfUnknown(s)
		}
	})
}

// refuseBlindReplacement stops a replacement that a rule might have spared, had its look-up worked.
func (o *outcome) refuseBlindReplacement() {
	if len(o.marks) == 0 || o.isCreating() {
		return
	}
	o.root.Walk(func(s *shape.Site) {
		if err := o.behavior(s).failure; err != nil && !s.Open && !tfvalue.Equal(s.Want, s.Have) && o.isMarked(s) {
			o.refuse(s, "Cannot tell whether to replace the resource", "differs from state, and the look-up that says whether "+
				"that is only a spelling failed: "+err.Error()+". Try again, or write the value as state has it.")
		}
	})
}
