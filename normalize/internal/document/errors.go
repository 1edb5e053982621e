package document

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// A cause never quotes the source, which may be secret.
var (
	errEmpty         = errors.New("the document is empty")
	errUnexpectedEnd = errors.New("the document ends too soon")
	errTrailing      = errors.New("text follows the end of the document")
	errRepeatedKey   = errors.New("a key is repeated")
	errUTF8          = errors.New("the text is not UTF-8")
)

func errorAt(source string, offset int, cause error) error {
	before := source[:min(offset, len(source))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return errorOn(strings.Count(before, "\n")+1, column, cause)
}

func errorOn(line, column int, cause error) error {
	return fmt.Errorf("line %d, column %d: %w", line, column, cause)
}

// checkUTF8 returns an error at the first byte that is not UTF-8.
func checkUTF8(source string) error {
	if utf8.ValidString(source) {
		return nil
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRuneInString(source[offset:])
		if r == utf8.RuneError && size == 1 {
			return errorAt(source, offset, errUTF8)
		}
		offset += size
	}
}

// explainJSON says why a text is not JSON. It restates jsontext's error, which quotes the input.
func explainJSON(source string) error {
	decoder := jsontext.NewDecoder(strings.NewReader(source))
	_, err := decoder.ReadValue()
	if err == nil {
		return errorAt(source, skipSpace(source, int(decoder.InputOffset())), errTrailing)
	}
	var syntax *jsontext.SyntacticError
	if !errors.As(err, &syntax) {
		return errEmpty
	}
	if err := checkUTF8(source); err != nil {
		return err
	}
	offset, message := int(syntax.ByteOffset), syntax.Err.Error()
	before, rest := strings.TrimRight(source[:offset], whiteSpace), source[offset:]
	var cause string
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errorAt(source, offset, errUnexpectedEnd)
	case errors.Is(err, jsontext.ErrDuplicateName):
		return errorAt(source, offset, errRepeatedKey)
	case strings.Contains(message, "escape sequence"), strings.Contains(message, "surrogate pair"):
		cause = "a string has a bad escape or half of a surrogate pair"
	case strings.Contains(message, "in string"):
		cause = "a string holds a line break or another control character"
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), strings.HasPrefix(rest, "#"):
		cause = "comments are not allowed"
	case strings.HasSuffix(before, ",") && strings.IndexAny(rest, "]}") == 0:
		cause = "a comma comes before a closing bracket"
	case strings.Contains(message, "after object name"):
		cause = "expected a colon"
	case strings.Contains(message, "after "):
		cause = "expected a comma or a closing bracket"
	case strings.Contains(message, "start of string"):
		cause = "expected a key in double quotes"
	default:
		cause = "expected an object, an array, a string in double quotes, a decimal number, true, false or null"
	}
	return errorAt(source, offset, errors.New(cause))
}

// explainYAML restates the parser's error. Only the one about an unknown anchor quotes the input.
func explainYAML(failure *yaml.LoadError) error {
	message := failure.Message
	switch {
	case strings.Contains(message, "unknown anchor"):
		message = errAlias.Error()
	case strings.Contains(message, "max depth"):
		message = errDepth.Error()
	case strings.Contains(message, "incompatible YAML document"):
		message += ": a %YAML directive must say 1.1 or 1.2"
	case strings.Contains(message, "cannot start any token"):
		message += ", such as a tab for indentation; put quotes around a value that starts with @, ` or %"
	case strings.Contains(message, "expected ','"), strings.Contains(message, "mapping values are not allowed"),
		strings.Contains(message, "alphabetic or numeric"):
		message += "; if punctuation here is part of a value, put quotes around the value"
	}
	return errorOn(max(failure.Mark.Line, 1), max(failure.Mark.Column, 1), errors.New(message))
}
