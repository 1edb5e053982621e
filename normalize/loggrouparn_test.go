package normalize_test

import (
	"fmt"
	"testing"

	"github.com/tfsettle/tfsettle/normalize"
)

const logGroup = "arn:aws:logs:us-east-1:111122223333:log-group:"

func TestLogGroupARN(t *testing.T) {
	checkPairs(t, normalize.LogGroupARN{}, []pair[string]{
		{"with and without the wildcard", logGroup + "/app/api:*", logGroup + "/app/api", same},
		{"a prefix pattern", logGroup + "/app/api*", logGroup + "/app/api", differs},
		{"a stream", logGroup + "/app/api:log-stream:*", logGroup + "/app/api:log-stream", differs},
		{"two wildcards", logGroup + "/app/api:*:*", logGroup + "/app/api:*", differs},
		{"case counts", logGroup + "API:*", logGroup + "api", differs},
		{"another service", "arn:aws:sns:us-east-1:111122223333:t:*", "arn:aws:sns:us-east-1:111122223333:t", differs},
	})
	checkUnreadable(t, normalize.LogGroupARN{}, []unreadable{
		{"a name", "/app/api", "must have the form"},
		{"every group", logGroup + "*", "log-group:NAME"},
	})
}

func ExampleLogGroupARN() {
	rule := normalize.LogGroupARN{}
	group := "arn:aws:logs:us-east-1:111122223333:log-group:/app"
	fmt.Println(rule.Satisfied(group, group+":*"))
	fmt.Println(rule.Satisfied(group, group+"*"))
	// Output:
	// true
	// false
}
