package plantest

import (
	"fmt"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

func (r *run) ignoredPaths(texts []string) ([]tfschema.Path, bool) {
	paths := make([]tfschema.Path, len(texts))
	for i, text := range texts {
		var err error
		if paths[i], err = r.schema.ParsePath(text); r.failIf(err, InvalidConfig, "Invalid path in IgnoreChanges") {
			return nil, false
		}
	}
	return paths, true
}

// everyElement returns patterns with each [*] replaced by every index or key that values has there.
func (r *run) everyElement(patterns []string, values Values) (paths []string) {
	config, _ := r.schema.Encode(values, tfschema.AtApply) // It has been applied.
	for _, pattern := range patterns {
		paths = append(paths, r.expand("", pattern, config)...)
	}
	return paths
}

// expand returns the paths that start with done, and go on as pattern says.
func (r *run) expand(done, pattern string, config tftypes.Value) (paths []string) {
	before, rest, found := strings.Cut(pattern, "[*]")
	if isInAKey := strings.Count(before, `"`)%2 == 1; !found || isInAKey {
		return []string{done + pattern}
	}
	path, err := r.schema.ParsePath(done + before)
	if r.failIf(err, InvalidConfig, "Invalid path in ImportIgnore") {
		return nil
	}
	var steps []tfschema.Step // One always, so that the rest is checked where there are no elements.
	switch r.schema.At(path).Type.(type) {
	case tftypes.List:
		steps = append(steps, tftypes.ElementKeyInt(0))
	case tftypes.Map:
		steps = append(steps, tftypes.ElementKeyString(""))
	default:
		r.fail(InvalidConfig, "Invalid path in ImportIgnore",
			fmt.Sprintf("ignore_changes can name the elements of a list or map, and %s is neither. Name all of it.", path))
	}
	elements, _ := path.Find(config)
	for at := range tfschema.Members(elements) {
		steps = append(steps, at)
	}
	for _, at := range steps {
		paths = append(paths, r.expand(path.To(at).String(), rest, config)...)
	}
	return paths
}

// ignoreChanges returns config with the prior value at each of paths.
func ignoreChanges(paths []tfschema.Path, prior, config tftypes.Value) tftypes.Value {
	if prior.IsNull() {
		return config
	}
	for _, path := range paths {
		config = ignore(path, prior, config)
	}
	return config
}

func ignore(path tfschema.Path, prior, config tftypes.Value) tftypes.Value {
	if _, isMap := config.Type().(tftypes.Map); isMap && !config.IsKnown() {
		return config // Terraform leaves an unknown map alone, even one that is ignored as a whole.
	}
	if len(path) == 0 {
		return prior
	}
	if key, ok := path[0].(tftypes.ElementKeyString); ok && len(path) == 1 {
		return ignoreKey(string(key), prior, config)
	}
	return tfschema.Rebuild(config, func(at tfschema.Step, member tftypes.Value) tftypes.Value {
		if old, ok := tfschema.Member(prior, at); ok && at == path[0] {
			return ignore(path[1:], old, member)
		}
		return member
	})
}

// ignoreKey also ignores that the key was added or removed.
func ignoreKey(key string, prior, config tftypes.Value) tftypes.Value {
	entries := map[string]tftypes.Value{}
	maps.Copy(entries, tfvalue.Fields(config))
	delete(entries, key)
	if old, ok := tfvalue.Fields(prior)[key]; ok {
		entries[key] = old
	}
	if len(entries) == 0 && config.IsNull() {
		return config
	}
	return tftypes.NewValue(config.Type(), entries)
}
