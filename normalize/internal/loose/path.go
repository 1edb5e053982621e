package loose

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

// each stands for every element or member, in a key and in the defaults.
const each = "*"

// path leads from the root to the node at hand. The step to an element is each.
type path []string

// enter steps to an item of parent.
func (p *path) enter(parent, item *document.Node) {
	if parent.Kind() == document.Object {
		*p = append(*p, item.Key())
	} else {
		*p = append(*p, each)
	}
}

func (p *path) leave() { *p = (*p)[:len(*p)-1] }

// in reports whether one of keys selects the node. A key is a name at any depth, or a JSON Pointer.
func (p path) in(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		switch {
		case key == "/":
			return len(p) == 0
		case strings.HasPrefix(key, "/"):
			return strings.Count(key, "/") == len(p) && p.leadsTo(key)
		}
		return len(p) > 0 && (key == each || key == p[len(p)-1])
	})
}

// leadsTo reports whether the node lies on the way to what a pointer selects.
func (p path) leadsTo(pointer string) bool {
	for step := range jsontext.Pointer(pointer).Tokens() {
		if len(p) == 0 || step != each && step != p[0] {
			break
		}
		p = p[1:]
	}
	return len(p) == 0
}

// spelledOutIn reports whether one of keys goes to or through the node by its name, and not by each.
func (p path) spelledOutIn(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		if !strings.HasPrefix(key, "/") {
			return key != each && key == p[len(p)-1]
		}
		return p.leadsTo(key) && strings.Split(key, "/")[len(p)] != each
	})
}

// defaultsOf returns the defaults of the item at the end of p, given its parent's, and
// whether they are that member's own.
func (p path) defaultsOf(parent *document.Node) (defaults *document.Node, own bool) {
	step := p[len(p)-1]
	if defaults = parent.Member(step); defaults != nil {
		return defaults, step != each
	}
	return parent.Member(each), false
}
