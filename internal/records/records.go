// Package records is what the library keeps in a resource's private state. It is a stored
// format, described in docs/private-state.md: every later release must read it.
package records

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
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
	// Doubted holds each masked secret that an update set out to change, as it was before.
	// While state still has that value, the update has not ended well.
	Doubted Digests
	// Answers holds what the service answered where state keeps another value.
	Answers Answers
	// Unmanaged holds the keys that a read left out of a map under ManagedKeysOnly.
	Unmanaged Unmanaged
	Origin    Origin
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
	return &Records{Configured: Set{}, Secrets: Digests{}, Unset: Set{}, Doubted: Digests{}, Answers: Answers{}, Unmanaged: Unmanaged{}}
}

// Load reads the records in store. One that is unreadable counts as none.
func Load(store Store) *Records {
	r := New()
	r.Configured.add(load[[]Address](store, "configured"))
	r.Unset.add(load[[]Address](store, "unset"))
	maps.Copy(r.Secrets, load[Digests](store, "secrets"))
	maps.Copy(r.Doubted, load[Digests](store, "doubted"))
	maps.Copy(r.Answers, load[Answers](store, "answers"))
	maps.Copy(r.Unmanaged, load[Unmanaged](store, "unmanaged"))
	r.Origin, r.Pending = load[Origin](store, "origin"), load[*Pending](store, "pending")
	return r
}

// Clone returns records that can be changed apart from r. They share Pending.
func (r *Records) Clone() *Records {
	return &Records{
		maps.Clone(r.Configured), maps.Clone(r.Secrets), maps.Clone(r.Unset), maps.Clone(r.Doubted),
		maps.Clone(r.Answers), maps.Clone(r.Unmanaged), r.Origin, r.Pending,
	}
}

// Save writes r to store. If owns is not nil, it says which places in the schema r speaks
// for. What store holds about other places then stays: a resource may keep records of its
// own beneath a table.
func (r *Records) Save(store Store, owns func(place string) bool) {
	if owns != nil {
		r = r.over(Load(store), owns)
	}
	save(store, "configured", r.Configured.sorted(), len(r.Configured) > 0)
	save(store, "unset", r.Unset.sorted(), len(r.Unset) > 0)
	save(store, "secrets", r.Secrets, len(r.Secrets) > 0)
	save(store, "doubted", r.Doubted, len(r.Doubted) > 0)
	save(store, "answers", r.Answers, len(r.Answers) > 0)
	save(store, "unmanaged", r.Unmanaged, len(r.Unmanaged) > 0)
	save(store, "origin", r.Origin, r.Origin != "")
	save(store, "pending", r.Pending, r.Pending != nil)
}

// over returns what r holds about the places that it owns, and base about the others.
func (r *Records) over(base *Records, owns func(place string) bool) *Records {
	isOurs := func(a Address) bool { return owns(a.place()) }
	merged := &Records{
		Configured: overlay(base.Configured, r.Configured, isOurs), Unset: overlay(base.Unset, r.Unset, isOurs),
		Secrets: overlay(base.Secrets, r.Secrets, isOurs), Doubted: overlay(base.Doubted, r.Doubted, isOurs),
		Answers: overlay(base.Answers, r.Answers, isOurs), Unmanaged: overlay(base.Unmanaged, r.Unmanaged, isOurs),
		Origin: r.Origin, Pending: r.Pending,
	}
	if ours, theirs := r.Pending, base.Pending; ours != nil && theirs != nil {
		join := func(ours, theirs []Address) []Address { return append(slices.DeleteFunc(theirs, isOurs), ours...) }
		merged.Pending = &Pending{
			overlay(theirs.Secrets, ours.Secrets, isOurs), join(ours.Configured, theirs.Configured),
			join(ours.Replacing, theirs.Replacing), join(ours.Shown, theirs.Shown), join(ours.Verify, theirs.Verify),
		}
	}
	return merged
}

func overlay[M ~map[Address]V, V any](base, ours M, isOurs func(Address) bool) M {
	merged := M{}
	for address, value := range base {
		if !isOurs(address) {
			merged[address] = value
		}
	}
	for address, value := range ours {
		if isOurs(address) {
			merged[address] = value
		}
	}
	return merged
}

type record interface {
	[]Address | Digests | Answers | Unmanaged | Origin | *Pending
}

func load[R record](store Store, name string) (empty R) {
	var loaded R
	if data := store.Get(keyPrefix + name); len(data) == 0 || json.Unmarshal(data, &loaded) != nil {
		return empty
	}
	return loaded
}

func save[R record](store Store, name string, value R, hasContent bool) {
	var data []byte
	if hasContent {
		data, _ = json.Marshal(value) // These types always encode.
	}
	if !bytes.Equal(data, store.Get(keyPrefix+name)) {
		store.Set(keyPrefix+name, data)
	}
}

// IsKey reports whether a key of private state is the library's.
func IsKey(key string) bool { return strings.HasPrefix(key, "tfsettle.") }
