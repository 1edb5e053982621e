package dialect

import (
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfsettle/tfsettle/internal/semantic"
	"github.com/tfsettle/tfsettle/internal/shape"
	"github.com/tfsettle/tfsettle/internal/tfvalue"
)

// OverridesKey is where SDKv2's planned private state holds, for each changed attribute with a
// StateFunc, the value as it was configured. The apply lays those over its own diff, and d.Get
// returns them. We add [Overrides] there for one call. The key may hold secrets, so it is never stored.
const OverridesKey = "_new_extra_shim"

// SDKv2 is terraform-plugin-sdk/v2. In an apply it works out the diff again, index by index and
// with the resource's suppressors, and Update sees only that diff.
type SDKv2 struct {
	// Strict: the resource has EnableLegacyTypeSystemPlanErrors, so Terraform does not forgive it.
	Strict bool
}

// Traits implements [Dialect].
func (d SDKv2) Traits() Traits {
	return Traits{
		KeepsRecords: true, Forgiven: !d.Strict, ZeroIsNull: true, KeepsComputed: true,
		HidesComputedBlocks: true, CountsBlankElements: true, RewritesConfig: true, AnswersSetsAsPlanned: true, AnswersPlanOnFailure: true,
	}
}

// Diffable implements [Dialect].
//
// Inside a set SDKv2 stores zeros for what is left out, where we may have stored null. It takes a
// block of nulls for no block, and so gives the element a wrong hash. Removing that element
// would then leave an empty one in the plan.
func (d SDKv2) Diffable(n *shape.Node, prior tftypes.Value) tftypes.Value {
	if !n.Nested || !n.Declared || !n.HasSet && !n.InsideSet() {
		return prior
	}
	if n.AnyPart(prior, func(part *shape.Node, value tftypes.Value) bool { return !part.IsAbsent(value) }) {
		return n.MapParts(prior, d.Diffable)
	}
	return n.MapParts(prior, func(part *shape.Node, value tftypes.Value) tftypes.Value {
		isArgument := !part.Nested && !part.Computed && part.Name != ""
		if isArgument && (part.Loose || part.HasRule) && part.InsideSet() {
			return part.Zero()
		}
		return value
	})
}

// CanOverride implements [Dialect].
func (SDKv2) CanOverride(s *shape.Site) bool {
	return isAddressable(s) && changesHaveFlatKeys(s)
}

func isAddressable(s *shape.Site) bool {
	return !s.Up.Within(func(up *shape.Site) bool { return up.IsSet() || up.Type.Is(tftypes.Map{}) }) && hasFlatKey(s.Node, s.Want)
}

func changesHaveFlatKeys(s *shape.Site) bool {
	if s.Open || s.Holds(shape.Satisfied) {
		return true
	}
	return hasFlatKey(s.Node, s.Want) && !slices.ContainsFunc(s.Parts(), func(part *shape.Site) bool { return !changesHaveFlatKeys(part) })
}

// hasFlatKey reports whether an override can say that n holds value.
func hasFlatKey(n *shape.Node, value tftypes.Value) bool {
	switch n.Type.(type) {
	case tftypes.Map: // Its reader ignores overrides.
		return false
	case tftypes.Set: // Its elements go by a hash that only the provider can work out.
		return len(tfvalue.Elements(value)) == 0
	case tftypes.List, tftypes.Object:
		return true
	}
	// At the top of the resource, SDKv2 would store the override's text, and lose the whole state if that is no string's place.
	return tftypes.String.Is(n.Type) || n.Parent.Parent != nil
}

// Insist implements [Dialect]. Where no override fits, an empty prior value gets past most suppressors.
func (SDKv2) Insist(s *shape.Site, prior tftypes.Value, overrides Overrides) tftypes.Value {
	if !isAddressable(s) {
		return s.Absent()
	}
	return overrides.add(s.Node, flatKey(s), s.Want, prior)
}

// add overrides each part of sent that has a flat key, and empties the others in prior if they change.
func (o Overrides) add(n *shape.Node, key string, sent, prior tftypes.Value) tftypes.Value {
	switch isLeftToProvider := n.Computed && !tfvalue.Present(sent); {
	case n.WriteOnly || isLeftToProvider || !sent.IsKnown():
		return prior
	case !hasFlatKey(n, sent) && !tfvalue.Equal(sent, prior):
		return n.Absent()
	case !hasFlatKey(n, sent):
		return prior
	case n.Fields != nil:
		shown := tfvalue.Edit(prior)
		for name, field := range n.Fields {
			shown.Replace(name, o.add(field, key+"."+name, field.In(sent, name), field.In(prior, name)))
		}
		return shown.Value()
	case n.Element == nil:
		o[key], _ = semantic.Text(sent)
		return prior
	}
	elements := tfvalue.Elements(sent)
	o[key+".#"] = strconv.Itoa(len(elements))
	shown := make([]tftypes.Value, len(elements))
	for i, element := range elements {
		shown[i] = o.add(n.Element, key+"."+strconv.Itoa(i), element, n.Element.At(prior, i))
	}
	return tfvalue.MapElements(prior, func(i int, element tftypes.Value) tftypes.Value {
		if i < len(shown) {
			return shown[i]
		}
		return element
	})
}

// Separate implements [Dialect].
//
// SDKv2 fills a Computed value that is empty in the plan from the prior element at the same index:
//
//	state   [{name=ann, role=admin}]
//	config  [{name=bob}, {name=ann, role=admin}]
//
// Without an override d.Get would give bob the role admin, which no plan has shown.
func (SDKv2) Separate(s *shape.Site, prior tftypes.Value, overrides Overrides) tftypes.Value {
	if s.IsSet() || s.InsideSet() {
		return prior
	}
	items := s.Items()
	return tfvalue.MapElements(prior, func(i int, neighbour tftypes.Value) tftypes.Value {
		if i >= len(items) || items[i].HaveIndex == i {
			return neighbour
		}
		return overrides.keepEmpty(s.Element, flatKey(items[i]), items[i].Want, neighbour)
	})
}

func (o Overrides) keepEmpty(n *shape.Node, key string, sent, neighbour tftypes.Value) tftypes.Value {
	isEmpty := !sent.IsKnown() || tfvalue.NullOrEmpty(sent)
	switch mayBeFilled := n.Computed || n.Block; {
	case mayBeFilled && isEmpty && n.Type.Is(tftypes.Map{}):
		return n.Absent()
	case mayBeFilled && isEmpty && n.IsSequence():
		o[key+".#"] = "0"
	case isEmpty && (mayBeFilled || n.Element == nil && !tfvalue.IsZero(neighbour)): // A suppressor may hide the emptying.
		o[key] = ""
	case n.Nested && !n.IsSet() && !isEmpty:
		neighbour = tfvalue.MapFields(neighbour, func(name string, field tftypes.Value) tftypes.Value {
			return o.keepEmpty(n.Fields[name], key+"."+name, n.Fields[name].In(sent, name), field)
		})
		return tfvalue.MapElements(neighbour, func(i int, element tftypes.Value) tftypes.Value {
			return o.keepEmpty(n.Element, key+"."+strconv.Itoa(i), n.Element.At(sent, i), element)
		})
	}
	return neighbour
}

func flatKey(s *shape.Site) string {
	switch {
	case s.Up.Up == nil:
		return s.Member
	case s.IsItem():
		return flatKey(s.Up) + "." + strconv.Itoa(s.Index)
	}
	return flatKey(s.Up) + "." + s.Member
}

// Echoes implements [Dialect]. If the planned set at the same index is known, an apply answers
// with that set. In a reordered or shared list it is a neighbour's.
func (SDKv2) Echoes(s *shape.Site) bool {
	if s.IsSet() && s.Within(func(up *shape.Site) bool { return up.Shared && !up.IsSet() }) {
		return true
	}
	if !s.IsSet() || !s.MayMove() {
		return false
	}
	planned := plannedAtSameIndex(s)
	return s.IsFullyKnown() || !planned.IsNull() && planned.IsFullyKnown()
}

func plannedAtSameIndex(s *shape.Site) tftypes.Value {
	switch {
	case s.Up == nil, s.Up.IsSet():
		return s.Written
	case s.IsItem():
		return s.At(plannedAtSameIndex(s.Up), s.HaveIndex)
	}
	return s.In(plannedAtSameIndex(s.Up), s.Member)
}

// PutInto returns the answer of an apply with each overridden string as it was sent. Where its own
// diff has no change, SDKv2 stores "" for an override, unless Update or Read has set the attribute.
func (o Overrides) PutInto(answered tftypes.Value) tftypes.Value {
	if len(o) == 0 {
		return answered
	}
	return tfvalue.MapFields(answered, o.putAt)
}

func (o Overrides) putAt(key string, value tftypes.Value) tftypes.Value {
	if text := o[key]; text != "" && value.Type().Is(tftypes.String) && tfvalue.IsZero(value) {
		return tftypes.NewValue(tftypes.String, text)
	}
	value = tfvalue.MapFields(value, func(name string, field tftypes.Value) tftypes.Value { return o.putAt(key+"."+name, field) })
	return tfvalue.MapElements(value, func(i int, element tftypes.Value) tftypes.Value { return o.putAt(key+"."+strconv.Itoa(i), element) })
}
