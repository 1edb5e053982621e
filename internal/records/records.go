// Package records is what the library keeps in a resource's private state. It is a stored
// format, described in docs/private-state.md: every later release must read it.
package records

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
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
	// Ignored holds the write-only secrets that the service was given, and that have been under
	// ignore_changes since.
	Ignored Set
	// Answers holds what the service answered where state keeps another value.
	Answers Answers
	// Doubts lasts until an update has sent those values again.
	Doubts Doubts
	Losses Losses
	// Tried holds the minimums that have been sent by a failed update since the last read.
	Tried  Tried
	Origin Origin
	// Pending is what a plan tells its apply. It is nil where there was no plan to tell,
	// as in Create.
	Pending *Pending
	Legacy  Legacy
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
	// Resent holds the sites that are sent though the provider planned no change. The value says
	// whether the plan saw a configuration that differs from state, as under a StateFunc.
	Resent map[Address]bool `json:"resent,omitempty"`
	// StoresOnly: the plan changes nothing but how state spells its values, so the provider is not called.
	StoresOnly bool `json:"stores_only,omitempty"`
	// Current tells this record from an earlier release's. See [Legacy.Failed].
	Current bool `json:"current,omitempty"`
}

// NeedsSending reports whether an update must send a secret of which that was found.
func (f Finding) NeedsSending() bool { return f == Changed || f == Unsure || f == Removed }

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
	return &Records{Configured: Set{}, Secrets: Digests{}, Unset: Set{}, Ignored: Set{}, Answers: Answers{}, Doubts: Doubts{}, Losses: Losses{}, Tried: Tried{}}
}

// Load reads the records in store. One that is unreadable counts as none.
func Load(store Store) *Records {
	r := New()
	r.Configured.add(load[[]Address](store, "configured"))
	r.Unset.add(load[[]Address](store, "unset"))
	r.Ignored.add(load[[]Address](store, "ignored"))
	maps.Copy(r.Secrets, load[Digests](store, "secrets"))
	maps.Copy(r.Answers, load[Values](store, "answers"))
	maps.Copy(r.Doubts, load[Values](store, "doubts"))
	maps.Copy(r.Losses, load[Values](store, "losses"))
	maps.Copy(r.Tried, load[Values](store, "tried"))
	r.Origin, r.Pending = load[Origin](store, "origin"), load[*Pending](store, "pending")
	r.Legacy = Legacy{
		Failed:  r.Pending != nil && !r.Pending.Current,
		Doubted: load[Digests](store, "doubted"), standIns: load[map[Address]StandIn](store, "unsure"),
	}
	return r
}

// Clone returns records that can be changed apart from r. They have no Pending.
func (r *Records) Clone() *Records {
	return &Records{
		Configured: maps.Clone(r.Configured), Secrets: maps.Clone(r.Secrets), Unset: maps.Clone(r.Unset), Ignored: maps.Clone(r.Ignored),
		Answers: maps.Clone(r.Answers), Doubts: maps.Clone(r.Doubts), Losses: maps.Clone(r.Losses), Tried: maps.Clone(r.Tried), Origin: r.Origin,
	}
}

// Save writes r to store.
func (r *Records) Save(store Store) {
	save(store, "configured", r.Configured.sorted(), len(r.Configured) > 0)
	save(store, "unset", r.Unset.sorted(), len(r.Unset) > 0)
	save(store, "ignored", r.Ignored.sorted(), len(r.Ignored) > 0)
	save(store, "secrets", r.Secrets, len(r.Secrets) > 0)
	for key, values := range map[string]Values{"answers": r.Answers, "doubts": r.Doubts, "losses": r.Losses, "tried": r.Tried} {
		save(store, key, values, len(values) > 0)
	}
	save(store, "origin", r.Origin, r.Origin != "")
	save(store, "pending", r.Pending, r.Pending != nil)
	for _, key := range legacyKeys {
		save(store, key, Values{}, false)
	}
}

type record interface {
	[]Address | Digests | Values | map[Address]StandIn | Origin | *Pending
}

func load[R record](store Store, key string) (empty R) {
	if data := store.Get(keyPrefix + key); len(data) > 0 {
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
	if !bytes.Equal(data, store.Get(keyPrefix+key)) {
		store.Set(keyPrefix+key, data)
	}
}

// IsKey reports whether a key of private state is the library's.
func IsKey(key string) bool { return strings.HasPrefix(key, "tfsettle.") }
