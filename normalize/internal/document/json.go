package document

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Repeats show when the members are sorted, so the decoder need not look for them.
var allowRepeats = jsontext.AllowDuplicateNames(true)

// Spelling returns the spelling by which a number is compared.
type Spelling func(number string) (string, error)

// AsWritten is the Spelling for a service that passes numbers on as text.
func AsWritten(number string) (string, error) { return number, nil }

// JSON reads one value of RFC 8259, with no repeated key and no broken Unicode.
func (a *Arena) JSON(source string, spell Spelling) (Node, error) {
	r := jsonReader{Arena: a, source: source, spell: spell, escape: -1}
	var root Node
	err := r.check()
	if err == nil {
		start := len(a.open)
		_, err = r.value(&root, r.skip(0), 0)
		a.pop(start)
	}
	if err != nil {
		return Node{}, fmt.Errorf("invalid JSON: %w", err)
	}
	return root, nil
}

// jsonReader leaves the grammar to jsontext, which checks a whole text much
// faster than it hands out tokens. The checked text is then only cut into nodes.
type jsonReader struct {
	*Arena
	source string
	spell  Spelling
	escape int // the offset of the next backslash, unless the reader has passed it
}

func (r *jsonReader) check() error {
	r.input.Reset()
	r.input.WriteString(r.source)
	r.decoder.Reset(&r.input, allowRepeats)
	if _, err := r.decoder.ReadValue(); err != nil {
		return explainJSON(r.source, err)
	}
	if rest := strings.TrimLeft(r.source[r.decoder.InputOffset():], whiteSpace); rest != "" {
		return errorAt(r.source, len(r.source)-len(rest), errTrailing)
	}
	return nil
}

// skip returns the offset of the next name, value or closing bracket.
func (r *jsonReader) skip(at int) int {
	for c := r.source[at]; c <= ' ' || c == ',' || c == ':'; c = r.source[at] {
		at++
	}
	return at
}

// value reads the value at an offset into n, and returns the offset of its end.
func (r *jsonReader) value(n *Node, at, depth int) (end int, err error) {
	first := r.source[at]
	switch first {
	case '"':
		n.Text, end = r.quoted(at)
		return end, nil
	case '{', '[':
		return r.container(n, at, depth+1)
	}
	for end = at + 1; end < len(r.source); end++ {
		if c := r.source[end]; c <= ' ' || c == ',' || c == ']' || c == '}' {
			break
		}
	}
	n.Kind, n.Text = Literal, r.source[at:end]
	if first <= '9' {
		if n.Text, err = r.spell(n.Text); err != nil {
			return 0, errorAt(r.source, at, err)
		}
	}
	return end, nil
}

func (r *jsonReader) container(n *Node, at, depth int) (end int, err error) {
	if depth > MaxDepth {
		return 0, errorAt(r.source, at, errDepth)
	}
	start, isObject := len(r.open), r.source[at] == '{'
	var item Node // declared in the loop, it would be allocated
	for at = r.skip(at + 1); r.source[at] != '}' && r.source[at] != ']'; at = r.skip(end) {
		item = Node{at: int32(at)}
		if isObject {
			item.Name, end = r.quoted(at)
			at = r.skip(end)
		}
		if end, err = r.value(&item, at, depth); err != nil {
			return 0, err
		}
		r.push(item)
	}
	if !isObject {
		n.Kind, n.Items = Array, r.List(r.pop(start)...)
		return at + 1, nil
	}
	members, repeated := r.Members(r.pop(start))
	if repeated != nil {
		return 0, errorAt(r.source, int(repeated.at), errRepeatedKey)
	}
	n.Kind, n.Items = Object, members
	return at + 1, nil
}

// quoted returns the string at an offset, and the offset of its end.
func (r *jsonReader) quoted(at int) (text string, end int) {
	end = at + 1 + strings.IndexByte(r.source[at+1:], '"')
	if r.escape < at {
		r.escape = at + strings.IndexByte(r.source[at:], '\\')
		if r.escape < at {
			r.escape = len(r.source)
		}
	}
	if end < r.escape {
		return r.source[at+1 : end], end + 1
	}
	for end = r.escape; r.source[end] != '"'; end++ {
		if r.source[end] == '\\' {
			end++
		}
	}
	r.scratch, _ = jsontext.AppendUnquote(r.scratch[:0], r.source[at:end+1]) // it has been checked
	return r.keep(r.scratch), end + 1
}
