package sdkv2

import "strconv"

// valueOf wraps one of the SDK's raw values, which must have a type.
func valueOf[V rawValue[V, Y], Y rawType[Y]](raw V) *value {
	v := newValue(raw, raw.Type(), raw.IsNull(), !raw.IsKnown())
	switch {
	case v.null || v.unknown:
	case v.kind == stringKind:
		v.text = raw.AsString()
	case v.kind == boolKind:
		v.text = strconv.FormatBool(raw.True())
	case v.kind == numberKind:
		v.text = raw.AsBigFloat().Text('f', -1)
	}
	return v
}

func newValue[V rawValue[V, Y], Y rawType[Y]](raw V, typ Y, null, unknown bool) *value {
	v := &value{kind: kindOf(typ), null: null, unknown: unknown}
	if !v.kind.isPrimitive() {
		v.contents = &rawContents[V, Y]{of: v, raw: raw, typ: typ}
	}
	return v
}

func kindOf[Y rawType[Y]](typ Y) kind {
	switch {
	case typ.IsObjectType():
		return objectKind
	case typ.IsMapType():
		return mapKind
	case typ.IsListType():
		return listKind
	case typ.IsSetType():
		return setKind
	case typ.FriendlyName() == "bool":
		return boolKind
	case typ.FriendlyName() == "number":
		return numberKind
	}
	return stringKind
}

// rawContents opens a cty.Value on demand. The parts of a null are null, and those of
// an unknown are unknown.
type rawContents[V rawValue[V, Y], Y rawType[Y]] struct {
	of      *value
	raw     V
	typ     Y
	byName  map[string]*value
	inOrder []*value
	missing *value
}

func (c *rawContents[V, Y]) isPresent() bool { return !c.of.null && !c.of.unknown }

func (c *rawContents[V, Y]) placeholder(typ Y) *value {
	var none V
	return newValue(none, typ, !c.of.unknown, c.of.unknown)
}

func (c *rawContents[V, Y]) size() int {
	if !c.isPresent() {
		return 0
	}
	return c.raw.LengthInt()
}

func (c *rawContents[V, Y]) absent() *value {
	if c.missing == nil {
		c.missing = c.placeholder(c.typ.ElementType())
	}
	return c.missing
}

func (c *rawContents[V, Y]) member(name string) *value {
	if c.of.kind == mapKind {
		if element, ok := c.members()[name]; ok {
			return element
		}
		return c.absent()
	}
	// Attributes are opened one by one: a resource may have a suppressor on each of many.
	attribute, opened := c.byName[name]
	typ, exists := c.typ.AttributeTypes()[name]
	switch {
	case opened || !exists:
		return attribute
	case c.isPresent():
		attribute = valueOf(c.raw.GetAttr(name))
	default:
		attribute = c.placeholder(typ)
	}
	if c.byName == nil {
		c.byName = map[string]*value{}
	}
	c.byName[name] = attribute
	return attribute
}

func (c *rawContents[V, Y]) members() map[string]*value {
	switch {
	case c.of.kind == objectKind && len(c.byName) < len(c.typ.AttributeTypes()):
		for name := range c.typ.AttributeTypes() {
			c.member(name)
		}
	case c.of.kind == mapKind && c.byName == nil && c.isPresent():
		raws := c.raw.AsValueMap()
		c.byName = make(map[string]*value, len(raws))
		for name, raw := range raws {
			c.byName[name] = valueOf(raw)
		}
	}
	return c.byName
}

func (c *rawContents[V, Y]) elements() []*value {
	if c.of.kind.isSequence() && c.inOrder == nil && c.isPresent() {
		raws := c.raw.AsValueSlice()
		c.inOrder = make([]*value, len(raws))
		for i, raw := range raws {
			c.inOrder[i] = valueOf(raw)
		}
	}
	return c.inOrder
}
