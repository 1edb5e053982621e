package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

const (
	subnetworks = "projects/p1/regions/r1/subnetworks"
	computeLink = "https://www.googleapis.com/compute/v1/"
)

var gcpResourceCases = []pair[string]{
	{"name and path", "web", subnetworks + "/web", same},
	{"partial path and link", "regions/r1/subnetworks/web", computeLink + subnetworks + "/web", same},
	{"name and full resource name", "web", "//compute.googleapis.com/" + subnetworks + "/web", same},
	{"two versions of the API", computeLink + subnetworks + "/web", "https://compute.googleapis.com/compute/beta/" + subnetworks + "/web", same},
	{"another project's path and link", "projects/p2/global/networks/n", computeLink + "projects/p2/global/networks/n", same},
	{"another name", "web2", subnetworks + "/web", differs},
	{"another project", "web", "projects/p2/regions/r1/subnetworks/web", differs},
	{"another region", "regions/r2/subnetworks/web", subnetworks + "/web", differs},
	{"another collection", "web", "projects/p1/regions/r1/routers/web", differs},
	{"the end of a segment", "networks/web", subnetworks + "/web", differs},
	{"another service", "//redis.googleapis.com/" + subnetworks + "/web", computeLink + subnetworks + "/web", differs},
	{"another host", "web", "https://example.com/compute/v1/" + subnetworks + "/web", differs},
	{"a host that serves an API of a shorter name", "https://sqladmin.googleapis.com/sql/v1beta4/projects/p1/instances/i", "https://www.googleapis.com/sql/v1/projects/p1/instances/i", same},
	{"an API whose name starts with storage", "https://storagetransfer.googleapis.com/v1/projects/p1/agentPools/a", "projects/p1/agentPools/a", same},
	{"an organization's resource", computeLink + "locations/global/firewallPolicies/1", "locations/global/firewallPolicies/1", same},
	{"objects in two folders", "https://storage.googleapis.com/images/v1/disk.tar.gz", "https://storage.googleapis.com/images/v2/disk.tar.gz", differs},
	{"objects named like resources", "https://storage.googleapis.com/tor/v1/projects/a", "https://storage.googleapis.com/tor/v2/projects/a", differs},
	{"buckets named like versions", "https://storage.googleapis.com/alpha/projects/a", "https://storage.googleapis.com/beta/projects/a", differs},
	{"objects at a regional host", "https://us-storage.googleapis.com/alpha/projects/a", "https://us-storage.googleapis.com/beta/projects/a", differs},
	{"objects at the old host", "https://commondatastorage.googleapis.com/data/v1/projects/a", "https://commondatastorage.googleapis.com/data/v2/projects/a", differs},
	{"files at another host", "https://ajax.googleapis.com/ajax/v1/app.js", "https://ajax.googleapis.com/ajax/v2/app.js", differs},
	{"a URL without a scheme is no full resource name", "//storage.googleapis.com/images/disk", "images/disk", differs},
	{"an API that the host does not serve", "https://redis.googleapis.com/compute/v1/" + subnetworks + "/web", computeLink + subnetworks + "/web", differs},
	{"no name", "", subnetworks + "/", differs},
}

func TestGCPResource(t *testing.T) {
	checkPairs(t, normalize.GCPResource{Collection: subnetworks}, gcpResourceCases)
	checkPairs(t, normalize.GCPResource{Collection: subnetworks + "/", Project: normalize.Aliases{"p1", "111"}}, []pair[string]{
		{"the project's number", "web", "projects/111/regions/r1/subnetworks/web", same},
		{"another number", "web", "projects/222/regions/r1/subnetworks/web", differs},
		{"a name like the project's", "p1", subnetworks + "/111", differs},
	})
	checkPairs(t, normalize.GCPResource{Collection: "b"}, []pair[string]{
		{"a bucket's link", "logs", "https://storage.googleapis.com/storage/v1/b/logs", same},
		{"an object in another bucket", "logs", "https://storage.googleapis.com/images/v1/b/logs", differs},
	})
	checkPairs(t, normalize.GCPResource{}, []pair[string]{{"no scope", "web", subnetworks + "/web", differs}})
}

func FuzzGCPResource(f *testing.F) {
	fuzzRule(f, normalize.GCPResource{Collection: subnetworks}, gcpResourceCases)
}

func ExampleGCPResource() {
	rule := normalize.GCPResource{Collection: "projects/p1/locations/r1/services"}
	fmt.Println(rule.Satisfied("fn", "projects/p1/locations/r1/services/fn"))
	fmt.Println(rule.Satisfied("fn", "projects/p2/locations/r1/services/fn"))
	// Output:
	// true
	// false
}
