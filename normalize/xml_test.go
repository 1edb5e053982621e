package normalize_test

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tfsettle/tfsettle/normalize"
)

func ExampleXML() {
	fmt.Println(normalize.XML{}.Satisfied("<a>\n  <b y='>' x='1'/>\n</a>\n", `<a><b x="1" y="&gt;"></b></a>`))
	fmt.Println(normalize.XML{}.Satisfied(`<a xmlns="urn:v1"/>`, `<a xmlns="urn:v2"/>`))
	// Output:
	// true
	// false
}

const docSignature = `<Signature xmlns="http://www.w3.org/2000/09/xmldsig#"><SignatureValue>YQ==</SignatureValue></Signature>`

var xmlPairs = []pair[string]{
	{"indentation and comments", "<!-- c -->\n<a>\n\t<b/> <!-- d -->\n\n\t<c>x<!-- e -->y</c>\n</a>\n", "<a><b/><c>xy</c></a>", same},
	{"spaces inside the ends of an element", "<a> <b/> </a>", "<a><b/></a>", same},
	{"attribute order, quotes and the empty tag", `<a y = '"' x="1"></a >`, `<a x='1' y="&quot;"/>`, same},
	{"the declaration", `<?xml version="1.0" encoding="utf-8" standalone='yes' ?><a>é</a>`, "<a>é</a>", same},
	{"another encoding of ASCII text", `<?xml version="1.0" encoding="ISO-8859-1"?><a>&#233;</a>`, "<a>é</a>", same},
	{"a byte order mark and CRLF", "\uFEFF<a>x\r\ny<?p a\r\nb?></a>\r\n", "<a>x\ny<?p  a\nb?></a>", same},
	{"CDATA and references", "<a>x<![CDATA[<&#xD800;]]>&#x41;</a>", "<a>x&lt;&amp;#xD800;A</a>", same},
	{"a line break in an attribute is a space", "<a b='x\r\n\ty' c='&#10;'/>", "<a b='x  y' c='&#xA;'/>", same},
	{"the name of a prefix", `<p:a xmlns:p="u" xmlns:q="v" q:x="1" p:x="2"/>`, `<q:a xmlns:q="u" xmlns:p="v" p:x="1" q:x="2"/>`, same},
	{"a prefix that is bound again", `<p:a xmlns:p="u"><p:b xmlns:p="v"/><p:c/></p:a>`, `<p:a xmlns:p="u"><q:b xmlns:q="v"/><p:c/></p:a>`, same},
	{"a value that looks like a generated prefix", `<p:a xmlns:p="u">ns1:x</p:a>`, `<q:a xmlns:q="u">ns1:x</q:a>`, same},
	{"a declaration that is already in force", `<a xmlns="u"><b xmlns="u"/></a>`, `<a xmlns="u"><b/></a>`, same},
	{"xml:space turned off again", "<a xml:space='preserve'><b xml:space='default'>\n<c/></b></a>", "<a xml:space='preserve'><b xml:space='default'><c/></b></a>", same},
	{"one DOCTYPE", "<!DOCTYPE a SYSTEM 'a.dtd'>\n<a/>", "<!DOCTYPE a SYSTEM 'a.dtd'><a></a>", same},
	{"the layout of a signed document", "<a>\n" + docSignature + "</a>", "<a>" + docSignature + "</a>", consistentOnly},
	{"element order", "<a><b/><c/></a>", "<a><c/><b/></a>", differs},
	{"the case of a name", "<a/>", "<A/>", differs},
	{"an attribute and an element", `<a b="1"/>`, "<a><b>1</b></a>", differs},
	{"an empty attribute", `<a b=""/>`, "<a/>", differs},
	{"numbers are text", "<a>1.0</a>", "<a>1</a>", differs},
	{"space around text", "<a> x </a>", "<a>x</a>", differs},
	{"space as the only content", "<a>\n</a>", "<a/>", differs},
	{"space in mixed content", "<p>x<b>y</b>\n<i>z</i></p>", "<p>x<b>y</b><i>z</i></p>", differs},
	{"space deeper in mixed content", "<p>x<b> <i>y</i></b></p>", "<p>x<b><i>y</i></b></p>", differs},
	{"a space between two words", "<p><b>y</b> <i>z</i></p>", "<p><b>y</b><i>z</i></p>", differs},
	{"space written as CDATA", "<a><![CDATA[\n]]><b/></a>", "<a><b/></a>", differs},
	{"xml:space is inherited", "<a xml:space='preserve'><b>\n<c/></b></a>", "<a xml:space='preserve'><b><c/></b></a>", differs},
	{"xml:space from the DOCTYPE", "<!DOCTYPE a [<!ATTLIST a xml:space CDATA 'preserve'>]><a>\n<b/></a>",
		"<!DOCTYPE a [<!ATTLIST a xml:space CDATA 'preserve'>]><a><b/></a>", differs},
	{"a referenced line break in an attribute", "<a b='x&#10;y'/>", "<a b='x\ny'/>", differs},
	{"a referenced carriage return", "<a>x&#13;</a>", "<a>x\r</a>", differs},
	{"CDATA and markup", "<a><![CDATA[<b/>]]></a>", "<a><b/></a>", differs},
	{"a prefix's namespace", `<p:a xmlns:p="u"/>`, `<p:a xmlns:p="v"/>`, differs},
	{"leaving the default namespace", `<a xmlns="u"><b xmlns=""/></a>`, `<a xmlns="u"><b/></a>`, differs},
	{"an attribute has no default namespace", `<a xmlns="u" xmlns:p="u" p:x="1"/>`, `<a xmlns="u" xmlns:p="u" x="1"/>`, differs},
	{"prefixes swapped under a value", `<a xmlns:p="u" xmlns:q="v" type="p:T"/>`, `<a xmlns:q="u" xmlns:p="v" type="p:T"/>`, differs},
	{"a prefix renamed under text", `<a xmlns:soap-env="u">1-soap-env:T</a>`, `<a xmlns:q="u">1-soap-env:T</a>`, differs},
	{"the default namespace under a value", `<a xmlns="u" xmlns:p="u" type="T"/>`, `<p:a xmlns:p="u" type="T"/>`, differs},
	{"a processing instruction", `<?xml-stylesheet href="a"?><a/>`, `<?xml-stylesheet href="b"?><a/>`, differs},
	{"the DOCTYPE", "<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "<a/>", differs},
	{"a second root", "<a/><b/>", "<a/>", differs},
}

func TestXML(t *testing.T) {
	checkPairs(t, normalize.XML{}, xmlPairs)
	checkUnreadable(t, normalize.XML{}, []unreadable{
		{"nothing", "<!-- c -->", "empty"},
		{"an open element", "<a><b/>", "ends too soon"},
		{"an open tag", "<a b='", "ends too soon"},
		{"crossed tags", "<a>\n<b></a></b>", "line 2, column 4: an end tag does not match"},
		{"an end tag alone", "</a>", "an end tag does not match"},
		{"text after the root", "<a/>x", "outside the root"},
		{"a repeated attribute", `<a b="1" b="2"/>`, "an attribute is repeated"},
		{"an attribute repeated through two prefixes", `<a xmlns:p="u" xmlns:q="u" p:b="1" q:b="2"/>`, "an attribute is repeated"},
		{"an undeclared prefix", "<a><b xmlns:p='u'/><p:c/></a>", "prefix is not declared"},
		{"a prefix for no namespace", "<a xmlns:p=''/>", "prefix is not declared"},
		{"an unquoted value", "<a b=1/>", "malformed markup"},
		{"a bare ampersand", "<a>x & y</a>", "predefined entity"},
		{"a declared entity", `<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>`, "predefined entity"},
		{"a surrogate", "<a>&#55296;</a>", "legal character"},
		{"a late declaration", "\n<?xml version='1.0'?><a/>", "must come first"},
		{"XML 1.1", "<?xml version='1.1'?><a/>", "version 1.0"},
		{"a misdeclared encoding", "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>", "other than UTF-8"},
		{"a late DOCTYPE", "<a/><!DOCTYPE a>", "before the root"},
		{"a DOCTYPE in an element", "<a><!DOCTYPE a></a>", "before the root"},
		{"invalid UTF-8 in a comment", "<a><!--\xff--></a>", "not UTF-8"},
	})
}

// docElement is the model of an element, which has text or children.
type docElement struct {
	namespace, name, text string
	attributes            map[string]string
	children              []docElement
}

func (r *docRandom) element(depth int) docElement {
	texts := []string{"", "x", " x", "x\ny", `<&"'>`, "é", "\t"}
	e := docElement{namespace: docPick(r, "", "urn:u", "urn:v"), name: docPick(r, "a", "b"), attributes: map[string]string{}}
	for range r.IntN(4) {
		e.attributes[docPick(r, "k", "l", "m")] = docPick(r, texts...)
	}
	for range r.IntN(depth + 1) {
		e.children = append(e.children, r.element(depth-1))
	}
	if e.children == nil {
		e.text = docPick(r, texts...)
	}
	return e
}

func (r *docRandom) changeElement(e docElement) docElement {
	e.children, e.attributes = slices.Clone(e.children), maps.Clone(e.attributes)
	switch kind := r.IntN(8); {
	case kind == 0:
		e.name += "x"
	case kind == 1:
		e.namespace += "x"
	case kind == 2:
		e.attributes["k"] += " "
	case e.children == nil:
		e.text += docPick(r, " ", "\n", "x")
	case kind == 3:
		e.children = append(e.children, e.children[0])
	default:
		i := r.IntN(len(e.children))
		e.children[i] = r.changeElement(e.children[i])
	}
	return e
}

func (r *docRandom) xml(e docElement) string {
	escaped := func(s string) (text string) {
		for _, c := range s {
			if c < ' ' || strings.ContainsRune(`<>&"'`, c) || r.sometimes() {
				text += fmt.Sprintf(docPick(r, "&#%d;", "&#x%X;"), c)
			} else {
				text += string(c)
			}
		}
		return text
	}
	name, attributes := e.name, maps.Clone(e.attributes)
	if prefix := docPick(r, "p", "q", "ns1"); e.namespace != "" {
		name, attributes["xmlns:"+prefix] = prefix+":"+name, e.namespace
	}
	text := "<" + name
	for _, key := range docShuffled(r, slices.Sorted(maps.Keys(attributes))) {
		quote := docPick(r, `"`, "'")
		text += docPick(r, " ", "\n  ") + key + "=" + quote + escaped(attributes[key]) + quote
	}
	if e.text == "" && e.children == nil && r.sometimes() {
		return text + "/>"
	}
	text += ">"
	if e.children == nil {
		text += docPick(r, escaped(e.text), "<![CDATA["+e.text+"]]>")
	}
	for _, child := range e.children {
		text += docPick(r, "", "\n  ", "\r\n<!-- c -->") + r.xml(child) + docPick(r, "", "\n")
	}
	return text + "</" + name + ">"
}

func TestXMLProperties(t *testing.T) {
	generate := func(r *docRandom) docElement { return r.element(3) }
	docProperties(t, normalize.XML{}, generate, (*docRandom).changeElement, (*docRandom).xml, func(a, b string) bool {
		return slowXML(a) == slowXML(b)
	})
}

func FuzzXML(f *testing.F) {
	docFuzz(f, normalize.XML{}, xmlPairs, func(t *testing.T, want, _ string) {
		form, err := normalize.XML{}.Canonical(want)
		// The decoder keeps line breaks in attributes, and reads only UTF-8.
		if err == nil && !strings.ContainsAny(want, "\t\r\n") && !strings.Contains(want, "encoding") {
			require.Equal(t, slowXML(want), slowXML(form), "the form %q is another document", form)
		}
	})
}

// slowXML describes the elements, attributes and text that a program would unmarshal.
func slowXML(s string) string {
	type element struct {
		XMLName    xml.Name
		Attributes []xml.Attr `xml:",any,attr"`
		Text       string     `xml:",chardata"`
		Children   []element  `xml:",any"`
	}
	var describe func(e element) string
	describe = func(e element) string {
		var attributes, children []string
		for _, a := range e.Attributes {
			if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
				attributes = append(attributes, fmt.Sprintf("%q", a))
			}
		}
		slices.Sort(attributes)
		for _, child := range e.Children {
			children = append(children, describe(child))
		}
		if children != nil && strings.TrimSpace(e.Text) == "" {
			e.Text = ""
		}
		return fmt.Sprintf("(%q %s %q %s)", e.XMLName, attributes, e.Text, children)
	}
	var root element
	if err := xml.Unmarshal([]byte(s), &root); err != nil {
		panic(err)
	}
	return describe(root)
}
