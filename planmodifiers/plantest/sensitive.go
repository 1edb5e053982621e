package plantest

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/step"
	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// sensitivePaths returns what Terraform marks as sensitive in v, and stores beside it.
// A mark inside a set goes to the whole set.
func sensitivePaths(node *tfschema.Node, v tftypes.Value, path tfschema.Path) []tfschema.Path {
	if node.Sensitive {
		return []tfschema.Path{path}
	}
	var paths []tfschema.Path
	for at, member := range tfschema.Members(v) {
		if child := node.Child(at); child.Sensitive || child.Nested() {
			paths = append(paths, sensitivePaths(child, member, path.To(at))...)
		}
	}
	if len(paths) > 0 && tfvalue.IsSet(node.Type) {
		return []tfschema.Path{path}
	}
	return paths
}

// unmarked returns the paths that were stored as sensitive, and that the schema does not mark.
func (r *run) unmarked(o object) []tfschema.Path {
	return slices.DeleteFunc(o.storedMarks(), func(path tfschema.Path) bool {
		value, _ := path.Find(o.value)
		node := r.schema.At(path)
		return node.Sensitive || tfvalue.IsSet(node.Type) && len(sensitivePaths(node, value, nil)) > 0
	})
}

// marks returns o's stored marks together with the schema's, as a refresh leaves them.
func (r *run) marks(o object) []tfschema.Path {
	return append(r.unmarked(o), sensitivePaths(r.schema, o.value, nil)...)
}

// configuredMarks returns what a plan marks beyond the schema: the named attributes that are
// configured, and whatever state has marked under ignore_changes.
func (r *run) configuredMarks(prior object, config tftypes.Value, names []string, ignored []tfschema.Path) []tfschema.Path {
	isIgnored := func(path tfschema.Path) bool { return slices.ContainsFunc(ignored, path.Within) }
	marks := slices.DeleteFunc(r.unmarked(prior), func(path tfschema.Path) bool { return !isIgnored(path) })
	for _, name := range names {
		path := tfschema.Path{tftypes.AttributeName(name)}
		value, exists := path.Find(config)
		switch {
		case !exists || r.schema.At(path).Block:
			r.fail(InvalidConfig, "Invalid name in MarkSensitive", fmt.Sprintf("The schema has no top-level attribute %q.", name))
		case !value.IsNull() && (!prior.exists() || !isIgnored(path)):
			marks = append(marks, path)
		}
	}
	return marks
}

// markedNames returns the attributes that MarkSensitive names.
func markedNames(options step.Options) (paths []tfschema.Path) {
	for _, name := range options.Sensitive {
		paths = append(paths, tfschema.Path{tftypes.AttributeName(name)})
	}
	return paths
}

// changesMarks reports whether a plan that keeps prior's values adds or drops a mark,
// which Terraform counts as an update.
func (r *run) changesMarks(prior, planned object) bool {
	return !slices.Equal(tfschema.SortedPaths(r.marks(planned)), tfschema.SortedPaths(prior.storedMarks()))
}

// storedMarks leaves out the marks whose values are gone.
func (o object) storedMarks() []tfschema.Path {
	return slices.DeleteFunc(slices.Clone(o.sensitive), func(path tfschema.Path) bool {
		_, exists := path.Find(o.value)
		return !exists
	})
}
