package document

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// JSON reads one value of RFC 8259, with no repeated key and no broken Unicode.
// Numbers stay as they are written. A byte order mark may come first.
func (a *Arena) JSON(source string) (Node, error) {
	source = strings.TrimPrefix(source, byteOrderMark)
	root, err := a.json(source)
	if errors.Is(err, errNotJSON) {
		err = explainJSON(source)
	}
	if err != nil {
		return Node{}, fmt.Errorf("invalid JSON: %w", err)
	}
	return root, nil
}

var errNotJSON = errors.New("not JSON")

// json is JSON without the cost of saying what is wrong.
func (a *Arena) json(source string) (Node, error) {
	if !utf8.ValidString(source) {
		return Node{}, errNotJSON
	}
	r, start := jsonReader{Arena: a, source: source}, len(a.open)
	root, end := r.value(skipSpace(source, 0), 0)
	a.pop(start)
	switch {
	case r.tooDeep != 0:
		return Node{}, errorAt(source, r.tooDeep, errDepth)
	case end == failed || skipSpace(source, end) != len(source):
		return Node{}, errNotJSON
	}
	return root, nil
}

// failed stands for the end of something that is not JSON.
const failed = -1

// jsonReader checks and cuts a text in one pass. The check alone costs jsontext more than
// a whole comparison costs here. FuzzJSON holds the two to one grammar.
type jsonReader struct {
	*Arena
	source  string
	tooDeep int // the offset of a container past MaxDepth
}

// value returns the value at an offset, and the offset of its end.
func (r *jsonReader) value(at, depth int) (value Node, end int) {
	source := r.source
	switch byteAt(source, at) {
	case '"':
		if end = plainEnd(source, at+1); byteAt(source, end) == '"' {
			return Scalar(String, source[at+1:end]), end + 1
		}
		text, end := r.unescape(at+1, end)
		return Scalar(String, text), end
	case '{':
		return r.object(at, depth+1)
	case '[':
		return r.elements(at, depth+1)
	case 't':
		return r.word(at, "true")
	case 'f':
		return r.word(at, "false")
	case 'n':
		return r.word(at, "null")
	}
	if end = numberEnd(source, at); end == failed {
		return Node{}, failed
	}
	return Scalar(Literal, source[at:end]), end
}

func (r *jsonReader) word(at int, word string) (value Node, end int) {
	if !strings.HasPrefix(r.source[at:], word) {
		return Node{}, failed
	}
	return Scalar(Literal, word), at + len(word)
}

func (r *jsonReader) elements(at, depth int) (array Node, end int) {
	if depth > MaxDepth {
		r.tooDeep = at
		return Node{}, failed
	}
	source, start := r.source, len(r.open)
	if at = skipSpace(source, at+1); byteAt(source, at) == ']' {
		return Container(Array, nil), at + 1
	}
	for {
		element, end := r.value(at, depth)
		if end == failed {
			return Node{}, failed
		}
		r.push(element)
		switch at = skipSpace(source, end); byteAt(source, at) {
		case ',':
			at = skipSpace(source, at+1)
		case ']':
			return r.array(r.List(r.pop(start)...)), at + 1
		default:
			return Node{}, failed
		}
	}
}

func (r *jsonReader) object(at, depth int) (object Node, end int) {
	if depth > MaxDepth {
		r.tooDeep = at
		return Node{}, failed
	}
	source, start := r.source, len(r.open)
	if at = skipSpace(source, at+1); byteAt(source, at) == '}' {
		return Container(Object, nil), at + 1
	}
	for byteAt(source, at) == '"' {
		var name string
		if end = plainEnd(source, at+1); byteAt(source, end) == '"' {
			name, end = source[at+1:end], end+1
		} else if name, end = r.unescape(at+1, end); end == failed {
			break
		}
		if at = skipSpace(source, end); byteAt(source, at) != ':' {
			break
		}
		if byteAt(source, at+1) == ' ' { // quicker than skipSpace, which measures a run
			at++
		}
		member, end := r.value(skipSpace(source, at+1), depth)
		if end == failed {
			break
		}
		r.push(Named(name, member))
		if at = skipSpace(source, end); byteAt(source, at) == ',' {
			at = skipSpace(source, at+1)
			continue
		}
		if members, repeated := r.Members(r.pop(start)); repeated < 0 && byteAt(source, at) == '}' {
			return Container(Object, members), at + 1
		}
		break
	}
	return Node{}, failed
}
