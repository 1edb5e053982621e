package settleserver

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/pair"
	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/serving"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// call is one call of Terraform's on a resource that we act on.
type call struct {
	*pair.Call
	core     *core
	resource *resource
	private  *privateState
	// providerContext is what the provider is called with.
	providerContext context.Context
	seen            []wired
}

func (c *core) newCall(ctx context.Context, r *resource, private []byte) *call {
	engineContext := ctx
	if r.framework != nil {
		engineContext = r.framework.Context(ctx)
	}
	stored := parsePrivate(private) // A state that is not JSON holds none of our records.
	engine := &pair.Call{Context: engineContext, Schema: r.schema, Records: records.Load(stored), Provider: c.configuration(ctx)}
	engine.Records.ForgetSecrets(r.schema.Root)
	engine.AttendToDoubts()
	inside := &serving.Call{Schema: r.framework, Secrets: engine}
	providerContext := serving.With(context.WithValue(ctx, actedOnKey{}, r.typeName), inside)
	return &call{Call: engine, core: c, resource: r, private: stored, providerContext: providerContext}
}

// wired is a value together with its encoding.
type wired struct {
	value tftypes.Value
	wire  *encoded
}

// decode returns null, and reports why, for what is no value of the resource. The values of
// one call are often the same, and decoding is most of our work, so each is decoded once.
func (c *call) decode(wire *encoded) tftypes.Value {
	if wire == nil {
		return tfvalue.Null(c.Root.Type)
	}
	for _, seen := range c.seen {
		if seen.wire.sameBytes(wire) {
			return seen.value
		}
	}
	value, err := wire.decode(c.Root.Type)
	if err != nil {
		c.fail("Cannot decode a value", "It does not fit the schema of "+c.resource.typeName+".")
		return tfvalue.Null(c.Root.Type)
	}
	c.seen = append(c.seen, wired{value, wire})
	return value
}

// decodeAnswer is decode for a state from the provider. Terraform will store that in Unicode's composed form.
func (c *call) decodeAnswer(wire *encoded) tftypes.Value {
	return tfvalue.MapFields(c.decode(wire), func(name string, field tftypes.Value) tftypes.Value {
		if n := c.Root.Fields[name]; n.Declared {
			return n.InNFC(field)
		}
		return field
	})
}

// encode returns original, which has been decoded, if value is still that. Encoding would drop
// what Terraform knows about an unknown, such as that it is not null.
func (c *call) encode(value tftypes.Value, original *encoded) *encoded {
	if tfvalue.Identical(value, c.decode(original)) {
		return original
	}
	for _, seen := range c.seen {
		if !seen.wire.sameBytes(original) && tfvalue.Identical(value, seen.value) && value.IsFullyKnown() {
			return seen.wire
		}
	}
	wire, err := newEncoded(c.Root.Type, value)
	if err != nil {
		c.fail("Cannot encode a value", "It does not fit the schema of "+c.resource.typeName+".")
		return original
	}
	c.seen = append(c.seen, wired{value, wire})
	return wire
}

func (c *call) fail(summary, detail string) {
	c.Diagnostics = append(c.Diagnostics, message.Diagnostic{Summary: summary, Detail: detail})
}

// assert stops the call for a broken promise. One that follows from an error already reported is no news.
func (c *call) assert(broken error) (holds bool) {
	if broken != nil && !c.Failed() {
		c.fail("tfsettle would break a promise", fmt.Sprintf("In %s, %v. This is a fault of tfsettle's. Please report it to the provider's developers.", c.resource.typeName, broken))
	}
	return broken == nil
}

// guard runs work, and turns a panic in it into an error. A panic of the provider's
// own stays one.
func (c *call) guard(work func()) (ok bool) {
	defer func() {
		recovered := recover()
		if theirs, isTheirs := recovered.(providerPanic); isTheirs {
			panic(theirs.value)
		} else if recovered != nil {
			c.fail("A rule or modifier panicked", fmt.Sprintf("For %s there was %v. Please report this to the provider's developers.", c.resource.typeName, message.Panicked(recovered)))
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

// passOnPanic is deferred around a call of the provider's inside [call.guard].
func passOnPanic() {
	if recovered := recover(); recovered != nil {
		panic(providerPanic{recovered})
	}
}

// finish adds the call's diagnostics to answer, which may be nil.
func (c *call) finish(answer *reply) *reply {
	if answer == nil {
		answer = new(reply)
	}
	answer.diagnostics = c.Diagnostics
	return answer
}
