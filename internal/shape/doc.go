// Package shape lays two values side by side under a schema, and says whether they match.
//
// A [Node] is a place in the schema, such as rule[*].port. A [Site] is a place in two
// values, such as the port of the configured rule "web" and the port of that same rule in
// state. The two are always called Want and Have.
//
// Sites are made on demand. [Site.Items] pairs the elements of a list or set (items.go), by
// key, then by content, then by a guess. [Site.Holds] compares (compare.go). Neither changes
// a value, or knows of plans, records or providers: a [Judge] brings those in.
package shape
