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

// secrets holds the sensitive values of a plan. A copy of one may be unmarked, as where the service echoes it.
type secrets struct {
	texts map[string]bool
	// remover finds all of them in one pass over a text.
	remover func() *strings.Replacer
}

func newSecrets() *secrets {
	s := &secrets{texts: map[string]bool{}}
	s.remover = sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		for text := range s.texts {
			if len(text) >= shortestPart {
				pairs = append(pairs, text, "")
			}
		}
		return strings.NewReplacer(pairs...)
	})
	return s
}

// collect notes what v marks as sensitive, and what its schema n does, which may be nil.
func (s *secrets) collect(n *Node, v *Value, isSecret bool) {
	if n == nil && !v.sensitive && !isSecret {
		return
	}
	if n == nil {
		n = &Node{}
	}
	isSecret = isSecret || n.Sensitive
	canBeTold := v.kind != boolKind && !v.isEmpty() && len(v.text) <= longestQuote
	if (isSecret || v.sensitive) && v.isScalar() && canBeTold && !isPlaceholder(v.text) {
		s.texts[v.text] = true
	}
	for _, element := range v.elements {
		s.collect(n.Element, element, isSecret)
	}
	for name, field := range v.fields {
		if n.Shape == Object {
			s.collect(n.Fields[name], field, isSecret)
		} else {
			s.collect(n.Element, field, isSecret)
		}
	}
}

func (s *secrets) is(text string) bool { return s.texts[text] }

func (s *secrets) mayPrint(text string) bool {
	return len(text) <= longestQuote && !s.is(text) && s.remover().Replace(text) == text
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
