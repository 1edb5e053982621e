// Package ecs reads container definitions without the members that mean the same when absent.
package ecs

import (
	"errors"

	"github.com/tfsettle/tfsettle/normalize/internal/decimal"
	"github.com/tfsettle/tfsettle/normalize/internal/document"
)

var (
	errNotArray = errors.New("container definitions must be a JSON array")
	errRepeated = errors.New("a key is repeated, once with a capital letter")
)

// Options are the facts of the task that the definitions belong to.
type Options struct {
	NetworkMode string
}

// Read is the [document.Reader] of container definitions.
func (o Options) Read(a *document.Arena, source string) (document.Node, error) {
	root, err := a.JSON(source)
	if err != nil {
		return root, err
	}
	if root.Kind() != document.Array {
		return root, errNotArray
	}
	root.Respell(decimal.Spell)
	f := folder{Arena: a, Options: o}
	f.fold(&root, containers)
	return root, f.err
}

type folder struct {
	*document.Arena
	Options
	err error
}

// fold folds an object that described describes, or a list of them.
func (f *folder) fold(n *document.Node, described *field) {
	switch n.Kind() {
	case document.Object:
		f.object(n, described)
	case document.Array:
		n.Keep(func(element *document.Node) bool {
			if element.Kind() == document.Object {
				f.object(element, described)
			}
			return !element.IsNull() && !element.IsEmpty(document.Object)
		})
		if described.keyed {
			f.sortByName(n.Items())
		}
	}
}

func (f *folder) object(object *document.Node, described *field) {
	f.uncapitalize(object, described)
	name, implied := f.impliedMember(object, described)
	object.Keep(func(member *document.Node) bool {
		known := described.fields[member.Name()]
		if known == nil {
			return true
		}
		if known.fields != nil {
			f.fold(member, known)
		}
		return !known.meansAbsent(member) && (member.Name() != name || !document.Equal(member, &implied))
	})
}

// uncapitalize gives the names of the AWS SDK's struct fields the API's spelling.
func (f *folder) uncapitalize(object *document.Node, described *field) {
	members, renamed := object.Items(), false
	for i := range members {
		if name := members[i].Name(); name != "" && 'A' <= name[0] && name[0] <= 'Z' {
			if name = f.Edit(name, func(b []byte) { b[0] += 'a' - 'A' }); described.fields[name] != nil {
				members[i], renamed = document.Named(name, members[i]), true
			}
		}
	}
	if renamed {
		sorted, repeated := f.Members(members)
		if object.Set(document.Container(document.Object, sorted)); repeated >= 0 {
			f.err = errRepeated
		}
	}
}

// impliedMember returns the member whose default follows from the rest of an object, if there is one.
func (f *folder) impliedMember(object *document.Node, described *field) (name string, value document.Node) {
	switch {
	case described == containers:
		// A FireLens container must run as root, and ECS writes that down.
		if firelens := object.Member("firelensConfiguration"); firelens != nil && firelens.Kind() == document.Object {
			return "user", document.Scalar(document.String, "0")
		}
	case described == portMappings && (f.NetworkMode == "awsvpc" || f.NetworkMode == "host"):
		// The host port can only be the container port.
		if port := object.Member("containerPort"); port != nil && port.Kind() == document.Literal {
			return "hostPort", *port
		}
	}
	return "", document.Node{}
}

func (f *field) meansAbsent(n *document.Node) bool {
	switch n.Kind() {
	case document.Array:
		return f.emptyList && len(n.Items()) == 0
	case document.Object:
		return f.emptyMap && len(n.Items()) == 0
	case document.String:
		return f.isEnum && (n.Text() == "" || n.Text() == f.byDefault)
	default:
		return n.IsNull() || !f.isEnum && n.Text() == f.byDefault
	}
}

// sortByName keeps the order among entries of one name, since it decides which of them wins.
func (f *folder) sortByName(entries []document.Node) {
	for i := range entries {
		if entries[i].Member("name") == nil {
			return
		}
	}
	if len(entries) > 1 {
		f.SortByMember(entries, "name")
	}
}
