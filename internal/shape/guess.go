package shape

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// commonValue is how many elements may share an attribute's value before it stops being a
// clue. The limit keeps guessing linear.
const commonValue = 8

// guess gives each element that is still alone the most alike of those left over. It fails
// where one element was removed and a similar one added, so a guess never decides whose
// secret or whose key something is.
func (p *pairing) guess() {
	alone := p.alone()
	if len(alone) == 0 || !slices.Contains(p.WantOf, None) {
		return
	}
	if !p.PairsByIdentity() { // In a list the best guess is the same position.
		for _, i := range alone {
			if len(p.HaveOf) == len(p.WantOf) && p.WantOf[i] == None {
				p.join(i, i, Guessed)
			}
		}
		return
	}
	if p.Elements().Fields != nil {
		p.pairMostAlike(alone)
	}
	leftover := unpaired(p.WantOf)
	for i, want := range p.alone() {
		if i < len(leftover) {
			p.join(want, leftover[i], Guessed)
		}
	}
}

func (p *pairing) pairMostAlike(alone []int) {
	type option struct{ want, have, likeness int }
	var options []option
	clues := p.clues()
	for _, want := range alone {
		for _, have := range clues(want) {
			options = append(options, option{want, have, p.likeness(want, have)})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int {
		isFree := func(o option) int { return -min(p.WantOf[o.have], 0) }
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(isFree(b), isFree(a)))
	})
	sameMeaning := p.candidates(byMeaning)
	for _, o := range options {
		if p.HaveOf[o.want] == None && (p.WantOf[o.have] == None || p.release(o.have, sameMeaning)) {
			p.join(o.want, o.have, Guessed)
		}
	}
}

// release moves the partner of have to a leftover element that fits it just as well.
// With {type = "ssd"} unchanged and {type = "ssd", size = 100} edited, the first may have
// taken the second's past.
func (p *pairing) release(have int, candidates func(int) []int) bool {
	owner := p.WantOf[have]
	if p.bonds[owner] != ByContent {
		return false
	}
	for _, other := range candidates(owner) {
		if p.WantOf[other] == None && p.fits(owner, other) {
			p.WantOf[have] = None
			p.Join(owner, other)
			return true
		}
	}
	return false
}

// clues returns a look-up of the haves that are worth comparing with a want.
func (p *pairing) clues() func(want int) []int {
	n, leftover, indexes := p.Element, unpaired(p.WantOf), map[string]signatureIndex{}
	return func(want int) (haves []int) {
		if len(leftover) <= commonValue {
			haves = slices.Clone(leftover)
		}
		wanted := n.At(p.Want, want)
		for name, field := range tfvalue.Fields(wanted) {
			if !tfvalue.Present(field) {
				continue
			}
			signature := func(element tftypes.Value) string {
				return string(p.Comparison.appendAttributes(nil, n, []string{name}, byMeaning, element))
			}
			if indexes[name] == nil {
				indexes[name] = newSignatureIndex(tfvalue.Elements(p.Have), signature)
			}
			if same := indexes[name][signature(wanted)]; len(same) <= commonValue {
				haves = append(haves, same...)
			}
		}
		slices.Sort(haves)
		return slices.Compact(haves)
	}
}

// likeness counts the attributes that match, and twice those that Want sets.
func (p *pairing) likeness(want, have int) (count int) {
	pair := p.newPair(want, have)
	for name, field := range tfvalue.Fields(pair.Want) {
		if pair.Field(name).Holds(p.Comparison.PairBy) {
			count++
			if !field.IsNull() {
				count++
			}
		}
	}
	return count
}
