package advice

import "slices"

// mayBeAbsent reports whether AbsentIs fits the attribute.
func (p *place) mayBeAbsent() bool { return !p.ReadOnly }

func findZero(p *place, open []*difference) *cure {
	if !p.mayBeAbsent() {
		return nil
	}
	c := &cure{role: absence, source: call("AbsentIsZero"), ends: withChange(open, emptied), cost: "an edit between absent and empty, false or 0 is not sent"}
	// An empty block may be a choice, as between allow {} and deny {}.
	hasBlock := func(d *difference) bool { return !d.want.isEmpty() || !d.have.isEmpty() }
	if slices.ContainsFunc(c.ends, hasBlock) && !areSeenTwice(c.ends) {
		return c.asking("Does an empty block mean the same as none? A person may have added or removed it.")
	}
	// Where a service's default is true, setting false or removing it is a real edit.
	if every(c.ends, func(d *difference) bool { return isFlagOrNumber(d.want) || isFlagOrNumber(d.have) }) {
		c.unlessSeen("Is false or 0 what the service does when this is left out?")
	}
	return c
}

func isFlagOrNumber(v *Value) bool { return v.kind == boolKind || v.kind == numberKind }

// absentIs returns the cure for the commonest of the values that valueOf finds.
func (p *place) absentIs(open []*difference, valueOf func(*difference) *Value) *cure {
	_, ends := commonest(open, func(d *difference) uint64 {
		if v := valueOf(d); v != nil && mayBeDefault(v) && canWrite(p.Node, v) {
			return v.hash
		}
		return 0
	})
	if len(ends) == 0 || !p.mayBeAbsent() || p.isNamed(proseWords...) {
		return nil
	}
	value := valueOf(ends[0])
	source := call("AbsentIs", plainSource(p.Node, value))
	return &cure{role: absence, source: source, ends: ends, quotes: append(value.texts(), source), cost: "an edit between absent and this value is not sent"}
}

// findDroppedDefault is for a default that is spelled out, by the user or the provider, and not answered.
func findDroppedDefault(p *place, open []*difference) *cure {
	isProviders := func(d *difference) bool { return d.isLeftOut && d.have.kind == nullKind }
	c := p.absentIs(open, func(d *difference) *Value {
		isEmptyDocument := d.want.text == "{}" || d.want.text == "[]"
		meansAbsent := d.IsRespelling && !d.IsImported
		if d.change == lost && (isDefaultWord(d.want.text) || isEmptyDocument || isProviders(d) || meansAbsent) {
			return d.want
		}
		return nil
	})
	if c == nil || slices.ContainsFunc(p.quiet, func(s *site) bool { return s.have.equals(c.ends[0].want) }) {
		return nil // The service does answer with that value.
	}
	if d := c.ends[0]; d.have.kind == stringKind && !p.isOnSDKv2() { // Only SDKv2 takes "" for absent.
		c.rule = answeredEmpty(d.want.text)
	}
	if slices.ContainsFunc(c.ends, isProviders) {
		return c
	}
	return c.unlessSeen("Is this the service's default, which it leaves out of its answer?")
}

// answeredEmpty is the rule for a text that the service answers as "".
type answeredEmpty string

func (answeredEmpty) Satisfied(want, have string) bool { return want == have }

func (r answeredEmpty) Consistent(want, have string) bool {
	return want == have || want == string(r) && have == ""
}

func (r answeredEmpty) source() string {
	return `normalize.ConsistentFunc[string](func(want, have string) bool { return want == ` + quote(string(r)) + ` && have == "" })`
}

// isOnSDKv2 reports whether the resource has the id that SDKv2 adds to each schema: Optional and Computed.
func (p *place) isOnSDKv2() bool {
	if p.parent != nil {
		return p.parent.isOnSDKv2()
	}
	id := p.Fields["id"]
	return id != nil && id.Computed && !id.ReadOnly
}

// findFilledDefault asks unless the refresh has brought one value to several resources. A
// removed argument, and a value that was set by hand, look just like a default.
func findFilledDefault(p *place, open []*difference) *cure {
	open = withChange(open, filled)
	if p.Required || p.isEverAbsent() || len(distinct(open, func(d *difference) uint64 { return d.have.hash })) > 1 {
		return nil
	}
	if p.isSequence() && p.Element.Shape == Scalar && (witnesses(open) < 2 || slices.ContainsFunc(open, p.isLinked)) || p.isNamed(tagWords...) {
		return nil // Those are more likely what others have added.
	}
	c := p.absentIs(open, func(d *difference) *Value { return d.have })
	if c == nil || areSeenTwice(c.ends) {
		return c
	}
	return c.asking("Is this the service's default? A person may have set it, or removed it from the configuration.")
}

// isEverAbsent reports whether the service leaves the attribute empty for some instance.
func (p *place) isEverAbsent() bool {
	return slices.ContainsFunc(p.quiet, func(s *site) bool { return p.isZero(s.have) })
}

// isEverAnswered reports whether the service returns the attribute for some instance.
func (p *place) isEverAnswered() bool {
	return slices.ContainsFunc(p.quiet, func(s *site) bool { return !p.isZero(s.have) })
}

// findIgnoredAnswer is the last resort, and always a question. It is not for a block or a map, or for a
// flag that only updates: when one of those does not come back, the provider has most likely failed to send it.
func findIgnoredAnswer(p *place, open []*difference) *cure {
	if p.Shape != Scalar && (!p.isSequence() || p.Element.Shape != Scalar) {
		return nil
	}
	c := &cure{role: ignoring, source: call("IgnoreAnswer"), onRead: true, cost: "any change made outside Terraform goes unseen"}
	unanswered := filter(withChange(open, lost), func(d *difference) bool { return d.isAnswer() || d.stored.equals(d.have) })
	if len(unanswered) > 0 && !p.isEverAnswered() {
		if slices.ContainsFunc(unanswered, func(d *difference) bool { return d.replaces }) {
			c.source, c.ends = call("OnlyAtCreation"), unanswered
			return c.asking("Does this count only at creation, so that the service never returns it?")
		}
		if witnesses(unanswered) > 1 || p.isNamed(clientWords...) || unanswered[0].isAnswer() && unanswered[0].want.kind != boolKind {
			c.ends = unanswered
			return c.asking("Does the service never return this?")
		}
	}
	// The user has said nothing, and the service answers a value of its own for each resource, or not the provider's default.
	c.ends = filter(open, func(d *difference) bool {
		return d.change == filled || d.change == respelled && d.isLeftOut && !p.Computed
	})
	isProvidersDefault := every(c.ends, func(d *difference) bool { return d.change == respelled })
	isHidden := every(c.ends, func(d *difference) bool { return d.isSecret && d.isAnswer() })
	if p.isEverAbsent() || p.isNamed(proseWords...) || witnesses(c.ends) < 2 && !isProvidersDefault && !isHidden {
		return nil
	}
	return c.asking("Does the service choose this value itself? A person may have set it, or removed it from the configuration.")
}
