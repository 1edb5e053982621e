package document

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// otherKey starts the Name of a member whose key is not a string, and the key
// follows in flow style. No string holds this byte, since it is not UTF-8.
const otherKey = "\xff"

const mergeKey = otherKey + "<<"

var (
	errAlias  = errors.New("an alias refers to no finished anchor of its document")
	errMerge  = errors.New("a merge key takes a mapping or a sequence of mappings")
	errParser = errors.New("the parser failed")
)

// Dialect says how a service reads YAML.
type Dialect struct {
	// LowerBooleans is set if it reads True as true even where it wants a string.
	LowerBooleans bool
	// IsString, if not nil, reports whether the service reads a literal as a string.
	IsString func(literal string) bool
	// IntegerKeys is set if it reads a key such as 200 as a string.
	IntegerKeys bool
}

// YAML reads a stream of documents. A stream of one is that document. Numbers stay as they are written.
//
// It follows version 1.2, and reports the text as disputed if widely used parsers find another
// structure in it, as in {a:}. A text that only such parsers read is Verbatim.
func (a *Arena) YAML(source string, dialect Dialect) (root Node, disputed bool, err error) {
	source = strings.TrimPrefix(source, byteOrderMark)
	// JSON is YAML, but the YAML parser is slower and lacks surrogate pairs.
	if start := strings.TrimLeft(source, whiteSpace); start != "" && strings.IndexByte(`{["`, start[0]) >= 0 {
		if root, err := a.json(source); err == nil {
			return root, false, nil
		}
	}
	r := yamlReader{Arena: a, Dialect: dialect}
	if root, err = r.stream(r.doubts.prepare(source)); err != nil {
		return Node{}, false, fmt.Errorf("invalid YAML: %w", err)
	}
	if r.expanded > 0 {
		a.unshare(&root) // so that a rule can change one place alone
	}
	return root, r.doubts.disputed, nil
}

type yamlReader struct {
	*Arena
	Dialect
	doubts   doubts
	anchors  map[*yaml.Node]anchor
	size     int // of everything read, with aliases expanded
	expanded int // the part of size that aliases added
	deepest  int // the greatest depth within the innermost open anchor
}

// anchor is a tree that its aliases share, so that measuring them expands nothing.
type anchor struct {
	tree         Node
	size, height int
}

func (r *yamlReader) stream(source string) (Node, error) {
	if err := screenYAML(source); err != nil {
		return Node{}, err
	}
	loader, _ := yaml.NewLoader(strings.NewReader(source)) // only an option can fail
	var documents []Node
	holder := new(yaml.Node)
	for {
		parsed, err := parseYAML(loader, holder)
		var failure *yaml.LoadError
		switch isSyntax := errors.As(err, &failure); {
		case isSyntax && r.doubts.othersAccept(failure):
			r.doubts.disputed = true
			return Scalar(Verbatim, r.doubts.source), nil
		case isSyntax:
			return Node{}, explainYAML(failure)
		case errors.Is(err, io.EOF) && len(documents) == 1:
			return documents[0], nil
		case errors.Is(err, io.EOF):
			return Container(Stream, documents), nil
		case err != nil:
			return Node{}, errParser
		}
		r.doubts.checkRoot(parsed)
		r.anchors = nil
		tree, err := r.node(parsed, 0)
		if err != nil {
			return Node{}, err
		}
		documents = append(documents, tree)
	}
}

// parseYAML returns the root of the next document, which it loads into holder.
func parseYAML(loader *yaml.Loader, holder *yaml.Node) (root *yaml.Node, err error) {
	defer func() {
		if recover() != nil { // the parser panics on states that it does not expect
			err = errParser
		}
	}()
	if err := loader.Load(holder); err != nil {
		return nil, err
	}
	return holder.Content[0], nil
}

func errorIn(n *yaml.Node, cause error) error { return errorOn(n.Line, n.Column, cause) }

// node reads n, which lies inside depth containers.
func (r *yamlReader) node(n *yaml.Node, depth int) (Node, error) {
	if n.Kind == yaml.AliasNode {
		target, ok := r.anchors[n.Alias]
		if !ok {
			return Node{}, errorIn(n, errAlias)
		}
		r.size += target.size
		if err := r.expand(n, target.size); err != nil {
			return Node{}, err
		}
		return target.tree, r.reach(n, depth+target.height)
	}
	if n.Anchor == "" {
		return r.content(n, depth)
	}
	size, deepest := r.size, r.deepest
	r.deepest = depth
	tree, err := r.content(n, depth)
	if r.anchors == nil {
		r.anchors = map[*yaml.Node]anchor{}
	}
	r.anchors[n] = anchor{tree: tree, size: r.size - size, height: r.deepest - depth}
	r.deepest = max(r.deepest, deepest)
	return tree, err
}

func (r *yamlReader) expand(n *yaml.Node, size int) error {
	if r.expanded += size; r.expanded > MaxExpansion {
		return errorIn(n, errExpansion)
	}
	return nil
}

func (r *yamlReader) reach(n *yaml.Node, depth int) error {
	if r.deepest = max(r.deepest, depth); depth > MaxDepth {
		return errorIn(n, errDepth)
	}
	return nil
}

func (r *yamlReader) content(n *yaml.Node, depth int) (tree Node, err error) {
	r.size += valueCost + len(n.Value)
	r.doubts.check(n)
	if n.Kind == yaml.ScalarNode {
		return r.scalar(n), nil
	}
	if err := r.reach(n, depth+1); err != nil {
		return Node{}, err
	}
	read, impliedTag := r.sequence, "!!seq"
	if n.Kind == yaml.MappingNode {
		read, impliedTag = r.mapping, "!!map"
	}
	if tree, err = read(n, depth+1); err != nil || n.Tag == impliedTag || n.Tag == bareTag {
		return tree, err
	}
	return r.tagged(n, tree), nil
}

func (r *yamlReader) tagged(n *yaml.Node, tree Node) Node {
	r.size += len(n.Tag)
	return r.Wrap(Tagged, Named(n.Tag, tree))
}

func (r *yamlReader) scalar(n *yaml.Node) Node {
	text, hasTag := Scalar(String, n.Value), n.Style&yaml.TaggedStyle != 0
	if n.Style != 0 && n.Tag == "!!str" || n.Tag == bareTag {
		return text
	}
	if hasTag && !strings.HasPrefix(n.Tag, "!!") {
		return r.tagged(n, text)
	}
	plain := plainScalar(n.Value)
	switch {
	case hasTag && (plain.Kind() == String || impliedTag(plain.Text()) != n.Tag):
		return r.tagged(n, text)
	case plain.Kind() == String && n.Tag != "!!int" && n.Tag != "!!float":
		return text
	case plain.Kind() == String:
		return Scalar(Literal, n.Value) // a number to this parser alone, such as 0_x1
	case !hasTag && r.IsString != nil && r.IsString(n.Value):
		return text
	case r.LowerBooleans && isBoolean(n.Value):
		return Scalar(Literal, strings.ToLower(n.Value))
	}
	r.doubts.checkLiteral(plain.Text())
	return plain
}

func (r *yamlReader) sequence(n *yaml.Node, depth int) (Node, error) {
	items := r.nodes(len(n.Content))
	for i, item := range n.Content {
		var err error
		if items[i], err = r.node(item, depth); err != nil {
			return Node{}, err
		}
	}
	return r.array(items), nil
}

func (r *yamlReader) mapping(n *yaml.Node, depth int) (Node, error) {
	start := len(r.open)
	for i := 0; i < len(n.Content); i += 2 {
		name, err := r.key(n.Content[i], depth)
		if err != nil {
			return Node{}, err
		}
		member, err := r.node(n.Content[i+1], depth)
		if err != nil {
			return Node{}, err
		}
		r.push(Named(name, member))
	}
	written := r.pop(start)
	members, repeated := r.Members(written)
	if repeated < 0 {
		repeated = repeatedValue(written)
	}
	if repeated >= 0 {
		return Node{}, errorIn(n.Content[2*repeated], errRepeatedKey)
	}
	mapping := Container(Object, members)
	mergeAt := slices.IndexFunc(written, func(member Node) bool { return member.Name() == mergeKey })
	if mergeAt < 0 {
		return mapping, nil
	}
	mapping, ok := r.merge(members, written[mergeAt])
	if !ok {
		return Node{}, errorIn(n.Content[2*mergeAt], errMerge)
	}
	return mapping, r.expand(n, valueCost*len(mapping.Items())) // its members have been copied
}

// repeatedValue returns the index of a key that respells an earlier one, as 0x10 does 16, or -1.
func repeatedValue(members []Node) int {
	var seen map[string]bool
	for i := range members {
		if key, ok := strings.CutPrefix(members[i].Name(), otherKey); ok && members[i].Name() != mergeKey {
			if key = YAMLValue(key); seen[key] {
				return i
			}
			if seen == nil {
				seen = map[string]bool{}
			}
			seen[key] = true
		}
	}
	return -1
}

func (r *yamlReader) key(n *yaml.Node, depth int) (string, error) {
	key, err := r.node(n, depth)
	if err != nil || key.Kind() == String {
		return key.Text(), err
	}
	if key.Kind() == Literal {
		if r.IntegerKeys && isDigits(key.Text()) && yamlInteger.MatchString(key.Text()) {
			return key.Text(), nil
		}
		return otherKey + key.Text(), nil
	}
	// A key inside a key is written once for each, so it counts as expansion.
	r.scratch = AppendYAML(append(r.scratch[:0], otherKey...), &key)
	return r.keep(r.scratch), r.expand(n, len(r.scratch))
}

// merge returns a mapping in which the members of the mappings in merged replace the "<<"
// member. The mapping's own members win, and then the earlier mappings'.
func (r *yamlReader) merge(members []Node, merged Node) (mapping Node, ok bool) {
	sources := merged.Items()
	if merged.Kind() != Array {
		sources = []Node{merged}
	}
	if slices.ContainsFunc(sources, func(source Node) bool { return source.Kind() != Object }) {
		return Node{}, false
	}
	start := len(r.open)
	r.open = append(r.open, slices.DeleteFunc(members, func(member Node) bool { return member.Name() == mergeKey })...)
	for _, source := range sources {
		r.open = append(r.open, source.Items()...)
	}
	members, _ = r.Members(r.pop(start))
	return Container(Object, slices.CompactFunc(members, func(x, y Node) bool { return x.Name() == y.Name() })), true
}
