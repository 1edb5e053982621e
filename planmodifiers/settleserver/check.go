package settleserver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// wrapper is a server of ours, on either protocol.
type wrapper interface{ check(context.Context) error }

// check returns every mistake in what is declared.
func (c *core) check(ctx context.Context) error {
	schemas, err := c.schemas(ctx)
	if err != nil {
		return err
	}
	mistakes := c.table.strays(schemas)
	fitted, skipped := map[lineName]bool{}, map[lineName]error{}
	for _, typeName := range slices.Sorted(maps.Keys(schemas.resources)) {
		r := c.readResource(ctx, typeName) // Not c.resource, which would keep every tree.
		if r.schema != nil {
			mistakes = append(mistakes, r.schema.Mistakes...)
		}
		for name, misfit := range r.fits {
			if misfit == nil {
				fitted[name] = true
			} else if skipped[name] == nil {
				skipped[name] = fmt.Errorf("In %s: %w", typeName, misfit) //nolint:staticcheck // It follows a full stop.
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.table)) {
		if !isPattern(key) || !schemas.hasResource(key) {
			continue
		}
		for _, l := range c.table.lines(key) {
			switch {
			case fitted[l.lineName]:
			case skipped[l.lineName] != nil:
				mistakes = append(mistakes, fmt.Errorf("%s: the line for %q fits none of these resources. %w", key, l.path, skipped[l.lineName]))
			default:
				mistakes = append(mistakes, fmt.Errorf("%s: the path %q matches nothing in any of these resources", key, l.path))
			}
		}
	}
	return errors.Join(mistakes...)
}
