package lifecycle

import (
	"strings"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// vocabulary holds every text that the user has written or the service has answered, for each attribute.
type vocabulary map[word]bool

type word struct {
	at   *attribute
	text string
}

func (v vocabulary) add(root *attribute, whole object) {
	for _, w := range wordsIn(root, whole) {
		if v[w] = true; w.at.is(mergeDefaults) { // The resource's own tags are read from the merged ones.
			v[word{w.at.sibling(tagsName), w.text}] = true
		}
		if w.at.is(isTwin) {
			v[word{w.at.twin(), w.text}] = true
		}
	}
}

func wordsIn(root *attribute, whole object) []word {
	var found []word
	for _, at := range root.slots(whole) {
		if at.nested() {
			continue
		}
		for _, text := range texts(at.get()) {
			found = append(found, word{at.attribute, text})
		}
	}
	return found
}

func (p *player) hearService() {
	if p.service.held != nil {
		p.heard.add(p.root, p.service.answer())
	}
}

// inventionIn looks in a state or a plan for an argument's value that came from nobody.
func (p *player) inventionIn(values plantest.Values) Fault {
	for _, w := range wordsIn(p.root, fromPlantest(values)) {
		isDefault := w.at.is(optionalComputed, defaulted) && (strings.EqualFold(w.text, preset) || w.text == fallback)
		isSDKNull := p.Way.sdk && isZero(w.text)
		if !p.heard[w] && !w.at.is(computed) && !isDefault && !isSDKNull {
			return InventedValue
		}
	}
	return ""
}
