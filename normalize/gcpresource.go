package normalize

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// GCPResource equates the spellings of one Google Cloud resource. In the collection
// "projects/p1/regions/r1/subnetworks" these are all equal:
//
//	web
//	regions/r1/subnetworks/web
//	projects/p1/regions/r1/subnetworks/web
//	//compute.googleapis.com/projects/p1/regions/r1/subnetworks/web
//	https://www.googleapis.com/compute/v1/projects/p1/regions/r1/subnetworks/web
//
// A resource in another project or region equals its own link, and no short name. Any other
// URL, such as that of an object in Cloud Storage, equals only itself. Until
// Collection is set, a value equals only itself.
type GCPResource struct {
	// Collection is the path in which a short name is looked up, without the name.
	Collection string
	// Project holds a project's ID and number, if the service answers one for the other.
	Project Aliases
}

// Satisfied implements [Rule].
func (r GCPResource) Satisfied(want, have string) bool {
	if want == have || r.Collection == "" {
		return want == have
	}
	wantedService, wantedPath := r.locate(want)
	heldService, heldPath := r.locate(have)
	return wantedPath == heldPath && (wantedService == heldService || wantedService == "" || heldService == "")
}

// Consistent implements [Rule].
func (r GCPResource) Consistent(want, have string) bool { return r.Satisfied(want, have) }

func (r GCPResource) hash(s string) string {
	_, path := r.locate(s)
	return path
}

var (
	// gcpLink matches the start of a full resource name, or of a self link with its host and its API.
	gcpLink = regexp.MustCompile(`^//([a-z0-9-]+)\.googleapis\.com/|^https://([a-z0-9-]+)\.googleapis\.com/(?:([a-z]+)/)?(?:v\d\w*|alpha|beta)/`)
	// objectHost matches the hosts of Cloud Storage, under which a path is a bucket and an object's name.
	objectHost = regexp.MustCompile(`(^|-|^commondata)storage($|-)`)
	gcpRoots   = []string{"projects", "organizations", "folders", "billingAccounts", "locations"}
)

// cutLink returns the service and the path, if s is a link to a resource. The version is left
// out, so a URL that only looks like a link, as that of a file may, must not pass for one.
func (r GCPResource) cutLink(s string) (service, path string, isLink bool) {
	link := gcpLink.FindStringSubmatch(s)
	if link == nil {
		return "", "", false
	}
	host, api, path := cmp.Or(link[1], link[2]), link[3], s[len(link[0]):]
	root, _, _ := strings.Cut(path, "/")
	ownRoot, _, _ := strings.Cut(strings.TrimPrefix(r.Collection, "/"), "/")
	isResource := root == ownRoot || slices.Contains(gcpRoots, root)
	hostServesAPI := host == "www" || strings.Contains(host, api) // as sqladmin serves sql
	isObject := link[2] != "" && api != "storage" && objectHost.MatchString(host)
	return cmp.Or(api, host), path, isResource && hostServesAPI && !isObject
}

// locate returns the service, if s names one, and the whole path.
func (r GCPResource) locate(s string) (service, path string) {
	service, path, isLink := r.cutLink(s)
	if !isLink {
		service, path = "", r.complete(s)
	}
	if segments := strings.SplitN(path, "/", 3); len(segments) > 1 && segments[0] == "projects" {
		segments[1] = r.Project.hash(segments[1])
		path = strings.Join(segments, "/")
	}
	return service, path
}

// complete puts the collection's start before s, if s goes on from there to a name.
func (r GCPResource) complete(s string) string {
	collection := strings.Trim(r.Collection, "/") + "/"
	slash := strings.LastIndexByte(s, '/')
	parents, name := s[:slash+1], s[slash+1:]
	if name == "" || !strings.HasSuffix(collection, "/"+parents) {
		return s
	}
	return collection + name
}
