package document

import "strings"

// dropLayout removes the white space that indents elements. All of it stays
// under xml:space="preserve", in an element with no child element, and anywhere
// inside an element that has text. So does a space between two elements on one
// line, which may be all that parts two words.
func dropLayout(n *Node, preserve, inText bool) {
	items, hasElement, firstChild := n.Items(), false, 0
	for i := range items {
		switch item := &items[i]; {
		case item.Kind() == Attribute:
			firstChild++
			if item.Name() == "xml:space" {
				preserve = item.Text() != "default"
			}
		case item.Kind() == String:
			inText = true
		case item.Kind() == Element:
			hasElement = true
		}
	}
	for i := firstChild; i < len(items); i++ {
		switch item := &items[i]; item.Kind() {
		case Element:
			dropLayout(item, preserve, inText)
		case blank:
			partsWords := i > firstChild && i < len(items)-1 && !strings.Contains(item.Text(), "\n")
			if preserve || inText || !hasElement || partsWords {
				item.Set(Scalar(String, item.Text()))
			}
		}
	}
	n.Keep(func(item *Node) bool { return item.Kind() != blank })
}
