package ordinary

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/message"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// saysNoLess is a judge that does not let state satisfy a configuration that says more.
//
// State may hold what the user once wrote, and not what the service answered. With sg-1 there,
// the group may have any owner, so an edit to 444455556666/sg-1 may be a real one.
type saysNoLess struct{}

func (saysNoLess) Choose(s *shape.Site) *shape.Node { return s.Node }

func (saysNoLess) Verdict(s *shape.Site, q shape.Question) (holds, decided bool) {
	if q == shape.Possible {
		return true, mayBeTheAnswer(s)
	}
	if q != shape.Satisfied || s.Rule == nil || s.Rule.Lossless() {
		return false, false
	}
	if element := s.Rule.Unordered(); element != nil && tfvalue.Elements(s.Want) != nil && tfvalue.Elements(s.Have) != nil {
		set := shape.NewNode(tftypes.Set{ElementType: s.Element.Type})
		return false, set.SetRule(element) == nil && !s.Comparison.Root(set, s.Want, s.Want, s.Have).Holds(q)
	}
	return false, isLongerAnywhere(s.Want, s.Have) && s.Rule.Satisfied(s.Have, s.Want)
}

// mayBeTheAnswer reports whether the user may have written what the service answers for the value in
// state, as a database's own collation in place of DEFAULT. With no record, nothing tells.
func mayBeTheAnswer(s *shape.Site) bool {
	return s.Rule != nil && !s.HasMask && s.IsFullyKnown() && s.Rule.Consistent(s.Have, s.Want)
}

// isLongerAnywhere looks at the parts too, since one may gain an owner while another loses one.
func isLongerAnywhere(want, have tftypes.Value) bool {
	for key, part := range tfvalue.Fields(want) {
		if held, ok := tfvalue.Fields(have)[key]; ok && isLongerAnywhere(part, held) {
			return true
		}
	}
	wants, haves := tfvalue.Elements(want), tfvalue.Elements(have)
	for i := range min(len(wants), len(haves)) {
		// The objects under a map rule may come in any order.
		goesByPosition := !tfvalue.IsSet(want.Type()) && tfvalue.Fields(wants[i]) == nil
		if goesByPosition && isLongerAnywhere(wants[i], haves[i]) {
			return true
		}
	}
	return len(tfvalue.Key(want)) > len(tfvalue.Key(have))
}

// keepSpelling plans the prior value where it satisfies the configuration, and where that
// makes the plan empty. Otherwise one update stores the configured spelling.
func (c *call) keepSpelling(s *shape.Site) {
	if !tfvalue.Present(s.Want) || !s.IsFullyKnown() || s.Up.Have.IsNull() || tfvalue.Equal(s.Want, s.Have) {
		return
	}
	replacing := s.LastWithin(func(s *shape.Site) bool { return s.Others.Replaces })
	obstacle := c.obstacleToKeeping(s, s.Within(func(s *shape.Site) bool { return s.Others.AlwaysReplaces }))
	if replacing == nil && obstacle != "" && c.anyEditReplaces(s.Top()) {
		replacing = s.Top()
	}
	switch {
	case obstacle == "":
		c.Planned = s.Have
	case replacing == nil:
	case c.mayBeRespelled(s) && c.mayBeRespelled(replacing):
		c.Diagnostics.AddAttributeError(c.request.Path, "A respelling would replace the resource", fmt.Sprintf(
			"%s may be another spelling of the value in state, which this provider cannot keep: %s. Write the value as state has it. "+
				"If it really differs, taint the resource.\n\nThe provider can use RequiresReplaceIfKnownChange in place of RequiresReplace. Or: %s.",
			s, obstacle, message.UseTheServer))
	case s.HasMask && !s.Holds(shape.Satisfied) && s.Holds(shape.Possible):
		c.warn(s, message.Warning{Summary: "The resource is replaced because of a mask", Predicate: "is masked in state, as after an import, " +
			"and any difference there replaces the resource. If the secret has not changed, put the attribute under ignore_changes, and do not apply this plan."})
	}
}

// anyEditReplaces reports whether the configuration leaves out an attribute that replaces once the framework has made it unknown.
func (c *call) anyEditReplaces(s *shape.Site) bool {
	if s.Open {
		return c.schema.replacesWhenUnknown(s.Node)
	}
	return c.schema.anyEditMayReplace && s.Nested && slices.ContainsFunc(s.Parts(), c.anyEditReplaces)
}

// mayBeRespelled goes by the rules alone, whether or not state says less.
func (c *call) mayBeRespelled(s *shape.Site) bool {
	return c.fillDefaults(s.Under(shape.Comparison{Judge: eitherWay{}})).Holds(shape.Satisfied)
}

// eitherWay is a judge to which the configuration may be the service's spelling of state, too.
type eitherWay struct{ saysNoLess }

func (eitherWay) Verdict(s *shape.Site, _ shape.Question) (holds, decided bool) {
	return true, mayBeTheAnswer(s)
}

// obstacleToKeeping returns why s must be planned as it is configured, or "".
func (c *call) obstacleToKeeping(s *shape.Site, stockReplaces bool) string {
	isSingleValue := s.Element == nil && s.Fields == nil && !tftypes.DynamicPseudoType.Is(s.Type)
	switch {
	case !s.Holds(shape.Satisfied):
		return "state says less than the configuration"
	case c.schema.volatile != nil:
		// The framework has already made that attribute unknown. An update that stored the
		// prior spelling again would come back in every plan.
		return "the framework makes " + c.schema.volatile.String() + " unknown for any edit"
	case s.Block && !s.IsSet():
		return "Terraform holds a list of blocks to the configured ones"
	case !isSingleValue && !stockReplaces:
		// ["A", (unknown)] must be planned with "A", and the plan during the apply may not go back
		// to "a". Under RequiresReplace that unknown replaces, and no prior value is left to keep.
		return "a part of it may have been unknown"
	}
	return ""
}
