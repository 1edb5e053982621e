package settleserver

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
)

// The two protocols have the same messages under two names. These types hold the parts that
// we read or change. All else stays in the message that it came in.

// encoded is a value on the wire, in either protocol.
type encoded tfprotov6.DynamicValue

func newEncoded(typ tftypes.Type, value tftypes.Value) (*encoded, error) {
	wire, err := tfprotov6.NewDynamicValue(typ, value)
	return (*encoded)(&wire), err
}

func (e *encoded) decode(typ tftypes.Type) (tftypes.Value, error) {
	return (*tfprotov6.DynamicValue)(e).Unmarshal(typ)
}

func (e *encoded) isNull() bool {
	if e == nil {
		return true
	}
	null, _ := (*tfprotov6.DynamicValue)(e).IsNull() // What cannot be read fails when it is decoded.
	return null
}

func (e *encoded) sameBytes(other *encoded) bool {
	return e != nil && other != nil && bytes.Equal(e.MsgPack, other.MsgPack) && bytes.Equal(e.JSON, other.JSON)
}

// exchange is the values and the private state of a request.
type exchange struct {
	// next is the proposed state of a plan, and the planned state of an apply.
	config, prior, next *encoded
	private             []byte
}

// reply is the part of a response that we may change.
type reply struct {
	state        *encoded
	private      []byte
	replacePaths []*tftypes.AttributePath
	// failed and deferred are the provider's word, and are not written back.
	failed, deferred bool
	// cannotUpdate: SDKv2 failed because the resource has no Update function.
	cannotUpdate bool

	// diagnostics are ours, to be added to the provider's.
	diagnostics []message.Diagnostic
	// forgiven drops the provider's errors.
	forgiven bool
}

var errDeferred = errors.New("the provider deferred it")

func diagnosticError(summary, detail string) error {
	return errors.New(strings.TrimSuffix(summary+": "+detail, ": "))
}

// isNoUpdateFunction recognises SDKv2's error for an update of a resource whose arguments are all ForceNew.
func isNoUpdateFunction(failure error) bool {
	return failure != nil && failure.Error() == "doesn't support update"
}

// orNew stands in for a message that is missing, such as the response of a provider that was not called.
func orNew[R any](response *R) *R {
	if response == nil {
		return new(R)
	}
	return response
}

// forward makes a call of the provider's. The response to Terraform is that of the call
// whose reply is returned to the protocol's file, with that reply written over it.
type forward[R any] func(context.Context, exchange) (*R, *reply, error)

// backend is the provider, for the calls that we make of our own accord.
type backend interface {
	schemas(context.Context) (schemas, error)
	// planInVain asks for a plan with a configuration that cannot be decoded.
	planInVain(ctx context.Context, typeName string) (forgiven bool, failure error)
	readDataSource(ctx context.Context, typeName string, config *encoded) (*encoded, error)
}

// These are MessagePack.
var (
	emptyObject = []byte{0x80}
	notAValue   = []byte{0xc1}
)
