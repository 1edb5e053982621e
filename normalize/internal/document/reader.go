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
func (read Reader) Canonical(source string, write Writer) (string, error) {
	a := acquire()
	defer a.release()
	root, err := within(a, source, read)
	if err != nil {
		return "", err
	}
	return a.write(&root, write)
}

// Rewrite returns the tree of have as change leaves it, and have itself if change reports
// that it has done nothing or if have cannot be read. If want cannot be read, change gets nil.
func (read Reader) Rewrite(want, have string, change func(a *Arena, want, have *Node) bool, write Writer) string {
	a := acquire()
	defer a.release()
	held, err := within(a, have, read)
	if err != nil {
		return have
	}
	var wanted *Node
	if tree, err := within(a, want, read); err == nil {
		wanted = &tree
	}
	if !change(a, wanted, &held) {
		return have
	}
	text, err := a.write(&held, write)
	if err != nil {
		return have
	}
	return text
}

// Writer appends the text of a tree.
type Writer func(dst []byte, n *Node) []byte

// write refuses a text past the limits, which could not be read again.
func (a *Arena) write(root *Node, write Writer) (string, error) {
	if height(root) > MaxDepth {
		return "", errDepth
	}
	alphabetize(root)
	if a.scratch = write(a.scratch[:0], root); len(a.scratch) > MaxSize {
		return "", errSize
	}
	return string(a.scratch), nil
}

// Match reports whether the texts are identical, or both readable and matched by match.
func Match[T any](want, have string, read func(*Arena, string) (T, error), match func(a *Arena, want, have T) bool) bool {
	return against(want, have, read, func(a *Arena, wanted T) bool {
		held, err := read(a, have)
		return err == nil && match(a, wanted, held)
	})
}

// against reports whether the texts are identical, or are within the limits and matches accepts want's tree.
func against[T any](want, have string, read func(*Arena, string) (T, error), matches func(a *Arena, want T) bool) bool {
	if want == have {
		return true
	}
	if len(have) > MaxSize {
		return false
	}
	a := acquire()
	defer a.release()
	wanted, err := within(a, want, read)
	return err == nil && matches(a, wanted)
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
	items := n.Items()
	for i := range items {
		tallest = max(tallest, height(&items[i]))
	}
	switch n.Kind() {
	case Array, Set, Object, Element:
		return tallest + 1
	default:
		return tallest
	}
}
