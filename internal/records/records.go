// Package records is what the library keeps in a resource's private state. It is a stored
// format, described in docs/private-state.md: every later release must read it.
package records

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"github.com/tfsettle/tfsettle/internal/shape"
)

const keyPrefix = "tfsettle.v1."

// Store is a private state. Setting nil removes the key.
type Store interface {
	Get(key string) []byte
	Set(key string, value []byte)
}

// Records is all that is kept about one resource. Make one with [New] or [Load].
type Records struct {
	// Configured holds the attributes under ResetOnRemoval that the service was given.
	Configured Set
	// Secrets holds the write-only secrets that the service was given.
	Secrets Digests
	// Unset holds the write-only secrets that the service is known not to have.
	Unset Set
	// Doubted holds each masked secret that an update set out to change, as it was before.
	// While state still has that value, the update has not ended well.
	Doubted Digests
	// Unsure holds the sites where a failed update has left a stand-in other than a string.
	Unsure InState[Attempt]
	// Ignored holds the write-only secrets that the service was given, and that have been under
	// ignore_changes since.
	Ignored Set
	// Answers holds what the service answered where state keeps another value.
	Answers Answers
	// Unmanaged holds the keys that a read left out of a map under ManagedKeysOnly.
	Unmanaged InState[json.RawMessage]
	// Raised holds what the service has raised a minimum to.
	Raised InState[json.RawMessage]
	// Tried holds the minimums that have been sent by a failed update since the last read.
	Tried  Tried
	Origin Origin
	// Pending is what a plan tells its apply. It is nil where there was no plan to tell,
	// as in Create.
	Pending *Pending
}

// Origin is where the values in state came from, as far as the library has seen.
type Origin string

// The origins. State from before the library has none.
const (
	// Importing: the resource's first Read is yet to come.
	Importing Origin = "importing"
	// Imported: the values are the service's, and nothing has been applied since.
	Imported Origin = "imported"
	// Created: the values were applied, from the start.
	Created Origin = "created"
	// Updated: the values were applied in an update.
	Updated Origin = "updated"
)

// Pending is what a plan saw. The apply cannot see it for itself, since it is given the
// configuration without ignore_changes.
type Pending struct {
	// Secrets says what the plan found of each write-only secret.
	Secrets map[Address]Finding `json:"secrets,omitempty"`
	// Configured holds the attributes under ResetOnRemoval that the plan does not reset.
	Configured []Address `json:"configured,omitempty"`
	// Replacing holds the write-only secrets whose removal replaces the resource.
	Replacing []Address `json:"replacing,omitempty"`
	// Shown holds the attributes whose change the provider's own suppressor hid.
	Shown []Address `json:"shown,omitempty"`
	// Verify holds the attributes whose change the service may silently not take.
	Verify []Address `json:"verify,omitempty"`
	// Filled holds the places of the blocks that SDKv2 would fill from another element.
	Filled []Address `json:"filled,omitempty"`
}

// Finding is what a plan found of a write-only secret.
type Finding string

// The findings.
const (
	// Steady: the secret is the one last applied.
	Steady Finding = "steady"
	// Changed: it certainly is another, or there certainly was none.
	Changed Finding = "changed"
	// Unsure: it is unknown, or there is no record to compare it with.
	Unsure Finding = "unsure"
	// Removed: it was applied and is now null, which may be the work of ignore_changes.
	Removed Finding = "removed"
	// Missing: it is null, and there is no record of one.
	Missing Finding = "missing"
	// Ignored: the object that holds it is under ignore_changes.
	Ignored Finding = "ignored"
)

// New returns empty records.
func New() *Records {
	r := &Records{Configured: Set{}, Secrets: Digests{}, Unset: Set{}, Doubted: Digests{}, Ignored: Set{}, Tried: Tried{}}
	r.ForgetAnswers()
	return r
}

// ForgetAnswers drops what the service last answered, to make room for its next answer.
func (r *Records) ForgetAnswers() {
	r.Answers, r.Unmanaged, r.Raised = Answers{}, InState[json.RawMessage]{}, InState[json.RawMessage]{}
}

// Load reads the records in store. One that is unreadable counts as none.
func Load(store Store) *Records {
	r := New()
	r.Configured.add(load[[]Address](store, keyPrefix+"configured"))
	r.Unset.add(load[[]Address](store, keyPrefix+"unset"))
	r.Ignored.add(load[[]Address](store, keyPrefix+"ignored"))
	maps.Copy(r.Secrets, load[Digests](store, keyPrefix+"secrets"))
	maps.Copy(r.Doubted, load[Digests](store, keyPrefix+"doubted"))
	maps.Copy(r.Answers, load[Answers](store, keyPrefix+"answers"))
	maps.Copy(r.Tried, load[Tried](store, keyPrefix+"tried"))
	r.Unsure = load[InState[Attempt]](store, keyPrefix+"unsure")
	r.Unmanaged = load[InState[json.RawMessage]](store, keyPrefix+"unmanaged")
	r.Raised = load[InState[json.RawMessage]](store, keyPrefix+"raised")
	r.Origin, r.Pending = load[Origin](store, keyPrefix+"origin"), load[*Pending](store, keyPrefix+"pending")
	return r
}

// Clone returns records that can be changed apart from r. They share Pending.
func (r *Records) Clone() *Records {
	return &Records{
		maps.Clone(r.Configured), maps.Clone(r.Secrets), maps.Clone(r.Unset), maps.Clone(r.Doubted),
		maps.Clone(r.Unsure), maps.Clone(r.Ignored), maps.Clone(r.Answers), maps.Clone(r.Unmanaged), maps.Clone(r.Raised),
		maps.Clone(r.Tried), r.Origin, r.Pending,
	}
}

// MoveHeld applies [InState.Moved] to what the service holds beyond state.
func (r *Records) MoveHeld(root *shape.Site, keeps func(*shape.Site) bool) {
	r.Unmanaged, r.Raised = r.Unmanaged.Moved(root, keeps), r.Raised.Moved(root, keeps)
}

// WithholdsWhatToSend reports whether Unmanaged or Raised has a null, which stands for a secret.
func (r *Records) WithholdsWhatToSend() bool {
	for _, values := range []InState[json.RawMessage]{r.Unmanaged, r.Raised} {
		for _, data := range values {
			if string(data) == null {
				return true
			}
		}
	}
	return false
}

// Save writes r to store. If owns is not nil, the records that it does not claim stay as
// store has them.
func (r *Records) Save(store Store, owns Owner) {
	if owns != nil {
		r = r.over(Load(store), owns)
	}
	save(store, keyPrefix+"configured", r.Configured.sorted(), len(r.Configured) > 0)
	save(store, keyPrefix+"unset", r.Unset.sorted(), len(r.Unset) > 0)
	save(store, keyPrefix+"unsure", r.Unsure, len(r.Unsure) > 0)
	save(store, keyPrefix+"ignored", r.Ignored.sorted(), len(r.Ignored) > 0)
	save(store, keyPrefix+"secrets", r.Secrets, len(r.Secrets) > 0)
	save(store, keyPrefix+"doubted", r.Doubted, len(r.Doubted) > 0)
	save(store, keyPrefix+"answers", r.Answers, len(r.Answers) > 0)
	save(store, keyPrefix+"unmanaged", r.Unmanaged, len(r.Unmanaged) > 0)
	save(store, keyPrefix+"raised", r.Raised, len(r.Raised) > 0)
	save(store, keyPrefix+"tried", r.Tried, len(r.Tried) > 0)
	save(store, keyPrefix+"origin", r.Origin, r.Origin != "")
	save(store, keyPrefix+"pending", r.Pending, r.Pending != nil)
}

type record interface {
	[]Address | Digests | Answers | Tried | InState[Attempt] | InState[json.RawMessage] | Origin | *Pending
}

func load[R record](store Store, key string) (empty R) {
	if data := store.Get(key); len(data) > 0 {
		if loaded := new(R); json.Unmarshal(data, loaded) == nil {
			return *loaded
		}
	}
	return empty
}

func save[R record](store Store, key string, value R, hasContent bool) {
	var data []byte
	if hasContent {
		data, _ = json.Marshal(value) // These types always encode.
	}
	if !bytes.Equal(data, store.Get(key)) {
		store.Set(key, data)
	}
}

// IsKey reports whether a key of private state is the library's.
func IsKey(key string) bool { return strings.HasPrefix(key, "tfsettle.") }
