package document

import "strings"

// blank is the kind of white space that was written as such, until dropLayout
// has removed it or made it a String.
const blank = Stream + 1

// dropLayout removes the white space that indents elements. All of it stays
// under xml:space="preserve", in an element with no child element, and anywhere
// inside an element that has text. So does a space between two elements on one
// line, which may be all that parts two words.
func dropLayout(n *Node, preserve, inText bool) {
	hasElement, firstChild := false, 0
	for i := range n.Items {
		switch item := &n.Items[i]; {
		case item.Name != "":
			firstChild++
			if item.Name == "xml:space" {
				preserve = item.Text != "default"
			}
		case item.Kind == String:
			inText = true
		case item.Kind == Element:
			hasElement = true
		}
	}
	for i := firstChild; i < len(n.Items); i++ {
		switch item := &n.Items[i]; item.Kind {
		case Element:
			dropLayout(item, preserve, inText)
		case blank:
			partsWords := i > firstChild && i < len(n.Items)-1 && !strings.Contains(item.Text, "\n")
			if preserve || inText || !hasElement || partsWords {
				item.Kind = String
			}
		}
	}
	n.Keep(func(item *Node) bool { return item.Kind != blank })
}
