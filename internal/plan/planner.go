package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Result is a finished plan.
type Result struct {
	Planned tftypes.Value
	// Marks is where the resource is to be replaced.
	Marks   []*tftypes.AttributePath
	Records *records.Records

	planner *planner
}

// planner is one plan of one resource.
type planner struct {
	*Call
	root  *shape.Site
	notes map[*shape.Site]*note

	served *Request

	// What has been learned. None of it is ever taken back.

	// changing: the plan is not empty and the provider may not see that, so the view makes
	// the computed values unknown.
	changing bool
	// updating: the plan is not empty. It is only learned where keptSecret asks.
	updating bool
	// asConfigured: the configured spelling is planned where keeping the prior one would do harm.
	// See [planner.mayKeep].
	asConfigured bool
	// hidden holds the sites whose difference the provider is not shown, with what is planned
	// there. See [outcome.doubtfulSites].
	hidden map[*shape.Site]tftypes.Value

	// What the last composing found.

	// learned: the view may come out differently now.
	learned bool
	// keptCollection: asConfigured would make a difference.
	keptCollection bool
	// keptVolatile: changing would make a difference.
	keptVolatile bool
	// keptSecret: a secret is null and may only be ignored, so updating would make a difference.
	keptSecret bool
	followers  []*shape.Site
	spellings  map[*shape.Site]spellingIndex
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

	// renewed, once it is needed, is the answer of [planner.isRenewed] in an update.
	renewed *bool

	// sequence is from the last view, and is nil but for a list or set.
	sequence *shownSequence

	// From the last composing.

	composed, forced bool
	// byOthers: planned is a known value that neither we nor the configuration chose.
	byOthers bool
	// theirs is what the provider planned, and planned what we made of it.
	theirs, planned tftypes.Value
}

// shownSequence is a list or set as the provider saw it.
type shownSequence struct {
	View
	// order holds the items as they stood there.
	order []*shape.Site
}

// isSuppressed reports whether the provider hid a real change. n may be nil.
func (n *note) isSuppressed() bool { return n != nil && n.unplanned && !n.normalized }

func newPlanner(c *Call, root *shape.Site) *planner {
	return &planner{Call: c, root: root, notes: map[*shape.Site]*note{}}
}

func (p *planner) note(s *shape.Site) *note {
	if p.notes[s] == nil {
		p.notes[s] = new(note)
	}
	return p.notes[s]
}

func (p *planner) isCreating() bool { return p.root.Have.IsNull() }

// composeAll lays our decisions over theirs, a plan of the whole resource, and learns from it.
func (p *planner) composeAll(theirs tftypes.Value) tftypes.Value {
	p.learned, p.keptCollection, p.keptVolatile, p.followers = false, false, false, nil
	planned := p.compose(p.root, theirs, p.root.Have)
	p.learnTriggers()
	return planned
}

// learn sets a flag that is never taken back, and asks for another round if that is news.
func (p *planner) learn(flag *bool) {
	p.learned, *flag = p.learned || !*flag, true
}

// forced returns the value that a modifier of s insists on. An unknown beats a value.
func (p *planner) forced(s *shape.Site) (value tftypes.Value, ok bool) {
	b := p.behavior(s)
	if b == &undeclared {
		return value, false
	}
	note := p.notes[s]
	if !s.Open {
		// SDKv2 hides the removal of a block that is Computed or has a suppressor. It does act on the default.
		if note.isSuppressed() && b.isLeftToDefault(s) {
			return b.absent.explicit, true
		}
		return value, false
	}
	if note != nil && note.triggered || b.secret != nil && p.secretMoves(s.Find(*b.secret)) {
		return tfvalue.Unknown(s.Type), true
	}
	if b.merge != nil {
		return p.merged(s, b.merge), true
	}
	value, ok, _ = p.resetValue(s, b, p.expected)
	return value, ok
}

func (p *planner) secretMoves(secret *shape.Site) bool {
	finding, _ := p.findSecret(secret)
	if needsSending(finding) || !secret.Want.IsNull() || p.mayBeMarked(secret) {
		return needsSending(finding)
	}
	// The plan during the apply may take an ignored secret for removed, and must not contradict this one.
	_, recorded := p.Records.Secrets.Of(secret)
	mayBeRemoved := recorded || p.Records.Ignored.Has(secret)
	p.keptSecret = p.keptSecret || mayBeRemoved
	return mayBeRemoved && p.updating
}

// isHeld reports whether a modifier keeps the prior value of the open site s.
func (p *planner) isHeld(s *shape.Site) bool {
	b := p.behavior(s)
	if b == &undeclared || !s.Existed() {
		return false
	}
	leftOut := (b.reset != nil || b.absent != nil) && !s.Up.Open
	return leftOut || b.triggers != nil || b.followsKey && s.Up.Bond == shape.ByKey
}

// isJudgedWhole reports whether s is compared as one value, and kept or changed as one.
func (p *planner) isJudgedWhole(s *shape.Site) bool {
	if !s.Nested || s.Rule != nil {
		return true
	}
	// A block that needs no excuse is planned part by part, which keeps its computed values.
	return judge{p.Call, planning}.isExcused(s, p.behavior(s)) && (tfvalue.NullOrEmpty(s.Want) || !s.HoldsUnjudged(shape.Satisfied))
}

// isSettled reports whether state satisfies the configuration at s, though the two differ.
func (p *planner) isSettled(s *shape.Site) bool {
	if !s.Declared || s.Open || s.WriteOnly || !p.isJudgedWhole(s) || tfvalue.Equal(s.Want, s.Have) {
		return false
	}
	if note := p.notes[s]; note != nil && note.quiet {
		return true
	}
	byRule := s.HasRule && tfvalue.Present(s.Want) && tfvalue.Present(s.Have) && s.Holds(shape.Satisfied)
	return byRule || judge{p.Call, planning}.isExcused(s, p.behavior(s))
}

// isUnstable reports whether s may get another partner in the apply's second plan, because
// the collection that holds it has unknowns. The two plans must not contradict each other.
func isUnstable(s *shape.Site) bool {
	return s.Within(func(s *shape.Site) bool { return s.Uncertain && !s.Up.IsFullyKnown() })
}

// finish adds our marks and the records to planned. othersReplace reports whether a change
// of a site makes the provider itself replace the resource.
func (p *planner) finish(planned tftypes.Value, othersReplace func(*shape.Site) bool) *Result {
	result := &Result{Planned: planned, Records: p.Records, planner: p}
	if p.isCreating() {
		p.refuseIgnoredSecret()
		return result
	}
	result.Records = p.plannedRecords()
	p.noteSecretsThatReplace(result.Records.Pending, othersReplace)
	for _, s := range p.replacements(result.Records.Pending) {
		result.Marks = append(result.Marks, s.Path())
	}
	return result
}
