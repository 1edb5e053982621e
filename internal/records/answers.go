package records

import (
	"encoding/json"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// Answers holds, for a place in the schema and a value that state has there, what the
// service answered. There are several if several elements have that value.
type Answers map[Address][]json.RawMessage

// verbatim stands for an answer that is what state has.
const verbatim = null

func answerAddress(n *shape.Node, stored tftypes.Value) Address {
	return PlaceOf(n) + "=" + Address(fingerprint(encode(n, stored)))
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
	a[address] = insertOnce(a[address], data)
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
