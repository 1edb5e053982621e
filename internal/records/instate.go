package records

import (
	"encoding/json"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// InState holds records about one state, which must be moved whenever that changes. In return
// no two sites have one address: an element of a list goes by its index, and one of a set by
// all that it holds.
type InState[R json.RawMessage | Attempt] map[Address]R

// Of returns the record of s, where Have is the state.
func (m InState[R]) Of(s *shape.Site) (record R, found bool) {
	if len(m) > 0 && s.Up != nil {
		record, found = m[exactAddress(s, have, haveIndex)]
	}
	return record, found
}

// Set gives s a record, where Have is the state.
func (m InState[R]) Set(s *shape.Site, record R) { m[exactAddress(s, have, haveIndex)] = record }

// Moved returns the records of root's Have as those of its Want, without the sites that Want
// lacks or that keeps rejects.
func (m InState[R]) Moved(root *shape.Site, keeps func(*shape.Site) bool) InState[R] {
	moved := InState[R]{}
	var visit func(*shape.Site) tftypes.Value
	visit = func(s *shape.Site) tftypes.Value {
		if s.Bond == shape.Unpaired {
			return s.Have
		}
		if record, found := m.Of(s); found && keeps(s) {
			moved[exactAddress(s, want, wantIndex)] = record
		}
		return s.MapDeclared(visit)
	}
	if len(m) > 0 {
		visit(root)
	}
	return moved
}

func wantIndex(s *shape.Site) int { return s.Index }
func haveIndex(s *shape.Site) int { return s.HaveIndex }

func exactAddress(s *shape.Site, valueOf func(*shape.Site) tftypes.Value, indexOf func(*shape.Site) int) Address {
	if s.Up.Up == nil {
		return Address(s.Member)
	}
	container := exactAddress(s.Up, valueOf, indexOf)
	switch {
	case s.Name != "":
		return container + Address("."+s.Name)
	case !s.IsItem():
		return container + Address("["+fingerprint(s.Member)+"]")
	case s.Up.IsSet():
		return container + Address("["+fingerprint(encodePresent(s.Node, valueOf(s), true))+"]")
	}
	return container + Address("["+strconv.Itoa(indexOf(s))+"]")
}

// Attempt is the change that a failed update set out to make, where state has a stand-in. It
// is empty if the values are secret.
type Attempt struct {
	Old   json.RawMessage `json:"old,omitempty"`
	Tried json.RawMessage `json:"tried,omitempty"`
}

const null = "null"

// Encode returns a known value as it is recorded, and otherwise null.
func Encode(value tftypes.Value) json.RawMessage {
	if data, err := tfvalue.ToJSON(value); err == nil {
		return data
	}
	return json.RawMessage(null)
}

// Decode returns the value that was recorded for n, or null if that does not fit.
func Decode(n *shape.Node, data json.RawMessage) tftypes.Value {
	if value, err := tfvalue.FromJSON(n.Type, data); err == nil {
		return value
	}
	return n.Absent()
}
