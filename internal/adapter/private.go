package adapter

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/tfsettle/tfsettle/internal/records"
)

// Private is the framework's private state, whose type cannot be named.
type Private interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// Store is a [Private] as a [records.Store].
type Store struct {
	Context context.Context
	Private Private
	// Diagnostics holds what went wrong in Set.
	Diagnostics diag.Diagnostics
}

// Get implements [records.Store].
func (s *Store) Get(key string) []byte {
	value, _ := s.Private.GetKey(s.Context, key) // It only fails for a key that starts with a dot.
	return value
}

// Set implements [records.Store].
func (s *Store) Set(key string, value []byte) {
	s.Diagnostics.Append(s.Private.SetKey(s.Context, key, value)...)
}

// IsShared reports whether private holds a key that is not ours.
func IsShared(private Private) bool {
	return slices.ContainsFunc(privateKeys(private), func(key string) bool { return !records.IsKey(key) })
}
