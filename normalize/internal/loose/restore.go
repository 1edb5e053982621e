package loose

import (
	"slices"
	"strings"

	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

// Restore undoes in have what the service hides, adds, leaves out or respells, and reports
// whether there was any. What then still differs from want is drift. After an import want is nil.
func (o *Options) Restore(a *document.Arena, want, have *document.Node) (changed bool) {
	r := restorer{Arena: a, Options: *o, want: want, have: have}
	defaults, _ := o.defaults(a) // they were accepted when the trees were read
	r.restore(want, have, defaults)
	return r.changed
}

type restorer struct {
	*document.Arena
	Options
	want, have *document.Node // the roots
	path       path
	changed    bool
	masked     map[string]bool // see maskedNames
}

func (r *restorer) replace(have, want *document.Node) {
	if !document.Equal(have, want) {
		have.Set(*want)
		r.changed = true
	}
}

// restore takes a nil want for something that was not sent.
func (r *restorer) restore(want, have, defaults *document.Node) {
	if want != nil && want.Kind() != have.Kind() {
		want = nil
	}
	switch {
	case have.Kind() == document.Object:
		r.object(want, have, defaults)
	case have.IsContainer():
		r.items(want, have, defaults)
	case want != nil && want.Text() != have.Text() && r.standsFor(want, have):
		r.replace(have, want)
	}
}

func (r *restorer) standsFor(want, have *document.Node) bool {
	if have.Kind() == document.Literal {
		return r.Spell(want.Text()) == r.Spell(have.Text())
	}
	return r.Masks != nil && r.Masks.Consistent(strings.Clone(want.Text()), strings.Clone(have.Text()))
}

// items restores a list. The documents of a YAML stream, and what a tag marks, are no step in a path.
func (r *restorer) items(want, have, defaults *document.Node) {
	if have.IsList() {
		r.path.enter(have, nil)
		defer r.path.leave()
		defaults, _ = r.path.defaultsOf(defaults)
	}
	held := have.Items()
	if want == nil {
		for i := range held {
			r.restore(nil, &held[i], defaults)
		}
		return
	}
	for i, partner := range r.pair(want.Items(), held) {
		var sent *document.Node
		if partner != none {
			sent = &want.Items()[partner]
		}
		r.restore(sent, &held[i], defaults)
	}
}

func (r *restorer) object(want, have, defaults *document.Node) {
	// Before have changes: the members that the answer lacks, and a read keeps.
	var missing, sent []document.Node
	if want != nil {
		sent = want.Items()
	}
	for i := range sent {
		r.path.enter(want, &sent[i])
		if have.Member(sent[i].Name()) == nil {
			if kept, ok := r.leftOut(&sent[i], have, defaults); ok {
				missing = append(missing, kept)
			}
		}
		r.path.leave()
	}
	managedOnly, size := r.path.in(r.ManagedKeysOnly), len(have.Items())
	have.Keep(func(member *document.Node) bool {
		r.path.enter(have, member)
		defer r.path.leave()
		applied := want.Member(member.Name())
		// Folding may have taken a member with a default out of want, so such a member is always managed.
		byDefault, hasDefault := r.path.defaultsOf(defaults)
		isForeign := managedOnly && applied == nil && !hasDefault
		return !isForeign && r.member(applied, member, byDefault, hasDefault)
	})
	r.changed = r.changed || len(have.Items()) < size || len(missing) > 0
	if len(missing) > 0 {
		members, _ := r.Members(slices.Concat(have.Items(), missing))
		have.Set(document.Container(document.Object, members))
	}
}

// leftOut returns what a read keeps of want, a member that the answer's object lacks, if anything.
func (r *restorer) leftOut(want, object, objectDefaults *document.Node) (kept document.Node, ok bool) {
	byDefault, hasDefault := r.path.defaultsOf(objectDefaults)
	switch {
	case r.path.in(r.IgnoredKeys),
		r.path.in(r.OmittedKeys) && !object.HasKey(want.Key()),
		want.IsNull() && r.nullIsAbsent(byDefault, hasDefault),
		managesNothing(want) && r.path.in(r.ManagedKeysOnly) && r.path.spelledOutIn(r.ManagedKeysOnly):
		return *want, true
	case hasDefault && byDefault.Kind() == document.Object && isAdded(byDefault):
		// An object with nothing but defaults has been folded away. It may have lacked only a secret.
		kept = document.Named(want.Name(), document.Container(document.Object, nil))
		r.restore(want, &kept, byDefault)
		return kept, len(kept.Items()) > 0
	}
	return kept, false
}

// nullIsAbsent reports whether NullKeys applies to the member. It does not where folding
// has made an absent member stand for its default, or a change between that and null would go unseen.
func (r *restorer) nullIsAbsent(byDefault *document.Node, hasDefault bool) bool {
	return r.path.in(r.NullKeys) && (!hasDefault || !isAdded(byDefault))
}

func managesNothing(n *document.Node) bool { return n.IsNull() || n.IsEmpty(document.Object) }

// member restores a member of the answer, and reports whether it stays.
func (r *restorer) member(want, have, defaults *document.Node, hasDefault bool) (stays bool) {
	isIgnored := r.path.in(r.IgnoredKeys)
	isWithheld := have.IsNull() && want != nil && r.path.in(r.OmittedKeys)
	isAddedNull := have.IsNull() && want == nil && r.nullIsAbsent(defaults, hasDefault)
	if !isIgnored && !isWithheld && !isAddedNull {
		size := len(have.Items())
		r.restore(want, have, defaults)
		if !r.isServiceHolder(want, have, size) {
			return true
		}
	}
	if want != nil {
		r.replace(have, want)
	}
	return want != nil
}

// isServiceHolder reports whether have, an object that had size members, is there only to hold
// what the service adds, as "metadata" is for "/metadata/uid". An object that a "*" leads to
// is not: under "/flags/*/_createdAt", a new flag with nothing but its stamp is drift.
func (r *restorer) isServiceHolder(want, have *document.Node, size int) bool {
	if !have.IsEmpty(document.Object) || want != nil && !want.IsNull() {
		return false
	}
	return (size > 0 || r.path.in(r.ManagedKeysOnly)) &&
		(r.path.spelledOutIn(r.IgnoredKeys) || r.path.spelledOutIn(r.NullKeys) || r.path.spelledOutIn(r.ManagedKeysOnly))
}
