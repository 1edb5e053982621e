package records

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Answers holds, for a place in the schema and a value that state has there, what the
// service answered. There are several if several elements have that value.
type Answers Values

// verbatim stands for an answer that is what state has.
const verbatim = null

func answerAddress(n *shape.Node, stored tftypes.Value) Address {
	return PlaceOf(n).holding(n, stored)
}

// withheldAddress has no answers. It says that the service answered a secret at n otherwise than state has it.
func withheldAddress(n *shape.Node) Address { return PlaceOf(n) + "=" }

// Add records that state keeps stored at n, where the service answered answer.
func (a Answers) Add(n *shape.Node, stored, answer tftypes.Value) {
	if n.HoldsSecret() {
		if !tfvalue.Equal(stored, answer) {
			a[withheldAddress(n)] = []json.RawMessage{}
		}
		return
	}
	data, err := tfvalue.ToJSON(answer)
	if err != nil {
		return
	}
	if tfvalue.Equal(stored, answer) {
		data = []byte(verbatim)
	}
	address := answerAddress(n, stored)
	at, found := slices.BinarySearchFunc(a[address], json.RawMessage(data), func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
	if !found {
		a[address] = slices.Insert(slices.Clip(a[address]), at, data)
	}
}

// storedAddresses returns the addresses of s while state has stored there. What the service answers in
// one element must not excuse an edit of another, so they hold the elements' keys.
func storedAddresses(s *shape.Site, stored tftypes.Value) []Address {
	addresses := addressOnEachSide(s)
	for i := range addresses {
		addresses[i] = addresses[i].holding(s.Original, stored)
	}
	return addresses
}

// unlike extends one of [storedAddresses] by an answer that does not satisfy what state keeps. Such an answer may be large, and
// only needs to be recognised, so the address holds its fingerprint. A secret one is not in state, and gets a slow digest.
func (a Address) unlike(n *shape.Node, answer tftypes.Value) Address {
	if !n.HoldsSecret() {
		return a.holding(n, answer)
	}
	salt := sha256.Sum256([]byte(a))
	sum, _ := Digest{Salt: salt[:saltSize]}.sum(n, answer) // It fails only for other sizes.
	return a + "=" + Address(fingerprint(string(sum)))
}

const (
	// hasDigestSuffix says that there is such a digest, which spares most plans the making of one.
	hasDigestSuffix = "="
	notTakenSuffix  = "idle"
)

// AddUnlike records that state keeps stored at s, though the service answered Have.
func (a Answers) AddUnlike(s *shape.Site, stored tftypes.Value) {
	for _, address := range storedAddresses(s, stored) {
		if a[address.unlike(s.Original, s.Have)] = []json.RawMessage{}; s.HoldsSecret() {
			a[address+hasDigestSuffix] = []json.RawMessage{}
		}
	}
}

// WereUnlike returns a test for whether [Answers.AddUnlike] has recorded any answer where state has Have.
func (a Answers) WereUnlike() func(*shape.Site) bool {
	unlike := map[Address]bool{}
	for address := range a {
		if parts := strings.Split(string(address), "="); len(parts) == 3 {
			unlike[Address(parts[0]+"="+parts[1])] = true
		}
	}
	return func(s *shape.Site) bool {
		return len(unlike) > 0 && slices.ContainsFunc(storedAddresses(s, s.Have), func(address Address) bool { return unlike[address] })
	}
}

// MayHaveBeen reports whether [Answers.AddUnlike] has recorded Want as the answer, where state has Have.
func (a Answers) MayHaveBeen(s *shape.Site) bool {
	if len(a) == 0 || tfvalue.Equal(s.Have, s.Want) {
		return false
	}
	return slices.ContainsFunc(storedAddresses(s, s.Have), func(address Address) bool {
		return (!s.HoldsSecret() || a[address+hasDigestSuffix] != nil) && a[address.unlike(s.Original, s.Want)] != nil
	})
}

// AddNotTaken records that the service does not hold stored at s, which does not count at present.
func (a Answers) AddNotTaken(s *shape.Site, stored tftypes.Value) {
	for _, address := range storedAddresses(s, stored) {
		a[address+notTakenSuffix] = []json.RawMessage{}
	}
}

// WasNotTaken reports whether [Answers.AddNotTaken] has recorded stored.
func (a Answers) WasNotTaken(s *shape.Site, stored tftypes.Value) bool {
	return len(a) > 0 && slices.ContainsFunc(storedAddresses(s, stored), func(address Address) bool { return a[address+notTakenSuffix] != nil })
}

func twinAddress(n *shape.Node, stored tftypes.Value) Address {
	return answerAddress(n, stored) + "twin"
}

// AddInTwin records that the service answered stored, a value of n, in another attribute.
func (a Answers) AddInTwin(n *shape.Node, stored tftypes.Value) {
	a[twinAddress(n, stored)] = []json.RawMessage{}
}

// WasInTwin reports whether [Answers.AddInTwin] has recorded stored.
func (a Answers) WasInTwin(n *shape.Node, stored tftypes.Value) bool {
	return len(a) > 0 && a[twinAddress(n, stored)] != nil
}

// Withholds reports whether the service has answered a secret, at n or in its elements, otherwise than state has it.
func (a Answers) Withholds(n *shape.Node) bool {
	if len(a) == 0 || n == nil || !n.HoldsSecret() {
		return false
	}
	_, found := a[withheldAddress(n)]
	return found || a.Withholds(n.Element)
}

// Of returns what the service answered where state keeps stored at n.
func (a Answers) Of(n *shape.Node, stored tftypes.Value) (answers []tftypes.Value) {
	if len(a) == 0 {
		return nil
	}
	for _, data := range a[answerAddress(n, stored)] {
		if string(data) == verbatim {
			answers = append(answers, stored)
		} else if answer, err := tfvalue.FromJSON(n.Type, data); err == nil {
			answers = append(answers, answer)
		}
	}
	return answers
}

// DropVerbatim leaves out the values that state has as the service answered them.
func (a Answers) DropVerbatim() {
	maps.DeleteFunc(a, func(_ Address, answers []json.RawMessage) bool {
		return len(answers) == 1 && string(answers[0]) == verbatim
	})
}
