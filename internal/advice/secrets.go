package advice

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	// longestQuote bounds the text that a line takes from a plan.
	longestQuote = 512
	// shortestPart is the shortest secret that is looked for inside other text. A shorter one is in nearly any.
	shortestPart = 4
)

// Holder is a value that gets no advice, but may hold secrets: a variable, a data source, or a resource that comes or goes.
type Holder struct {
	// Schema may be nil.
	Schema *Node
	Value  *Value
}

// textSet finds its texts in others. It ignores letter case, which a service may change in a copy.
type textSet struct {
	texts map[string]bool
	// remover finds all of them in one pass.
	remover func() *strings.Replacer
}

func newTextSet() textSet {
	texts := map[string]bool{}
	return textSet{texts, sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		for text := range texts {
			if len(text) >= shortestPart {
				pairs = append(pairs, text[:min(len(text), longestQuote)], "")
			}
		}
		return strings.NewReplacer(pairs...)
	})}
}

func (s textSet) add(text string) { s.texts[strings.ToLower(text)] = true }

func (s textSet) has(text string) bool { return s.texts[strings.ToLower(text)] }

func (s textSet) isIn(text string) bool {
	if len(s.texts) == 0 {
		return false
	}
	text = strings.ToLower(text)
	return s.texts[text] || s.remover().Replace(text) != text
}

// secrets holds the sensitive values of a plan, and the keys of its sensitive maps. A copy
// of one may be unmarked, as where the service echoes it.
type secrets struct{ values, keys textSet }

func newSecrets() *secrets { return &secrets{newTextSet(), newTextSet()} }

// collect notes what v marks as sensitive, and what its schema n does, which may be nil.
func (s *secrets) collect(n *Node, v *Value, isSecret bool) {
	if n == nil && !v.sensitive && !isSecret {
		return
	}
	if n == nil {
		n = &Node{}
	}
	isSecret = isSecret || n.Sensitive || v.isMarked
	if isSecret && v.isScalar() {
		s.add(v)
	}
	for _, element := range v.elements {
		s.collect(n.Element, element, isSecret)
	}
	for name, field := range v.fields {
		if n.Shape == Object {
			s.collect(n.Fields[name], field, isSecret)
			continue
		}
		if isSecret {
			s.keys.add(name)
		}
		s.collect(n.Element, field, isSecret)
	}
}

func (s *secrets) add(scalar *Value) {
	if scalar.kind == boolKind || scalar.isEmpty() || isPlaceholder(scalar.text) {
		return
	}
	s.values.add(scalar.text)
	if jsonDocument.MatchString(scalar.text) {
		s.addMembers(decodeJSON(scalar.text))
	}
}

// addMembers notes the secrets in a document. One of them makes all of it sensitive, so only their names can tell.
func (s *secrets) addMembers(document *Value) {
	for name, member := range document.fields {
		if member.isScalar() && isSecretName(name) {
			s.add(member)
		}
	}
	for part := range document.parts() {
		s.addMembers(part)
	}
}

// areCopiedIn reports whether v holds a secret, marked or not.
func (s *secrets) areCopiedIn(v *Value) bool {
	return v.isScalar() && s.values.isIn(v.text) || !v.all(func(part *Value) bool { return !s.areCopiedIn(part) })
}

// areIn reports whether no piece of d's values may be printed. Only of a respelled value is less than a whole text taken.
func (s *secrets) areIn(d *difference) bool {
	return d.isSecret || d.change == respelled && (s.areCopiedIn(d.want) || s.areCopiedIn(d.have))
}

func (s *secrets) mayPrint(text string) bool {
	return len(text) <= longestQuote && !s.values.isIn(text) && !s.keys.isIn(text)
}

var instanceKey = regexp.MustCompile(`\["(?:[^"\\]|\\.)*"\]`)

// address returns an instance's address, with [*] for each key that holds a secret.
func (s *secrets) address(address string) string {
	return instanceKey.ReplaceAllStringFunc(address, func(step string) string {
		key, err := strconv.Unquote(step[1 : len(step)-1])
		if err != nil || !s.mayPrint(key) || !s.mayPrint(templateEscapes.Replace(key)) {
			return "[*]"
		}
		return step
	})
}

// templateEscapes undoes what HCL adds to Go's way of quoting.
var templateEscapes = strings.NewReplacer("$${", "${", "%%{", "%{")
