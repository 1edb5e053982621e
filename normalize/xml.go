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
//
// Any edit of a document with an XML signature shows, since its layout is signed too.
type XML struct{}

// Satisfied implements [Rule].
func (XML) Satisfied(want, have string) bool {
	return want == have || !document.IsSignedXML(want) && !document.IsSignedXML(have) && document.EqualXML(want, have)
}

// Consistent is Satisfied, except that the service may lay out a signed document anew.
func (XML) Consistent(want, have string) bool { return document.EqualXML(want, have) }

// Explain gives the path of the first difference, as in /broker[1]/queue[2]/@name.
func (r XML) Explain(want, have string) string {
	if r.Consistent(want, have) && !r.Satisfied(want, have) {
		return document.OnlyInPlans("a signed document is laid out differently")
	}
	return document.Reader((*document.Arena).XML).Explain(want, have, nil)
}

// Validate implements [Validator].
func (XML) Validate(s string) error { return document.Reader((*document.Arena).XML).Validate(s) }

// Canonical returns XML with sorted attributes and without layout. A signed document is its own form.
func (r XML) Canonical(s string) (string, error) {
	if document.IsSignedXML(s) && r.Validate(s) == nil {
		return s, nil
	}
	return document.Reader((*document.Arena).XML).Canonical(s, document.AppendXML)
}
