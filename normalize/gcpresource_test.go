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
	{"no name", "", subnetworks + "/", differs},
}

func TestGCPResource(t *testing.T) {
	checkPairs(t, normalize.GCPResource{Collection: subnetworks}, gcpResourceCases)
	checkPairs(t, normalize.GCPResource{Collection: subnetworks + "/", Project: normalize.Aliases{"p1", "111"}}, []pair[string]{
		{"the project's number", "web", "projects/111/regions/r1/subnetworks/web", same},
		{"another number", "web", "projects/222/regions/r1/subnetworks/web", differs},
		{"a name like the project's", "p1", subnetworks + "/111", differs},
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
