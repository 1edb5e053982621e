package plantest

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfschema"
)

// State is what Terraform stores about a resource.
type State struct {
	Values          Values // nil if there is no resource
	SchemaVersion   int64
	Private         []byte
	Tainted         bool // a Create failed part of the way, so the next plan replaces
	Identity        Values
	IdentityVersion int64
}

// PrivateKeys returns the JSON text under each key of private state that is in the framework's
// format, as ours are. SDKv2's own keys are not.
func (s State) PrivateKeys() map[string]string {
	var stored map[string]json.RawMessage
	_ = json.Unmarshal(s.Private, &stored) // What is not a JSON object has no keys.
	keys := map[string]string{}
	for key, encoded := range stored {
		if text := new([]byte); json.Unmarshal(encoded, text) == nil && json.Valid(*text) {
			keys[key] = string(*text)
		}
	}
	return keys
}

// record is a State between steps. Like a state file, it holds JSON, which the next
// provider may read under another schema.
type record struct {
	State
	values, identity []byte
	sensitive        []tfschema.Path
	handWritten      bool // by SetState, which has no marks and so gets the schema's
}

// object is a resource during a step. The zero object does not exist.
type object struct {
	value     tftypes.Value
	identity  tftypes.Value
	private   []byte
	tainted   bool
	sensitive []tfschema.Path // as stored, perhaps under an earlier schema
}

func (o object) exists() bool { return !o.value.IsNull() }

// save stores o.
func (r *run) save(o object) {
	if !o.exists() {
		*r.stored = record{}
		return
	}
	saved := record{State: State{SchemaVersion: r.version, Private: o.private, Tainted: o.tainted}}
	saved.Values, saved.values = r.flatten(r.schema.Type, o.value)
	saved.sensitive = r.marks(o)
	if !o.identity.IsNull() {
		saved.IdentityVersion = r.identitySchema.Version
		saved.Identity, saved.identity = r.flatten(r.identitySchema.ValueType(), o.identity)
	}
	*r.stored = saved
}

func (r *run) flatten(typ tftypes.Type, value tftypes.Value) (Values, []byte) {
	text, err := tfschema.JSON(typ, value)
	r.failIf(err, InvalidResult, "The state cannot be stored")
	return tfschema.Plain(value), text
}

// load returns the stored resource, as the provider upgrades it.
func (r *run) load() (object, bool) {
	stored := r.stored
	if stored.Values == nil {
		return object{}, true
	}
	if stored.SchemaVersion > r.version {
		r.fail(InvalidState, "Resource instance managed by newer provider version", "The state's schema version is above the provider's.")
		return object{}, false
	}
	loaded := object{private: stored.Private, tainted: stored.Tainted, sensitive: stored.sensitive}
	loaded.value = r.upgradeState(stored.SchemaVersion, stored.values)
	if stored.handWritten {
		loaded.sensitive = r.marks(loaded)
	}
	if stored.Identity != nil && r.identitySchema != nil {
		loaded.identity = r.upgradeIdentity(stored.IdentityVersion, stored.identity)
	}
	return loaded, !r.failed()
}

// restore stores a state that a test wrote.
func (r *run) restore(state State) {
	restored := record{State: state, handWritten: true}
	var err error
	restored.values, err = r.schema.StoredJSON(state.Values, state.SchemaVersion == r.version)
	r.failIf(err, InvalidState, "The state is not plain data")
	restored.identity, err = json.Marshal(state.Identity)
	r.failIf(err, InvalidState, "The identity is not plain data")
	if !r.failed() {
		*r.stored = restored
	}
}
