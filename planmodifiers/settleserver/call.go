package settleserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/adapter"
	"github.com/tfsettle/tfsettle/internal/plan"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// call is one call of Terraform's on a resource that we act on.
type call struct {
	*plan.Call
	core     *core
	resource *resource
	serving  *adapter.Serving
	// providerContext is what the provider is called with.
	providerContext context.Context
}

func (c *core) newCall(ctx context.Context, r *resource, private []byte) *call {
	engineContext := ctx
	if r.framework != nil {
		engineContext = r.framework.Context(ctx)
	}
	stored, _ := parsePrivate(private) // A state that is not JSON holds none of our records.
	engine := &plan.Call{Context: engineContext, Schema: r.schema, Records: records.Load(stored), Provider: c.configuration(ctx)}
	serving := &adapter.Serving{Call: engine}
	return &call{engine, c, r, serving, adapter.WithServing(ctx, serving)}
}

// decode returns null, and reports why, for what is no value of the resource.
func (c *call) decode(value *encoded) tftypes.Value {
	if value == nil {
		return tfvalue.Null(c.Root.Type)
	}
	decoded, err := value.decode(c.Root.Type)
	if err != nil {
		c.fail("Cannot decode a value", "It does not fit the schema of "+c.resource.typeName+".")
		return tfvalue.Null(c.Root.Type)
	}
	return decoded
}

// encode returns original, which was decoded to was, if value is still that. Encoding would
// drop what Terraform knows about an unknown, such as that it is not null.
func (c *call) encode(value, was tftypes.Value, original *encoded) *encoded {
	if tfvalue.Identical(value, was) {
		return original
	}
	wire, err := newEncoded(c.Root.Type, value)
	if err != nil {
		c.fail("Cannot encode a value", "It does not fit the schema of "+c.resource.typeName+".")
		return original
	}
	return wire
}

func (c *call) fail(summary, detail string) {
	c.Diagnostics = append(c.Diagnostics, plan.Diagnostic{Summary: summary, Detail: detail})
}

// guard runs work, and turns a panic in it into an error. A panic of the provider's
// own stays one.
func (c *call) guard(work func()) (ok bool) {
	defer func() {
		recovered := recover()
		if theirs, isTheirs := recovered.(providerPanic); isTheirs {
			panic(theirs.value)
		} else if recovered != nil {
			c.fail("A rule or modifier panicked", fmt.Sprintf("For %s there was %v. Please report this to the provider's developers.", c.resource.typeName, plan.Panicked(recovered)))
		}
		ok = !c.Failed()
	}()
	if c.Ready() {
		work()
	}
	return
}

// providerPanic carries a panic of the provider's through [call.guard].
type providerPanic struct{ value any }

// finish adds the call's diagnostics to answer, which may be nil.
func (c *call) finish(answer *reply) *reply {
	if answer == nil {
		answer = new(reply)
	}
	answer.diagnostics = c.Diagnostics
	return answer
}
