package advice

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/tfsettle/tfsettle/normalize"
)

const unpaired = -1

// pairing matches the elements of two lists or sets. Each way of matching takes one pass.
type pairing struct {
	wanted, held []*Value
	// partners holds, for each wanted element, the index of a held one.
	partners []int
	taken    []bool
	left     int
}

func newPairing(wanted, held []*Value) *pairing {
	return &pairing{wanted, held, slices.Repeat([]int{unpaired}, len(wanted)), make([]bool, len(held)), len(wanted)}
}

// pair returns the index in held of each wanted element, and the held elements that are left over.
func pair(element *Node, wanted, held []*Value) (partners []int, extra []*Value) {
	p := newPairing(wanted, held)
	p.match(func(v *Value) uint64 { return v.hash }, true)
	if element.Shape == Object {
		names := keyCandidates(element)
		for _, name := range names {
			p.match(func(v *Value) uint64 { return hashIfSet(v.field(name)) }, false)
		}
		for _, name := range names {
			p.matchSpellings(func(v *Value) *Value { return v.field(name) })
		}
	} else {
		p.matchSpellings(func(v *Value) *Value { return v })
	}
	if len(wanted) == len(held) { // What is left has nothing in common, so only its position can tell.
		p.match(func(*Value) uint64 { return 1 }, true)
	}
	for i, element := range held {
		if !p.taken[i] {
			extra = append(extra, element)
		}
	}
	return p.partners, extra
}

func hashIfSet(v *Value) uint64 {
	if v.isEmpty() || v.hasUnknown {
		return 0
	}
	return v.hash
}

// match pairs the free elements that have one key, other than 0. Unless mayRepeat, only one held element may have it.
func (p *pairing) match(key func(*Value) uint64, mayRepeat bool) {
	if p.left == 0 {
		return
	}
	free := map[uint64][]int{}
	for i, element := range p.held {
		if !p.taken[i] {
			k := key(element)
			free[k] = append(free[k], i)
		}
	}
	delete(free, 0)
	for i, element := range p.wanted {
		if p.partners[i] != unpaired {
			continue
		}
		k := key(element)
		if found := free[k]; len(found) == 1 || len(found) > 1 && mayRepeat {
			p.partners[i], p.taken[found[0]], free[k] = found[0], true, found[1:]
			p.left--
		}
	}
}

// pairingRules hash the spellings of one value alike.
var pairingRules = []normalize.Rule[string]{
	normalize.CaseInsensitive{}, normalize.DNSName{}, normalize.CIDR{}, normalize.IPAddress{}, normalize.MACAddress{},
	normalize.IPProtocol{}, normalize.Number{}, normalize.KubernetesQuantity{}, normalize.Duration{},
	normalize.ISO8601Duration{}, normalize.Timestamp{}, normalize.URL{}, normalize.FinalSlash{}, normalize.Text{},
	normalize.JSON{}, normalize.PEM{}, normalize.SSHPublicKey{}, normalize.AccountPrincipal{}, normalize.NameOrARN{},
}

func (p *pairing) matchSpellings(part func(*Value) *Value) {
	for _, rule := range pairingRules {
		p.match(func(element *Value) uint64 {
			if v := part(element); v.kind == stringKind && v.text != "" {
				return maphash.String(seed, normalize.Hash(rule, v.text))
			}
			return 0
		}, false)
	}
}

// keyCandidates returns the attributes that might tell elements apart, the likeliest first.
func keyCandidates(element *Node) []string {
	names := filter(element.names(), func(name string) bool {
		field := element.Fields[name]
		return !field.ReadOnly && !field.WriteOnly && !field.Nested && !field.Sensitive
	})
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(trueFirst(isIdentity(a), isIdentity(b)),
			trueFirst(element.Fields[a].Required, element.Fields[b].Required),
			trueFirst(a != "value", b != "value"))
	})
	return names
}

// key returns the attributes by which UseStateByKey can tell the elements at p apart, or nil.
func (p *place) key() []string {
	if !p.Nested || !p.isSequence() {
		return nil
	}
	var collections []*Value
	for _, object := range p.parent.objects {
		collections = append(collections, object.want.field(p.name), object.have.field(p.name))
	}
	identifies := func(names ...string) bool {
		return len(names) > 0 && every(collections, func(collection *Value) bool {
			keys := distinct(collection.elements, func(element *Value) (key uint64) {
				for _, name := range names {
					key = key*31 + hashIfSet(element.field(name))
				}
				return key
			})
			return len(keys) == len(collection.elements) && !slices.Contains(keys, 0)
		})
	}
	// An attribute that differs cannot be the key, unless a rule makes it equal.
	names := filter(keyCandidates(p.Element), func(name string) bool {
		return every(p.child(name).sites, func(s *site) bool { return s.only(respelled) && !hasMask(s.have.text) })
	})
	if i := slices.IndexFunc(names, func(name string) bool { return identifies(name) }); i >= 0 {
		return names[i : i+1]
	}
	if required := filter(names, func(name string) bool { return p.Element.Fields[name].Required }); identifies(required...) {
		return required
	}
	return nil
}
