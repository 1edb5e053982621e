package advice

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize"
)

// documentOptions gathers what a service does to documents, by the keys that the options of JSON take.
type documentOptions struct {
	stamps, nulls, omitted, numeric, unordered, managed keySet
	// added holds a value of each other member that only the answer has. It is nil once two were seen.
	added map[string]*Value
	mask  *normalize.Masked
	// isSecret: the names of members must not be printed.
	isSecret bool
}

type keySet map[string]bool

func (s *keySet) add(key string) {
	if *s == nil {
		*s = keySet{}
	}
	(*s)[key] = true
}

func (s keySet) sorted() []string { return slices.Sorted(maps.Keys(s)) }

var (
	toPointer   = strings.NewReplacer("~", "~0", "/", "~1")
	fromPointer = strings.NewReplacer("~0", "~", "~1", "/")
)

func pointer(steps []string) string { return "/" + strings.Join(steps, "/") }

// compare reports whether options explain all that differs at the steps.
func (o *documentOptions) compare(want, have *Value, at []string) bool {
	switch {
	case want.equals(have):
		return true
	case len(at) > deepestSchema:
		return false
	case want.kind == objectKind && have.kind == objectKind:
		return o.compareObjects(want, have, at)
	case want.kind == listKind && have.kind == listKind:
		return o.compareArrays(want, have, at)
	case want.kind == numberKind && have.kind == numberKind:
		return normalize.Number{}.Satisfied(want.text, have.text)
	case want.isScalar() && have.isScalar() && want.text == have.text:
		o.numeric.add(pointer(at))
		return true
	case want.kind == stringKind && have.kind == stringKind:
		mask, ok := maskFor(want.text, have.text)
		o.mask = &mask
		return ok
	}
	return false
}

func (o *documentOptions) compareArrays(want, have *Value, at []string) bool {
	if len(want.elements) != len(have.elements) {
		return false
	}
	p := newPairing(want.elements, have.elements)
	if p.match(func(v *Value) uint64 { return v.hash }, true); p.left == 0 {
		o.unordered.add(pointer(at))
		return true
	}
	for i, element := range want.elements {
		if !o.compare(element, have.elements[i], append(at, "*")) {
			return false
		}
	}
	return true
}

func (o *documentOptions) compareObjects(want, have *Value, at []string) bool {
	for _, name := range want.names() {
		here := append(at, toPointer.Replace(name))
		switch wanted, held := want.fields[name], have.field(name); {
		case wanted.kind == nullKind && have.fields[name] == nil:
			o.nulls.add(pointer(here))
		case wanted.kind != nullKind && held.kind == nullKind && isSecretName(name):
			o.omitted.add(pointer(here))
		case !o.compare(wanted, held, here):
			return false
		}
	}
	for name, held := range have.fields {
		if want.fields[name] == nil {
			o.addMember(name, held, at)
		}
	}
	return true
}

func (o *documentOptions) addMember(name string, held *Value, at []string) {
	here := pointer(append(at, toPointer.Replace(name)))
	isStamp := hasWord(name, stampWords) && held.isScalar() && held.kind != boolKind
	switch {
	case o.isSecret && len(at) == 0:
		o.managed.add("/")
	case o.isSecret:
		o.managed.add("*")
	case len(at) > 0 && hasWord(at[len(at)-1], tagWords):
		o.managed.add(pointer(at))
	case held.kind == nullKind:
		o.nulls.add(here)
	case isStamp && strings.HasPrefix(name, "_"): // No user's member is named so, at any depth.
		o.stamps.add(name)
	case isStamp:
		o.stamps.add(here)
	default:
		o.addValue(here, held)
	}
}

func (o *documentOptions) addValue(key string, value *Value) {
	if o.added == nil {
		o.added = map[string]*Value{}
	}
	other, isSeen := o.added[key]
	if value != nil && (!mayBeDefault(value) || isSeen && (other == nil || !other.equals(value))) {
		value = nil
	}
	o.added[key] = value
}

func (o *documentOptions) join(other documentOptions) {
	for to, from := range map[*keySet]keySet{
		&o.stamps: other.stamps, &o.nulls: other.nulls, &o.omitted: other.omitted,
		&o.numeric: other.numeric, &o.unordered: other.unordered, &o.managed: other.managed,
	} {
		for key := range from {
			to.add(key)
		}
	}
	for key, value := range other.added {
		o.addValue(key, value)
	}
	if other.mask != nil {
		o.mask = other.mask
	}
	o.isSecret = o.isSecret || other.isSecret
}

func (o *documentOptions) isShort() bool {
	return len(o.unordered)+len(o.numeric)+len(o.omitted) <= mostListed
}

// mayBeDrift reports whether a member was added that says more than "the default".
func (o *documentOptions) mayBeDrift() bool {
	var saysNothing func(v *Value) bool
	saysNothing = func(v *Value) bool {
		return v != nil && (v.isEmpty() || isDefaultWord(v.text) || !v.isScalar() && v.all(saysNothing))
	}
	return len(o.managed) > 0 || len(o.added) > mostKeys || !every(slices.Collect(maps.Values(o.added)), saysNothing)
}

func (o *documentOptions) rule() normalize.JSON {
	rule := normalize.JSON{
		UnorderedKeys: o.unordered.sorted(), NumericKeys: o.numeric.sorted(), IgnoredKeys: o.stamps.sorted(),
		OmittedKeys: o.omitted.sorted(), NullKeys: o.nulls.sorted(), ManagedKeysOnly: o.managed.sorted(),
	}
	if o.mask != nil {
		rule.Masks = *o.mask
	}
	if len(o.nulls) > mostKeys {
		rule.NullKeys = []string{"*"}
	}
	if len(o.added)+len(o.stamps)+len(o.managed) > mostKeys || o.managed["*"] {
		rule.IgnoredKeys, rule.ManagedKeysOnly = nil, []string{"/", "*"}
		return rule
	}
	defaults := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(o.added)) {
		if value := o.added[key]; value == nil {
			rule.IgnoredKeys = append(rule.IgnoredKeys, key)
		} else {
			setMember(defaults, strings.Split(key, "/")[1:], value.plain())
		}
	}
	if len(defaults) > 0 {
		rule.Defaults = NewValue(defaults, nil, nil).asText()
	}
	return rule
}

func setMember(object map[string]any, steps []string, value any) {
	name := fromPointer.Replace(steps[0])
	if len(steps) == 1 {
		object[name] = value
		return
	}
	inner, ok := object[name].(map[string]any)
	if !ok {
		inner = map[string]any{}
		object[name] = inner
	}
	setMember(inner, steps[1:], value)
}

// quotes returns the text that rule takes from the documents, as they spell it.
func (o *documentOptions) quotes(rule normalize.JSON) (quotes []string) {
	for _, key := range slices.Concat(rule.UnorderedKeys, rule.NumericKeys, rule.IgnoredKeys, rule.OmittedKeys, rule.NullKeys, rule.ManagedKeysOnly) {
		for step := range strings.SplitSeq(key, "/") {
			if step != "" && step != "*" {
				quotes = append(quotes, fromPointer.Replace(step))
			}
		}
	}
	if rule.Defaults != "" {
		quotes = slices.Concat(quotes, []string{rule.Defaults}, decodeJSON(rule.Defaults).texts())
	}
	return quotes
}
