package plan

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/records"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// A Boolean or a block has no placeholder. A failed update leaves a stand-in there that a user
// could also configure, so a record says that it is "unsure".
//
//	applied  failed  state  configuration  plan
//	true     false   null   true, false    an update, as for any difference
//	true     false   null   absent         an update, which only the record tells

// unsureOf returns the records with the stand-ins that doubt has put into a state.
func (c *Call) unsureOf(before, after tftypes.Value) *records.Records {
	var standIns []*shape.Site
	var find func(*shape.Site) tftypes.Value
	find = func(s *shape.Site) tftypes.Value {
		if tfvalue.Equal(s.Want, s.Have) || s.Bond == shape.Unpaired {
			return s.Have
		}
		hasSameParts := s.Nested && tfvalue.Present(s.Want) && tfvalue.Present(s.Have) &&
			len(tfvalue.Elements(s.Want)) == len(tfvalue.Elements(s.Have)) && len(tfvalue.Fields(s.Want)) == len(tfvalue.Fields(s.Have))
		if !hasSameParts && c.ignoresAnswer(s) && !holdsPlaceholder(s.Node, s.Have) {
			standIns = append(standIns, s)
		}
		if s.Nested {
			return s.MapDeclared(find)
		}
		return s.Have
	}
	find(c.lay(comparing, before, before, after))
	next := c.Records.Clone()
	next.Unsure.Add(standIns, nil)
	return next
}

func (c *Call) isUnsure(s *shape.Site) bool {
	return len(c.Records.Unsure) > 0 && s.Up != nil && !s.Up.Have.IsNull() && c.ignoresAnswer(s) && c.Records.Unsure.Has(s)
}

// passesForSure reports whether what is asked for at s is just the stand-in.
func (c *Call) passesForSure(s *shape.Site) bool {
	return c.isUnsure(s) && !s.Open && s.Holds(shape.Satisfied)
}

// mapPassing returns Have, with f's result at each site that passes for sure.
func (c *Call) mapPassing(s *shape.Site, f func(*shape.Site) tftypes.Value) tftypes.Value {
	switch {
	case c.passesForSure(s):
		return f(s)
	case !s.Nested:
		return s.Have
	}
	value := s.MapDeclared(func(part *shape.Site) tftypes.Value { return c.mapPassing(part, f) })
	if s.IsSet() && tfvalue.Repeats(tfvalue.Elements(value)) {
		return s.Have
	}
	return value
}

// withVisibleChange returns the plan that Terraform must get where the provider has planned
// from another value than a stand-in, and has arrived at the state as it is.
func (c *Call) withVisibleChange(state *shape.Site) tftypes.Value {
	var first *shape.Site
	planned := c.mapPassing(state, func(s *shape.Site) tftypes.Value {
		if first == nil {
			first = s
		}
		switch isBool := c.Forgiven && tftypes.Bool.Is(s.Type); {
		case isBool && s.Have.IsNull(): // To SDKv2 the two are one, and to Terraform they are not.
			return filled(s.Node)
		case isBool && !tfvalue.True(s.Have):
			return s.Absent()
		}
		return s.Have
	})
	if first != nil && tfvalue.Equal(planned, state.Have) {
		c.refuse(first, "The value may have changed", "was being changed by an update that failed, and that may have reached the service. "+
			"State has a stand-in for it, and Terraform cannot plan an update to that very value. "+
			"Apply the value from before that update first, without ignore_changes, and then this one.")
	}
	return planned
}
