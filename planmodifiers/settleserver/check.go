package settleserver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// wrapper is a server of ours, on either protocol.
type wrapper interface{ check(context.Context) error }

// check returns every mistake in what is declared.
func (c *core) check(ctx context.Context) error {
	all, err := c.schemas.all(ctx)
	if err != nil {
		return err
	}
	mistakes := c.table.strays(all)
	fitted, skipped := map[lineName]bool{}, map[lineName]error{}
	for _, typeName := range slices.Sorted(maps.Keys(maps.Collect(all.resources("*")))) {
		r := c.readResource(ctx, typeName) // Not c.resource, which would keep every tree.
		if r.schema != nil {
			mistakes = append(mistakes, r.schema.Mistakes...)
		}
		for name, misfit := range r.fits {
			if misfit == nil {
				fitted[name] = true
			} else if skipped[name] == nil {
				skipped[name] = fmt.Errorf("%s: the line for %q fits none of these resources. In %s: %w", name.key, name.path, typeName, misfit)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.table)) {
		for _, l := range c.table.lines(key) {
			switch {
			case !l.isPattern() || fitted[l.lineName]:
			case skipped[l.lineName] != nil:
				mistakes = append(mistakes, skipped[l.lineName])
			case l.namesSomething(all): // Otherwise it is a stray.
				mistakes = append(mistakes, fmt.Errorf("%s: every resource that has %q is exempt", key, l.path))
			}
		}
	}
	return errors.Join(mistakes...)
}

// strays returns an error for each key that names no resource, and for each path of a
// pattern that none of its resources has. Every run asks, so it builds no tree.
func (table Resources) strays(all schemas) (mistakes []error) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if len(maps.Collect(all.resources(key))) == 0 {
			mistakes = append(mistakes, fmt.Errorf("the table names %q, and the provider has no such resource", key))
			continue
		}
		isEmpty := func(l *line) bool { return len(l.modifiers) == 0 }
		if isPattern(key) && (len(table[key]) == 0 || slices.ContainsFunc(table.lines(key), isEmpty)) {
			mistakes = append(mistakes, fmt.Errorf("%s: a pattern cannot exempt anything. Give each type an entry of its own", key))
		}
		for _, l := range table.lines(key) {
			if l.isPattern() && !l.namesSomething(all) {
				mistakes = append(mistakes, fmt.Errorf("%s: the path %q matches nothing in any of these resources", key, l.path))
			}
		}
	}
	return mistakes
}

func (l *line) namesSomething(all schemas) bool {
	steps := shape.ParsePath(l.path).Steps
	for _, read := range all.resources(l.key) {
		if read().has(steps) {
			return true
		}
	}
	return false
}
