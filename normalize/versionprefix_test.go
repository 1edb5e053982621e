package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

var versionPrefixCases = []pair[string]{
	{"the service picks the patch", "5.7", "5.7.44", oneWay},
	{"major alone", "15", "15.8", oneWay},
	{"wildcard", "6.x", "6.0.5", oneWay},
	{"two wildcards", "6.x.X", "6.2.6", oneWay},
	{"components that are words", "5.7", "5.7.mysql_aurora.2.11.2", oneWay},
	{"a wildcard for the patch", "3.7.x", "3.7.1", oneWay},
	{"two versions of Amazon MSK", "3.6.0", "3.6.0.1", consistentOnly},
	{"a variant of a version with an x", "3.7.x", "3.7.x.kraft", differs},
	{"a prefix of the text only", "5.7", "5.70.1", differs},
	{"an upgrade", "5.7.44", "5.7.4", differs},
	{"another major", "6.x", "7.0.7", differs},
	{"a longer major", "1.x", "10.1", differs},
	{"a pre-release is another version", "5.7", "5.7-beta", differs},
	{"empty is no prefix", "", "5.7", differs},
}

func TestVersionPrefix(t *testing.T) {
	checkPairs(t, normalize.VersionPrefix{}, versionPrefixCases)
	checkUnreadable(t, normalize.VersionPrefix{}, []unreadable{
		{"final dot", "5.", "dot"},
	})
	checkValid(t, normalize.VersionPrefix{}, "3.7.x.kraft", "3.7.1.kraft", "3.7.x.tiered", "x")
	checkPairs(t, normalize.VersionPrefix{AnyLength: true}, []pair[string]{
		{"a build after the patch", "15.00.4236", "15.00.4236.7.v1", oneWay},
		{"another patch", "15.00.4237", "15.00.4236.7.v1", differs},
	})
}

func FuzzVersionPrefix(f *testing.F) { fuzzRule(f, normalize.VersionPrefix{}, versionPrefixCases) }

func ExampleVersionPrefix() {
	rule := normalize.VersionPrefix{}
	fmt.Println(rule.Satisfied("5.7", "5.7.44"))
	fmt.Println(rule.Satisfied("5.7", "5.70.1"))
	fmt.Println(rule.Satisfied("5.7.44", "5.7"))
	// Output:
	// true
	// false
	// false
}
