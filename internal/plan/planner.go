package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/promise"
	"github.com/tfsettle/tfsettle/internal/shape"
)

// planner is one negotiation with the provider.
type planner struct {
	*pair.Call
	request *Request
	root    *shape.Site
	// spared holds the sites whose difference the provider is not shown, with what is planned
	// there. See [planner.unsureSites].
	spared map[*shape.Site]tftypes.Value
	// resent holds the sites that any update must send again.
	resent []*shape.Site
	notes  map[*shape.Site]*note

	// What has been learned. None of it is ever taken back.

	// renewing: the plan is a real update and the provider may not see that, so it is shown its
	// computed values as unknown.
	renewing bool
	// updating: the plan is not empty. It is only learned where [planner.secretMoves] asks.
	updating bool

	// withoutDoubts is set while the provider is asked whether it replaces without our unknowns. See [planner.withReplacePaths].
	withoutDoubts bool
	// reversingRemovals is set while the provider is asked which removals replace. See [planner.addRemovalsThatReplace].
	reversingRemovals bool

	round
	spellings map[*shape.Site]spellingIndex
	// replacePaths are the provider's, until the plan is finished.
	replacePaths []*tftypes.AttributePath
}

// round is one turn of the loop.
type round struct {
	// number tells a decision of this round from an older one.
	number  int
	answer  *Answer
	planned tftypes.Value
	// learned: the decisions may come out differently now.
	learned bool
	// keptVolatile: renewing would make a difference.
	keptVolatile bool
	// keptSecret: a secret is null and may only be ignored, so updating would make a difference.
	keptSecret bool
	// restated: some settled value is not planned as state has it. storesOnly: nothing else changes.
	restated, storesOnly bool
	// ignoringSpelling is set while the plan is taken again, to see what else changes.
	ignoringSpelling bool
	followers        []*shape.Site
	kept             []promise.Kept
}

// note is what a planner knows about one site.
type note struct {
	// Learned, and never taken back.

	// triggered: a trigger of UseStateUnlessChanged changes.
	triggered bool
	// quiet: what the provider plans here is what state holds, or satisfied by it.
	quiet bool
	// unplanned: the provider planned no change here, though state does not satisfy the configuration.
	unplanned bool
	// normalized: it plans that value from an empty prior one too, as for a Default or a StateFunc.
	normalized bool
	// resists: it drops the configured value even from an empty prior one.
	resists bool
	// rewritten: it makes another value of the one in state, as a StateFunc does of its own hash.
	rewritten bool
	// editedByOthers: see [planner.learnEditInSet].
	editedByOthers bool
	// unrecognised: this element of a set was proposed without its computed values.
	unrecognised bool

	decision decision
	// decidedIn is the number of the round that made the decision.
	decidedIn int
	// renewed, once it is needed, is the answer of [planner.isRenewed] in an update.
	renewed *bool
	// sequence is from the last view, and is nil but for a list or set.
	sequence *shownSequence

	// From the last taking.

	taken, forced bool
	// byOthers: planned is a known value that neither we nor the configuration chose.
	byOthers bool
	// theirs is what the provider planned, and planned what we made of it.
	theirs, planned tftypes.Value
}

// isSuppressed reports whether the provider hid a real change. n may be nil.
func (n *note) isSuppressed() bool { return n != nil && n.unplanned && !n.normalized }

// isQuiet returns quiet. n may be nil.
func (n *note) isQuiet() bool { return n != nil && n.quiet }

// isRewritten returns rewritten. n may be nil.
func (n *note) isRewritten() bool { return n != nil && n.rewritten }

func (p *planner) note(s *shape.Site) *note {
	if p.notes[s] == nil {
		p.notes[s] = new(note)
	}
	return p.notes[s]
}

// learn sets a flag that is never taken back, and asks for another round if that is news.
func (p *planner) learn(flag *bool) {
	p.learned, *flag = p.learned || !*flag, true
}

func (p *planner) isCreating() bool { return p.root.Have.IsNull() }

func (p *planner) walkIf(needed bool, visit func(*shape.Site)) {
	if needed {
		p.root.Walk(visit)
	}
}
