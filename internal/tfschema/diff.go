package tfschema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Diff describes the way from one state of a resource to another. Paths are sorted,
// as deep as both sides allow, and end at a set, whose elements have no address.
type Diff struct {
	Changed []string // empty if either side is null
	Unknown []string
	Text    string // a line for each change, without secrets
}

// Diff compares before, which is known, with after. The text marks the replacing paths, and
// has the explanation of a path in place of its two values.
func (n *Node) Diff(before, after tftypes.Value, replacing []string, explanations map[string]string) Diff {
	var diff Diff
	var changed []Path
	if tfvalue.Present(before) && tfvalue.Present(after) {
		changed = changes(before, after, nil)
		diff.Changed = SortedPaths(changed)
	} else {
		changed = memberChanges(before, after, nil)
	}
	diff.Unknown = SortedPaths(Unknowns(after, nil))

	var lines []string
	unused := maps.Clone(explanations)
	for _, path := range changed {
		path = n.Printable(path)
		lines = append(lines, n.line(path, before, after, replacing, explanations[path.String()]))
		delete(unused, path.String())
	}
	// These are about a whole map or list, or about part of a set.
	for _, path := range slices.Sorted(maps.Keys(unused)) {
		if slices.ContainsFunc(changed, func(other Path) bool {
			name := n.Printable(other).String()
			return within(name, path) || within(path, name) && !n.At(other).Secret()
		}) {
			lines = append(lines, fmt.Sprintf("  # %s: %s\n", path, unused[path]))
		}
	}
	diff.Text = strings.Join(slices.Compact(lines), "")
	return diff
}

// SortedPaths returns each of paths once, as text.
func SortedPaths(paths []Path) []string {
	var texts []string
	for _, path := range paths {
		texts = append(texts, path.String())
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func changes(before, after tftypes.Value, path Path) []Path {
	if tfvalue.Equal(before, after) {
		return nil
	}
	if tfvalue.Present(before) && tfvalue.Present(after) && tfvalue.SameKind(before, after) && !tfvalue.IsSet(after.Type()) {
		if deeper := memberChanges(before, after, path); len(deeper) > 0 {
			return deeper
		}
	}
	return []Path{path}
}

func memberChanges(before, after tftypes.Value, path Path) []Path {
	var paths []Path
	for at, member := range Members(after) {
		if old, ok := Member(before, at); ok {
			paths = append(paths, changes(old, member, path.To(at))...)
		} else if !before.IsNull() || !member.IsNull() {
			paths = append(paths, path.To(at))
		}
	}
	for at, old := range Members(before) {
		if _, ok := Member(after, at); !ok && (!after.IsNull() || !old.IsNull()) {
			paths = append(paths, path.To(at))
		}
	}
	return paths
}

// Unknowns returns the paths of the unknowns in v, which is at path.
func Unknowns(v tftypes.Value, path Path) []Path {
	if v.IsFullyKnown() {
		return nil
	}
	if !v.IsKnown() || tfvalue.IsSet(v.Type()) {
		return []Path{path}
	}
	var paths []Path
	for at, member := range Members(v) {
		paths = append(paths, Unknowns(member, path.To(at))...)
	}
	return paths
}

func (n *Node) line(path Path, before, after tftypes.Value, replacing []string, explanation string) string {
	node, name, note := n.At(path), path.String(), ""
	before, _ = path.Find(before)
	after, _ = path.Find(after)
	if slices.ContainsFunc(replacing, func(other string) bool { return within(name, other) || within(other, name) }) {
		note = " # forces replacement"
	}
	switch {
	case before.IsNull():
		return fmt.Sprintf("  + %s = %s%s\n", name, node.Format(after), note)
	case after.IsNull():
		return fmt.Sprintf("  - %s = %s%s\n", name, node.Format(before), note)
	case explanation != "":
		return fmt.Sprintf("  ~ %s: %s%s\n", name, explanation, note)
	}
	return fmt.Sprintf("  ~ %s = %s -> %s%s\n", name, node.Format(before), node.Format(after), note)
}

func within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
