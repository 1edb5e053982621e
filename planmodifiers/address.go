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
		identity = s.appendSignature(nil, literally, valueOf(s))
	default:
		return container + "[" + strconv.Itoa(s.index) + "]"
	}
	return container + "[" + fingerprint(identity) + "]"
}

// narrowed tells the address of s from the same one in a neighbouring element, by all
// that state holds in its own. It is empty where no two can be the same.
func (s *site) narrowed(address string) string {
	for ; s.up != nil; s = s.up {
		if s.isItem() && s.up.pairsByIdentity() {
			return address + "=" + fingerprint(tfvalue.AppendKey(nil, s.prior))
		}
	}
	return ""
}

// fingerprint is only for values that state holds anyway, so it need not be slow.
func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return "#" + hex.EncodeToString(sum[:8])
}
