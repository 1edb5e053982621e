package records

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Raised holds what the service has raised a minimum to, under the minimum's address in state.
type Raised map[Address]json.RawMessage

// Set records raised for s, where Want is the state.
func (r Raised) Set(s *shape.Site, raised tftypes.Value) {
	if data, err := tfvalue.ToJSON(raised); err == nil {
		r[AddressOf(s)] = data
	}
}

// Of returns the record for s, where Have is the state.
func (r Raised) Of(s *shape.Site) (raised tftypes.Value, found bool) {
	raised, err := tfvalue.FromJSON(s.Type, r[address(s, have, haveIndex)])
	return raised, err == nil && !raised.IsNull()
}
