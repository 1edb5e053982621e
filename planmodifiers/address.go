package planmodifiers

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// addresses returns the names of s in private state, such as rule[0].port or
// rule[#9f86d081884c7d65].port. An element that is known by its content has one as the
// configuration spells it and, if that differs, a second as state does.
//
// Addresses are a stored format: see docs/private-state.md.
func (s *site) addresses() []string {
	return slices.Compact([]string{
		s.address(func(s *site) tftypes.Value { return s.desired }),
		s.address(func(s *site) tftypes.Value { return s.prior }),
	})
}

func (s *site) address(valueOf func(*site) tftypes.Value) string {
	if s.up.up == nil {
		return s.key
	}
	container := s.up.address(valueOf)
	var identity []byte
	switch {
	case s.name != "":
		return container + "." + s.name
	case !s.isItem():
		identity = []byte(s.key)
	case s.up.keyName != "":
		identity = tfvalue.AppendKey(nil, valueOf(s.field(s.up.keyName)))
	case s.up.isSet():
		// The attributes that stay the same when one that resets is removed.
		for name, configured := range tfvalue.Sorted(s.config) {
			if field := s.field(name); !configured.IsNull() && !field.resets {
				identity = field.appendIdentity(tfvalue.AppendText(identity, name), valueOf(field))
			}
		}
	default:
		return container + "[" + strconv.Itoa(s.index) + "]"
	}
	return container + "[" + fingerprint(identity) + "]"
}

func (n *node) appendIdentity(identity []byte, value tftypes.Value) []byte {
	if n.nested {
		return n.appendSignature(identity, literally, value)
	}
	return tfvalue.AppendKey(identity, value)
}

// withValue narrows address to the element that holds value.
func withValue(address string, value tftypes.Value) string {
	return address + "=" + fingerprint(tfvalue.AppendKey(nil, value))
}

// fingerprint is only for values that state holds anyway, so it need not be slow.
func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return "#" + hex.EncodeToString(sum[:8])
}
