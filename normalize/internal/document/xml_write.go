package document

import "strings"

var (
	xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")
	// White space alone would be taken for layout when read again.
	spaceEscapes = strings.NewReplacer(" ", "&#32;")
)

// AppendXML writes a tree that was read from XML.
func AppendXML(dst []byte, n *Node) []byte {
	switch n.Kind() {
	case Literal:
		return append(dst, n.Text()...)
	case String:
		text := xmlEscapes.Replace(n.Text())
		if isSpace(text) {
			text = spaceEscapes.Replace(text)
		}
		return append(dst, text...)
	case Stream:
		return appendContent(dst, n.Items())
	}
	dst = append(append(dst, '<'), n.Name()...)
	content := n.Items()
	for ; len(content) > 0 && content[0].Kind() == Attribute; content = content[1:] {
		dst = append(append(append(dst, ' '), content[0].Name()...), `="`...)
		dst = append(append(dst, xmlEscapes.Replace(content[0].Text())...), '"')
	}
	if len(content) == 0 {
		return append(dst, "/>"...)
	}
	dst = appendContent(append(dst, '>'), content)
	return append(append(append(dst, "</"...), n.Name()...), '>')
}

func appendContent(dst []byte, content []Node) []byte {
	for i := range content {
		dst = AppendXML(dst, &content[i])
	}
	return dst
}
