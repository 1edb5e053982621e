package lifecycle

import "slices"

// request returns what a resource sends for one object: what is planned, with the
// write-only values of config, and with "keep it" for each mask that the resource handles.
func request(parent *attribute, planned, config object) object {
	return parent.mapChildren(func(a *attribute) value {
		v := planned[a.name]
		switch {
		case a.is(writeOnly) && a.name == secretName && config[a.name] == nil && !a.is(sentIfChanged):
			return leftOver // Without asking, Update cannot tell a removed secret from one that is ignored.
		case a.is(writeOnly):
			return config[a.name]
		case a.is(handlesMasks):
			return keepForMask(v)
		case !a.nested():
			return v
		}
		return a.mapElements(v, func(e element) object {
			return request(a, e.object, a.elementAt(config[a.name], e.at))
		})
	})
}

// keepUnchanged puts "keep it" into an update's request for what is only sent if it has changed.
func keepUnchanged(root *attribute, request object, hasChanged func(*attribute) bool) {
	for _, a := range root.children {
		if a.is(sentIfChanged) && !hasChanged(a) {
			request[a.name] = keep{}
		}
	}
}

func keepForMask(v value) value {
	if v == mask {
		return keep{}
	}
	return rebuild(v, keepForMask)
}

func (a *attribute) elementAt(v value, at string) object {
	elements := a.elements(v)
	if i := slices.IndexFunc(elements, func(e element) bool { return e.at == at }); i >= 0 {
		return elements[i].object
	}
	return nil
}
