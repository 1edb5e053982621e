package document

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	errEmpty         = errors.New("the document is empty")
	errUnexpectedEnd = errors.New("the document ends too soon")
	errTrailing      = errors.New("text follows the end of the document")
	errRepeatedKey   = errors.New("a key is repeated")
	errUTF8          = errors.New("the text is not UTF-8")
	errByteOrderMark = errors.New("the text starts with a byte order mark")
	errEscape        = errors.New("a string has a bad escape or half of a surrogate pair")
	errControl       = errors.New("a string holds a line break or another control character")
	errCharacter     = errors.New("unexpected character")
)

// Repeats show when the members are sorted, so the decoder need not look for them.
var allowRepeats = jsontext.AllowDuplicateNames(true)

// Spelling returns the spelling by which a number is compared.
type Spelling func(number string) (string, error)

// AsWritten is the Spelling for a service that passes numbers on as text.
func AsWritten(number string) (string, error) { return number, nil }

// JSON reads one value of RFC 8259, with no repeated key and no broken Unicode.
func (a *Arena) JSON(source string, spell Spelling) (Node, error) {
	a.input.Reset()
	a.input.WriteString(source)
	a.decoder.Reset(&a.input, allowRepeats)
	r := jsonReader{Arena: a, source: source, spell: spell}
	start := len(a.open)
	err := r.value("", 0, 0)
	if err == nil {
		if rest := strings.TrimLeft(source[a.decoder.InputOffset():], " \t\r\n"); rest != "" {
			err = errorAt(source, len(source)-len(rest), errTrailing)
		}
	}
	root := a.pop(start)
	if err != nil {
		return Node{}, fmt.Errorf("invalid JSON: %w", err)
	}
	return root[0], nil
}

type jsonReader struct {
	*Arena
	source string
	spell  Spelling
}

func (r *jsonReader) value(name string, at int32, depth int) error {
	kind := r.decoder.PeekKind()
	if kind != '{' && kind != '[' {
		text, err := r.raw()
		if err != nil {
			return err
		}
		node := Node{Name: name, at: at, Kind: Literal, Text: text}
		switch kind {
		case '"':
			node.Kind, node.Text = String, r.unquote(text)
		case '0':
			if node.Text, err = r.spell(text); err != nil {
				return errorAt(r.source, int(r.decoder.InputOffset())-len(text), err)
			}
		}
		r.push(node)
		return nil
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return r.explain(err)
	}
	if depth == MaxDepth {
		return errorAt(r.source, int(r.decoder.InputOffset())-1, errDepth)
	}
	start := len(r.open)
	for r.decoder.PeekKind() != kind+2 {
		var name string
		var at int32
		if kind == '{' {
			text, err := r.raw()
			if err != nil {
				return err
			}
			name, at = r.unquote(text), int32(int(r.decoder.InputOffset())-len(text))
		}
		if err := r.value(name, at, depth+1); err != nil {
			return err
		}
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return r.explain(err)
	}
	if kind == '[' {
		r.push(Node{Name: name, at: at, Kind: Array, Items: r.List(r.pop(start)...)})
		return nil
	}
	members, repeated := r.Members(r.pop(start))
	if repeated != nil {
		return errorAt(r.source, int(repeated.at), errRepeatedKey)
	}
	r.push(Node{Name: name, at: at, Kind: Object, Items: members})
	return nil
}

func (r *jsonReader) raw() (string, error) {
	value, err := r.decoder.ReadValue()
	if err != nil {
		return "", r.explain(err)
	}
	end := int(r.decoder.InputOffset())
	return r.source[end-len(value) : end], nil
}

func (r *jsonReader) unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	r.scratch, _ = jsontext.AppendUnquote(r.scratch[:0], quoted) // the decoder has checked it
	return r.keep(r.scratch)
}

func (r *jsonReader) explain(err error) error { return explainJSON(r.source, err) }

// explainJSON restates the decoder's error, which quotes the input.
func explainJSON(source string, err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return errEmpty
	}
	cause, message := errCharacter, syntax.Err.Error()
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = errUnexpectedEnd
	case strings.HasPrefix(source, byteOrderMark):
		cause = errByteOrderMark
	case checkUTF8(source) != nil:
		return checkUTF8(source)
	case strings.Contains(message, "max depth"):
		cause = errDepth
	case strings.Contains(message, "escape sequence"), strings.Contains(message, "surrogate pair"):
		cause = errEscape
	case strings.Contains(message, "in string"):
		cause = errControl
	}
	return errorAt(source, int(syntax.ByteOffset), cause)
}
