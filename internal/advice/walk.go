package advice

import "slices"

// place is an attribute of a resource type, or the resource itself.
type place struct {
	*plan
	*Node
	name, path string
	parent     *place
	children   map[string]*place
	// sites are the values that differ, and quiet those that do not.
	sites, quiet []*site
	// objects are the values or elements here that were compared attribute by attribute.
	objects []*values
}

// values is one value as wanted, as found, and as stored before the refresh.
type values struct{ want, have, stored *Value }

// site is the value of one instance, or of one of its elements, at a place.
type site struct {
	*Instance
	values
	// in is the object that holds the value.
	in *values
	// replaces: the value, or one around it, forces a replacement.
	replaces bool
	// isLeftOut: the configuration is known not to set the value, so a want that is not null is the provider's.
	isLeftOut bool
	// isSecret: a part of the value is sensitive.
	isSecret    bool
	differences []*difference
}

type change int

const (
	unexplained change = iota
	respelled          // two scalars, or two dynamic values
	emptied            // two ways to say nothing
	filled             // only the service has a value
	lost               // only the configuration has one
	rekeyed            // two maps with other keys
	extended           // the service has more elements
	reordered          // a list in another order
	undecided          // an unknown that the configuration sets
	recomputed         // an unknown that it does not, or any change of a read-only value
)

// difference is one way in which the values of a site differ. Its values are the site's, or an element's.
type difference struct {
	*site
	values
	change change
	// extra holds the elements that only the service has.
	extra []*Value
	cure  *cure
}

func (v values) field(name string) values {
	return values{v.want.field(name), v.have.field(name), v.stored.field(name)}
}

// isAnswer reports whether the refresh has brought the difference, which is then no edit of the configuration.
func (v values) isAnswer() bool {
	return !v.stored.equals(v.have) && (v.stored.equals(v.want) || v.stored.isEmpty() && v.want.isEmpty())
}

// isNoEdit reports whether d is known not to be a change that the user wants.
func (d *difference) isNoEdit() bool { return d.IsRespelling || d.isAnswer() }

// witnesses counts the resource blocks that show the differences.
func witnesses(differences []*difference) int {
	return len(distinct(differences, func(d *difference) string { return d.Block }))
}

// areTooManyForEdits reports whether three blocks differ, each with a value of its own. One variable may be in many blocks.
func areTooManyForEdits(differences []*difference) bool {
	wanted := distinct(differences, func(d *difference) uint64 { return d.want.hash })
	return min(witnesses(differences), len(wanted)) >= 3
}

// areSeenTwice reports whether the differences are neither an edit, nor one change by hand.
func areSeenTwice(differences []*difference) bool {
	return every(differences, func(d *difference) bool { return d.IsRespelling }) || witnesses(filter(differences, (*difference).isNoEdit)) > 1
}

func (p *place) child(name string) *place {
	if p.children[name] == nil {
		path := name
		if p.Element != nil {
			path = p.path + "[*]." + name
		} else if p.parent != nil {
			path = p.path + "." + name
		}
		p.children[name] = &place{plan: p.plan, Node: p.object().Fields[name], name: name, path: path, parent: p, children: map[string]*place{}}
	}
	return p.children[name]
}

// object describes the objects at p: its value, or its elements.
func (p *place) object() *Node {
	if p.Element != nil {
		return p.Element
	}
	return p.Node
}

// walk returns the places of one resource type, with the sites of instances.
func (p *plan) walk(instances []*Instance) *place {
	root := &place{plan: p, Node: instances[0].Schema, children: map[string]*place{}}
	if root.Node == nil {
		root.Node = p.inferSchema(instances)
	}
	for _, instance := range instances {
		resource := &site{Instance: instance, values: values{instance.Want, instance.Have, instance.Stored}}
		if instance.Stored == nil {
			resource.stored = instance.Have
		}
		root.objects = append(root.objects, &resource.values)
		var changes []sited
		replacing := withOuterPaths(instance.Replacing)
		for name := range root.Fields {
			w := walker{replacing: replacing}
			w.visit(root.child(name), resource, &resource.values)
			changes = append(changes, w.withoutByProducts()...)
		}
		for _, c := range withoutRecomputed(changes) {
			c.place.sites = append(c.place.sites, c.site)
		}
	}
	return root
}

type sited struct {
	place *place
	*site
}

func (s *site) only(changes ...change) bool {
	return every(s.differences, func(d *difference) bool { return slices.Contains(changes, d.change) })
}

// walker finds the sites that differ within one top-level attribute of an instance.
type walker struct {
	// replacing has each path that forces a replacement as true, and each path around one as false.
	replacing map[string]bool
	found     []sited
}

// withoutByProducts drops what differs only because Terraform plans an object from nothing. It does so
// for a replacement, and for a changed element of a set.
func (w *walker) withoutByProducts() []sited {
	isWeak := func(s sited) bool { return s.only(emptied, recomputed) }
	hasCause := !every(w.found, isWeak)
	return filter(w.found, func(s sited) bool {
		switch isReplaced := len(s.Replacing) > 0; {
		case isReplaced && !s.replaces:
			return !s.only(emptied, recomputed, filled, undecided)
		case isReplaced:
			return !hasCause || !isWeak(s)
		case s.place.mayBeInSet(s.Instance):
			isServices := s.only(emptied) && s.isAnswer() && !s.place.isOnSDKv2() // SDKv2 itself stores "" for null.
			return !hasCause || !isWeak(s) || isServices
		}
		return true
	})
}

// withoutRecomputed drops the computed values that change because something else changes.
func withoutRecomputed(changes []sited) []sited {
	hasCause := !every(changes, func(s sited) bool { return s.only(recomputed) })
	return filter(changes, func(s sited) bool { return s.replaces || !hasCause || !s.only(recomputed) })
}

// mayBeInSet takes any list for a set if the instance has no schema, since a plan writes both alike.
func (p *place) mayBeInSet(i *Instance) bool {
	up := p.parent
	return up != nil && (up.Shape == Set || up.Shape == List && i.Schema == nil || up.mayBeInSet(i))
}

// visit compares the attribute at p of object, which is the value of up or one of its elements.
func (w *walker) visit(p *place, up *site, object *values) {
	s := &site{Instance: up.Instance, values: object.field(p.name), in: object}
	isReplacing, holdsReplacing := w.replacing[p.path]
	s.replaces = up.replaces || isReplacing || holdsReplacing && !p.holdsAttributes()
	s.isLeftOut = p.isLeftOutOf(s.Config)
	if s.want.equals(s.have) {
		p.quiet = append(p.quiet, s)
	}
	w.compare(p, s)
	if len(s.differences) > 0 {
		s.isSecret = s.want.sensitive || s.have.sensitive || s.stored.sensitive || p.isSecret()
		// A block that comes or goes may force the replacement by an attribute inside it.
		s.replaces = s.replaces || holdsReplacing
		w.found = append(w.found, sited{p, s})
	}
}

func (p *place) holdsAttributes() bool { return p.object().Shape == Object }

func (p *place) isSecret() bool {
	for up := p.parent; up != nil; up = up.parent {
		if up.Sensitive {
			return true
		}
	}
	return p.holdsSecret()
}

func withOuterPaths(paths []string) map[string]bool {
	all := map[string]bool{}
	for _, path := range paths {
		for i, c := range path {
			if outer := path[:i]; (c == '.' || c == '[') && !all[outer] {
				all[outer] = false
			}
		}
		all[path] = true
	}
	return all
}

// isLeftOutOf is false where config cannot tell: it does not show dynamic blocks, or the parts of an expression.
func (p *place) isLeftOutOf(config *Config) bool {
	if config == nil || p.Block {
		return false
	}
	_, isSet := config.Sets[p.path]
	_, isInWrittenBlock := config.Sets[p.parent.path+"[*]"]
	return !isSet && (p.parent.parent == nil || isInWrittenBlock)
}

func (s *site) add(c change, v values) *difference {
	d := &difference{site: s, values: v, change: c}
	s.differences = append(s.differences, d)
	return d
}

func (w *walker) compare(p *place, s *site) {
	want, have := s.want, s.have
	isAbsent := want.kind == nullKind || want.isEmpty() && (s.isLeftOut || !want.isScalar())
	switch differs := !want.equals(have); {
	case !differs && (!p.holdsAttributes() || want.isEmpty()):
	case s.IsApplied && want.hasUnknown && (want.kind == unknownKind || !p.holdsAttributes()):
	case differs && p.ReadOnly, want.kind == unknownKind && (s.isLeftOut || p.Computed && !p.isSetIn(s.Config)):
		s.add(recomputed, s.values)
	case want.kind == unknownKind || want.hasUnknown && !p.holdsAttributes():
		s.add(undecided, s.values)
	case differs && p.isZero(want) && p.isZero(have) && (want.isEmpty() || have.isEmpty()):
		s.add(emptied, s.values)
	case isAbsent && p.answersForSibling(s):
	case isAbsent:
		s.add(filled, s.values).extra = have.elements
	case have.isEmpty():
		s.add(lost, s.values)
	case p.Shape == Scalar && want.isScalar() && have.isScalar():
		s.add(respelled, s.values)
	case p.Shape == Dynamic && !want.isScalar() && !have.isScalar(): // A rule sees a dynamic string in JSON's quotes, and cannot read it.
		s.add(respelled, s.values)
	case p.Shape == Object:
		w.visitFields(p, s, s.values)
	case p.Shape == Map:
		w.compareMaps(p, s)
	case p.isSequence() && want.kind == listKind && have.kind == listKind:
		w.compareSequences(p, s)
	default:
		s.add(unexplained, s.values)
	}
}

func (p *place) isSetIn(config *Config) bool {
	if config == nil {
		return false
	}
	_, isSet := config.Sets[p.path]
	return isSet
}

func (w *walker) visitFields(p *place, s *site, object values) {
	p.objects = append(p.objects, &object)
	for name := range p.object().Fields {
		w.visit(p.child(name), s, &object)
	}
	for name, wanted := range object.want.fields {
		if p.object().Fields[name] == nil && !wanted.equals(object.have.field(name)) { // The schema is of another release.
			s.add(unexplained, object)
		}
	}
}

func (w *walker) compareElements(p *place, s *site, element values) {
	switch {
	case p.holdsObjects() && element.want.kind == objectKind && element.have.kind == objectKind:
		w.visitFields(p, s, element)
	case element.want.equals(element.have):
	case element.want.isScalar() && element.have.isScalar():
		s.add(respelled, element)
	default:
		s.add(unexplained, element)
	}
}

func (w *walker) compareMaps(p *place, s *site) {
	shared := 0
	for _, key := range s.want.names() {
		if s.have.fields[key] != nil {
			shared++
			w.compareElements(p, s, s.field(key))
		}
	}
	if shared < max(len(s.want.fields), len(s.have.fields)) {
		s.add(rekeyed, s.values)
	}
}

func (w *walker) compareSequences(p *place, s *site) {
	wanted := s.want.elements
	held, extra := pair(p.Element, wanted, s.have.elements)
	if len(s.have.elements) < len(wanted) || slices.Contains(held, unpaired) {
		s.add(unexplained, s.values)
		return
	}
	stored := held
	if !s.stored.equals(s.have) {
		stored, _ = pair(p.Element, wanted, s.stored.elements)
	}
	for i, want := range wanted {
		element := values{want, s.have.elements[held[i]], null}
		if stored[i] != unpaired {
			element.stored = s.stored.elements[stored[i]]
		}
		w.compareElements(p, s, element)
	}
	if len(extra) > 0 {
		s.add(extended, s.values).extra = extra
	}
	if p.Shape == List && !slices.IsSorted(held) {
		s.add(reordered, s.values)
	}
}
