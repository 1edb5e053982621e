package records

import "slices"

// Owner says which records a table speaks for. The resource beneath it may keep others,
// even about the same place in the schema.
type Owner func(topic Topic, place string) bool

// Topic is what a record is about.
type Topic int

// The topics.
const (
	OfResets Topic = iota
	OfSecrets
	OfAnswers
	OfUnmanagedKeys
	OfStandIns
	// OfChanges is what a plan tells its apply to show or to verify.
	OfChanges
)

// over returns what r holds where it is the owner, and base elsewhere.
func (r *Records) over(base *Records, owns Owner) *Records {
	ours := func(topic Topic) func(Address) bool {
		return func(a Address) bool { return owns(topic, a.place()) }
	}
	merged := &Records{
		Configured: overlay(base.Configured, r.Configured, ours(OfResets)),
		Unset:      overlay(base.Unset, r.Unset, ours(OfSecrets)),
		Ignored:    overlay(base.Ignored, r.Ignored, ours(OfSecrets)),
		Unsure:     overlay(base.Unsure, r.Unsure, ours(OfStandIns)),
		Secrets:    overlay(base.Secrets, r.Secrets, ours(OfSecrets)),
		Answers:    overlay(base.Answers, r.Answers, ours(OfAnswers)),
		Raised:     overlay(base.Raised, r.Raised, ours(OfAnswers)),
		Tried:      overlay(base.Tried, r.Tried, ours(OfAnswers)),
		Unmanaged:  overlay(base.Unmanaged, r.Unmanaged, ours(OfUnmanagedKeys)),
		Doubted:    base.Doubted, Origin: r.Origin, Pending: r.Pending,
	}
	switch own, theirs := r.Pending, base.Pending; {
	case own == nil: // An apply that ends well ends the doubt, even if the resource calls no Remember.
		merged.Doubted = r.Doubted
	case theirs != nil:
		join := func(own, theirs []Address, topic Topic) []Address {
			return append(slices.DeleteFunc(theirs, ours(topic)), own...)
		}
		merged.Pending = &Pending{
			Secrets:    overlay(theirs.Secrets, own.Secrets, ours(OfSecrets)),
			Configured: join(own.Configured, theirs.Configured, OfResets),
			Replacing:  join(own.Replacing, theirs.Replacing, OfSecrets),
			Shown:      join(own.Shown, theirs.Shown, OfChanges),
			Verify:     join(own.Verify, theirs.Verify, OfChanges),
			Filled:     slices.Concat(own.Filled, theirs.Filled),
		}
	}
	return merged
}

func overlay[M ~map[Address]V, V any](base, ours M, isOurs func(Address) bool) M {
	if len(base)+len(ours) == 0 {
		return nil
	}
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
