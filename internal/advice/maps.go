package advice

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

func wholeRuleCure(rule normalize.Rule[map[string]string], ends []*difference, cost string, quotes ...string) *cure {
	return &cure{role: wholeRule, source: call("UseStateIfSatisfied", ruleSource(rule)), ends: ends, cost: cost, quotes: quotes}
}

// stringMaps returns the two maps of strings whose keys differ.
func (d *difference) stringMaps() (want, have map[string]string, ok bool) {
	if d.change != rekeyed {
		return nil, nil, false
	}
	want, isWanted := d.want.stringMap()
	have, isHeld := d.have.stringMap()
	return want, have, isWanted && isHeld
}

// settings returns a map of strings, or blocks of a value and one other string, as a rule for maps sees them.
func settings(v *Value) map[string]string {
	entries, _ := v.stringMap()
	for _, block := range v.elements {
		pair, ok := block.stringMap()
		value, hasValue := pair["value"]
		if delete(pair, "value"); !ok || !hasValue || len(pair) != 1 || entries == nil {
			return nil
		}
		for _, name := range pair {
			entries[name] = value
		}
	}
	return entries
}

func findELBPolicy(_ *place, open []*difference) *cure {
	rule := normalize.ELBPolicy{}
	ends := filter(open, func(d *difference) bool {
		if d.change != rekeyed && d.change != extended {
			return false
		}
		want := settings(d.want)
		isPolicy := slices.ContainsFunc(slices.Collect(maps.Keys(want)), func(name string) bool {
			return name == "Reference-Security-Policy" || strings.HasPrefix(name, "Protocol-")
		})
		return isPolicy && rule.Consistent(want, settings(d.have))
	})
	return wholeRuleCure(rule, ends, "an edit from a policy's name to its settings is no change")
}

func findKeyCase(_ *place, open []*difference) *cure {
	rule := normalize.MapOf[normalize.CaseInsensitive, normalize.Exact]{}
	ends := filter(open, func(d *difference) bool {
		want, have, ok := d.stringMaps()
		return ok && rule.Satisfied(want, have)
	})
	return wholeRuleCure(rule, ends, "an edit of a key's letter case alone is no change").unlessSeen("Does the service ignore the case of keys?")
}

// addedKeys returns the keys that only the service has, or nil if it lacks one.
func (d *difference) addedKeys() []string {
	if d.change != rekeyed && d.change != filled {
		return nil
	}
	added := filter(d.have.names(), func(key string) bool { return d.want.fields[key] == nil })
	if len(d.want.fields)+len(added) != len(d.have.fields) {
		return nil
	}
	return added
}

// hasNewKeys reports whether the refresh has brought all the added keys, so that the user has removed none of them.
func (d *difference) hasNewKeys() bool {
	return every(d.addedKeys(), func(key string) bool { return d.stored.fields[key] == nil })
}

func isReserved(key string) bool { return strings.HasPrefix(key, "aws:") }

const addedKeysQuestion = "Does the service or another tool add these keys? A person may have added them, or removed them from the configuration."

// findServiceKeys names the keys if they are reserved, or the same throughout in a map of settings. Tags come from anyone.
func findServiceKeys(p *place, open []*difference) *cure {
	open = filter(open, func(d *difference) bool {
		_, _, ok := d.stringMaps()
		return ok && len(d.addedKeys()) > 0
	})
	var c *cure
	keySets := distinct(open, func(d *difference) string { return strings.Join(d.addedKeys(), "\x00") })
	if reserved := filter(open, func(d *difference) bool { return every(d.addedKeys(), isReserved) }); len(reserved) > 0 {
		c = wholeRuleCure(normalize.ServiceKeys{}, reserved, `keys that start with "aws:" go unseen`)
	} else if len(keySets) == 1 && !p.isNamed(tagWords...) && len(open[0].addedKeys()) <= mostKeys {
		keys := open[0].addedKeys()
		c = wholeRuleCure(normalize.ServiceKeys{Keys: keys}, open, "these keys go unseen unless they are configured", keys...).asking(addedKeysQuestion)
	} else {
		return nil
	}
	c.onRead = true
	return c
}

// findManagedKeys leaves out a map in which the service marks its own keys: the others there are a person's.
func findManagedKeys(p *place, open []*difference) *cure {
	if p.Shape != Map || p.Nested {
		return nil
	}
	ends := filter(open, func(d *difference) bool {
		added := d.addedKeys()
		return len(added) > 0 && (every(added, isReserved) || !slices.ContainsFunc(added, isReserved))
	})
	c := &cure{
		role: others, source: call("ManagedKeysOnly"), ends: ends, onRead: true, needsKey: true,
		cost: "keys that are added outside Terraform go unseen, and stay",
	}
	// Controllers write labels and annotations. A tag is as likely a person's, unless it has a tool's prefix or is on several resources.
	fresh := filter(ends, (*difference).hasNewKeys)
	hasPrefixes := func(d *difference) bool {
		return every(d.addedKeys(), func(key string) bool { return strings.ContainsAny(key, ":/") })
	}
	isTools := !p.isNamed("tags") || slices.ContainsFunc(fresh, hasPrefixes) || witnesses(fresh) > 1
	if !p.isNamed(tagWords...) || len(fresh) == 0 || !isTools {
		c.asking(addedKeysQuestion)
	}
	return c
}
