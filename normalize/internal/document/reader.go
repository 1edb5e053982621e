package document

const (
	byteOrderMark = "\uFEFF"
	whiteSpace    = " \t\r\n"
)

// Reader reads a text into a tree that has one form for each meaning. Its
// methods are those of a rule.
type Reader func(a *Arena, source string) (Node, error)

// Equal reports whether the texts are identical or have equal trees.
func (read Reader) Equal(want, have string) bool {
	return Match(want, have, read, func(_ *Arena, want, have Node) bool { return Equal(&want, &have) })
}

// Validate returns why source cannot be read, or nil.
func (read Reader) Validate(source string) error {
	a := acquire()
	defer a.release()
	_, err := within(a, source, read)
	return err
}

// Canonical returns the tree of source as write spells it.
func (read Reader) Canonical(source string, write func(dst []byte, n *Node) []byte) (string, error) {
	a := acquire()
	defer a.release()
	root, err := within(a, source, read)
	if err != nil {
		return "", err
	}
	// A form past the limits could not be read again.
	if height(&root) > MaxDepth {
		return "", errDepth
	}
	if a.scratch = write(a.scratch[:0], &root); len(a.scratch) > MaxSize {
		return "", errSize
	}
	return string(a.scratch), nil
}

// Match reports whether the texts are identical, or both readable and matched by match.
func Match[T any](want, have string, read func(*Arena, string) (T, error), match func(a *Arena, want, have T) bool) bool {
	if want == have {
		return true
	}
	if len(have) > MaxSize {
		return false
	}
	a := acquire()
	defer a.release()
	wanted, err := within(a, want, read)
	if err != nil {
		return false
	}
	held, err := read(a, have)
	return err == nil && match(a, wanted, held)
}

func within[T any](a *Arena, source string, read func(*Arena, string) (T, error)) (tree T, err error) {
	if len(source) > MaxSize {
		return tree, errSize
	}
	return read(a, source)
}

// height counts the containers on the longest path down from n.
func height(n *Node) int {
	tallest := 0
	for i := range n.Items {
		tallest = max(tallest, height(&n.Items[i]))
	}
	switch n.Kind {
	case Array, Set, Object, Element:
		return tallest + 1
	default:
		return tallest
	}
}
