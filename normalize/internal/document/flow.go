package document

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// YAML wants "?" before a key of more than 1024 characters, and an escape takes six.
const maxImplicitKey = 1000 / 6

// AppendJSON writes a tree that was read from JSON as compact JSON.
func AppendJSON(dst []byte, n *Node) []byte { return appendFlow(dst, n, false) }

// AppendYAML writes a tree in YAML's flow style, which is JSON wherever JSON can say it.
func AppendYAML(dst []byte, n *Node) []byte { return appendFlow(dst, n, true) }

// YAMLWriter returns AppendYAML for the tree of source, with its [Header].
func YAMLWriter(source string) Writer {
	return func(dst []byte, n *Node) []byte {
		if header, _ := Header(source); header != "" && n.Kind() != Verbatim {
			dst = append(append(dst, header...), '\n')
		}
		return AppendYAML(dst, n)
	}
}

func appendFlow(dst []byte, n *Node, yaml bool) []byte {
	items := n.Items()
	switch n.Kind() {
	case String:
		return appendQuoted(dst, n.Text())
	case Literal, Verbatim:
		return append(dst, n.Text()...)
	case Tagged:
		return appendFlow(appendTag(dst, items[0].Name()), &items[0], yaml)
	case Stream:
		for i := range items {
			dst = append(appendFlow(append(dst, "--- "...), &items[i], yaml), '\n')
		}
		return dst
	}
	brackets := "[]"
	if n.Kind() == Object {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for i := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		if n.Kind() == Object {
			dst = appendKey(dst, items[i].Name(), yaml)
		}
		dst = appendFlow(dst, &items[i], yaml)
	}
	return append(dst, brackets[1])
}

func appendKey(dst []byte, name string, yaml bool) []byte {
	if key, ok := strings.CutPrefix(name, otherKey); ok {
		return append(append(append(dst, "? "...), key...), " : "...)
	}
	if yaml && len(name) > maxImplicitKey {
		dst = append(dst, "? "...)
	}
	return append(appendQuoted(dst, name), ':')
}

// appendQuoted writes a string that JSON and YAML read alike. YAML forbids
// more characters than JSON's encoders escape.
func appendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for _, r := range s {
		switch {
		case r == '"', r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case r < ' ', r == 0xFEFF, needsEscape(r):
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}

// appendTag writes a tag in YAML's verbatim form, which needs no directive.
func appendTag(dst []byte, tag string) []byte {
	dst = append(dst, "!<"...)
	for _, c := range []byte(tag) {
		if isAlphanumeric(c) || strings.IndexByte("!-./:_", c) >= 0 {
			dst = append(dst, c)
		} else {
			dst = fmt.Appendf(dst, "%%%02X", c)
		}
	}
	return append(dst, "> "...)
}
