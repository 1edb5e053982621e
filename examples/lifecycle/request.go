package lifecycle

import (
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/path"
)

// secretSource returns what to send for a write-only attribute, given what is configured for it.
type secretSource func(a *attribute, at path.Path, configured value) value

// configuredSecret is the secretSource of a resource that cannot ask whether a secret changed.
func configuredSecret(a *attribute, _ path.Path, configured value) value {
	if configured == nil && a.name == secretName {
		return leftOver
	}
	return configured
}

// request returns what a resource sends for one object: what is planned, with the
// write-only values of config, and with "keep it" for each mask that the resource handles.
func request(parent *attribute, planned, config object, at path.Path, secret secretSource) object {
	return parent.mapChildren(func(a *attribute) value {
		v := planned[a.name]
		switch {
		case a.is(writeOnly):
			return secret(a, at.AtName(a.name), config[a.name])
		case a.is(handlesMasks):
			return keepForMask(v)
		case !a.nested():
			return v
		}
		return a.mapElements(v, func(e element) object {
			return request(a, e.object, a.elementAt(config[a.name], e.at), a.elementPath(at.AtName(a.name), e), secret)
		})
	})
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

// elementPath is not for a set, which cannot hold a write-only attribute.
func (a *attribute) elementPath(collection path.Path, e element) path.Path {
	if index, err := strconv.Atoi(e.at); err == nil {
		return collection.AtListIndex(index)
	}
	if a.is(objectMap) {
		return collection.AtMapKey(e.at)
	}
	return collection
}
