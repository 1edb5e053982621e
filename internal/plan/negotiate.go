package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// negotiate runs the loop until the provider and we have come to rest. It returns nil if the provider gives no plan.
func negotiate(c *pair.Call, root *shape.Site, request *Request, spared map[*shape.Site]tftypes.Value) *planner {
	p := &planner{Call: c, request: request, root: root, spared: spared, notes: map[*shape.Site]*note{}}
	p.findResent()
	shown := p.rehearse()
	answer := request.Ask(shown)
	if answer == nil && p.learnRemovals() {
		shown = p.nextRound()
		answer = request.Ask(shown)
	}
	for ; answer != nil; answer = request.Ask(shown) {
		p.takeAll(answer)
		p.learnOfChange(shown)
		if !p.learned {
			return p.withReplacePaths(shown)
		}
		shown = p.nextRound()
	}
	return nil
}

// nextRound forgets the last round's decisions, and returns what the provider is shown under the new ones.
func (p *planner) nextRound() View {
	p.round = round{number: p.number + 1}
	return p.showRoot()
}

// rehearse learns what it can without the provider, so that most plans ask it once, and
// returns the first view.
func (p *planner) rehearse() View {
	shown := p.nextRound()
	if p.KeepsComputed || p.isCreating() {
		return shown
	}
	// Only the provider knows whether an edit counts, if it has suppressors or defaults that we cannot see.
	editsCount, showsChange := p.SeesModifiers && !p.MayHideEdits, p.showsChange(shown)
	if showsChange && (!editsCount || !p.HasTriggers) {
		return shown
	}
	if p.takeAll(&Answer{Planned: p.Root.WithoutWriteOnly(shown.Proposed)}); !showsChange && p.callsUpdate() {
		p.learn(&p.renewing)
	}
	if p.learned {
		return p.nextRound()
	}
	return shown
}

// learnRemovals is for a provider that refuses a configuration in which a default is left out.
// SDKv2 keeps the prior value of a Computed block, and CustomizeDiff may find that at odds with
// the other arguments. Such a provider is shown the default at once.
func (p *planner) learnRemovals() (found bool) {
	p.walkIf(p.HidesComputedBlocks && !p.isCreating(), func(s *shape.Site) {
		if p.Behavior(s).IsLeftToDefault(s) && !s.Up.Have.IsNull() && !s.Holds(shape.Satisfied) {
			p.note(s).unplanned, found = true, true
		}
	})
	return found
}

// showsChange reports whether the framework finds a change in v. It first sets aside the
// write-only values, which no state has.
func (p *planner) showsChange(v View) bool {
	return !tfvalue.Equal(p.Root.WithoutWriteOnly(v.Proposed), v.Prior)
}

// callsUpdate reports whether the plan of this round reaches the provider's Update.
func (p *planner) callsUpdate() bool {
	return !p.storesOnly && !tfvalue.Equal(p.planned, p.request.Prior)
}

// learnOfChange learns what follows from the plan's not being empty.
func (p *planner) learnOfChange(shown View) {
	if p.keptVolatile && !p.KeepsComputed && p.callsUpdate() && !p.showsChange(shown) {
		// The framework saw no change, and left updated_at known. A table leaves it at that
		// where the change is the provider's own, as with default tags.
		if p.SeesModifiers || tfvalue.Equal(p.answer.Planned, shown.Prior) {
			p.learn(&p.renewing)
		}
	}
	// With something learned, the next round may still find the plan empty.
	if p.keptSecret && !p.learned && !tfvalue.Equal(p.planned, p.root.Have) {
		p.learn(&p.updating)
	}
}

// withReplacePaths leaves out the provider's replacements that only our own unknowns have caused.
// With a stock RequiresReplace around a computed value, they would make a reordering a replacement.
func (p *planner) withReplacePaths(shown View) *planner {
	if p.replacePaths = p.realReplacePaths(shown, p.answer); len(p.replacePaths) == 0 || !p.renewing && !p.WatchesSecrets {
		return p
	}
	renewing := p.renewing
	p.renewing, p.withoutDoubts = false, true
	shown = p.showRoot()
	p.renewing, p.withoutDoubts = renewing, false
	answer := p.request.Ask(shown)
	if answer == nil {
		return nil
	}
	p.replacePaths = p.realReplacePaths(shown, answer)
	return p
}

// realReplacePaths returns the provider's replace paths that Terraform would keep if the view were real.
func (p *planner) realReplacePaths(shown View, answer *Answer) (kept []*tftypes.AttributePath) {
	seen := map[string]bool{}
	for _, path := range answer.ReplacePaths {
		at, changes := p.follow(path, shown.Prior, answer.Planned)
		top, _ := path.NextStep().(tftypes.AttributeName)
		if n := p.Root.Fields[string(top)]; n == nil || !n.Declared && !p.SeesModifiers {
			at = path // We moved nothing there.
		}
		if key := at.String(); changes && !seen[key] {
			seen[key], kept = true, append(kept, at)
		}
	}
	return kept
}

func (p *planner) mayBeShared(n *shape.Node) bool {
	return n.Shared || n.IsSequence() && len(p.Of(n).Choosers) > 0
}

// follow reports whether two values differ at path. Elements may have been moved for the view, so
// the path that it returns ends at their collection.
func (p *planner) follow(path *tftypes.AttributePath, prior, planned tftypes.Value) (at *tftypes.AttributePath, changes bool) {
	var steps []tftypes.AttributePathStep
	n, mayHaveMoved := p.Root, false
	for _, step := range path.Steps() {
		if n.IsSet() {
			break
		}
		if mayHaveMoved = mayHaveMoved || n.IsKeyed() || p.mayBeShared(n); !mayHaveMoved {
			steps = append(steps, step)
		}
		switch step := step.(type) {
		case tftypes.ElementKeyInt:
			n = n.Elements()
			prior, planned = n.At(prior, int(step)), n.At(planned, int(step))
		case tftypes.ElementKeyString:
			n = n.Elements()
			prior, planned = n.In(prior, string(step)), n.In(planned, string(step))
		case tftypes.AttributeName:
			n = n.Member(string(step))
			prior, planned = n.In(prior, string(step)), n.In(planned, string(step))
		}
	}
	return tftypes.NewAttributePathWithSteps(steps), n.WriteOnly || !tfvalue.Equal(prior, planned)
}
