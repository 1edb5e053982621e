package records

import (
	"encoding/json"
	"strconv"

	"github.com/tfsettle/tfsettle/internal/shape"
)

// Legacy is what only earlier releases wrote about a failed update. Package legacy converts it,
// and it is never written back.
type Legacy struct {
	// Failed: state has a plan's Pending, which those releases stored when its apply failed.
	Failed bool
	// Doubted holds a digest of each masked secret that was being changed, as it was before.
	Doubted Digests
	// standIns holds the sites where state has an invented value other than a string.
	standIns map[Address]StandIn
}

// StandIn is the change that a failed update set out to make. It is empty if the values are secret.
type StandIn struct {
	Old   json.RawMessage `json:"old,omitempty"`
	Tried json.RawMessage `json:"tried,omitempty"`
}

// legacyKeys are dropped by every save. The last two were copies of what the service holds, which a read gives again.
var legacyKeys = []string{"unsure", "doubted", "raised", "unmanaged"}

// Exists reports whether there is anything to convert.
func (l Legacy) Exists() bool { return l.Failed || len(l.Doubted)+len(l.standIns) > 0 }

// StandIn returns the record of s, where Have is the state.
func (l Legacy) StandIn(s *shape.Site) (record StandIn, found bool) {
	if len(l.standIns) > 0 && s.Up != nil {
		record, found = l.standIns[standInAddress(s)]
	}
	return record, found
}

// standInAddress names an element of any list by its index, and one of any set by all that it holds.
func standInAddress(s *shape.Site) Address {
	return addressBy(s, func(item *shape.Site) string {
		if item.Up.IsSet() {
			return fingerprint(encodePresent(item.Node, item.Have, true))
		}
		return strconv.Itoa(item.HaveIndex)
	})
}
