package plantest

import (
	"bytes"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// decodedState is a state of the provider's own schema version, as stored and as the provider read it.
type decodedState struct {
	stored []byte
	value  tftypes.Value
}

// upgradeState does not ask twice about one state of the provider's own schema version. No
// upgrader runs for such a state, so the server would only decode it again.
func (r *run) upgradeState(version int64, state []byte) tftypes.Value {
	isCurrent := version == r.version
	if isCurrent && bytes.Equal(state, r.lastDecoded.stored) {
		return r.lastDecoded.value
	}
	response := call(context.Background(), r, r.client.UpgradeResourceState, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: r.TypeName, Version: version, RawState: &tfprotov6.RawState{JSON: state},
	})
	r.report(response.Diagnostics)
	value := r.unmarshal(r.schema.Type, response.UpgradedState)
	if isCurrent && len(response.Diagnostics) == 0 && !r.failed() {
		r.lastDecoded = decodedState{state, value}
	}
	return value
}

func (r *run) upgradeIdentity(version int64, identity []byte) tftypes.Value {
	if version == r.identitySchema.Version {
		return r.unmarshal(r.identitySchema.ValueType(), &tfprotov6.DynamicValue{JSON: identity})
	}
	response := call(context.Background(), r, r.client.UpgradeResourceIdentity, &tfprotov6.UpgradeResourceIdentityRequest{
		TypeName: r.TypeName, Version: version, RawIdentity: &tfprotov6.RawState{JSON: identity},
	})
	r.report(response.Diagnostics)
	return r.receiveIdentity(response.UpgradedIdentity)
}

func (r *run) read(prior object) (object, bool) {
	if !prior.exists() {
		return prior, true
	}
	response := call(context.Background(), r, r.client.ReadResource, &tfprotov6.ReadResourceRequest{
		TypeName:           r.TypeName,
		CurrentState:       r.send(prior.value),
		CurrentIdentity:    r.sendIdentity(prior.identity),
		Private:            prior.private,
		ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{},
	})
	if !r.report(response.Diagnostics) {
		return prior, false
	}
	current := r.receive(response.NewState, response.NewIdentity, response.Private)
	r.reject(InvalidResult, invalidObjectSummary, writeOnlyValues(r.schema, current.value, nil))
	r.reject(InvalidResult, invalidObjectSummary, unknownValues(r.schema, current.value))
	current.value = withEmptyBlocks(r.schema, current.value)
	current.tainted, current.sensitive = prior.tainted, prior.sensitive
	current.sensitive = r.marks(current)
	return current, !r.failed()
}

// current returns the resource that a plan starts from.
func (r *run) current(refresh bool) (object, bool) {
	prior, ok := r.load()
	if !ok || !refresh {
		return prior, ok
	}
	return r.read(prior)
}

func (r *run) refreshOnly() {
	if !r.configureProvider() {
		return
	}
	prior, ok := r.load()
	if !ok {
		return
	}
	current, ok := r.read(prior)
	if !ok {
		return
	}
	action := Update
	if tfvalue.Equal(prior.value, current.value) {
		action = NoOp
	} else if !current.exists() {
		action = Delete
	}
	r.describe(action, prior.value, current.value, nil, nil)
	r.result.Planned = nil
	r.save(current)
}

func (r *run) importByID(id string) {
	r.save(object{})
	if !r.configureProvider() {
		return
	}
	response := call(context.Background(), r, r.client.ImportResourceState, &tfprotov6.ImportResourceStateRequest{
		TypeName: r.TypeName, ID: id, ClientCapabilities: &tfprotov6.ImportResourceStateClientCapabilities{},
	})
	if !r.report(response.Diagnostics) {
		return
	}
	var found object
	for _, imported := range response.ImportedResources {
		if imported.TypeName == r.TypeName {
			found = r.receive(imported.State, imported.Identity, imported.Private)
			break
		}
	}
	switch found, ok := r.read(found); {
	case !ok:
	case found.exists():
		r.save(found)
	default:
		r.fail(NotFound, "Cannot import non-existent remote object", fmt.Sprintf("The provider found no %s with that ID.", r.TypeName))
	}
}

func unknownAsNull(v tftypes.Value) tftypes.Value {
	if v.IsFullyKnown() {
		return v
	}
	if !v.IsKnown() {
		return tfvalue.Null(v.Type())
	}
	return tfschema.OrderSet(tfschema.Rebuild(v, func(_ tfschema.Step, member tftypes.Value) tftypes.Value {
		return unknownAsNull(member)
	}))
}

// withEmptyBlocks turns null collections of blocks into empty ones, as Terraform does
// with whatever a Read returns.
func withEmptyBlocks(node *tfschema.Node, v tftypes.Value) tftypes.Value {
	switch _, isMap := node.Type.(tftypes.Map); {
	case !node.Block:
		return v
	case node.Element == nil || !v.IsNull():
		return tfschema.OrderSet(tfschema.Rebuild(v, func(at tfschema.Step, member tftypes.Value) tftypes.Value {
			return withEmptyBlocks(node.Child(at), member)
		}))
	case isMap:
		return tftypes.NewValue(node.Type, map[string]tftypes.Value{})
	}
	return tftypes.NewValue(node.Type, []tftypes.Value{})
}
