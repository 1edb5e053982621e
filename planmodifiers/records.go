package planmodifiers

import (
	"bytes"
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// The stored format, described in docs/private-state.md. A change needs a new version.
const (
	configuredKey   = "tfsettle.v1.configured"
	secretsKey      = "tfsettle.v1.secrets"
	unseenKeyPrefix = "tfsettle.v1.unseen."

	saltSize         = 16
	digestIterations = 100_000
)

// records reads what Remember stored, each part at most once.
type records struct {
	configured map[string]bool
	secrets    map[string]secretRecord
	// verdicts spares a plan all but one digest of each secret.
	verdicts map[string]bool
}

func (r *records) wasConfigured(ctx context.Context, private PrivateState, s *site) bool {
	if r.configured == nil {
		r.configured = map[string]bool{}
		for _, address := range load[[]string](ctx, private, configuredKey) {
			r.configured[address] = true
		}
	}
	return len(r.configured) > 0 && slices.ContainsFunc(s.addresses(), func(address string) bool {
		return r.configured[address] || r.configured[s.narrowed(address)]
	})
}

func (r *records) secretChanged(ctx context.Context, private PrivateState, s *site) bool {
	if !s.config.IsFullyKnown() {
		return true
	}
	if r.verdicts == nil {
		r.verdicts, r.secrets = map[string]bool{}, load[map[string]secretRecord](ctx, private, secretsKey)
	}
	addresses := s.addresses()
	for _, address := range addresses {
		record := r.secrets[address]
		if len(record.Salt) != saltSize || len(record.Digest) != sha256.Size {
			continue
		}
		if first := addresses[0]; first != address {
			// The element's key was respelled, and Update knows only the new spelling.
			r.secrets[first] = record
			store(ctx, private, secretsKey, r.secrets, len(r.secrets))
		}
		// Elements with a repeated key share an address.
		question := address + "=" + tfvalue.Key(s.config)
		changed, ok := r.verdicts[question]
		if !ok {
			changed = s.config.IsNull() || !record.isOf(s.config)
			r.verdicts[question] = changed
		}
		return changed
	}
	return !s.config.IsNull()
}

type secretRecord struct {
	Salt   []byte `json:"salt"`
	Digest []byte `json:"digest"`
}

func newSecretRecord(secret tftypes.Value) (record secretRecord, err error) {
	record.Salt = make([]byte, saltSize)
	_, _ = rand.Read(record.Salt) // It never fails.
	record.Digest, err = digest(secret, record.Salt)
	return record, err
}

func (r secretRecord) isOf(secret tftypes.Value) bool {
	sum, err := digest(secret, r.Salt)
	return err == nil && bytes.Equal(sum, r.Digest)
}

func digest(secret tftypes.Value, salt []byte) ([]byte, error) {
	return pbkdf2.Key(sha256.New, tfvalue.Key(secret), salt, digestIterations, sha256.Size)
}

// noteUnseen tells the coming Update whether the plan saw the secret as null. If Update
// is given a secret all the same, it is under ignore_changes.
func noteUnseen(ctx context.Context, private PrivateState, secret *site) diag.Diagnostics {
	var note []byte
	if secret.config.IsNull() {
		note = []byte("true")
	}
	return private.SetKey(ctx, unseenKey(secret), note)
}

func wasUnseen(ctx context.Context, private PrivateState, secret *site) bool {
	return load[bool](ctx, private, unseenKey(secret))
}

func unseenKey(secret *site) string { return unseenKeyPrefix + secret.addresses()[0] }

type record interface {
	bool | []string | map[string]secretRecord
}

// load returns the zero R for a record that is missing or unreadable.
func load[R record](ctx context.Context, private PrivateState, key string) (empty R) {
	var loaded R
	if data, _ := private.GetKey(ctx, key); json.Unmarshal(data, &loaded) != nil {
		return empty
	}
	return loaded
}

// store removes the key if the record has no entries.
func store[R record](ctx context.Context, private PrivateState, key string, value R, entries int) diag.Diagnostics {
	var data []byte
	if entries > 0 {
		data, _ = json.Marshal(value) // These types always encode.
	}
	return private.SetKey(ctx, key, data)
}
