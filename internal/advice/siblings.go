package advice

import (
	"slices"
	"strings"
)

// sibling describes another attribute of the object that holds p, or is nil.
func (p *place) sibling(name string) *Node {
	if name == p.name {
		return nil
	}
	return p.parent.object().Fields[name]
}

func (p *place) siblings() []string {
	return filter(p.parent.object().names(), func(name string) bool { return name != p.name })
}

// siblingText returns a scalar beside s, if the plan keeps it and it may be printed.
func (p *place) siblingText(s *site, name string) (string, bool) {
	node, v := p.sibling(name), s.in.field(name)
	isSecret := node == nil || node.Sensitive || v.want.sensitive || v.have.sensitive
	if isSecret || !v.want.isScalar() || !strings.EqualFold(v.want.text, v.have.text) || !p.secrets.mayPrint(v.want.text) {
		return "", false
	}
	return v.want.text, true
}

// holdsSame reports whether a and b are one value, perhaps one of them in a list of one.
// Two flags or numbers are equal too often to mean anything.
func holdsSame(a, b *Value) bool {
	only := func(v *Value) *Value {
		if len(v.elements) == 1 {
			return v.elements[0]
		}
		return v
	}
	return !a.isEmpty() && !isFlagOrNumber(a) && only(a).equals(only(b))
}

// twinOf returns the sibling that passes test for most of the differences, and those.
func (p *place) twinOf(open []*difference, test func(d *difference, sibling string) bool) (string, []*difference) {
	if len(open) == 0 {
		return "", nil
	}
	names := p.siblings()
	return commonest(open, func(d *difference) string {
		i := slices.IndexFunc(names, func(name string) bool { return test(d, name) })
		if i < 0 {
			return ""
		}
		return names[i]
	})
}

// isAnsweredIn reports whether the service gives what the attribute n is set to in twin, which is not set.
func isAnsweredIn(n, twin *Node, own, twins values) bool {
	isMoved := own.have.isEmpty() && twins.want.isEmpty() && holdsSame(own.want, twins.have)
	ofText := func(n *Node) bool { return n.Shape == Scalar || n.isSequence() && n.Element.Shape == Scalar }
	return isMoved && ofText(n) && ofText(twin) && !n.ReadOnly && (n.Sensitive || !twin.Sensitive)
}

// answersForSibling reports whether the value of s is that of another attribute, which gets the line.
func (p *place) answersForSibling(s *site) bool {
	for name, sibling := range p.parent.object().Fields {
		if isAnsweredIn(sibling, p.Node, s.in.field(name), s.values) {
			return true
		}
	}
	return false
}

func findAnswerInSibling(p *place, open []*difference) *cure {
	twin, ends := p.twinOf(withChange(open, lost), func(d *difference, sibling string) bool {
		return isAnsweredIn(p.Node, p.sibling(sibling), d.values, d.in.field(sibling))
	})
	c := &cure{role: condition, source: call("AnsweredIn", quote(twin)), ends: ends, onRead: true, cost: "nothing, since drift in " + twin + " shows here"}
	return c.unlessSeen("Does the service report this value in " + twin + "?")
}

// findFillingSibling is for a value that the service copies from another attribute.
func findFillingSibling(p *place, open []*difference) *cure {
	twin, ends := p.twinOf(withChange(open, filled), func(d *difference, name string) bool {
		sibling := d.in.field(name)
		isConfigured := !sibling.want.isEmpty() && !p.sibling(name).ReadOnly && !p.parent.child(name).isLeftOutOf(d.Config)
		return isConfigured && (holdsSame(d.have, sibling.want) || holdsSame(d.have, sibling.have))
	})
	c := &cure{role: condition, source: call("FilledWhileSet", quote(twin)), ends: ends, onRead: true}
	c.cost = "while " + twin + " is set and this is not, a change outside Terraform goes unseen"
	if slices.ContainsFunc(ends, func(d *difference) bool { return !d.have.isScalar() && d.isNoEdit() }) {
		return c
	}
	return c.asking("Does the service fill this in from " + twin + "? The two may be equal by chance.")
}

// findCondition is for an attribute that the service drops or overwrites for some values of a sibling.
func findCondition(p *place, open []*difference) *cure {
	ends := filter(withChange(open, lost, filled, respelled), func(d *difference) bool { return d.isAnswer() || d.stored.equals(d.have) })
	if len(ends) == 0 {
		return nil
	}
	gate, idle := p.gateByInstances(ends)
	if gate == "" {
		ends = withChange(ends, lost)
		gate, idle = p.onlyFlag(ends)
	}
	if gate == "" {
		return nil
	}
	c := &cure{role: condition, source: call("CountsUnless", quoteAll(append([]string{gate}, idle...))...), ends: ends, onRead: true}
	if slices.Equal(idle, []string{"false"}) {
		c.source = call("CountsOnlyWhile", quote(gate))
	}
	c.cost = "for those values of " + gate + ", neither an edit nor drift of this shows"
	return c.asking("Does the service ignore this for those values of " + gate + "?")
}

// gateByInstances returns the one sibling whose values tell the instances that differ from those
// that are quiet, and its values in the former.
func (p *place) gateByInstances(ends []*difference) (gate string, idle []string) {
	working := filter(p.quiet, func(s *site) bool { return !p.isZero(s.have) })
	// One edit of one resource would do as well, unless the service has lost or added the value.
	if len(working) == 0 || witnesses(ends) < 2 && (!ends[0].isAnswer() || ends[0].change == respelled) {
		return "", nil
	}
	for _, name := range p.siblings() {
		isKnown := true
		textOf := func(s *site) string {
			text, ok := p.siblingText(s, name)
			isKnown = isKnown && ok
			return text
		}
		isFlag := ends[0].in.want.field(name).kind == boolKind
		if !isFlag && !hasWord(name, []string{"type", "kind", "mode", "engine", "tier", "protocol", "sku"}) {
			continue
		}
		differing, quiet := distinct(ends, func(d *difference) string { return textOf(d.site) }), distinct(working, textOf)
		if !isKnown || len(differing) > mostAliases || slices.ContainsFunc(differing, func(text string) bool { return slices.Contains(quiet, text) }) {
			continue
		}
		if gate != "" {
			return "", nil
		}
		gate, idle = name, sortedSet(differing)
	}
	return gate, idle
}

// onlyFlag returns the Boolean sibling that may switch the attribute off: the only one that is false, or
// the only one that shares a word with it. One that is true must have the refresh for evidence.
func (p *place) onlyFlag(ends []*difference) (gate string, idle []string) {
	if len(ends) == 0 {
		return "", nil
	}
	flags := filter(p.siblings(), func(name string) bool {
		first, _ := p.siblingText(ends[0].site, name)
		return every(ends, func(d *difference) bool {
			text, ok := p.siblingText(d.site, name)
			return ok && text == first && d.in.want.field(name).kind == boolKind
		})
	})
	if len(flags) > 1 {
		flags = filter(flags, func(name string) bool { return hasWord(name, wordsOf(p.name)) })
	}
	if len(flags) != 1 {
		return "", nil
	}
	text, _ := p.siblingText(ends[0].site, flags[0])
	worksBeside := slices.ContainsFunc(p.quiet, func(s *site) bool { return !p.isZero(s.have) && s.in.want.field(flags[0]).text == text })
	isSwitch := hasWord(flags[0], wordsOf(p.name)) || ends[0].isLeftOut || p.Nested
	if worksBeside || !slices.ContainsFunc(ends, (*difference).isAnswer) && (text == "true" || !isSwitch) {
		return "", nil
	}
	return flags[0], []string{text}
}
