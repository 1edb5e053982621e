package settleserver

import (
	"context"
	"maps"

	"github.com/tfsettle/tfsettle/internal/records"
)

// A resource arrives in state without a create by an import, or by a move from another type.

// imported returns the private state of a resource that was just imported. It tells the Read
// that follows, and the plans after that, that nothing in state was applied.
func (c *core) imported(ctx context.Context, typeName string, private []byte) []byte {
	r := c.resource(ctx, typeName)
	if r == nil || len(r.schema.Mistakes) > 0 {
		return private
	}
	next := records.New()
	next.Origin = records.Importing
	return c.newCall(ctx, r, nil).withRecords(private, next)
}

// moved returns the private state of a resource that was just moved to typeName, with the records that it had as source.
func (c *core) moved(ctx context.Context, typeName string, source, private []byte) []byte {
	if r := c.resource(ctx, typeName); r == nil || !r.schema.KeepsRecords {
		return private
	}
	ours, target := parsePrivate(source).keys, parsePrivate(private)
	maps.DeleteFunc(ours, func(key string, _ rawJSON) bool { return !records.IsKey(key) })
	maps.Copy(target.keys, ours)
	target.changed = len(ours) > 0
	return target.bytes()
}
