package normalize

import "strings"

// FinalSlash equates a path with and without one final slash: "/srv/files" and
// "/srv/files/". The root, "/", differs from the empty string.
//
// Do not use it for a prefix of object keys, where "logs" also matches "logs-old". For a
// URL, see [URL.IgnoreFinalSlash].
type FinalSlash struct{}

// Satisfied implements [Rule].
func (FinalSlash) Satisfied(want, have string) bool {
	return trimFinalSlash(want) == trimFinalSlash(have)
}

// Consistent implements [Rule].
func (r FinalSlash) Consistent(want, have string) bool { return r.Satisfied(want, have) }

// Canonical returns s without its final slash.
func (FinalSlash) Canonical(s string) (string, error) { return trimFinalSlash(s), nil }

func trimFinalSlash(path string) string {
	if path == "/" || strings.HasSuffix(path, "//") {
		return path
	}
	return strings.TrimSuffix(path, "/")
}
