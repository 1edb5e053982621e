package lifecycle

// slot is a place in an object where an attribute's value is, or could be.
type slot struct {
	*attribute
	in   object
	path string // as in ignore_changes; empty where that cannot name it by a stable place
}

func (s slot) get() value { return s.in[s.name] }

func (s slot) set(v value) {
	if s.in[s.name] = v; v == nil {
		delete(s.in, s.name)
	}
}

// slots returns every slot in whole, a value of the root a.
func (a *attribute) slots(whole object) []slot {
	var found []slot
	var visit func(a *attribute, in object, prefix string)
	visit = func(a *attribute, in object, prefix string) {
		for _, child := range a.children {
			s := slot{child, in, prefix + child.name}
			if child.inside(set, byKey, byTwoKeys) {
				s.path = ""
			}
			if found = append(found, s); !child.nested() {
				continue
			}
			for _, e := range child.elements(s.get()) {
				switch child.kind {
				case single:
					visit(child, e.object, s.path+".")
				case objectMap:
					visit(child, e.object, s.path+`["`+e.at+`"].`)
				default:
					visit(child, e.object, s.path+"["+e.at+"].")
				}
			}
		}
	}
	visit(a, whole, "")
	return found
}

// slotAt returns the slot at an ignore_changes path.
func (a *attribute) slotAt(whole object, path string) (slot, bool) {
	for _, s := range a.slots(whole) {
		if s.path == path && whole != nil {
			return s, true
		}
	}
	return slot{}, false
}

// places returns the slots of whole that are in an exact place, by an address that stays with
// an element when it moves.
func (a *attribute) places(whole object) map[string]slot {
	found := map[string]slot{}
	var visit func(a *attribute, in object, prefix string)
	visit = func(a *attribute, in object, prefix string) {
		for _, child := range a.children {
			address := prefix + child.name
			if found[address] = (slot{attribute: child, in: in}); !child.nested() || child.guessesElements() {
				continue
			}
			for _, e := range child.elements(in[child.name]) {
				if child.keyed() {
					e.at = child.keyOf(e.object)
				}
				visit(child, e.object, address+"["+e.at+"].")
			}
		}
	}
	visit(a, whole, "")
	return found
}
