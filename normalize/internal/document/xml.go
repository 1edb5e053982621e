package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	errDeclaration = errors.New("an XML declaration must come first, be well-formed and say version 1.0")
	errEncoding    = errors.New("the text is not ASCII, and declares an encoding other than UTF-8")
	errOutsideRoot = errors.New("content lies outside the root element")
	errEndTag      = errors.New("an end tag does not match its start tag")
	errDoctype     = errors.New("a declaration is not one DOCTYPE before the root element")
	errReference   = errors.New(`"&" starts neither a predefined entity nor a reference to a legal character`)
	errMarkup      = errors.New("malformed markup or an illegal character")

	xmlDeclaration = regexp.MustCompile(`^<\?xml\s+version\s*=\s*(?:"1\.0"|'1\.0')` +
		`(?:\s+encoding\s*=\s*("[\w.-]+"|'[\w.-]+'))?(?:\s+standalone\s*=\s*(?:"(?:yes|no)"|'(?:yes|no)'))?\s*\?>`)
	surrogateReference = regexp.MustCompile(`&#(x0*[dD][89a-fA-F][0-9a-fA-F]{2}|0*(5529[6-9]|55[3-9]\d\d|56\d{3}|57[0-2]\d\d|573[0-3]\d|5734[0-3]));`)

	xmlLineEnds     = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	attributeSpaces = strings.NewReplacer("\n", " ", "\t", " ")
)

// XML reads a document of XML 1.0 with namespaces. It expands no entity that a
// DOCTYPE declares, and fetches nothing.
func (a *Arena) XML(source string) (Node, error) {
	r, err := a.readXML(source)
	if err != nil {
		return Node{}, err
	}
	return r.settled(), nil
}

// EqualXML is the Equal of [Arena.XML]. It spares documents that use the same prefixes the cost of renaming them.
func EqualXML(want, have string) bool {
	return Match(want, have, (*Arena).readXML, func(_ *Arena, want, have *xmlReader) bool {
		if Equal(&want.root, &have.root) {
			return true
		}
		wanted, held := want.settled(), have.settled()
		return Equal(&wanted, &held)
	})
}

// IsSignedXML reports whether a document holds an XML signature, which covers its layout and prefixes too.
func IsSignedXML(source string) bool {
	return strings.Contains(source, "SignatureValue>") && strings.Contains(source, "http://www.w3.org/2000/09/xmldsig#")
}

func (a *Arena) readXML(source string) (r *xmlReader, err error) {
	source = strings.TrimPrefix(source, byteOrderMark)
	if strings.Contains(source, "\r") {
		source = xmlLineEnds.Replace(source)
	}
	r = &xmlReader{Arena: a, source: source}
	if r.root, err = r.document(); err != nil {
		return nil, fmt.Errorf("invalid XML: %w", err)
	}
	return r, nil
}

// settled returns the tree with one spelling for each prefix. A DOCTYPE refers to names as they are written.
func (r *xmlReader) settled() Node {
	r.namespaces.settle(&r.root, r.doctype == "")
	return r.root
}

type xmlReader struct {
	*Arena
	source     string
	tokens     *xml.Decoder
	skipped    int    // the length of the XML declaration
	at         int    // where the last token starts
	raw        string // the last token as written
	parts      int    // the items of the elements read so far
	doctype    string
	namespaces namespaces
	root       Node
}

func (r *xmlReader) fail(cause error) error { return errorAt(r.source, r.at, cause) }

func (r *xmlReader) document() (Node, error) {
	if err := checkUTF8(r.source); err != nil {
		return Node{}, err
	}
	if strings.HasPrefix(r.source, xml.Header) { // the usual one, without the cost of a regular expression
		r.skipped = len(xml.Header)
	} else if match := xmlDeclaration.FindStringSubmatch(r.source); match != nil {
		r.skipped = len(match[0])
		encoding := strings.Trim(match[1], `"'`)
		if encoding != "" && !strings.EqualFold(encoding, "UTF-8") && utf8.RuneCountInString(r.source) != len(r.source) {
			return Node{}, r.fail(errEncoding)
		}
	}
	r.tokens = xml.NewDecoder(strings.NewReader(r.source[r.skipped:]))
	start, hasRoot := len(r.open), false
	for {
		token, err := r.next()
		switch token := token.(type) {
		case nil:
			if !errors.Is(err, io.EOF) {
				return Node{}, err
			}
			if !hasRoot {
				return Node{}, errEmpty
			}
			document := Container(Stream, r.List(r.pop(start)...))
			// A DOCTYPE may set xml:space on any element.
			dropLayout(&document, strings.Contains(r.doctype, "xml:space"), false)
			return document, nil
		case xml.StartElement:
			if hasRoot {
				return Node{}, r.fail(errOutsideRoot)
			}
			hasRoot, err = true, r.element(token, 1)
		case xml.EndElement:
			err = r.fail(errEndTag)
		case xml.CharData:
			if !isSpace(r.raw) {
				err = r.fail(errOutsideRoot)
			}
		case xml.ProcInst:
			r.push(instruction(token))
		case xml.Directive:
			if hasRoot || r.doctype != "" || !strings.HasPrefix(r.raw, "<!DOCTYPE") {
				return Node{}, r.fail(errDoctype)
			}
			r.doctype = r.raw
			r.push(Scalar(Literal, r.raw))
		}
		if err != nil {
			return Node{}, err
		}
	}
}

// next returns the next token, or restates the decoder's error, which may quote the input.
func (r *xmlReader) next() (xml.Token, error) {
	r.at = r.skipped + int(r.tokens.InputOffset())
	token, err := r.tokens.RawToken()
	end := r.skipped + int(r.tokens.InputOffset())
	r.raw = r.source[r.at:end]
	if instruction, ok := token.(xml.ProcInst); ok && strings.EqualFold(instruction.Target, "xml") {
		return nil, r.fail(errDeclaration)
	}
	if err == nil && !hasSurrogate(r.raw) {
		return token, nil
	}
	var syntax *xml.SyntaxError
	switch isSyntax := errors.As(err, &syntax); {
	case errors.Is(err, io.EOF):
		return nil, err
	case err == nil, isSyntax && strings.HasPrefix(syntax.Msg, "invalid character entity"):
		return nil, errorAt(r.source, end, errReference)
	case !isSyntax:
		return nil, r.fail(errDeclaration)
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return nil, errorAt(r.source, end, errUnexpectedEnd)
	default:
		return nil, errorAt(r.source, end, errMarkup)
	}
}

// hasSurrogate finds the references that the decoder would all read as U+FFFD.
func hasSurrogate(raw string) bool {
	return strings.Contains(raw, "&#") && !strings.HasPrefix(raw, "<!") && !strings.HasPrefix(raw, "<?") &&
		surrogateReference.MatchString(raw)
}

// element reads the element that tag starts, and pushes it.
func (r *xmlReader) element(tag xml.StartElement, depth int) error {
	if depth > MaxDepth {
		return r.fail(errDepth)
	}
	attributes := normalizedAttributes(tag, r.raw)
	defer r.namespaces.leave(r.namespaces.mark())
	if err := r.namespaces.enter(tag.Name, attributes); err != nil {
		return r.fail(err)
	}
	start := len(r.open)
	for _, attribute := range attributes {
		r.push(Named(r.qualified(attribute.Name), Scalar(Attribute, attribute.Value)))
	}
	if err := r.content(tag.Name, depth); err != nil {
		return err
	}
	if r.parts += len(r.open) - start; r.parts > MaxParts {
		return r.fail(errParts)
	}
	r.push(Named(r.qualified(tag.Name), Container(Element, r.List(r.pop(start)...))))
	return nil
}

// content pushes what an element holds. Text is joined across comments and CDATA sections.
func (r *xmlReader) content(name xml.Name, depth int) error {
	r.scratch = r.scratch[:0]
	kind := blank
	for {
		token, err := r.next()
		switch token := token.(type) {
		case nil:
			if errors.Is(err, io.EOF) {
				return r.fail(errUnexpectedEnd)
			}
			return err
		case xml.CharData:
			if r.scratch = append(r.scratch, token...); !isSpace(r.raw) {
				kind = String
			}
			continue
		case xml.Comment:
			continue
		}
		if len(r.scratch) > 0 {
			r.push(Scalar(kind, r.keep(r.scratch)))
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := r.element(token, depth+1); err != nil {
				return err
			}
		case xml.EndElement:
			if token.Name != name {
				return r.fail(errEndTag)
			}
			return nil
		case xml.ProcInst:
			r.push(instruction(token))
		case xml.Directive:
			return r.fail(errDoctype)
		}
		r.scratch, kind = r.scratch[:0], blank
	}
}

// normalizedAttributes applies section 3.3.3 of XML 1.0, which the decoder does
// not: a line break or tab in a value is a space, but a reference to one is not.
func normalizedAttributes(tag xml.StartElement, raw string) []xml.Attr {
	for _, attribute := range tag.Attr {
		if strings.Contains(attribute.Value, "\n") || strings.Contains(attribute.Value, "\t") {
			again, _ := xml.NewDecoder(strings.NewReader(attributeSpaces.Replace(raw))).RawToken()
			tag, _ = again.(xml.StartElement) // one space for another cannot break it
			break
		}
	}
	return tag.Attr
}

func instruction(token xml.ProcInst) Node {
	return Scalar(Literal, "<?"+token.Target+" "+string(token.Inst)+"?>")
}

func (r *xmlReader) qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	r.scratch = append(append(append(r.scratch[:0], name.Space...), ':'), name.Local...)
	return r.keep(r.scratch)
}

func isSpace(s string) bool { return skipSpace(s, 0) == len(s) }
