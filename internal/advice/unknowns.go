package advice

import "slices"

// sourceAt returns where the configuration takes the value at p from.
func (p *place) sourceAt(config *Config) Source {
	for at := p; config != nil && at.parent != nil; at = at.parent {
		if source, ok := config.Sets[at.path]; ok {
			return source
		}
	}
	return Untraced
}

// findPassingUnknown is for an unknown that replaces. One that comes from a new resource is a real change.
func findPassingUnknown(p *place, open []*difference) *cure {
	ends := filter(withChange(open, undecided), func(d *difference) bool { return d.replaces && p.sourceAt(d.Config) != New })
	c := &cure{role: unknowns, source: call("UnknownDoesNotReplace"), ends: ends}
	c.cost = "if the value does turn out different, the apply stops and the next plan replaces"
	if !slices.ContainsFunc(ends, func(d *difference) bool { return p.sourceAt(d.Config) == Kept }) {
		c.asking("Does this unknown usually turn out to be the old value?")
	}
	return c
}

// findReplacingUnknown is for an unknown that only updates, where a known change of the attribute replaces.
func findReplacingUnknown(p *place, open []*difference) *cure {
	if !slices.ContainsFunc(p.sites, func(s *site) bool { return s.replaces && s.only(respelled) }) {
		return nil
	}
	ends := filter(withChange(open, undecided), func(d *difference) bool { return len(d.Replacing) == 0 })
	c := &cure{role: unknowns, source: call("UnknownReplaces"), ends: ends, cost: "an unknown replaces even if it turns out to be the old value"}
	return c.asking("Does every change of this replace the resource, as another instance's does?")
}

// findStableValue is for a computed value that is unknown with no other cause, or that replaces.
func findStableValue(p *place, open []*difference) *cure {
	ends := filter(withChange(open, recomputed), func(d *difference) bool { return d.want.kind == unknownKind })
	if len(ends) == 0 || !p.Computed || p.isNamed("updated", "modified", "etag", "revision", "generation") {
		return nil
	}
	triggers := filter(p.siblings(), func(name string) bool { return p.sibling(name).Required && !p.sibling(name).WriteOnly })
	if len(triggers) == 0 {
		triggers = filter(p.siblings(), func(name string) bool {
			return p.parent.child(name).isSetIn(ends[0].Config) && !p.sibling(name).WriteOnly
		})
	}
	var paths []string
	for _, name := range triggers {
		if p.parent.parent == nil {
			paths = append(paths, "path.MatchRoot("+quote(name)+")")
		} else {
			paths = append(paths, "path.MatchRelative().AtParent().AtName("+quote(name)+")")
		}
	}
	if len(paths) == 0 {
		return nil
	}
	c := &cure{role: unknowns, source: call("UseStateUnlessChanged", paths...), ends: ends, cost: "if anything else changes the value, the apply fails"}
	return c.asking("Does this value change only with these attributes? The package path is the framework's.")
}
