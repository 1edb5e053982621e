package document

import (
	"cmp"
	"encoding/xml"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	errPrefix            = errors.New("a namespace prefix is not declared, or not declared properly")
	errRepeatedAttribute = errors.New("an attribute is repeated")
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// namespace numbers a document's URIs from 1, so that a long one is not read again at
// each name that uses it. 0 is no namespace.
type namespace int

type binding struct {
	prefix string
	uri    namespace
}

// scope holds the namespaces in force at one element. The default one has the prefix "".
type scope struct {
	uris     map[string]namespace
	shadowed []binding
}

func (s *scope) bind(prefix string, uri namespace) {
	if s.uris == nil {
		s.uris = map[string]namespace{}
	}
	s.shadowed = append(s.shadowed, binding{prefix, s.uris[prefix]})
	s.uris[prefix] = uri
}

func (s *scope) mark() int { return len(s.shadowed) }

// leave undoes the bindings made since mark.
func (s *scope) leave(mark int) {
	for _, earlier := range slices.Backward(s.shadowed[mark:]) {
		s.uris[earlier.prefix] = earlier.uri
	}
	s.shadowed = s.shadowed[:mark]
}

// namespaces checks a document's prefixes while it is read, and then gives them one spelling.
type namespaces struct {
	scope
	declared []binding
	numbers  map[string]namespace
	// generated names each namespace for the prefixes that no value mentions.
	generated map[namespace]string
	mentioned map[string]bool
	written   scope
}

func (ns *namespaces) number(uri string) namespace {
	number := ns.numbers[uri]
	if number == 0 && uri != "" {
		if ns.numbers == nil {
			ns.numbers = map[string]namespace{}
		}
		number = namespace(len(ns.numbers) + 1)
		ns.numbers[uri] = number
	}
	return number
}

// declaredPrefix returns the prefix that n declares, if it is such an attribute.
func declaredPrefix(n *Node) (prefix string, ok bool) {
	switch {
	case n.Kind() != Attribute:
		return "", false
	case n.Name() == "xmlns":
		return "", true
	}
	return strings.CutPrefix(n.Name(), "xmlns:")
}

// enter applies a start tag's declarations and checks its names.
func (ns *namespaces) enter(element xml.Name, attributes []xml.Attr) error {
	for _, attribute := range attributes {
		if prefix := attribute.Name.Local; attribute.Name.Space == "xmlns" {
			if attribute.Value == "" || prefix == "xmlns" || (prefix == "xml") != (attribute.Value == xmlNamespace) {
				return errPrefix
			}
			uri := ns.number(attribute.Value)
			ns.bind(prefix, uri)
			ns.declared = append(ns.declared, binding{prefix, uri})
			if max(len(ns.uris), len(ns.numbers)) > MaxPrefixes {
				return errPrefixes
			}
		}
	}
	if !ns.knows(element) {
		return errPrefix
	}
	if len(attributes) == 0 {
		return nil
	}
	type expandedName struct {
		xml.Name
		uri namespace
	}
	names := make([]expandedName, 0, 8)
	for _, attribute := range attributes {
		name := expandedName{Name: attribute.Name}
		if name.Space != "xmlns" && !ns.knows(name.Name) {
			return errPrefix
		}
		if uri := ns.uris[name.Space]; uri != 0 && name.Space != "xml" {
			name.Space, name.uri = "", uri
		}
		names = append(names, name)
	}
	slices.SortFunc(names, func(x, y expandedName) int {
		return cmp.Or(strings.Compare(x.Local, y.Local), strings.Compare(x.Space, y.Space), cmp.Compare(x.uri, y.uri))
	})
	if len(slices.Compact(names)) < len(attributes) {
		return errRepeatedAttribute
	}
	return nil
}

func (ns *namespaces) knows(name xml.Name) bool {
	return !strings.Contains(name.Local, ":") && (name.Space == "" || name.Space == "xml" || ns.uris[name.Space] != 0)
}

// settle sorts attributes, drops declarations that repeat what is in force and,
// if rename is set, names prefixes after their namespaces. A prefix that is a
// word of some value keeps its name, since xsi:type="p:T" depends on it.
func (ns *namespaces) settle(document *Node, rename bool) {
	if rename && len(ns.declared) > 0 {
		ns.mentioned = map[string]bool{"xml": true}
		ns.collectWords(document)
		ns.generate()
	}
	ns.respell(document)
}

func isWordBreak(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (ns *namespaces) collectWords(n *Node) {
	if _, declares := declaredPrefix(n); !declares {
		for word := range strings.FieldsFuncSeq(n.Text(), isWordBreak) {
			ns.mentioned[word] = true
		}
	}
	items := n.Items()
	for i := range items {
		ns.collectWords(&items[i])
	}
}

// isFree reports whether no value could refer to prefix.
func (ns *namespaces) isFree(prefix string) bool {
	for word := range strings.FieldsFuncSeq(prefix, isWordBreak) {
		if !ns.mentioned[word] {
			return ns.mentioned != nil
		}
	}
	return false
}

func (ns *namespaces) generate() {
	ns.generated = map[namespace]string{}
	for _, declared := range ns.declared {
		if ns.isFree(declared.prefix) {
			ns.generated[declared.uri] = ""
		}
	}
	number := 0
	for _, uri := range slices.Sorted(maps.Keys(ns.numbers)) {
		space := ns.numbers[uri]
		for prefix, isRenamed := ns.generated[space]; isRenamed && !ns.isFree(prefix); {
			number++
			prefix = "ns" + strconv.Itoa(number)
			ns.generated[space] = prefix
		}
	}
}

func (ns *namespaces) prefix(written string) string {
	if ns.isFree(written) {
		return ns.generated[ns.uris[written]]
	}
	return written
}

func (ns *namespaces) name(written string) string {
	if prefix, local, ok := strings.Cut(written, ":"); ok && ns.isFree(prefix) {
		return ns.generated[ns.uris[prefix]] + ":" + local
	}
	return written
}

func (ns *namespaces) respell(n *Node) {
	defer ns.leave(ns.mark())
	defer ns.written.leave(ns.written.mark())
	items := n.Items()
	for i := range items {
		if prefix, ok := declaredPrefix(&items[i]); ok {
			ns.bind(prefix, ns.number(items[i].Text()))
		}
	}
	*n = Named(ns.name(n.Name()), *n)
	attributes := 0
	n.Keep(func(item *Node) bool {
		switch prefix, declares := declaredPrefix(item); {
		case declares:
			uri := ns.uris[prefix]
			if prefix = ns.prefix(prefix); ns.written.uris[prefix] == uri {
				return false
			}
			ns.written.bind(prefix, uri)
			*item = Named(strings.TrimSuffix("xmlns:"+prefix, ":"), *item)
			attributes++
		case item.Kind() == Attribute:
			*item = Named(ns.name(item.Name()), *item)
			attributes++
		case item.Kind() == Element:
			ns.respell(item)
		}
		return true
	})
	slices.SortFunc(items[:attributes], func(x, y Node) int { return strings.Compare(x.Name(), y.Name()) })
}
