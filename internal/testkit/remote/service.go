// Package remote is a fake service with a framework provider that knows nothing of the
// library: it sends the plan, and stores the answer as it comes. Tests put settleserver
// around it.
package remote

import (
	"fmt"
	"maps"
	"sync"

	"github.com/tfsettle/tfsettle/planmodifiers/plantest"
)

// Values is an object, in plain Go values.
type Values = plantest.Values

// Service holds one object. A test may use its fields between steps.
type Service struct {
	// Store edits an object that was sent, before it is held.
	Store func(sent Values)
	// Answer edits a copy of the held object, before it is returned.
	Answer func(held Values)
	// Directory is what the data source test_lookup finds.
	Directory map[string]string
	// Err fails each write, after it has taken effect.
	Err error
	// Lingers makes a Create that fails store the object all the same, so that Terraform taints it.
	Lingers bool
	// Admit may refuse an update before it takes effect. prior is the state that Update was given.
	Admit func(prior, planned Values) error
	// Patches makes an update send only the attributes that the provider sees changed.
	Patches bool
	// Gone makes a refresh find nothing.
	Gone bool

	// Held is the object. Editing it is drift.
	Held Values
	// Sent is the last write, without its nulls and unknowns.
	Sent Values
	// Deleted is the state that the last Delete was given, without its nulls.
	Deleted Values
	// Writes and Lookups count calls.
	Writes, Lookups int

	mu sync.Mutex
}

// Write creates or updates the object, and gives it a new updated_at.
func (s *Service) Write(sent Values) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Writes++
	s.Sent = known(sent).(Values)
	held := known(sent).(Values)
	held["id"], held["updated_at"] = "thing", fmt.Sprint("write ", s.Writes)
	if s.Store != nil {
		s.Store(held)
	}
	s.Held = held
	return s.Err
}

// Update is Write for an object that exists. hasChange is the provider's test of an attribute.
func (s *Service) Update(prior, planned Values, hasChange func(name string) bool) error {
	if s.Admit != nil {
		if err := s.Admit(prior, planned); err != nil {
			return err
		}
	}
	sent := maps.Clone(planned)
	for name := range planned {
		if s.Patches && !hasChange(name) {
			sent[name] = s.Held[name]
		}
	}
	return s.Write(sent)
}

// Delete notes the state that Delete was given.
func (s *Service) Delete(prior Values) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Deleted = known(prior).(Values)
}

// Read returns the service's answer.
func (s *Service) Read() Values {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := known(s.Held).(Values)
	if s.Answer != nil {
		s.Answer(answer)
	}
	return answer
}

// Lookup returns an entry of the directory.
func (s *Service) Lookup(key string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Lookups++
	value, ok := s.Directory[key]
	if !ok {
		return "", fmt.Errorf("the directory has no %q", key)
	}
	return value, nil
}

// known returns a deep copy of value without its null and unknown members.
func known(value any) any {
	switch value := value.(type) {
	case Values:
		members := Values{}
		for name, member := range value {
			if member != nil && member != plantest.KnownAfterApply {
				members[name] = known(member)
			}
		}
		return members
	case []any:
		elements := make([]any, len(value))
		for i, element := range value {
			elements[i] = known(element)
		}
		return elements
	}
	return value
}
