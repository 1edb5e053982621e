package normalize

import "github.com/tfsettle/tfsettle/normalize/internal/document"

// XML compares XML 1.0 documents. Indentation, comments, the XML declaration,
// the order of attributes, quotes, references and CDATA sections do not count,
// nor does the name of a namespace prefix that no value mentions.
//
// Namespaces, the order of elements, processing instructions and the DOCTYPE
// count. So does white space that could be text: in an element without child
// elements, in mixed content, between two elements on one line, and under
// xml:space="preserve". Entities that a DOCTYPE declares are not read.
type XML struct{}

// Satisfied implements [Rule].
func (XML) Satisfied(want, have string) bool {
	return document.Reader((*document.Arena).XML).Equal(want, have)
}

// Consistent is the same as Satisfied.
func (r XML) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Validate implements [Validator].
func (XML) Validate(s string) error { return document.Reader((*document.Arena).XML).Validate(s) }

// Canonical returns XML with sorted attributes and without layout.
func (XML) Canonical(s string) (string, error) {
	return document.Reader((*document.Arena).XML).Canonical(s, document.AppendXML)
}
