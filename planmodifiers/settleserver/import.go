package settleserver

import (
	"context"

	"github.com/tfsettle/tfsettle/internal/records"
)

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
