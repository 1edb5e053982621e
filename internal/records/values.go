package records

import (
	"bytes"
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Values holds a list of values under each address. Private state is in clear, so for a secret
// the list is empty, or holds null.
type Values = map[Address][]json.RawMessage

const null = "null"

// appendValue appends value, unless it may be a secret or values has it.
func appendValue(values []json.RawMessage, n *shape.Node, value tftypes.Value) []json.RawMessage {
	data, err := tfvalue.ToJSON(n.WithoutUnknowns(value))
	if err != nil || n.MayBeSecret() {
		return append([]json.RawMessage{}, values...)
	}
	return append(slices.DeleteFunc(slices.Clone(values), func(other json.RawMessage) bool { return bytes.Equal(other, data) }), data)
}

// Decode returns the value that was recorded for n, or absent if that does not fit.
func Decode(n *shape.Node, data json.RawMessage) tftypes.Value {
	if value, err := tfvalue.FromJSON(n.Type, data); err == nil {
		return value
	}
	return n.Absent()
}

func decodeAll(n *shape.Node, recorded []json.RawMessage) (values []tftypes.Value) {
	for _, data := range recorded {
		values = append(values, Decode(n, data))
	}
	return values
}

// Doubts holds the sites that a failed apply was changing, and of which no read can tell whether
// it did. With each come the values that the service may hold there, the latest last.
type Doubts Values

// Add puts s in doubt. Values are left out where they may be secret, or another element's.
func (d Doubts) Add(s *shape.Site, mayHold ...tftypes.Value) {
	for _, address := range Addresses(s) {
		if d[address] == nil {
			d[address] = []json.RawMessage{}
		}
		for i := 0; i < len(mayHold) && s.IsExact(); i++ {
			d[address] = appendValue(d[address], s.Node, mayHold[i])
		}
	}
}

// Of reports whether s is in doubt, and returns the values that the service may hold. With none, it may hold any.
func (d Doubts) Of(s *shape.Site) (mayHold []tftypes.Value, found bool) {
	if len(d) == 0 || s.Up == nil {
		return nil, false
	}
	for _, address := range Addresses(s) {
		if recorded, found := d[address]; found {
			return decodeAll(s.Node, recorded), true
		}
	}
	return nil, false
}

// Has reports whether s is in doubt.
func (d Doubts) Has(s *shape.Site) bool {
	_, found := d.Of(s)
	return found
}

// Losses holds the sites where state has the service's answer only because a read could not judge
// it. With each comes the value that was applied there, if that can be recorded.
type Losses Values

func lossAddress(s *shape.Site, stored tftypes.Value) Address {
	return address(s, have).holding(s.Node, stored)
}

// Add records that state takes Have at s, in place of applied.
func (l Losses) Add(s *shape.Site, applied ...tftypes.Value) {
	for _, address := range []Address{lossAddress(s, s.Have), address(s, want).holding(s.Node, s.Have)} { // State may keep either spelling of a key.
		if l[address] = append([]json.RawMessage{}, l[address]...); len(applied) > 0 {
			l[address] = appendValue(l[address], s.Node, applied[0])
		}
	}
}

// Of reports whether Have is, at s, such an answer. applied has several values if elements without a key share the answer.
func (l Losses) Of(s *shape.Site) (applied []tftypes.Value, found bool) {
	if len(l) == 0 || s.Up == nil {
		return nil, false
	}
	recorded, found := l[lossAddress(s, s.Have)]
	return decodeAll(s.Node, recorded), found
}

// Unrecoverable returns the losses without an applied value, which only an update can mend.
func (l Losses) Unrecoverable() Losses {
	left := maps.Clone(l)
	maps.DeleteFunc(left, func(_ Address, applied []json.RawMessage) bool { return len(applied) > 0 })
	return left
}

// Tried holds, for a place in the schema, the minimums that failed updates have sent there.
type Tried Values

// Add records one more value for n. Null stands for a secret.
func (t Tried) Add(n *shape.Node, value tftypes.Value) {
	if t[PlaceOf(n)] = appendValue(t[PlaceOf(n)], n, value); n.MayBeSecret() {
		t[PlaceOf(n)] = []json.RawMessage{json.RawMessage(null)}
	}
}

// Of returns the values that were sent for n.
func (t Tried) Of(n *shape.Node) []tftypes.Value { return decodeAll(n, t[PlaceOf(n)]) }

// SecretsInClear yields each list of recorded values whose place in the schema root is a secret's.
func (r *Records) SecretsInClear(root *shape.Node) iter.Seq2[Values, Address] {
	return func(yield func(Values, Address) bool) {
		if !root.MayBeSecret() {
			return
		}
		secretAt := map[string]*shape.Node{}
		for _, values := range []Values{r.Answers, r.Doubts, r.Losses, r.Tried} {
			for address, recorded := range values {
				if len(recorded) == 0 || len(recorded) == 1 && string(recorded[0]) == null {
					continue
				}
				place := address.Place()
				if _, known := secretAt[place]; !known {
					secretAt[place] = nil
					if n, err := root.Resolve(shape.ParsePath(place)); err == nil && n.MayBeSecret() {
						secretAt[place] = n
					}
				}
				if n := secretAt[place]; n != nil && !areElementsWithoutSecrets(n, address, recorded) && !yield(values, address) {
					return
				}
			}
		}
	}
}

// ForgetSecrets empties those lists. A new version of the provider may have made an attribute Sensitive.
func (r *Records) ForgetSecrets(root *shape.Node) {
	for values, address := range r.SecretsInClear(root) {
		values[address] = []json.RawMessage{}
	}
}
